//! A shared library as a subject.

use std::{
    ffi::OsString,
    fmt,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use super::{
    BatchSubject, Session,
    process::Process,
    protocol::READY,
    remote::{Launch, Remote, Symbol},
};
use crate::{
    TestFloatFunction,
    ulp::{c_names, same_c_function},
};

/// A shared library whose functions have C's names. Each copy runs in a process of its own, so that
/// a crash or a hang can be reported.
#[derive(Clone, Debug)]
pub struct Library {
    /// Its path, or a name for the loader to find.
    pub path: PathBuf,
    /// Its name for the one function that is measured, if that is not C's.
    pub symbol: Option<String>,
    /// The function as the user wrote it. Where C has two names for one operation, such as `fmin`
    /// and `fminimum_num`, this chooses.
    pub spelling: Option<String>,
    /// A program and its first arguments. It is given the library's path as one more, and passes
    /// that to [`serve_library`](super::serve_library).
    pub host: (PathBuf, Vec<OsString>),
    /// How long one call may take.
    pub timeout: Duration,
}

impl Library {
    /// What the loader is asked for. A bare name means a file in this folder if there is one, which
    /// the loader would pass over.
    pub fn location(&self) -> PathBuf {
        if self.path.is_file() {
            Path::new(".").join(&self.path)
        } else {
            self.path.clone()
        }
    }

    /// C's names for `function`, in the order in which they are looked for.
    fn c_names(&self, function: TestFloatFunction) -> Vec<String> {
        let names = c_names(function);
        let spelled = self.spelling.as_deref().unwrap_or_default();
        match names.iter().find(|name| same_c_function(name, spelled)) {
            Some(name) => vec![name.clone()],
            None => names,
        }
    }
}

impl fmt::Display for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(symbol) = &self.symbol {
            write!(f, "{symbol} in ")?;
        }
        write!(f, "{}", self.path.display())
    }
}

impl BatchSubject for Library {
    fn start(&self) -> Result<Box<dyn Session + '_>, String> {
        Remote::start(self)
    }

    fn is_one_function(&self) -> bool {
        self.symbol.is_some()
    }
}

impl Launch for Library {
    const IS_HOSTED: bool = true;

    fn launch(&self) -> Result<Process, String> {
        let mut command = Command::new(&self.host.0);
        command.args(&self.host.1).arg(self.location());
        let mut process = Process::start(command, self.timeout)?;
        process.greeting(READY)?;
        Ok(process)
    }

    fn symbols(&self, function: TestFloatFunction) -> Vec<Symbol> {
        let is_loose = |name: &str| ["fmin", "fmax"].iter().any(|it| same_c_function(name, it));
        let names = self
            .symbol
            .clone()
            .map_or_else(|| self.c_names(function), |name| vec![name]);
        let symbol = |name: String| Symbol {
            may_give_either_zero: is_loose(&name) || self.spelling.as_deref().is_some_and(is_loose),
            name,
        };
        names.into_iter().map(symbol).collect()
    }
}

//! The exit status, which all subcommands share.

use std::{
    error::Error,
    io::{self, Write},
    process::ExitCode,
};

use corpus_tests::Diagnostic;

use crate::output::printable;

/// How many diagnostics one run shows, of all its files together.
pub const MOST_DIAGNOSTICS: usize = 1000;

/// Why a run has no result.
pub type Refusal = Box<dyn Error + Send + Sync>;

/// How a run went. The greater status wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    AllWell = 0,
    RowFailed = 1,
    BadInput = 2,
}

impl Status {
    /// Says why a run has no result.
    pub fn refused(cause: Refusal) -> Self {
        let place = if cause.is::<Diagnostic>() {
            ""
        } else {
            "binfloat: "
        };
        complain(format_args!("{place}{}", printable(cause)));
        Self::BadInput
    }

    /// The status once results have been written, or could not be. A reader that has seen enough,
    /// such as `head`, is no error.
    pub fn after_writing(self, written: io::Result<()>) -> Self {
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Self::refused(format!("cannot write the results: {error}").into())
            }
            _ => self,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Writes a line to standard error. If that is closed, the exit status still tells.
pub fn complain(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

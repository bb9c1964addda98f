//! The three kinds of subject.

use std::{env, fmt, path::PathBuf, process::Command, time::Duration};

use super::{
    host,
    library::Library,
    process::Process,
    protocol::{Question, Stopped},
    standard,
};

pub enum Subject {
    /// With the symbol, if it is not C's name.
    Library(PathBuf, Option<String>),
    Standard,
    Program(String),
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Library(path, None) => write!(f, "{}", path.display()),
            Self::Library(path, Some(symbol)) => write!(f, "{symbol} in {}", path.display()),
            Self::Standard => f.write_str("Rust's std"),
            Self::Program(command) => write!(f, "`{command}`"),
        }
    }
}

impl Subject {
    pub fn start(&self, timeout: Duration) -> Result<Session<'_>, String> {
        let cannot = |cause: &dyn fmt::Display| format!("cannot start {self}: {cause}");
        let mut command;
        match self {
            Self::Standard => {
                return Ok(Session {
                    subject: self,
                    process: None,
                    timeout,
                });
            }
            Self::Library(path, symbol) => {
                command = Command::new(env::current_exe().map_err(|error| cannot(&error))?);
                command
                    .args([host::COMMAND, "--"])
                    .arg(Library::locate(path))
                    .args(symbol);
            }
            Self::Program(line) => {
                let words = shlex::split(line).ok_or_else(|| cannot(&"a quote is not closed"))?;
                let (program, arguments) =
                    words.split_first().ok_or_else(|| cannot(&"it is empty"))?;
                command = Command::new(program);
                command.args(arguments);
            }
        }
        let mut process = Process::start(&mut command, timeout).map_err(|error| cannot(&error))?;
        if let Self::Library(..) = self {
            process
                .greeting(host::READY)
                .map_err(|cause| cannot(&cause))?;
        }
        Ok(Session {
            subject: self,
            process: Some(process),
            timeout,
        })
    }
}

/// One running copy of a subject.
pub struct Session<'a> {
    subject: &'a Subject,
    process: Option<Process>,
    timeout: Duration,
}

impl Session<'_> {
    /// Fills `results`. After a failure they end at the row that was reached.
    pub fn ask(&mut self, question: Question, results: &mut Vec<u128>) -> Result<(), Stopped> {
        let Some(process) = &mut self.process else {
            return standard::answer(question, results);
        };
        let answered = process.ask(question, results);
        if let (Err(Stopped::Failed(_)), Subject::Library(..)) = (&answered, self.subject) {
            self.process = None;
            return self.retrace(question, results).and_then(|()| {
                results.clear();
                let cause = "failed at this row or later in its batch, but not when asked again";
                Err(Stopped::Failed(cause.into()))
            });
        }
        answered
    }

    /// A library's answers are lost with its batch, so a new copy is asked row by row.
    fn retrace(&self, question: Question, results: &mut Vec<u128>) -> Result<(), Stopped> {
        results.clear();
        let copy = self.subject.start(self.timeout).map_err(Stopped::Failed)?;
        let mut process = copy.process.expect("a library runs in a process");
        (question.rows()).try_for_each(|arguments| {
            process.ask(
                Question {
                    arguments,
                    ..question
                },
                results,
            )
        })
    }

    pub fn finish(self) -> Result<(), String> {
        self.process.map_or(Ok(()), Process::finish)
    }
}

//! The exit status, which all subcommands share.

use std::{
    io::{self, Write},
    process::ExitCode,
};

/// How a run went. The greater status wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    AllWell = 0,
    RowFailed = 1,
    BadInput = 2,
}

impl Status {
    /// The status once results have been written, or could not be. A reader that has seen enough,
    /// such as `head`, is no error.
    pub fn after_writing(self, written: io::Result<()>) -> Self {
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                complain(format_args!("binfloat: cannot write the results: {error}"));
                Self::BadInput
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

//! Why a run has no report.

use std::fmt;

use crate::Diagnostic;

/// Why a run has no report, or a search no cases.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The files have bad lines, of which these are the first.
    BadRows(Vec<Diagnostic>),
    /// The request cannot be met, or the subject failed. The text names the row that it reached.
    Stopped(String),
}

impl From<String> for Error {
    fn from(cause: String) -> Self {
        Self::Stopped(cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadRows(_) => f.write_str("the input has errors, so nothing is reported"),
            Self::Stopped(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}

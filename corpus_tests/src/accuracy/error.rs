//! Why a run has no report.

use std::fmt;

use crate::{Diagnostic, ulp::Report};

/// Why a run has no whole report, or a search no cases.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The files have bad lines, of which these are the first.
    BadRows(Vec<Diagnostic>),
    /// The subject lacks some of the functions that were asked for. The report lists them, and has
    /// the results of the others.
    Lacking(Box<Report>),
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
            Self::Lacking(report) => {
                let (subject, names) = (&report.subject, report.untested(false).join(", "));
                write!(
                    f,
                    "{subject} lacks {names} with rounding {}",
                    report.rounding
                )
            }
            Self::Stopped(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}

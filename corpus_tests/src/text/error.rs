//! What is wrong with a piece of text, and where.

use std::fmt;

/// Why a name, an option or a row could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(String);

impl ParseError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }

    /// `found` stands where `wanted` should. Only its start is quoted, since it may be
    /// megabytes long, and control characters are escaped.
    pub(crate) fn expected(wanted: impl fmt::Display, found: &str) -> Self {
        const QUOTED_CHARACTERS: usize = 40;
        let start: String = found.chars().take(QUOTED_CHARACTERS).collect();
        let more = if start.len() < found.len() { "..." } else { "" };
        let start = start.escape_debug();
        Self(format!("expected {wanted}, found `{start}{more}`"))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ParseError {}

impl From<bin_float::Error> for ParseError {
    fn from(error: bin_float::Error) -> Self {
        Self(error.to_string())
    }
}

/// Bad input, shown as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The file, or the archive and its member.
    pub file: String,
    /// The line, from 1, unless the cause lies with the whole file.
    pub line: Option<u64>,
    /// What is wrong.
    pub cause: String,
}

impl Diagnostic {
    /// A diagnostic for `file`, at `line` if there is one.
    pub fn new(file: impl fmt::Display, line: Option<u64>, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            line,
            cause: cause.to_string(),
        }
    }

    /// A diagnostic for the file at `path` as a whole.
    pub fn of_file(path: &std::path::Path, cause: impl fmt::Display) -> Self {
        Self::new(path.display(), None, cause)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for Diagnostic {}

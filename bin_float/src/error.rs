//! The crate's one error type.

use core::fmt;

/// Why text was not read, a context was not built or a result was not certified.
///
/// ```
/// use bin_float::{BinFloat, ErrorKind};
///
/// let error = BinFloat::from_hex("0x1.8q3", 53).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Syntax);
/// assert_eq!(error.to_string(), "expected a hexadecimal digit");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: &'static str,
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not a number.
    Syntax,
    /// The number's exponent is too large for it to be held, a count of digits is out of range, or
    /// the number is no integer of the type asked for.
    Range,
    /// The precision or the exponent limits are out of range.
    Context,
    /// The correct rounding could not be proved within the working-precision budget.
    Uncertified,
}

impl Error {
    pub(crate) const fn new(kind: ErrorKind, message: &'static str) -> Self {
        Self { kind, message }
    }

    /// The class of this error.
    #[must_use]
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message)
    }
}

impl core::error::Error for Error {}

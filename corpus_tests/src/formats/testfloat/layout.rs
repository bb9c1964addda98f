//! The columns of a TestFloat file, worked out once for all its rows.

use std::fmt::Display;

use super::hex;
use crate::{Method, ParseError, TestFloatSpec};

/// What the result column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ResultKind {
    /// A number of a format with these bit patterns.
    Float {
        sign: u128,
        /// Infinity, if the NaNs above it need only match as a class.
        exact_up_to: u128,
        quiet_nan: u128,
    },
    Integer,
    Truth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub arity: usize,
    pub operand_digits: usize,
    pub result_digits: usize,
    pub result: ResultKind,
}

impl Layout {
    pub fn of(spec: &TestFloatSpec) -> Self {
        let (result, result_width) = match spec.operation().method() {
            Method::ToInteger(width, _) => (ResultKind::Integer, width),
            Method::Comparison(_) => (ResultKind::Truth, 1),
            _ => {
                let format = spec.function().result_format();
                let (sign, quiet) = (1 << (format.width() - 1), 1 << (format.precision() - 2));
                let (infinity, quiet_nan) = (sign - 2 * quiet, sign - quiet);
                // With a policy, a NaN is compared like any number.
                let exact_up_to = spec.nan_policy().map_or(infinity, |_| sign);
                (
                    ResultKind::Float {
                        sign,
                        exact_up_to,
                        quiet_nan,
                    },
                    format.width(),
                )
            }
        };
        let digits = |width: u32| width.div_ceil(4) as usize;
        Self {
            arity: spec.operation().arity(),
            operand_digits: digits(spec.function().operand_width()),
            result_digits: digits(result_width),
            result,
        }
    }
}

/// Takes a field of so many digits, and the space after it. A single digit is a truth value.
#[inline(always)]
pub(super) fn take_field(text: &mut &[u8], digits: usize) -> Option<u128> {
    #[inline(always)]
    fn take<const DIGITS: usize>(text: &mut &[u8]) -> Option<u128> {
        let (field, rest) = text.split_first_chunk::<DIGITS>()?;
        *text = rest.strip_prefix(b" ")?;
        hex::parse(field)
    }
    match digits {
        1 => take::<1>(text).filter(|&truth| truth <= 1),
        4 => take::<4>(text),
        8 => take::<8>(text),
        16 => take::<16>(text),
        20 => take::<20>(text),
        32 => take::<32>(text),
        _ => None,
    }
}

/// Every digit must be there: that is what exposes a cut line or a file of another format.
pub(crate) fn read_field(
    field: &str,
    digits: usize,
    role: impl Display,
) -> Result<u128, ParseError> {
    let value = hex::parse(field.as_bytes());
    value
        .filter(|&value| field.len() == digits && (digits > 1 || value <= 1))
        .ok_or_else(|| match digits {
            1 => ParseError::expected(format_args!("{role} of 0 or 1"), field),
            _ => ParseError::expected(format_args!("{role} of {digits} hex digits"), field),
        })
}

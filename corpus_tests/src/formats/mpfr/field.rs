//! The fields that MPFR rows are made of.

use bin_float::{BinFloat, BinaryFlags, BinaryRoundingMode};

use crate::{
    ParseError, limits::MAX_PRECISION, text::number::unrounded, text::spelling::find_rounding,
};

pub(super) fn precision(field: &str) -> Result<u32, ParseError> {
    let bits = field
        .parse()
        .ok()
        .filter(|bits| (1..=MAX_PRECISION).contains(bits));
    bits.ok_or_else(|| {
        ParseError::expected(format_args!("a precision from 1 to {MAX_PRECISION}"), field)
    })
}

pub(super) fn rounding(field: &str) -> Result<BinaryRoundingMode, ParseError> {
    find_rounding(|names| field.eq_ignore_ascii_case(names.letter))
        .ok_or_else(|| ParseError::expected("a rounding (n, na, z, u, d, a or o)", field))
}

pub(super) fn integer(field: &str) -> Result<i64, ParseError> {
    field
        .parse()
        .map_err(|_| ParseError::expected("a 64-bit decimal integer", field))
}

pub(super) fn bit(field: &str) -> Result<bool, ParseError> {
    match field {
        "0" => Ok(false),
        "1" => Ok(true),
        _ => Err(ParseError::expected("0 or 1", field)),
    }
}

/// Those of `columns` whose field is 1.
pub(super) fn flags(columns: &[BinaryFlags], fields: &[&str]) -> Result<BinaryFlags, ParseError> {
    columns
        .iter()
        .zip(fields)
        .try_fold(BinaryFlags::empty(), |raised, (&flag, field)| {
            Ok(if bit(field)? { raised | flag } else { raised })
        })
}

/// A finite number from its hexadecimal coefficient, its exponent and its negative bit.
pub(super) fn from_parts(
    coefficient: &str,
    exponent: &str,
    negative: &str,
) -> Result<BinFloat, ParseError> {
    if !coefficient.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err(ParseError::expected(
            "a coefficient of hex digits",
            coefficient,
        ));
    }
    let (exponent, sign) = (integer(exponent)?, if bit(negative)? { "-" } else { "" });
    unrounded(&format!("{sign}0x{coefficient}p{exponent}"))
}

//! The fields of an IEEE encoding, and functions of encoded arguments.

use bin_float::{
    BinFloat, BinaryContext, BinaryFlags, BinaryInterchange, BinaryInterchangeFormat as Format,
};

use crate::{Method, Operation, ParseError};

#[inline(always)]
pub fn sign_bit(format: Format) -> u128 {
    1 << (format.width() - 1)
}

#[inline(always)]
pub fn infinity(format: Format) -> u128 {
    sign_bit(format) - (1 << (format.precision() - 1))
}

#[inline(always)]
pub fn bias(format: Format) -> i64 {
    (1 << (format.exponent_bits() - 1)) - 1
}

/// Whether `format` has no more precision and no more range than `other`. Widths do not tell.
#[inline(always)]
pub fn is_within(format: Format, other: Format) -> bool {
    format.precision() <= other.precision() && format.exponent_bits() <= other.exponent_bits()
}

/// A finite magnitude as its integer significand and its exponent field, which is 1 if subnormal.
#[inline(always)]
pub fn unpack(format: Format, magnitude: u128) -> (u128, i64) {
    let fraction_bits = format.precision() - 1;
    let field = ((magnitude >> fraction_bits) as i64).max(1);
    (magnitude - ((field as u128 - 1) << fraction_bits), field)
}

#[inline(always)]
pub fn evaluate(
    operation: Operation,
    format: Format,
    arguments: &[u128],
    context: &BinaryContext,
) -> Result<(BinFloat, BinaryFlags), ParseError> {
    let decode = |bits| BinaryInterchange::from_bits(format, bits).to_bin_float();
    let result = match (operation.method(), arguments) {
        (Method::Unary(f), &[x]) => f(&decode(x), context),
        (Method::Binary(f), &[x, y]) => f(&decode(x), &decode(y), context),
        (Method::Ternary(f), &[x, y, z]) => f(&decode(x), &decode(y), &decode(z), context),
        _ => return Err(ParseError::new("the arguments do not fit the function")),
    };
    result.map_err(|error| ParseError::new(error.to_string()))
}

/// The encoding of `x`, if `format` holds it.
pub(crate) fn exact_bits(format: Format, x: &BinFloat) -> Option<u128> {
    let (encoded, flags) = x.to_interchange(format, &format.context());
    flags.is_empty().then_some(encoded.to_bits())
}

//! Exact conversions between the library's types and MPFR's.

use bin_float::{BinCoeff, BinFloat, BinaryContext, BinaryRoundingMode};
use rug::float::{Round, Special};
use rug::integer::Order;
use rug::{Float, Integer};

use crate::exponent::{exponent, scaled, widen_range};

/// The same sign, precision and value in MPFR, which has one kind of NaN and no payloads.
pub fn to_mpfr(x: &BinFloat) -> Float {
    widen_range();
    let magnitude = if x.is_nan() {
        Float::with_val(x.precision(), Special::Nan).abs()
    } else if x.is_infinite() {
        Float::with_val(x.precision(), Special::Infinity)
    } else {
        let coefficient = Integer::from_digits(&x.coefficient().to_u32_digits(), Order::Lsf);
        scaled(Float::with_val(x.precision(), coefficient), x.exponent2())
    };
    if x.is_sign_negative() {
        -magnitude
    } else {
        magnitude
    }
}

/// The same precision and value in the library. A NaN becomes the positive quiet one.
///
/// # Panics
///
/// If the exponent is beyond the range of a `BinFloat`.
pub fn from_mpfr(x: &Float) -> BinFloat {
    let precision = x.prec();
    if x.is_nan() {
        return BinFloat::nan(precision);
    }
    let magnitude = if x.is_infinite() {
        BinFloat::infinity(precision)
    } else if x.is_zero() {
        BinFloat::zero(precision)
    } else {
        let last_place = exponent(x) + 1 - i64::from(precision);
        let integer = scaled(x.clone(), -last_place)
            .to_integer()
            .expect("x is finite");
        let coefficient = BinCoeff::new(integer.to_digits(Order::Lsf));
        let context = BinaryContext::unbounded(precision, BinaryRoundingMode::TowardZero);
        let (magnitude, flags) = BinFloat::from_parts(false, &coefficient, last_place, &context);
        assert!(flags.is_empty(), "an exact conversion raised {flags}");
        magnitude
    };
    if x.is_sign_negative() {
        -magnitude
    } else {
        magnitude
    }
}

/// MPFR's name for a mode. Its functions take neither ties-to-away nor to-odd.
pub fn mpfr_rounding(mode: BinaryRoundingMode) -> Option<Round> {
    match mode {
        BinaryRoundingMode::TiesToEven => Some(Round::Nearest),
        BinaryRoundingMode::TowardZero => Some(Round::Zero),
        BinaryRoundingMode::TowardPositive => Some(Round::Up),
        BinaryRoundingMode::TowardNegative => Some(Round::Down),
        BinaryRoundingMode::AwayFromZero => Some(Round::AwayZero),
        BinaryRoundingMode::TiesToAway | BinaryRoundingMode::ToOdd => None,
    }
}

//! One result against the unrounded value.

use bin_float::{BinaryInterchangeFormat as Format, BinaryRoundingMode};
use serde::{Deserialize, Serialize};

use super::exact::{EXTRA_BITS, Exact};
use crate::{
    Operation, ParseError, TestFloatFunction,
    spec::encoding::{evaluate, infinity, is_within, sign_bit},
};

/// The hardness of every case that is at least this hard, or lies on a rounding boundary.
pub const MAX_HARDNESS: u8 = EXTRA_BITS as u8 - 1;

/// A mismatch that has no size in ulps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// An infinity, an exact zero or an overflow that was missed, or an infinity out of place.
    SpecialValue,
    /// A zero of the wrong sign.
    ZeroSign,
    /// A NaN for a number, or a number for a NaN.
    Nan,
}

/// How one result compares with the unrounded value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    /// The result that was measured, encoded.
    pub got: u128,
    /// The correctly rounded result, encoded.
    pub expected: u128,
    /// Whether the two are the same. Any NaN is as good as another.
    pub correct: bool,
    /// Whether the result is correct, or is one of the two numbers around the unrounded value.
    pub faithful: bool,
    /// The signed error in ulps, which is finite. It is 0 for a fault and for a special value.
    pub error: f64,
    /// The greatest `k`, up to [`MAX_HARDNESS`], for which the unrounded value is within `2^-k` ulp
    /// of a rounding boundary. `None` if that value is zero, infinite, a NaN or out of range.
    pub hardness: Option<u8>,
    /// What is wrong, if ulps cannot say.
    pub fault: Option<Fault>,
}

/// Whether `function` rounds a real function of its arguments into their own format.
pub fn is_measurable(function: TestFloatFunction) -> bool {
    use Operation::*;
    let operation = function.operation();
    // A wider context does not give the unrounded value of these.
    let depends_on_context = matches!(
        operation,
        Round | RoundToInt | RoundToIntExact | NextUp | NextDown | Ulp
    );
    operation.returns_float()
        && function.format() != Format::X87_EXTENDED
        && !operation.takes_integer()
        && !depends_on_context
}

/// Measures `got` as the result of `function` at `arguments`, all encoded in its format.
///
/// Whether it is correct or faithful is decided exactly. The error is right to 2^-28 ulp, or to
/// a part in 2^50 if that is more.
///
/// # Errors
///
/// If the function is not [measurable](is_measurable) or takes another number of arguments.
pub fn measure(
    function: TestFloatFunction,
    rounding: BinaryRoundingMode,
    arguments: &[u128],
    got: u128,
) -> Result<Measurement, ParseError> {
    let operation = function.operation();
    if !is_measurable(function) {
        let cause = format!("{operation} has no error in ulps to measure");
        return Err(ParseError::new(cause));
    }
    measure_as(function.format(), operation, rounding, arguments, got)
}

/// With constant formats, the bit fields shrink to a few instructions.
#[inline(always)]
fn measure_as(
    format: Format,
    operation: Operation,
    rounding: BinaryRoundingMode,
    arguments: &[u128],
    got: u128,
) -> Result<Measurement, ParseError> {
    match format {
        Format::BINARY16 => measure_in(Format::BINARY16, operation, rounding, arguments, got),
        Format::BINARY32 => measure_in(Format::BINARY32, operation, rounding, arguments, got),
        Format::BINARY64 => measure_in(Format::BINARY64, operation, rounding, arguments, got),
        other => measure_in(other, operation, rounding, arguments, got),
    }
}

#[inline(always)]
fn measure_in(
    format: Format,
    operation: Operation,
    rounding: BinaryRoundingMode,
    arguments: &[u128],
    got: u128,
) -> Result<Measurement, ParseError> {
    let Some(exact) = exact_value(format, operation, rounding, arguments)? else {
        // The sign of a zero sum depends on the rounding.
        let context = format.context().with_rounding(rounding);
        let (value, _) = evaluate(operation, format, arguments, &context)?;
        let expected = value.to_interchange(format, &context).0.to_bits();
        return Ok(of_special(format, got, expected));
    };
    let expected = exact.rounded(format, rounding);
    let (sign, infinity) = (sign_bit(format), infinity(format));
    if exact.floor == infinity {
        return Ok(of_special(format, got, expected));
    }
    let steps = (got ^ (expected & sign)).wrapping_sub(exact.floor);
    let faithful = steps <= u128::from(exact.fraction != 0);
    let hardness = exact.distance(rounding).saturating_sub(1).leading_zeros() as u8;
    let hardness = Some(hardness.min(MAX_HARDNESS));
    if !faithful && (got & !sign >= infinity || (got | expected) & !sign == 0) {
        let special = of_special(format, got, expected);
        return Ok(Measurement {
            hardness,
            ..special
        });
    }
    Ok(Measurement {
        got,
        expected,
        correct: got == expected,
        faithful,
        error: exact.error_of(format, got),
        hardness,
        fault: None,
    })
}

/// Uses the narrowest format that tells the hardness.
#[inline(always)]
fn exact_value(
    format: Format,
    operation: Operation,
    rounding: BinaryRoundingMode,
    arguments: &[u128],
) -> Result<Option<Exact>, ParseError> {
    if is_within(format, Format::BINARY32) {
        let exact = Exact::by_way_of(Format::BINARY64, operation, format, arguments)?;
        let last_bit = 1 << (64 - (Format::BINARY64.precision() - format.precision()));
        let is_clear = |exact: Exact| !(1..=last_bit).contains(&exact.distance(rounding));
        if exact.is_none_or(|exact| is_clear(exact) || exact.floor == infinity(format)) {
            return Ok(exact);
        }
    }
    if is_within(format, Format::BINARY64) {
        Exact::by_way_of(Format::BINARY128, operation, format, arguments)
    } else {
        Exact::by_way_of_integers(operation, format, arguments)
    }
}

#[inline(always)]
fn of_special(format: Format, got: u128, expected: u128) -> Measurement {
    let magnitudes = [got, expected].map(|bits| bits & !sign_bit(format));
    let fault = match magnitudes.map(|magnitude| magnitude > infinity(format)) {
        [true, true] => None,
        [true, false] | [false, true] => Some(Fault::Nan),
        _ if got == expected => None,
        _ if magnitudes == [0, 0] => Some(Fault::ZeroSign),
        _ => Some(Fault::SpecialValue),
    };
    Measurement {
        got,
        expected,
        correct: fault.is_none(),
        faithful: fault.is_none(),
        error: 0.0,
        hardness: None,
        fault,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The root of 2 is 0x1.6a09e6…: 181.019 ulps of bfloat16, and 1448.155 of binary16.
    #[test]
    fn formats_of_one_width_are_told_apart() {
        for (format, root, error) in [
            (Format::BFLOAT16, 0x3FB5, -0.019),
            (Format::BINARY16, 0x3DA8, -0.155),
        ] {
            let nearest = BinaryRoundingMode::TiesToEven;
            let measured = measure_as(format, Operation::Sqrt, nearest, &[0x4000], root).unwrap();
            assert!(
                measured.correct && (measured.error - error).abs() < 0.001,
                "{measured:?}"
            );
        }
    }
}

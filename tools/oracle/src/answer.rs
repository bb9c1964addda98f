//! IEEE 754's result and flags, from MPFR.
//!
//! MPFR has no subnormals, no ties-to-away or to-odd for its functions, and flags that differ from
//! IEEE's. So it is asked only for a truncated result and whether that is exact; all else follows.

use std::cmp::Ordering;

use bin_float::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode, Tininess};
use corpus_tests::{Call, Operation};
use rug::Float;
use rug::float::{Round, Special};
use rug::ops::{AssignRound, Pow};

use crate::exponent::{compound, exponent, powr, rootn, scaled};
use crate::{auxiliary, discrete, from_mpfr, function, to_mpfr};

/// The result and flags of any call. Every NaN result is the positive quiet one.
///
/// ```
/// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
/// use corpus_tests::{Call, Operation};
///
/// let operands = vec![BinFloat::from(f64::MIN_POSITIVE), BinFloat::from(3)];
/// let context = BinaryContext::binary64();
/// let call = Call { operation: Operation::Div, operands, integer: 0, context };
/// let (third, flags) = oracle::answer(&call);
/// assert_eq!(third.to_f64(), f64::MIN_POSITIVE / 3.0);
/// assert_eq!(flags, BinaryFlags::INEXACT | BinaryFlags::UNDERFLOW);
/// ```
pub fn answer(call: &Call) -> (BinFloat, BinaryFlags) {
    settled(call).unwrap_or_else(|| Solution::of(call).rounded(&call.context))
}

/// The answer, where it is not one real number, rounded.
pub(crate) fn settled(call: &Call) -> Option<(BinFloat, BinaryFlags)> {
    discrete::settled(call).or_else(|| auxiliary::settled(call))
}

/// All that MPFR is asked about a call that is not [`settled`]. It serves every context of the
/// call's precision or less.
pub(crate) enum Solution {
    /// A [`stand_in`] for a finite result other than zero.
    Number(Float),
    /// An exact zero, an infinity or a NaN.
    Special {
        value: Float,
        /// The value toward negative, the one mode in which an exact cancellation gives -0.
        downward: Float,
        flags: BinaryFlags,
    },
}

impl Solution {
    pub fn of(call: &Call) -> Self {
        let function = match call.operation {
            Operation::Atan2 => atan2,
            Operation::Rootn => wide_rootn,
            Operation::Rsqrt => rsqrt,
            Operation::Compound => sound_compound,
            Operation::Powr => strict_powr,
            Operation::Atan2pi => atan2pi,
            operation => function(operation).expect("the others are settled"),
        };
        let precision = call.context.precision();
        if is_invalid_even_with_nan(call) {
            let nan = Float::with_val(precision, Special::Nan);
            return Self::Special {
                value: nan.clone(),
                downward: nan,
                flags: BinaryFlags::INVALID,
            };
        }
        let operands: Vec<Float> = call.operands.iter().map(to_mpfr).collect();
        let operands: Vec<&Float> = operands.iter().collect();
        let compute = |out: &mut Float, round| function(out, &operands, call.integer, round);
        let value = stand_in(compute, precision);
        if value.is_normal() {
            return Self::Number(value);
        }
        let mut downward = Float::new(precision);
        compute(&mut downward, Round::Down);
        let flags = special_flags(&value, &call.operands);
        Self::Special {
            value,
            downward,
            flags,
        }
    }

    pub fn exponent(&self) -> Option<i64> {
        match self {
            Self::Number(value) => Some(exponent(value)),
            Self::Special { .. } => None,
        }
    }

    pub fn rounded(&self, context: &BinaryContext) -> (BinFloat, BinaryFlags) {
        let is_downward = context.rounding() == BinaryRoundingMode::TowardNegative;
        let (mut value, flags) = match self {
            Self::Number(value) => round(value, context),
            Self::Special {
                downward, flags, ..
            } if is_downward => (downward.clone(), *flags),
            Self::Special { value, flags, .. } => (value.clone(), *flags),
        };
        value.set_prec(context.precision());
        (from_mpfr(&value), flags)
    }
}

/// On a tiny exact ratio MPFR's `atan2` takes time in proportion to the exponent. Its `atan` does not.
fn atan2(out: &mut Float, operands: &[&Float], _: i64, round: Round) -> Ordering {
    let (y, x) = (operands[0], operands[1]);
    let (ratio, error) = Float::with_val_round(y.prec(), y / x, round);
    if *x > 0 && ratio.is_normal() && error.is_eq() {
        out.assign_round(ratio.atan_ref(), round)
    } else {
        out.assign_round(y.atan2_ref(x), round)
    }
}

/// For `n < 0`, MPFR calls the root of a power of two exact when it merely rounds to another power
/// of two. An inexact one is at least `2^-64` away, which 80 more bits show. Directed modes only.
fn wide_rootn(out: &mut Float, operands: &[&Float], n: i64, round: Round) -> Ordering {
    let mut wide = Float::new(out.prec() + 80);
    let first = rootn(&mut wide, operands[0], n, round);
    out.assign_round(wide, round).then(first)
}

/// MPFR's time grows with the gap between the exponents, so a huge gap is narrowed. Next to an
/// axis that changes no rounding; next to 0 the result is scaled back.
fn atan2pi(out: &mut Float, operands: &[&Float], _: i64, round: Round) -> Ordering {
    let (y, x) = (operands[0], operands[1]);
    if !y.is_normal() || !x.is_normal() {
        return out.assign_round(y.atan2_pi_ref(x), round);
    }
    let gap = exponent(y) - exponent(x);
    let widest = 4 * i64::from(out.prec() + y.prec() + x.prec()) + 200;
    let narrowed = gap.clamp(-widest, widest);
    let (y, x) = (
        scaled(y.clone(), narrowed - exponent(y)),
        scaled(x.clone(), -exponent(x)),
    );
    let direction = out.assign_round(y.atan2_pi_ref(&x), round);
    if gap < 0 && x > 0 {
        *out = scaled(out.clone(), (gap - narrowed).max(-3 << 60));
    }
    direction
}

/// MPFR misrounds results next to a boundary, so where `1 + x` can be formed its power is taken.
/// Elsewhere it is asked for far more bits. Directed modes only.
fn sound_compound(out: &mut Float, operands: &[&Float], n: i64, round: Round) -> Ordering {
    let x = operands[0];
    if x.is_normal() && *x > -1 && exponent(x).abs() < 1 << 16 {
        let sum = Float::with_val(x.prec() + exponent(x).unsigned_abs() as u32 + 2, x + 1u8);
        out.assign_round((&sum).pow(n), round)
    } else {
        let mut wide = Float::new(2 * (out.prec() + x.prec()) + 200);
        let first = compound(&mut wide, x, n, round);
        out.assign_round(wide, round).then(first)
    }
}

/// MPFR's is 1 at `(1, NaN)`, where IEEE 754 has NaN.
fn strict_powr(out: &mut Float, operands: &[&Float], _: i64, round: Round) -> Ordering {
    if operands[1].is_nan() {
        out.assign_round(operands[1], round)
    } else {
        powr(out, operands[0], operands[1], round)
    }
}

/// MPFR's is `+inf` at `-0`, where IEEE 754 has `-inf`.
fn rsqrt(out: &mut Float, operands: &[&Float], _: i64, round: Round) -> Ordering {
    if operands[0].is_zero() {
        out.assign_round(operands[0].recip_ref(), round)
    } else {
        out.assign_round(operands[0].recip_sqrt_ref(), round)
    }
}

/// A signaling NaN, or zero times infinity, which IEEE lets be invalid before a quiet NaN addend.
fn is_invalid_even_with_nan(call: &Call) -> bool {
    let factors_have = |test: fn(&BinFloat) -> bool| call.operands[..2].iter().any(test);
    call.operands.iter().any(BinFloat::is_signaling_nan)
        || (call.operation == Operation::MulAdd
            && factors_have(BinFloat::is_zero)
            && factors_have(BinFloat::is_infinite))
}

/// The flags of an exact zero, an exact infinity or a NaN. Only finite operands make a pole:
/// `pow(0, -inf)` raises nothing.
fn special_flags(value: &Float, operands: &[BinFloat]) -> BinaryFlags {
    if value.is_nan() && !operands.iter().any(BinFloat::is_nan) {
        BinaryFlags::INVALID
    } else if value.is_infinite() && operands.iter().all(BinFloat::is_finite) {
        BinaryFlags::DIVISION_BY_ZERO
    } else {
        BinaryFlags::empty()
    }
}

/// A number that rounds as the exact result does, in every mode, at `p` bits or fewer.
///
/// All those roundings change only at numbers of `p + 1` bits. An inexact result lies strictly
/// between its truncation to `p + 1` bits and the next such number, and so does their midpoint.
/// Beyond MPFR's range the stand-in is at the end of that range, still far outside any context's.
pub(crate) fn stand_in(compute: impl Fn(&mut Float, Round) -> Ordering, p: u32) -> Float {
    let mut value = Float::new(p + 1);
    if compute(&mut value, Round::Zero).is_ne() {
        value.set_prec(value.prec() + 1);
        if value.is_sign_negative() {
            value.next_down()
        } else {
            value.next_up()
        }
    }
    value
}

pub(crate) fn round(value: &Float, context: &BinaryContext) -> (Float, BinaryFlags) {
    let widest = -BinFloat::MAX_EXPONENT..=BinFloat::MAX_EXPONENT;
    let (emin, emax) = context.exponent_limits().unwrap_or(widest).into_inner();
    let round_below = |leading: i64| {
        to_multiple(
            value,
            leading + 1 - i64::from(context.precision()),
            context.rounding(),
        )
    };

    let unbounded = round_below(exponent(value));
    if unbounded.is_infinite() || exponent(&unbounded) > emax {
        return (
            overflowed(value, emax, context),
            BinaryFlags::OVERFLOW | BinaryFlags::INEXACT,
        );
    }
    let tiny = match context.tininess() {
        Tininess::BeforeRounding => exponent(value) < emin,
        Tininess::AfterRounding => exponent(&unbounded) < emin,
    };
    let result = round_below(exponent(value).max(emin));
    let mut flags = BinaryFlags::empty();
    flags.set(BinaryFlags::INEXACT, result != *value);
    flags.set(BinaryFlags::UNDERFLOW, tiny && result != *value);
    (result, flags)
}

/// Rounds to a multiple of `2^unit` with MPFR's roundings to an integer.
pub(crate) fn to_multiple(value: &Float, unit: i64, mode: BinaryRoundingMode) -> Float {
    // All that is below half a unit rounds alike; the limit keeps the scaling in MPFR's range.
    let units = scaled(value.clone(), -unit.min(exponent(value) + 2));
    let away = |x: Float| {
        if x.is_sign_negative() {
            x.floor()
        } else {
            x.ceil()
        }
    };
    let integer = match mode {
        BinaryRoundingMode::TiesToEven => units.round_even(),
        BinaryRoundingMode::TiesToAway => units.round(),
        BinaryRoundingMode::TowardPositive => units.ceil(),
        BinaryRoundingMode::TowardNegative => units.floor(),
        BinaryRoundingMode::TowardZero => units.trunc(),
        BinaryRoundingMode::AwayFromZero => away(units),
        BinaryRoundingMode::ToOdd if scaled(units.clone().trunc(), -1).is_integer() => away(units),
        BinaryRoundingMode::ToOdd => units.trunc(),
    };
    scaled(integer, unit)
}

fn overflowed(value: &Float, emax: i64, context: &BinaryContext) -> Float {
    let stays_finite = match context.rounding() {
        BinaryRoundingMode::TowardZero | BinaryRoundingMode::ToOdd => true,
        BinaryRoundingMode::TowardPositive => value.is_sign_negative(),
        BinaryRoundingMode::TowardNegative => value.is_sign_positive(),
        BinaryRoundingMode::TiesToEven
        | BinaryRoundingMode::TiesToAway
        | BinaryRoundingMode::AwayFromZero => false,
    };
    let mut magnitude = Float::with_val(context.precision(), Special::Infinity);
    if stays_finite {
        magnitude = scaled(Float::with_val(context.precision(), 1), emax + 1);
        magnitude.next_down();
    }
    magnitude.copysign(value)
}

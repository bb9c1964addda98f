//! Special values (IEEE 754-2019, clauses 6, 7 and 9.2.1) and exact results.

use bin_float::{BinaryContext, BinaryFlags, BinaryRoundingMode};
use num_bigint::{BigInt, BigUint, Sign};

use super::Kind::{Finite, Infinite, Nan, Zero};
use super::round::Ratio;
use super::{Kind, Number, Outcome};

fn exactly(negative: bool, kind: Kind) -> Outcome {
    (Number::new(negative, kind), BinaryFlags::empty())
}

fn invalid() -> Outcome {
    (
        Number::new(
            false,
            Nan {
                signaling: false,
                payload: 0,
            },
        ),
        BinaryFlags::INVALID,
    )
}

fn pole(negative: bool) -> Outcome {
    (
        Number::new(negative, Infinite),
        BinaryFlags::DIVISION_BY_ZERO,
    )
}

/// The first NaN among the operands, quieted; invalid if any of them signals.
fn first_nan(operands: &[&Number]) -> Option<Outcome> {
    operands.iter().find_map(|x| {
        let Nan { payload, .. } = &x.kind else {
            return None;
        };
        let (quiet, mut flags) = exactly(
            x.negative,
            Nan {
                signaling: false,
                payload: *payload,
            },
        );
        flags.set(
            BinaryFlags::INVALID,
            operands.iter().any(|x| x.is_signaling()),
        );
        Some((quiet, flags))
    })
}

pub fn convert(x: &Number, context: &BinaryContext) -> Outcome {
    match &x.kind {
        Finite(coefficient, scale) => {
            Ratio::dyadic(x.negative, coefficient.clone(), *scale).round(context)
        }
        kind => first_nan(&[x]).unwrap_or_else(|| exactly(x.negative, kind.clone())),
    }
}

/// The sum of two finite numbers other than zero, or one that rounds alike at `precision`.
pub fn sum(x: &Number, y: &Number, precision: u32) -> Number {
    let (large, small) = if x.exponent() >= y.exponent() {
        (x, y)
    } else {
        (y, x)
    };
    let (Finite(a, a_scale), Finite(b, b_scale)) = (&large.kind, &small.kind) else {
        unreachable!("{x} and {y} are finite and not zero");
    };
    // Every rounding boundary near the large term is a multiple of 2^grain, as is that term. So
    // a term below 2^grain counts only by its sign, and may be moved up to stay just below it.
    let grain = a_scale - i128::from(precision) - 8;
    let b_scale = (*b_scale).max(grain - i128::from(b.bits()));
    let scale = b_scale.min(*a_scale);
    let signed = |negative, magnitude| {
        BigInt::from_biguint(if negative { Sign::Minus } else { Sign::Plus }, magnitude)
    };
    let total = signed(large.negative, a << (a_scale - scale))
        + signed(small.negative, b << (b_scale - scale));
    let (sign, magnitude) = total.into_parts();
    Number::finite(sign == Sign::Minus, magnitude, scale)
}

pub fn add(x: &Number, y: &Number, context: &BinaryContext) -> Outcome {
    first_nan(&[x, y]).unwrap_or_else(|| match (&x.kind, &y.kind) {
        (Infinite, Infinite) if x.negative != y.negative => invalid(),
        (a, b) if a == b && x.negative != y.negative => exactly(
            context.rounding() == BinaryRoundingMode::TowardNegative,
            Zero,
        ),
        (Infinite, _) | (_, Zero) => convert(x, context),
        (_, Infinite) | (Zero, _) => convert(y, context),
        _ => convert(&sum(x, y, context.precision()), context),
    })
}

pub fn sub(x: &Number, y: &Number, context: &BinaryContext) -> Outcome {
    first_nan(&[x, y]).unwrap_or_else(|| add(x, &-y.clone(), context))
}

/// The exact product of two numbers that are not NaNs, unless it is invalid.
fn product(x: &Number, y: &Number) -> Option<Number> {
    let kind = match (&x.kind, &y.kind) {
        (Zero, Infinite) | (Infinite, Zero) => return None,
        (Finite(a, a_scale), Finite(b, b_scale)) => Finite(a * b, a_scale + b_scale),
        (Zero, _) | (_, Zero) => Zero,
        _ => Infinite,
    };
    Some(Number::new(x.negative != y.negative, kind))
}

pub fn mul(x: &Number, y: &Number, context: &BinaryContext) -> Outcome {
    first_nan(&[x, y])
        .unwrap_or_else(|| product(x, y).map_or_else(invalid, |xy| convert(&xy, context)))
}

pub fn mul_add(x: &Number, y: &Number, z: &Number, context: &BinaryContext) -> Outcome {
    match (first_nan(&[x, y, z]), product(x, y)) {
        // IEEE leaves zero times infinity plus a quiet NaN open; the library promises invalid.
        (Some((nan, _)), None) => (nan, BinaryFlags::INVALID),
        (Some(outcome), Some(_)) => outcome,
        (None, None) => invalid(),
        (None, Some(xy)) => add(&xy, z, context),
    }
}

pub fn div(x: &Number, y: &Number, context: &BinaryContext) -> Outcome {
    let negative = x.negative != y.negative;
    first_nan(&[x, y]).unwrap_or_else(|| match (&x.kind, &y.kind) {
        (Zero, Zero) | (Infinite, Infinite) => invalid(),
        (Finite(a, a_scale), Finite(b, b_scale)) => Ratio {
            negative,
            numerator: a.clone(),
            denominator: b.clone(),
            scale: a_scale - b_scale,
        }
        .round(context),
        (Infinite, _) => exactly(negative, Infinite),
        (_, Zero) => pole(negative),
        _ => exactly(negative, Zero),
    })
}

pub fn sqrt(x: &Number, context: &BinaryContext) -> Outcome {
    match &x.kind {
        Finite(..) | Infinite if x.negative => invalid(),
        Finite(coefficient, scale) => {
            // The integer root has more bits than the precision, so no rounding boundary lies
            // strictly between it and the next integer, and root + 1/2 stands for all of them.
            let shift = 2 * (i128::from(context.precision()) + 2) + (scale & 1);
            let square = coefficient << shift;
            let root = square.sqrt();
            let inexact = &root * &root != square;
            Ratio::dyadic(
                false,
                root * 2u8 + u8::from(inexact),
                (scale - shift) / 2 - 1,
            )
            .round(context)
        }
        _ => convert(x, context),
    }
}

/// `x - n * y`, where `n` is the integer nearest to `x / y`, and even in a tie.
pub fn rem(x: &Number, y: &Number, context: &BinaryContext) -> Outcome {
    first_nan(&[x, y]).unwrap_or_else(|| match (&x.kind, &y.kind) {
        (Infinite, _) | (_, Zero) => invalid(),
        // Otherwise |x| < |y| / 2, and n is 0.
        (Finite(a, a_scale), Finite(b, b_scale)) if x.exponent().map(|e| e + 1) >= y.exponent() => {
            let scale = *a_scale.min(b_scale);
            let divisor = b << (b_scale - scale);
            // Modulo twice the divisor, both the remainder and the parity of n are kept.
            let period = &divisor * 2u8;
            let power =
                BigUint::from(2u8).modpow(&(a_scale - scale).unsigned_abs().into(), &period);
            let reduced = a * power % &period;
            let n = u8::from(&reduced * 2u8 > divisor) + u8::from(&reduced * 2u8 >= &divisor * 3u8);
            let (sign, magnitude) =
                (BigInt::from(reduced) - BigInt::from(divisor * n)).into_parts();
            convert(
                &Number::finite(x.negative != (sign == Sign::Minus), magnitude, scale),
                context,
            )
        }
        _ => convert(x, context),
    })
}

/// The integer that `x` rounds to, and whether it differs from `x`.
fn nearby_integer(x: &Number, mode: BinaryRoundingMode) -> (Number, bool) {
    match &x.kind {
        Finite(coefficient, scale) if *scale < 0 => {
            Ratio::dyadic(x.negative, coefficient.clone(), *scale).to_multiple(0, mode)
        }
        _ => (x.clone(), false),
    }
}

/// Rounds once, to an integer that the context holds. Where it skips some, that is a
/// conversion, flags included; below, a lost fraction is inexact only if `exact` is set.
pub fn round_to_int(x: &Number, exact: bool, context: &BinaryContext) -> Outcome {
    let last_place = |exponent: i128| {
        exponent.max(super::limits(context).0) - i128::from(context.precision()) + 1
    };
    if x.exponent().is_none_or(|exponent| last_place(exponent) > 0) {
        return convert(x, context);
    }
    let (integer, inexact) = nearby_integer(x, context.rounding());
    let (result, flags) = convert(&integer, context);
    (
        result,
        if inexact && exact {
            flags | BinaryFlags::INEXACT
        } else {
            flags
        },
    )
}

/// The integer and whether it differs from `x`, unless the conversion is invalid.
pub fn to_int<T: TryFrom<BigInt>>(x: &Number, mode: BinaryRoundingMode) -> Option<(T, bool)> {
    let (integer, inexact) = nearby_integer(x, mode);
    let magnitude = match integer.kind {
        Zero => BigInt::ZERO,
        Finite(coefficient, scale) if scale <= 128 => (coefficient << scale).into(),
        _ => return None,
    };
    let value = T::try_from(if x.negative { -magnitude } else { magnitude }).ok()?;
    Some((value, inexact))
}

pub fn pow_int(x: &Number, n: i64, context: &BinaryContext) -> Outcome {
    let negative = x.negative && n % 2 != 0;
    match &x.kind {
        _ if n == 0 && !x.is_signaling() => convert(&Number::finite(false, 1u8.into(), 0), context),
        Nan { .. } => convert(x, context),
        Zero if n < 0 => pole(negative),
        Infinite if n < 0 => exactly(negative, Zero),
        Zero | Infinite => exactly(negative, x.kind.clone()),
        Finite(coefficient, scale) => {
            // Rounding is monotonic, so bounds that agree give the answer. A power that is exact
            // at the precision has fewer bits than the first width: both bounds are that power.
            let mut width = u64::from(context.precision()) + 200;
            loop {
                let [lower, upper] = [false, true].map(|upward| {
                    let (power, shift) = power_bound(coefficient, n.unsigned_abs(), width, upward);
                    let mut ratio =
                        Ratio::dyadic(negative, power, shift + scale * i128::from(n).abs());
                    if n < 0 {
                        std::mem::swap(&mut ratio.numerator, &mut ratio.denominator);
                        ratio.scale = -ratio.scale;
                    }
                    ratio.round(context)
                });
                if lower == upper {
                    return lower;
                }
                width *= 2;
            }
        }
    }
}

/// A bound on `base^n` of about `width` bits, as a coefficient and an exponent.
fn power_bound(base: &BigUint, n: u64, width: u64, upward: bool) -> (BigUint, i128) {
    if n == 0 {
        return (1u8.into(), 0);
    }
    let (root, shift) = power_bound(base, n / 2, width, upward);
    let power = &root * &root * base.pow(u32::from(n % 2 == 1));
    let excess = power.bits().saturating_sub(width);
    (
        (power >> excess) + u8::from(upward && excess > 0),
        2 * shift + i128::from(excess),
    )
}

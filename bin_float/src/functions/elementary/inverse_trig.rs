//! Arcsine, arccosine and arctangent.

use core::cmp::Ordering;

use super::constants::eighth_turns;
use super::{Side, hugging, near_identity};
use crate::ball::kernel::{self, Kernels};
use crate::ball::{Ball, Fraction};
use crate::certify::{Function, certify};
use crate::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode, Error, Flagged, nan};

impl BinFloat {
    /// The arcsine in radians, correctly rounded. Beyond ±1 it is NaN with invalid.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn asin_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if let Some(result) = near_identity(self, Side::Outward, ctx) {
            return Ok(result);
        }
        match self.cmp_one() {
            Ordering::Less => certify(&Asin(self), self.bits(), ctx),
            Ordering::Equal => eighth_turns(2, self.negative, ctx),
            Ordering::Greater => Ok(Self::invalid(ctx)),
        }
    }

    /// The arccosine in radians, correctly rounded. Beyond ±1 it is NaN with invalid.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (angle, _) = BinFloat::from(0.5).acos_ctx(&BinaryContext::binary64())?;
    /// assert_eq!(angle.to_f64(), std::f64::consts::FRAC_PI_3);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn acos_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if let Some(nan) = nan::propagate([self], ctx) {
            return Ok(nan);
        }
        match self.cmp_one() {
            Ordering::Less if self.is_zero() => eighth_turns(2, false, ctx),
            Ordering::Less => certify(&Acos(self), self.bits(), ctx),
            Ordering::Equal if self.negative => eighth_turns(4, false, ctx),
            Ordering::Equal => Ok(Self::exact_zero(false, ctx)),
            Ordering::Greater => Ok(Self::invalid(ctx)),
        }
    }

    /// The arctangent in radians, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn atan_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        match near_identity(self, Side::Inward, ctx) {
            Some(result) => Ok(result),
            None if self.is_infinite() => eighth_turns(2, self.negative, ctx),
            None => certify(&Atan(self), self.bits(), ctx),
        }
    }

    /// The angle of the point `(x, self)` in radians, from `-pi` to `pi`, correctly
    /// rounded. The signs of zeros choose the side, as IEEE 754 says.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (y, x) = (BinFloat::from(-0.0), BinFloat::from(-1));
    /// assert_eq!(y.atan2_ctx(&x, &BinaryContext::binary64())?.0.to_f64(), -std::f64::consts::PI);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn atan2_ctx(&self, x: &Self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if self.is_regular() && x.is_regular() {
            let operand_bits = self.bits() + x.bits();
            if x.exponent - self.exponent > i64::from(ctx.precision / 2)
                && let Some(result) = tiny_angle(self, x, ctx)
            {
                return Ok(result);
            }
            return certify(&Atan2(self, x), operand_bits, ctx);
        }
        if let Some(nan) = nan::propagate([self, x], ctx) {
            return Ok(nan);
        }
        match special_eighths(self, x) {
            0 => Ok(Self::exact_zero(self.negative, ctx)),
            eighths => eighth_turns(eighths, self.negative, ctx),
        }
    }
}

/// The eighths of a turn, up to 4, to a point with a zero or infinite coordinate.
pub(super) fn special_eighths(y: &BinFloat, x: &BinFloat) -> i64 {
    let from_positive_axis = match (y.is_infinite(), x.is_infinite()) {
        (true, true) => 1,
        (false, true) => 0,
        _ if y.is_zero() => 0,
        _ => 2,
    };
    if x.negative {
        4 - from_positive_axis
    } else {
        from_positive_axis
    }
}

/// `atan(y / x)` for a positive `x`, if it rounds like a number just inside `q = y / x`.
///
/// `atan q = q (1 - q^2 / 3 + ...) = q (1 - d)`, with `d < q^2 / 3 < 2^(2 gap + 1)`, because
/// `|q| < 2^(gap + 1)`. The test on `gap` makes that at most `2^-bits`.
///
/// No boundary `b` other than `q` itself is that near. Say that `y` has `i` significant bits and
/// `x` has `j`, and that `b` is within a factor of 2 of `q`. Then `y - b x` is a nonzero multiple
/// of the last bit of `y` or of `b x`, so `|q - b| / |q| = |y - b x| / |y|` exceeds `2^-i` or
/// `2^-(j + p + 2)`. Both exceed `2^-bits`. By lemma Sticky bit (docs/lemmas.md), `q` rounded to
/// odd at `p + 2` bits can therefore stand in for `q`.
#[cold]
fn tiny_angle(y: &BinFloat, x: &BinFloat, ctx: &BinaryContext) -> Option<Flagged> {
    let gap = y.exponent - x.exponent;
    let bits = (y.significant_bits() + x.significant_bits() + u64::from(ctx.precision) + 4) as i64;
    if x.negative || gap > -bits / 2 - 1 {
        return None;
    }
    let to_odd = BinaryContext::unbounded(ctx.precision.checked_add(2)?, BinaryRoundingMode::ToOdd);
    let (quotient, _) = y.with_exponent(0).div_ctx(&x.with_exponent(0), &to_odd);
    hugging(
        &quotient.with_exponent(quotient.exponent + gap),
        Side::Inward,
        -bits,
        ctx,
    )
}

/// `x` and `sqrt(1 - x^2)`, the legs of a right triangle with hypotenuse 1. The second is formed as
/// `sqrt((1 - |x|) (1 + |x|))`, which stays accurate near ±1.
#[cfg_attr(full_speed, inline(always))]
fn legs<F: Fraction>(x: &BinFloat, count: usize) -> Option<[Ball<F>; 2]> {
    let leg = Ball::<F>::new(x, count);
    let other = Ball::minus_one(x, count)?
        .mul(&leg.clone().abs().add_integer(1)?)
        .sqrt();
    Some([leg, other])
}

pub(super) struct Asin<'a>(pub(super) &'a BinFloat);

impl Function for Asin<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        let [sin, cos] = legs(self.0, count)?;
        kernel::angle(&sin, &cos)
    }
}

pub(super) struct Acos<'a>(pub(super) &'a BinFloat);

impl Function for Acos<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        let [cos, sin] = legs(self.0, count)?;
        kernel::angle(&sin, &cos)
    }
}

pub(super) struct Atan<'a>(pub(super) &'a BinFloat);

impl Function for Atan<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        let x = Ball::new(self.0, count);
        if x.exponent <= 0 {
            F::Kernels::atan(&x)
        } else {
            kernel::angle(&x, &Ball::integer(1, count))
        }
    }
}

pub(super) struct Atan2<'a>(pub(super) &'a BinFloat, pub(super) &'a BinFloat);

impl Function for Atan2<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        kernel::angle(&Ball::new(self.0, count), &Ball::new(self.1, count))
    }
}

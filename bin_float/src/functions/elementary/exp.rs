//! Exponentials.

use super::{Certified, ONE, Side, hugging, near_one, one};
use crate::ball::kernel::{self, Constant};
use crate::ball::{Ball, Enclosure, Fraction};
use crate::certify::{Locate, certify};
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, Flagged};

impl BinFloat {
    /// `e^self`, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits), as for every elementary function.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let (tiny, flags) = BinFloat::from(-745).exp_ctx(&BinaryContext::binary64())?;
    /// assert_eq!(tiny.to_f64(), 5e-324);
    /// assert_eq!(flags, BinaryFlags::UNDERFLOW | BinaryFlags::INEXACT);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn exp_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if let Some(result) = simple_cases(self, ctx) {
            return Ok(result);
        }
        certify(&Exp(self, Constant::Log2E), self.bits(), ctx)
    }

    /// `2^self`, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn exp2_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        simple_or_integer_cases(self, 2, ctx)
            .unwrap_or_else(|| certify(&Exp2(self), self.bits(), ctx))
    }

    /// `10^self`, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn exp10_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        simple_or_integer_cases(self, 10, ctx)
            .unwrap_or_else(|| certify(&Exp(self, Constant::Log2Of10), self.bits(), ctx))
    }

    /// `e^self - 1`, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode};
    ///
    /// let upward = BinaryContext::binary64().with_rounding(BinaryRoundingMode::TowardPositive);
    /// assert_eq!(BinFloat::from(1e-300).expm1_ctx(&upward)?.0.to_f64(), 1e-300f64.next_up());
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    #[doc(alias = "exp_m1")]
    pub fn expm1_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if !self.is_regular() {
            let to_minus_one = self.is_infinite() && self.negative;
            return Ok(if to_minus_one {
                one(true, ctx)
            } else {
                self.round_with_sign(self.negative, ctx)
            });
        }
        // Near 0, exp(x) - 1 = x (1 + x / 2 + x^2 / 6 + ...) = x (1 ± d), with d < |x| < 2^(e + 1).
        // For x < 0 it is also -(1 - d), with d = exp(x) < 2^-decay.
        let decay = self.bits_of_decay() * i64::from(self.negative);
        let hugged = hugging(
            self,
            Side::outward_if(!self.negative),
            self.exponent + 1,
            ctx,
        )
        .or_else(|| hugging(&-ONE, Side::Inward, -decay, ctx));
        hugged.map_or_else(|| certify(&Expm1(self), self.bits(), ctx), Ok)
    }
}

/// Special values and tiny `x`, for a base up to 10.
///
/// `base^x = 1 ± d`, with `d <= exp(t) - 1 < t + t^2` for `t = |x| ln 10 < 2.31 |x|`. The bound is
/// used only for `|x| < 2^-5`, where that gives `d < 4 |x| < 2^(e + 3)`.
#[cfg_attr(full_speed, inline(always))]
fn simple_cases(x: &BinFloat, ctx: &BinaryContext) -> Option<Flagged> {
    match (x.is_infinite(), x.negative) {
        (true, true) => Some(BinFloat::exact_zero(false, ctx)),
        (true, false) => Some(BinFloat::exact_infinity(false, ctx)),
        _ => near_one(x, Side::outward_if(!x.negative), x.exponent + 3, ctx),
    }
}

/// [`simple_cases`], and integers that fit an `i64`. Any other power of 2 or 10 is irrational or
/// far out of range, so it is no boundary that matters.
#[inline(always)]
fn simple_or_integer_cases(x: &BinFloat, base: u8, ctx: &BinaryContext) -> Option<Certified> {
    simple_cases(x, ctx)
        .map(Ok)
        .or_else(|| Some(BinFloat::from(base).pow_int_ctx(x.as_integer()?, ctx)))
}

/// `base^x = 2^(x log2(base))`, given `log2(base)`. The product has one limb more than the result,
/// because its integer part takes up to a limb and only its fraction gives the mantissa.
pub(super) struct Exp<'a>(pub(super) &'a BinFloat, pub(super) Constant);

impl Locate for Exp<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn locate<F: Fraction>(&self, count: usize) -> Option<Enclosure<F>> {
        kernel::exp2(
            &Ball::<F::Wider>::new(self.0, count + 1).mul(&self.1.ball(count + 1)),
            count,
        )
    }
}

pub(super) struct Exp2<'a>(pub(super) &'a BinFloat);

impl Locate for Exp2<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn locate<F: Fraction>(&self, count: usize) -> Option<Enclosure<F>> {
        kernel::exp2(&Ball::<F::Wider>::new(self.0, count + 1), count)
    }
}

pub(super) struct Expm1<'a>(pub(super) &'a BinFloat);

impl Locate for Expm1<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn locate<F: Fraction>(&self, count: usize) -> Option<Enclosure<F>> {
        kernel::unbounded_expm1(&Ball::new(self.0, count + 1))
    }
}

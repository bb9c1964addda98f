//! Inverse hyperbolic sine, cosine and tangent.

use core::cmp::Ordering;

use super::{Side, near_identity};
use crate::ball::{Ball, Fraction, kernel};
use crate::certify::{Function, certify};
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, nan};

impl BinFloat {
    /// The inverse hyperbolic sine, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn asinh_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        match near_identity(self, Side::Inward, ctx) {
            Some(result) => Ok(result),
            None if self.is_infinite() => Ok(Self::exact_infinity(self.negative, ctx)),
            None => certify(&Asinh(self), self.bits(), ctx),
        }
    }

    /// The inverse hyperbolic cosine, correctly rounded. Below 1 it is NaN with invalid.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn acosh_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if let Some(nan) = nan::propagate([self], ctx) {
            return Ok(nan);
        }
        match self.cmp_one() {
            order if self.negative || order.is_lt() => Ok(Self::invalid(ctx)),
            Ordering::Equal => Ok(Self::exact_zero(false, ctx)),
            _ if self.is_infinite() => Ok(Self::exact_infinity(false, ctx)),
            _ => certify(&Acosh(self), self.bits(), ctx),
        }
    }

    /// The inverse hyperbolic tangent, correctly rounded. At ±1 it is infinite with
    /// division by zero, and beyond that NaN with invalid.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let (pole, flags) = BinFloat::from(-1).atanh_ctx(&BinaryContext::binary32())?;
    /// assert_eq!((pole.to_f32(), flags), (f32::NEG_INFINITY, BinaryFlags::DIVISION_BY_ZERO));
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn atanh_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if let Some(result) = near_identity(self, Side::Outward, ctx) {
            return Ok(result);
        }
        match self.cmp_one() {
            Ordering::Less => certify(&Atanh(self), self.bits(), ctx),
            Ordering::Equal => Ok(Self::pole(self.negative, ctx)),
            Ordering::Greater => Ok(Self::invalid(ctx)),
        }
    }
}

pub(super) struct Asinh<'a>(pub(super) &'a BinFloat);

impl Function for Asinh<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        // asinh |x| = ln(1 + |x| + excess), where excess = sqrt(x^2 + 1) - 1. For |x| < 1 that
        // difference would cancel, so it is formed as x^2 / (sqrt(x^2 + 1) + 1).
        let x = Ball::<F>::new(self.0, count).abs();
        let square = x.mul(&x);
        let root = square.add_integer(1)?.sqrt();
        let excess = if x.exponent > 0 {
            root.add_integer(-1)?
        } else {
            square.div(&root.add_integer(1)?)
        };
        Some(kernel::log1p(&x.add(&excess)?)?.with_sign(self.0.negative))
    }
}

pub(super) struct Acosh<'a>(pub(super) &'a BinFloat);

impl Function for Acosh<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        let x = Ball::<F>::new(self.0, count);
        // With excess = x - 1, acosh x = ln(1 + excess + sqrt(excess (x + 1))). No term is
        // negative, so nothing cancels.
        let excess = Ball::minus_one(self.0, count)?;
        kernel::log1p(&excess.add(&excess.mul(&x.add_integer(1)?).sqrt())?)
    }
}

pub(super) struct Atanh<'a>(pub(super) &'a BinFloat);

impl Function for Atanh<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        // atanh |x| = ln((1 + |x|) / (1 - |x|)) / 2 = ln(1 + 2 |x| / (1 - |x|)) / 2.
        let x = Ball::<F>::new(self.0, count).abs();
        let ratio = x.div(&Ball::minus_one(self.0, count)?).abs().scale(1);
        Some(kernel::log1p(&ratio)?.scale(-1).with_sign(self.0.negative))
    }
}

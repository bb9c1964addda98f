//! Hyperbolic sine, cosine and tangent.

use super::{Side, hugging, near_identity, near_one, one};
use crate::ball::{Ball, Enclosure, Fraction, kernel};
use crate::certify::{Function, Locate, certify};
use crate::{BinFloat, BinaryContext, BinaryFlags, Error};

impl BinFloat {
    /// The hyperbolic sine, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let ctx = BinaryContext::unbounded(256, Default::default());
    /// let (huge, flags) = BinFloat::from(-1e50).sinh_ctx(&ctx)?;
    /// assert_eq!(huge.to_hex(), "-inf");
    /// assert_eq!(flags, BinaryFlags::OVERFLOW | BinaryFlags::INEXACT);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn sinh_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        match near_identity(self, Side::Outward, ctx) {
            Some(result) => Ok(result),
            None if self.is_infinite() => Ok(Self::exact_infinity(self.negative, ctx)),
            None => certify(&Sinh(self), self.bits(), ctx),
        }
    }

    /// The hyperbolic cosine, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn cosh_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        // cosh x = 1 + x^2 / 2 + x^4 / 24 + ... = 1 + d, with d < x^2 < 2^(2e + 2) for |x| < 1.
        match near_one(self, Side::Outward, 2 * self.exponent + 2, ctx) {
            Some(result) => Ok(result),
            None if self.is_infinite() => Ok(Self::exact_infinity(false, ctx)),
            None => certify(&Cosh(self), self.bits(), ctx),
        }
    }

    /// The hyperbolic tangent, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn tanh_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        match near_identity(self, Side::Inward, ctx) {
            Some(result) => Ok(result),
            None if self.is_infinite() => Ok(one(self.negative, ctx)),
            None => {
                // |tanh x| = 1 - d, with d = 2 / (exp(2 |x|) + 1) < 2 exp(-2 |x|) < 2^(1 - 2 k),
                // where k is `bits_of_decay`.
                let limit = Self::power_of_two(self.negative, 0);
                let hugged = hugging(&limit, Side::Inward, 1 - 2 * self.bits_of_decay(), ctx);
                hugged.map_or_else(|| certify(&Tanh(self), self.bits(), ctx), Ok)
            }
        }
    }
}

/// `(power ± 1 / power) / 2`, for a power of at least 1.
#[cfg_attr(full_speed, inline(always))]
fn with_reciprocal<F: Fraction>(power: Enclosure<F>, subtract: bool) -> Option<Enclosure<F>> {
    let Enclosure::Within(power) = power else {
        return Some(power);
    };
    let reciprocal = Ball::integer(1, power.count()).div(&power);
    Some(Enclosure::Within(
        power.add(&reciprocal.with_sign(subtract))?.scale(-1),
    ))
}

pub(super) struct Sinh<'a>(pub(super) &'a BinFloat);

impl Locate for Sinh<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn locate<F: Fraction>(&self, count: usize) -> Option<Enclosure<F>> {
        let x = Ball::new(self.0, count + 1).abs();
        // A ball's exponent is at least 0 for |x| >= 1/2. There exp(-|x|) / exp(|x|) < 0.37, so the
        // difference loses under one bit.
        let magnitude = if x.exponent >= 0 {
            with_reciprocal(kernel::exp(&x)?, true)?
        } else {
            // With u = exp(|x|) - 1, sinh |x| = (u + u / (u + 1)) / 2, in which nothing cancels.
            let u = kernel::expm1::<F>(&x)?;
            Enclosure::Within(u.add(&u.div(&u.add_integer(1)?))?.scale(-1))
        };
        Some(magnitude.with_sign(self.0.negative))
    }
}

pub(super) struct Cosh<'a>(pub(super) &'a BinFloat);

impl Locate for Cosh<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn locate<F: Fraction>(&self, count: usize) -> Option<Enclosure<F>> {
        with_reciprocal(kernel::exp(&Ball::new(self.0, count + 1).abs())?, false)
    }
}

pub(super) struct Tanh<'a>(pub(super) &'a BinFloat);

impl Function for Tanh<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        // With u = exp(2 |x|) - 1, tanh |x| = u / (u + 2). From |x| = 2^40 the result hugs ±1 at
        // any precision, so the argument here is within the kernel's limit of 2^61.
        let u = kernel::expm1::<F>(&Ball::new(self.0, count + 1).abs().scale(1))?;
        Some(u.div(&u.add_integer(2)?).with_sign(self.0.negative))
    }
}

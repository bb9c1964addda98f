//! Sine, cosine and tangent, of radians and of half turns.

use super::reduce::{Angle, MAX_RADIAN_EXPONENT, Unit};
use super::{Side, near_identity, near_one, one};
use crate::ball::{Ball, Fraction};
use crate::certify::{Attempt, Function, certify, uncertified};
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, Flagged, limbs, nan};

impl BinFloat {
    /// The sine of an angle in radians, correctly rounded. That of an infinity is
    /// NaN with invalid.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits), which include one on the angle.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (sine, _) = BinFloat::from(1e22).sin_ctx(&BinaryContext::binary64())?;
    /// assert_eq!(sine.to_f64(), -0.8522008497671888);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn sin_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        near_identity(self, Side::Inward, ctx).map_or_else(|| of_radians(self, Sin, ctx), Ok)
    }

    /// The cosine of an angle in radians, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits), which include one on the angle.
    pub fn cos_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        // cos x = 1 - x^2 / 2 + x^4 / 24 - ... = 1 - d, with d < x^2 / 2 < 2^(2e + 1).
        near_one(self, Side::Inward, 2 * self.exponent + 1, ctx)
            .map_or_else(|| of_radians(self, Cos, ctx), Ok)
    }

    /// The tangent of an angle in radians, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits), which include one on the angle.
    pub fn tan_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        near_identity(self, Side::Outward, ctx).map_or_else(|| of_radians(self, Tan, ctx), Ok)
    }

    /// The results of [`sin_ctx`](Self::sin_ctx) and [`cos_ctx`](Self::cos_ctx), in
    /// that order, for little more than the cost of one.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits), which include one on the angle.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let [(sine, _), (cosine, _)] = BinFloat::from(1).sin_cos_ctx(&BinaryContext::binary32())?;
    /// assert_eq!((sine.to_f32(), cosine.to_f32()), (0.84147096, 0.5403023));
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn sin_cos_ctx(&self, ctx: &BinaryContext) -> Result<[(Self, BinaryFlags); 2], Error> {
        // In this range 2e + 1 > -(p + 2), so neither result is a case for `hugging`.
        let ordinary = -i64::from(ctx.precision / 2)..MAX_RADIAN_EXPONENT;
        if self.is_regular() && ordinary.contains(&self.exponent) {
            certify(&SinCos(Angle(self, Unit::Radian)), self.bits(), ctx)
        } else {
            Ok([self.sin_ctx(ctx)?, self.cos_ctx(ctx)?])
        }
    }

    /// `sin(pi * self)`, correctly rounded. At an integer it is a zero with the sign of `self`.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (sine, flags) = BinFloat::from(-1e300).sinpi_ctx(&BinaryContext::binary64())?;
    /// assert_eq!(sine.to_hex(), "-0x0p0");
    /// assert!(flags.is_empty());
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn sinpi_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        of_half_turns(self, Sin, ctx, |eighths| match eighths {
            0 | 4 => Some(Self::exact_zero(self.negative, ctx)),
            2 | 6 => Some(one(self.negative ^ (eighths == 6), ctx)),
            _ => None,
        })
    }

    /// `cos(pi * self)`, correctly rounded. Its zeros are positive.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn cospi_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        // cos(pi x) = 1 - d, with d < (pi x)^2 / 2 < 8 x^2 < 2^(2e + 5).
        if let Some(result) = near_one(self, Side::Inward, 2 * self.exponent + 5, ctx) {
            return Ok(result);
        }
        of_half_turns(self, Cos, ctx, |eighths| match eighths {
            0 | 4 => Some(one(eighths == 4, ctx)),
            2 | 6 => Some(Self::exact_zero(false, ctx)),
            _ => None,
        })
    }

    /// `tan(pi * self)`, correctly rounded. Its zeros and poles have the sign of
    /// `sinpi / cospi`, and a pole raises division by zero.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn tanpi_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        of_half_turns(self, Tan, ctx, |eighths| {
            Some(match eighths {
                0 | 4 => Self::exact_zero(self.negative ^ (eighths == 4), ctx),
                2 | 6 => Self::pole(self.negative ^ (eighths == 6), ctx),
                _ => one(self.negative ^ (eighths % 4 == 3), ctx),
            })
        })
    }
}

/// A function of an infinite or regular angle.
#[cfg_attr(full_speed, inline(always))]
fn of_radians<'a, T: Function>(
    x: &'a BinFloat,
    function: impl FnOnce(Angle<'a>) -> T,
    ctx: &BinaryContext,
) -> Result<Flagged, Error> {
    if x.is_infinite() {
        Ok(BinFloat::invalid(ctx))
    } else if x.exponent >= MAX_RADIAN_EXPONENT {
        Err(uncertified(
            "the angle is too large to reduce: the limit is 2^(2^24)",
        ))
    } else {
        certify(&function(Angle(x, Unit::Radian)), x.bits(), ctx)
    }
}

/// A function of any angle in half turns. By Niven's theorem, its value at a dyadic angle is
/// rational only at whole eighths of a turn. Their number modulo 8 is given to `exact`, which
/// returns `None` if this function is irrational there.
#[cfg_attr(full_speed, inline(always))]
fn of_half_turns<'a, T: Function>(
    x: &'a BinFloat,
    function: impl FnOnce(Angle<'a>) -> T,
    ctx: &BinaryContext,
    exact: impl FnOnce(u64) -> Option<Flagged>,
) -> Result<Flagged, Error> {
    if !x.is_finite() {
        return Ok(nan::propagate([x], ctx).unwrap_or(BinFloat::invalid(ctx)));
    }
    // An eighth of a turn is 1/4 of a half turn, so the number of eighths is 4 |x|.
    if x.exponent2() >= -2 {
        let mut eighths = [0];
        if x.is_regular() {
            limbs::shift_into(&mut eighths, x.limbs(), -2 - x.unpack().scale());
        }
        if let Some(result) = exact(eighths[0] % 8) {
            return Ok(result);
        }
    }
    certify(&function(Angle(x, Unit::HalfTurn)), x.bits(), ctx)
}

pub(super) struct Sin<'a>(pub(super) Angle<'a>);

impl Function for Sin<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        self.0.sin_cos(count).map(|[sin, _]| sin)
    }
}

pub(super) struct Cos<'a>(pub(super) Angle<'a>);

impl Function for Cos<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        self.0.sin_cos(count).map(|[_, cos]| cos)
    }
}

pub(super) struct Tan<'a>(pub(super) Angle<'a>);

impl Function for Tan<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        self.0.sin_cos(count).map(|[sin, cos]| sin.div(&cos))
    }
}

struct SinCos<'a>(Angle<'a>);

impl Attempt for SinCos<'_> {
    type Output = [Flagged; 2];

    #[inline(always)]
    fn attempt<F: Fraction>(&self, count: usize, ctx: &BinaryContext) -> Option<[Flagged; 2]> {
        let [sin, cos] = self.0.sin_cos::<F>(count)?;
        let certain =
            sin.excludes_boundaries(ctx.precision) && cos.excludes_boundaries(ctx.precision);
        certain.then(|| [sin.round(ctx), cos.round(ctx)])
    }
}

//! Roots and the hypotenuse.

use super::power::power_of_zero_or_infinity;
use super::{ONE, Side, hugging};
use crate::arith::{LONG_PRECISION, if_short_and_exact};
use crate::ball::kernel::{self, Constant, Kernels};
use crate::ball::{Ball, Fraction};
use crate::certify::{Function, certify, certify_losing};
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, Flagged, nan};

impl BinFloat {
    /// The cube root, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (root, flags) = BinFloat::from(-3.375).cbrt_ctx(&BinaryContext::binary64())?;
    /// assert_eq!(root.to_f64(), -1.5);
    /// assert!(flags.is_empty());
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn cbrt_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        self.rootn_ctx(3, ctx)
    }

    /// `self^(1/n)`, correctly rounded: IEEE's rootn. `n = 0` is invalid, and so is
    /// an even root of a negative number. An even root of `-0` is positive.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    #[inline]
    pub fn rootn_ctx(&self, n: i64, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if let Some(nan) = nan::propagate([self], ctx) {
            return Ok(nan);
        }
        let odd = n & 1 != 0;
        if n == 0 || !odd && self.negative && !self.is_zero() {
            return Ok(Self::invalid(ctx));
        }
        if !self.is_regular() {
            return Ok(power_of_zero_or_infinity(
                self,
                self.negative && odd,
                n < 0,
                ctx,
            ));
        }
        if n > 2
            && ctx.precision >= LONG_PRECISION
            && let Some(exact) = short_root(self, n, ctx)
        {
            return Ok(exact);
        }
        match n {
            -1 => Ok(ONE.div_ctx(self, ctx)),
            1 => Ok(self.round_ctx(ctx)),
            2 => Ok(self.sqrt_ctx(ctx)),
            _ if self.is_power_of_two() && self.exponent % n == 0 => {
                Ok(Self::power_of_two(self.negative, self.exponent / n).round_ctx(ctx))
            }
            3 => certify(&Root(self, Degree::<3>), self.bits(), ctx),
            // Degrees 8 to 64 form a power whose error grows with n, so they start with 4 more
            // guard bits. That affects only speed.
            _ => certify_losing(
                &Root(self, n),
                self.bits() + 64,
                u32::from((8..=64).contains(&n)) * 4,
                ctx,
            ),
        }
    }

    /// `1 / sqrt(self)`, correctly rounded. That of ±0 is ±inf with division by zero.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn rsqrt_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if self.is_zero() {
            Ok(Self::pole(self.negative, ctx))
        } else if self.is_regular() && !self.negative && !self.is_power_of_two() {
            certify(&Rsqrt(self), self.bits(), ctx)
        } else {
            self.rootn_ctx(-2, ctx)
        }
    }

    /// `sqrt(self^2 + other^2)`, correctly rounded, with no overflow on the way.
    /// If either is infinite the result is `+inf`, even beside a quiet NaN.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (length, _) = BinFloat::from(3).hypot_ctx(&BinFloat::from(-4), &BinaryContext::binary16())?;
    /// assert_eq!(length.to_f64(), 5.0);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn hypot_ctx(
        &self,
        other: &Self,
        ctx: &BinaryContext,
    ) -> Result<(Self, BinaryFlags), Error> {
        if !self.is_regular() || !other.is_regular() {
            let infinite = self.is_infinite() || other.is_infinite();
            return Ok(match nan::propagate([self, other], ctx) {
                Some(nan) if !infinite || !nan.1.is_empty() => nan,
                _ if infinite => Self::exact_infinity(false, ctx),
                _ => if self.is_zero() { other } else { self }.round_with_sign(false, ctx),
            });
        }
        // With r = small / large < 2^(1 - gap), the result is large sqrt(1 + r^2) = large (1 + d),
        // where d < r^2 / 2 < 2^(1 - 2 gap). The gap is clamped so that doubling it cannot
        // overflow; 2^40 exceeds every precision.
        let gap = self.exponent.abs_diff(other.exponent).min(1 << 40) as i64;
        if 2 * gap > i64::from(ctx.precision) {
            let large = if self.exponent > other.exponent {
                self
            } else {
                other
            };
            if let Some(result) = hugging(&large.abs(), Side::Outward, 1 - 2 * gap, ctx) {
                return Ok(result);
            }
        }
        if ctx.precision >= LONG_PRECISION
            && let Some(exact) = short_hypot(self, other, ctx)
        {
            return Ok(exact);
        }
        certify(&Hypot(self, other), self.bits() + other.bits(), ctx)
    }
}

/// The root, if it is exact and far shorter than the precision. An exact root has no more bits than
/// `x`.
#[cold]
fn short_root(x: &BinFloat, n: i64, ctx: &BinaryContext) -> Option<Flagged> {
    if_short_and_exact(x.limbs().len(), ctx, |short| x.rootn_ctx(n, short).ok())
}

/// The hypotenuse `z`, if it is exact and far shorter than the precision.
///
/// An exact `z` has at most twice the bits of the longer operand. Let `y` be the side whose lowest
/// set bit is lower. In units of that bit all three are integers, so `z - x >= 1` and
/// `z <= (z + x) (z - x) = y^2`.
#[cold]
fn short_hypot(x: &BinFloat, y: &BinFloat, ctx: &BinaryContext) -> Option<Flagged> {
    let limbs = 2 * x.limbs().len().max(y.limbs().len());
    if_short_and_exact(limbs, ctx, |short| x.hypot_ctx(y, short).ok())
}

/// `x^(1/n)` for `|n| >= 2`, where `|x|` is no power of `2^n`.
pub(super) struct Root<'a, N = i64>(pub(super) &'a BinFloat, pub(super) N);

/// A degree that is known when compiled, which saves three divisions.
#[derive(Clone, Copy)]
struct Degree<const N: i64>;

impl<const N: i64> From<Degree<N>> for i64 {
    #[inline(always)]
    fn from(_: Degree<N>) -> Self {
        N
    }
}

impl<N: Copy + Into<i64>> Function for Root<'_, N> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        // Write |x| = a 2^(whole n), with 2^-|n| < a < 2^|n|. Its root is a^(1/n) 2^whole, and
        // a^(1/n) lies between 1/2 and 2.
        let (x, n) = (self.0, self.1.into());

        let whole = x.exponent / n;
        if n.unsigned_abs() <= kernel::MAX_DEGREE {
            let root =
                F::Kernels::root(&Ball::new(x, count).abs().scale(-whole * n), self.1, n < 0)?;
            return Some(root.scale(whole).with_sign(x.negative));
        }
        let log = kernel::ln::<F>(&x.with_exponent(x.exponent % n), count)?;
        let exponent = log.mul(&Constant::Log2E.ball(count).div(&Ball::integer(n, count)));
        Some(
            kernel::exp2::<F, F>(&exponent, count)?
                .ball()?
                .scale(whole)
                .with_sign(x.negative),
        )
    }

    fn exactly(&self, boundary: impl FnOnce() -> BinFloat) -> Option<BinFloat> {
        // For n < 0 the root is dyadic only if x is a power of two, and `rootn_ctx` has dealt with
        // those. For n > 0 the exponent of x's lowest set bit must be n times the root's.
        let (x, n) = (self.0, self.1.into());
        if n < 0 || x.exponent2() % n != 0 {
            return None;
        }
        let root = boundary();
        let (bits, root_bits) = (x.significant_bits(), root.significant_bits());
        // The n-th power of an odd number of r bits has from (r - 1) n + 1 to r n bits.
        if root_bits != bits.div_ceil(n as u64) {
            return None;
        }
        // Compare root^n with x, both scaled so that the power cannot overflow.
        let scale = root.exponent;
        let (power, flags) = root
            .with_exponent(0)
            .pow_int_ctx(n, &BinaryContext::nearest(bits as u32))
            .ok()?;
        let unscaled = x.with_exponent(x.exponent.checked_sub(scale.checked_mul(n)?)?);
        (flags.is_empty() && power == unscaled).then_some(root)
    }
}

/// At some widths the square root and its reciprocal are quicker than the general root.
pub(super) struct Rsqrt<'a>(pub(super) &'a BinFloat);

impl Function for Rsqrt<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        if matches!(count, 3..=5 | 18..) {
            return Root(self.0, Degree::<-2>).enclose(count);
        }
        Some(Ball::integer(1, count).div(&Ball::<F>::new(self.0, count).sqrt()))
    }
}

pub(super) struct Hypot<'a>(pub(super) &'a BinFloat, pub(super) &'a BinFloat);

impl Function for Hypot<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        let (x, y) = (
            Ball::<F>::new(self.0, count).abs(),
            Ball::<F>::new(self.1, count).abs(),
        );
        Some(x.mul(&x).abs().add_unnormalized(&y.mul(&y).abs()).sqrt())
    }

    fn exactly(&self, boundary: impl FnOnce() -> BinFloat) -> Option<BinFloat> {
        let length = boundary();
        // Test x^2 + y^2 = z^2 exactly, with the sides scaled so that no square overflows.
        let [x, y, z] = [self.0, self.1, &length].map(|side| {
            let side = side.with_exponent(side.exponent - length.exponent);
            side.mul_ctx(&side, &BinaryContext::EXACT).0
        });
        (x.add_ctx(&y, &BinaryContext::EXACT).0 == z).then_some(length)
    }
}

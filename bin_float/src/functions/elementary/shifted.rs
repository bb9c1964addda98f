//! Powers less 1, and logarithms and powers of 1 more, in bases other than e.

use super::log::Log1p;
use super::{ONE, Side, hugging, one};
use crate::ball::kernel::{self, Constant};
use crate::ball::{Ball, Enclosure, Fraction};
use crate::certify::{Function, Locate, PRECISION_LIMIT, Times, certify, check_precision};
use crate::round::saturate;
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, Flagged};

impl BinFloat {
    /// `2^self - 1`, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (ones, flags) = BinFloat::from(24).exp2m1_ctx(&BinaryContext::binary32())?;
    /// assert_eq!(ones.to_hex(), "0xffffffp0");
    /// assert!(flags.is_empty());
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn exp2m1_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if let Some(result) = simple_power(self, 1, ctx) {
            return result;
        }
        match self.as_integer() {
            Some(n) => Ok(Self::power_of_two(false, saturate(n.into())).sub_ctx(&ONE, ctx)),
            None => certify(&PowerLessOne(self, Constant::Ln2), self.bits(), ctx),
        }
    }

    /// `10^self - 1`, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn exp10m1_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if let Some(result) = simple_power(self, 3, ctx) {
            return result;
        }
        // 10^n has 2.3 n significant bits. Past the precision, neither it nor 1 less is a boundary.
        match self
            .as_integer()
            .filter(|n| (1..=i64::from(ctx.precision / 2) + 1).contains(n))
        {
            Some(n) => {
                if n > (PRECISION_LIMIT / 2).into() {
                    check_precision(ctx)?;
                }
                let (power, _) =
                    Self::from(10).pow_int_ctx(n, &BinaryContext::nearest(n as u32 * 7 / 3 + 1))?;
                Ok(power.sub_ctx(&ONE, ctx))
            }
            None => certify(&PowerLessOne(self, Constant::Ln10), self.bits(), ctx),
        }
    }

    /// `log2(1 + self)`, correctly rounded, with the special values of [`log1p_ctx`](Self::log1p_ctx).
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn log2p1_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if !is_above_minus_one(self) {
            return self.log1p_ctx(ctx);
        }
        // 1 more is a power of two only if the coefficient is all ones.
        if self.head().leading_ones() + self.head().trailing_zeros() == 128 {
            let (sum, flags) = self.add_ctx(&ONE, &BinaryContext::nearest(1));
            if flags.is_empty() {
                return sum.log2_ctx(ctx);
            }
            // At 2^k it is k (1 + d), with d < 2^(1 - k).
            if self.is_power_of_two()
                && self.exponent > 0
                && let Some(result) =
                    hugging(&self.exponent.into(), Side::Outward, 1 - self.exponent, ctx)
            {
                return Ok(result);
            }
        }
        certify(&Times(Log1p(self), Constant::Log2E), self.bits(), ctx)
    }

    /// `log10(1 + self)`, correctly rounded, with the special values of [`log1p_ctx`](Self::log1p_ctx).
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn log10p1_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if !is_above_minus_one(self) {
            self.log1p_ctx(ctx)
        } else if self.exponent2() == 0 {
            // Only an odd integer is 1 less than a power of 10.
            self.add_ctx(&ONE, &BinaryContext::EXACT).0.log10_ctx(ctx)
        } else {
            certify(&Times(Log1p(self), Constant::Log10E), self.bits(), ctx)
        }
    }

    /// `(1 + self)^n`, correctly rounded. Below -1 it is NaN with invalid, whatever `n`.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (growth, _) = BinFloat::from(0.5).compound_ctx(3, &BinaryContext::binary64())?;
    /// assert_eq!(growth.to_f64(), 3.375);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn compound_ctx(&self, n: i64, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if !self.is_nan() && self.negative && self.cmp_one().is_gt() {
            return Ok(Self::invalid(ctx));
        }
        if self.is_zero() || self.is_regular() && n == 0 {
            return Ok(one(false, ctx));
        }
        if !self.is_regular() {
            return self.pow_int_ctx(n, ctx);
        }
        // It is within 2 |n x| of 1 or, relatively, within 2 |n / x| of x^n.
        let side = Side::outward_if((n < 0) == self.negative);
        if let Some(result) = hugging(&ONE, side, self.exponent + 66, ctx) {
            return Ok(result);
        }
        // The bits of the exact sum.
        let needed = (self.exponent.max(0) + 2 - self.exponent2().min(0)) as u64;
        if needed >= PRECISION_LIMIT.into() {
            check_precision(ctx)?;
        }
        let bits = self.significant_bits() + u64::from(ctx.precision);
        if self.exponent < bits as i64 + 70 {
            let exact = BinaryContext::nearest(u32::try_from(needed).unwrap_or(u32::MAX));
            return self.add_ctx(&ONE, &exact).0.pow_int_ctx(n, ctx);
        }
        // The sum is odd and longer than a boundary, so no power of it is one. But x^n may be.
        let (power, flags) = self
            .with_exponent(0)
            .pow_int_ctx(n, &BinaryContext::nearest(ctx.precision + 1))?;
        let exponent =
            saturate(i128::from(power.exponent) + i128::from(self.exponent) * i128::from(n));
        let hugged = flags.is_empty().then(|| {
            hugging(
                &power.with_exponent(exponent),
                side,
                65 - self.exponent,
                ctx,
            )
        });
        hugged
            .flatten()
            .map_or_else(|| certify(&Compound(self, n), self.bits() + 64, ctx), Ok)
    }
}

fn is_above_minus_one(x: &BinFloat) -> bool {
    x.is_regular() && !(x.negative & x.cmp_one().is_ge())
}

/// The special values of a power less 1, and those that hug -1, for a base of `2^base_bits` or more.
#[cfg_attr(full_speed, inline(always))]
fn simple_power(
    x: &BinFloat,
    base_bits: i64,
    ctx: &BinaryContext,
) -> Option<Result<Flagged, Error>> {
    if !x.is_regular() {
        return Some(x.expm1_ctx(ctx));
    }
    let decay = (x.floor_of_magnitude() * base_bits - 1) * i64::from(x.negative);
    hugging(&-ONE, Side::Inward, -decay, ctx).map(Ok)
}

/// `base^x - 1`, given `ln(base)`.
pub(super) struct PowerLessOne<'a>(pub(super) &'a BinFloat, pub(super) Constant);

impl Locate for PowerLessOne<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn locate<F: Fraction>(&self, count: usize) -> Option<Enclosure<F>> {
        kernel::unbounded_expm1(
            &Ball::<F::Wider>::new(self.0, count + 1).mul(&self.1.ball(count + 1)),
        )
    }
}

/// `(1 + x)^n` for an `x` so large that the sum cannot be formed.
pub(super) struct Compound<'a>(pub(super) &'a BinFloat, pub(super) i64);

impl Locate for Compound<'_> {
    fn locate<F: Fraction>(&self, count: usize) -> Option<Enclosure<F>> {
        // This is rare, so it does without the fixed widths.
        let log = Times(Log1p(self.0), Constant::Log2E)
            .enclose::<alloc::vec::Vec<u64>>(count.max(5) + 2)?;
        kernel::exp2(
            &log.mul(&Ball::integer(self.1, log.count()))
                .narrow::<F::Wider>(count + 1),
            count,
        )
    }
}

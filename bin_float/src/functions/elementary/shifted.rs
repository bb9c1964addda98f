//! exp2m1, exp10m1, log2p1, log10p1 and compound.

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
        // The result is dyadic only for an integer n > 0. The odd part of 10^n is 5^n, which has
        // over 2.32 n bits. If n > p / 2 + 1 that is over p + 1, so the odd number 10^n - 1 is no
        // boundary, nor is the 10^n that it hugs, and the rounding test will pass.
        match self
            .as_integer()
            .filter(|n| (1..=i64::from(ctx.precision / 2) + 1).contains(n))
        {
            Some(n) => {
                if n > (PRECISION_LIMIT / 2).into() {
                    check_precision(ctx)?;
                }
                // log2 5 < 7 / 3, so this precision holds 10^n exactly.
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
        // 1 + x is a power of two only if x is 2^k - 1 or 2^-k - 1, whose significant bits are all
        // ones. Testing the leading 128 bits rules out most other operands.
        if self.head().leading_ones() + self.head().trailing_zeros() == 128 {
            let (sum, flags) = self.add_ctx(&ONE, &BinaryContext::nearest(1));
            if flags.is_empty() {
                return sum.log2_ctx(ctx);
            }
            // For k >= 1, log2(1 + 2^k) = k + log2(1 + 2^-k) = k (1 + d), where d < 2^-k / (k ln 2)
            // < 2^(1 - k).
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
            // The result is rational only at x = 10^k - 1, which is an odd integer. For an odd
            // integer the exact sum is at most one bit longer, and log10 finds the exact cases.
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
        // For tiny n x, (1 + x)^n = 1 ± d with d < 2 |n x|. As |n| <= 2^63 and |x| < 2^(e + 1), d <
        // 2^(e + 65), which is within the bound given.
        let side = Side::outward_if((n < 0) == self.negative);
        if let Some(result) = hugging(&ONE, side, self.exponent + 66, ctx) {
            return Ok(result);
        }
        // 1 + x is below 2^(max(e, 0) + 2) and is a multiple of 2^min(exponent2, 0), so this many
        // bits hold it exactly.
        let needed = (self.exponent.max(0) + 2 - self.exponent2().min(0)) as u64;
        if needed >= PRECISION_LIMIT.into() {
            check_precision(ctx)?;
        }
        let bits = self.significant_bits() + u64::from(ctx.precision);
        if self.exponent < bits as i64 + 70 {
            let exact = BinaryContext::nearest(u32::try_from(needed).unwrap_or(u32::MAX));
            return self.add_ctx(&ONE, &exact).0.pow_int_ctx(n, ctx);
        }
        // Now x is a huge even integer, so 1 + x is odd and has over p + 1 bits, and no power of it
        // is a boundary. But x^n may be one, and the result hugs it: it is x^n (1 + 1 / x)^n = x^n
        // (1 ± d), with d < 2 |n| / x <= 2^(64 - e). The 70 above makes 65 - e less than -(p + 2),
        // as `hugging` needs.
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

/// The special values of `base^x - 1`, and those that hug -1, for a base of `2^base_bits` or more.
#[cfg_attr(full_speed, inline(always))]
fn simple_power(
    x: &BinFloat,
    base_bits: i64,
    ctx: &BinaryContext,
) -> Option<Result<Flagged, Error>> {
    if !x.is_regular() {
        return Some(x.expm1_ctx(ctx));
    }
    // For x < 0 the result is -(1 - d), with d = base^x <= 2^(-floor(|x|) base_bits) < 2^-decay.
    // For x > 0 the decay is 0, and nothing hugs.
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

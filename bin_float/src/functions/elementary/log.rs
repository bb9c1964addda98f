//! Logarithms.

use core::cmp::Ordering;

use super::{Side, hugging};
use crate::ball::kernel::{self, Constant, Kernels};
use crate::ball::{Ball, Fraction};
use crate::certify::{Function, Times, certify};
use crate::round::in_registers;
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, Flagged};

impl BinFloat {
    /// The natural logarithm, correctly rounded. That of ±0 is `-inf` with
    /// division by zero; of a negative number, NaN with invalid.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (log, _) = BinFloat::from(10).ln_ctx(&BinaryContext::binary64())?;
    /// assert_eq!(log.to_f64(), std::f64::consts::LN_10);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    #[doc(alias = "log")]
    pub fn ln_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        simple_cases(self, ctx).map_or_else(|| certify(&Ln(self), self.bits(), ctx), Ok)
    }

    /// The logarithm to base 2, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn log2_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        let exact = || {
            self.is_power_of_two()
                .then(|| Self::from(self.exponent).round_ctx(ctx))
        };
        let simple = simple_cases(self, ctx).or_else(exact);
        simple.map_or_else(
            || certify(&Times(Ln(self), Constant::Log2E), self.bits(), ctx),
            Ok,
        )
    }

    /// The logarithm to base 10, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (log, flags) = BinFloat::from(1e22).log10_ctx(&BinaryContext::binary64())?;
    /// assert_eq!(log.to_f64(), 22.0);
    /// assert!(flags.is_empty());
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn log10_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if let Some(result) = simple_cases(self, ctx) {
            return Ok(result);
        }
        // The result is rational only at x = 10^k = 5^k 2^k. Then k is the exponent of the lowest
        // set bit, and k < 2^32 because 5^k has over k bits. Also e = floor(k log2 10), where
        // 3.3219 < log2 10 < 3.3220. Only an x that passes these tests is compared with 10^k.
        let k = self.exponent2();
        if (1..1 << 32).contains(&k)
            && (k * 33_219 / 10_000..=k * 33_220 / 10_000).contains(&self.exponent)
        {
            let (power, flags) = Self::from(10)
                .pow_int_ctx(k, &BinaryContext::nearest(self.significant_bits() as u32))?;
            if flags.is_empty() && power == *self {
                return Ok(Self::from(k).round_ctx(ctx));
            }
        }
        certify(&Times(Ln(self), Constant::Log10E), self.bits(), ctx)
    }

    /// `ln(1 + self)`, correctly rounded. That of -1 is `-inf` with division by
    /// zero; of a lesser number, NaN with invalid.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    #[doc(alias = "ln_1p")]
    pub fn log1p_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if !self.is_nan() && self.negative & self.cmp_one().is_ge() {
            return Ok(if self.cmp_one().is_eq() {
                Self::pole(true, ctx)
            } else {
                Self::invalid(ctx)
            });
        }
        if !self.is_regular() {
            return Ok(self.round_with_sign(self.negative, ctx));
        }
        // Near 0, ln(1 + x) = x (1 - x / 2 + x^2 / 3 - ...) = x (1 ± d), with d < |x| < 2^(e + 1).
        let hugged = hugging(
            self,
            Side::outward_if(self.negative),
            self.exponent + 1,
            ctx,
        );
        hugged.map_or_else(|| certify(&Log1p(self), self.bits(), ctx), Ok)
    }
}

#[cfg_attr(full_speed, inline(always))]
fn simple_cases(x: &BinFloat, ctx: &BinaryContext) -> Option<Flagged> {
    if x.is_regular() && !x.negative {
        (x.cmp_one() == Ordering::Equal).then(|| BinFloat::exact_zero(false, ctx))
    } else if x.is_zero() {
        Some(in_registers(BinFloat::pole(true, ctx)))
    } else if x.negative && !x.is_nan() {
        Some(in_registers(BinFloat::invalid(ctx)))
    } else {
        Some(x.round_with_sign(x.negative, ctx))
    }
}

/// `ln |x|`.
pub(super) struct Ln<'a>(pub(super) &'a BinFloat);

impl Function for Ln<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        kernel::ln(self.0, count)
    }
}

pub(super) struct Log1p<'a>(pub(super) &'a BinFloat);

impl Function for Log1p<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        if self.0.negative & (self.0.top() >> 60 == 15) & (self.0.exponent == -1) {
            // For x <= -15/16, at least 4 bits of 1 + x cancel. So the sum, 1 - |x|, is formed from
            // the whole operand, not from a ball that has been cut to `count` limbs.
            return F::Kernels::ln(&Ball::minus_one(self.0, count + 1)?.abs());
        }
        kernel::log1p(&Ball::new(self.0, count))
    }
}

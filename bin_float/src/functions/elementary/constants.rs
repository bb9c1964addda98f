//! Constants, correctly rounded.

use super::{Certified, ONE};
use crate::ball::kernel::Constant;
use crate::ball::{Ball, Fraction};
use crate::certify::{Function, certify};
use crate::{BinFloat, BinaryContext, BinaryFlags, Error};

impl BinFloat {
    /// π, correctly rounded. Like ln 2 and ln 10, it is computed once for each size
    /// and then shared between threads.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode};
    ///
    /// let upward = BinaryContext::binary64().with_rounding(BinaryRoundingMode::TowardPositive);
    /// assert_eq!(BinFloat::pi_ctx(&upward)?.0.to_f64(), std::f64::consts::PI.next_up());
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn pi_ctx(ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        eighth_turns(4, false, ctx)
    }

    /// e, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn e_ctx(ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        ONE.exp_ctx(ctx)
    }

    /// ln 2, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn ln_2_ctx(ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        certify(&Quarters(4, Constant::Ln2), 0, ctx)
    }

    /// ln 10, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn ln_10_ctx(ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        certify(&Quarters(4, Constant::Ln10), 0, ctx)
    }
}

/// `±eighths * pi / 4`.
pub(super) fn eighth_turns(eighths: i64, negative: bool, ctx: &BinaryContext) -> Certified {
    certify(
        &Quarters(if negative { -eighths } else { eighths }, Constant::Pi),
        0,
        ctx,
    )
}

/// `Quarters(n, c)` is `n c / 4`.
struct Quarters(i64, Constant);

impl Function for Quarters {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        let (constant, quarters) = (self.1.ball::<F>(count), self.0.unsigned_abs());
        Some(if quarters.is_power_of_two() {
            constant
                .with_sign(self.0 < 0)
                .scale(i64::from(quarters.ilog2()) - 2)
        } else {
            constant.mul(&Ball::integer(self.0, count)).scale(-2)
        })
    }
}

//! What `num-traits` asks for and would otherwise round twice: quotients by π and by logarithms.

use crate::ball::kernel::{self, Constant};
use crate::ball::{Ball, Fraction};
use crate::certify::{Function, certify};
use crate::{BinFloat, BinaryContext};

/// Each value is irrational, so none lies on a rounding boundary, except for some of `Log`.
pub(super) enum Quotient {
    /// One that the kernels have, such as `1 / pi`.
    Known(Constant),
    /// `1 / sqrt(pi)`.
    ReciprocalRootOfPi,
    /// `180 x / pi`, for a regular `x`.
    Degrees(BinFloat),
    /// `pi x / 180`, for a regular `x`.
    Radians(BinFloat),
    /// `ln x / ln base`, where both logarithms are finite and nonzero.
    Log { x: BinFloat, base: BinFloat },
}

impl Quotient {
    /// The nearest number of `precision` bits, or NaN past the limits, as from a plain method.
    pub(super) fn nearest(&self, precision: u32) -> BinFloat {
        let operand_bits = 2 * u64::from(precision);
        certify(self, operand_bits, &BinaryContext::nearest(precision))
            .map_or_else(|_| BinFloat::nan(precision), |(value, _)| value)
    }
}

impl Function for Quotient {
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        let pi = || Constant::Pi.ball::<F>(count);
        let integer = |n| Ball::<F>::integer(n, count);
        let (dividend, divisor) = match self {
            Self::Known(constant) => return Some(constant.ball(count)),
            Self::ReciprocalRootOfPi => (integer(1), pi().sqrt()),
            Self::Degrees(x) => (Ball::new(x, count).mul(&integer(180)), pi()),
            Self::Radians(x) => (Ball::new(x, count).mul(&pi()), integer(180)),
            Self::Log { x, base } => (kernel::ln(x, count)?, kernel::ln(base, count)?),
        };
        Some(dividend.div(&divisor))
    }

    /// A logarithm is the boundary if and only if the base to that power is exactly `x`.
    fn exactly(&self, boundary: impl FnOnce() -> BinFloat) -> Option<BinFloat> {
        let Self::Log { x, base } = self else {
            return None;
        };
        let boundary = boundary();
        let (power, flags) = base.pow_ctx(&boundary, &x.own_context()).ok()?;
        (flags.is_empty() && power == *x).then_some(boundary)
    }
}

//! Classes and signs, which never round and never raise a flag.

use core::cmp::Ordering;

use crate::number::Kind;
use crate::{BinFloat, BinaryContext};

/// The ten classes of IEEE 754.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryClass {
    /// A signaling NaN of either sign.
    SignalingNan,
    /// A quiet NaN of either sign.
    QuietNan,
    /// `-inf`.
    NegativeInfinity,
    /// Finite, and at most `-2^emin`.
    NegativeNormal,
    /// Between `-2^emin` and zero.
    NegativeSubnormal,
    /// `-0`.
    NegativeZero,
    /// `+0`.
    PositiveZero,
    /// Between zero and `2^emin`.
    PositiveSubnormal,
    /// Finite, and at least `2^emin`.
    PositiveNormal,
    /// `+inf`.
    PositiveInfinity,
}

impl BinFloat {
    /// IEEE's class. The number is not rounded: the context only says where subnormals begin.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryClass, BinaryContext};
    ///
    /// let x = BinFloat::from(1e-40);
    /// assert_eq!(x.class(&BinaryContext::binary32()), BinaryClass::PositiveSubnormal);
    /// assert_eq!(x.class(&BinaryContext::binary64()), BinaryClass::PositiveNormal);
    /// ```
    #[must_use]
    #[inline]
    pub fn class(&self, ctx: &BinaryContext) -> BinaryClass {
        use BinaryClass::*;
        let by_sign = match self.kind {
            Kind::SignalingNan => [SignalingNan; 2],
            Kind::QuietNan => [QuietNan; 2],
            Kind::Infinite => [PositiveInfinity, NegativeInfinity],
            Kind::Zero => [PositiveZero, NegativeZero],
            _ if self.exponent < ctx.min_exponent => [PositiveSubnormal, NegativeSubnormal],
            _ => [PositiveNormal, NegativeNormal],
        };
        by_sign[usize::from(self.negative)]
    }

    /// Whether the sign bit is clear, as it is for `+0` and may be for a NaN.
    #[must_use]
    #[inline]
    pub const fn is_sign_positive(&self) -> bool {
        !self.negative
    }

    /// 1 with this number's sign and precision, or NaN for a NaN, as [`f64::signum`].
    #[must_use]
    pub fn signum(&self) -> Self {
        if self.is_nan() {
            return self.clone();
        }
        Self {
            precision: self.precision,
            ..Self::power_of_two(self.negative, 0)
        }
    }

    /// [`total_cmp`](Self::total_cmp) of the absolute values: IEEE's totalOrderMag.
    #[must_use]
    #[inline]
    pub fn total_cmp_magnitude(&self, other: &Self) -> Ordering {
        self.cmp_magnitude(other)
    }
}

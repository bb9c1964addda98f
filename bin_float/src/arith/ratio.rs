//! A ratio of integers, rounded once.

use crate::{BinFloat, BinaryContext, BinaryFlags};

impl BinFloat {
    /// `numerator / denominator`, rounded once. Both are taken exactly, and may be primitive
    /// integers or [`BigInt`](crate::BigInt)s.
    ///
    /// Integers have no `-0`, so `0 / -3` is `+0`. A zero denominator gives an infinity or a NaN,
    /// as in [`div_ctx`](Self::div_ctx).
    #[must_use]
    pub fn from_ratio_ctx(
        numerator: impl Into<Self>,
        denominator: impl Into<Self>,
        ctx: &BinaryContext,
    ) -> (Self, BinaryFlags) {
        let (numerator, mut denominator) = (numerator.into(), denominator.into());
        denominator.negative &= !numerator.is_zero();
        numerator.div_ctx(&denominator, ctx)
    }

    /// [`from_ratio_ctx`](Self::from_ratio_ctx) as a [plain method](crate#plain-methods).
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// assert_eq!(BinFloat::from_ratio(1, 10, 200), BinFloat::from_decimal("0.1", 200)?);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    #[must_use]
    #[track_caller]
    pub fn from_ratio(
        numerator: impl Into<Self>,
        denominator: impl Into<Self>,
        precision: u32,
    ) -> Self {
        Self::from_ratio_ctx(numerator, denominator, &BinaryContext::nearest(precision)).0
    }
}

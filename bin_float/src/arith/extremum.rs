//! The minimum and maximum operations of IEEE 754-2019, clause 9.6.

use core::cmp::Ordering::{self, Greater, Less};

use crate::{Argument, BinFloat, BinaryContext, BinaryFlags, Flagged, nan};

/// What a NaN does beside a number.
#[derive(Clone, Copy, PartialEq)]
enum Nan {
    Wins,
    Loses,
}

macro_rules! extrema {
    ($($(#[$doc:meta])* $name:ident: $side:ident by $order:path, $nan:path;)*) => {$(
        $(#[$doc])*
        ///
        /// `-0` is less than `+0`. The chosen operand is rounded to the context, and a
        /// signaling NaN raises invalid.
        #[must_use]
        #[inline]
        pub fn $name(&self, other: &Self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
            extremum(self, other, $order(self, other) == $side, $nan, ctx)
        }
    )*};
}

impl BinFloat {
    extrema! {
        /// The lesser operand, or NaN if either is one: IEEE's minimum.
        minimum_ctx: Less by Self::total_cmp, Nan::Wins;
        /// The greater operand, or NaN if either is one: IEEE's maximum.
        maximum_ctx: Greater by Self::total_cmp, Nan::Wins;
        /// The lesser operand, or NaN if both are: IEEE's minimumNumber.
        minimum_number_ctx: Less by Self::total_cmp, Nan::Loses;
        /// The greater operand, or NaN if both are: IEEE's maximumNumber.
        maximum_number_ctx: Greater by Self::total_cmp, Nan::Loses;
        /// The operand nearer to zero, else the lesser, or NaN if either is one: IEEE's
        /// minimumMagnitude.
        minimum_magnitude_ctx: Less by magnitude_then_sign, Nan::Wins;
        /// The operand farther from zero, else the greater, or NaN if either is one: IEEE's
        /// maximumMagnitude.
        maximum_magnitude_ctx: Greater by magnitude_then_sign, Nan::Wins;
        /// The operand nearer to zero, else the lesser, or NaN if both are: IEEE's
        /// minimumMagnitudeNumber.
        minimum_magnitude_number_ctx: Less by magnitude_then_sign, Nan::Loses;
        /// The operand farther from zero, else the greater, or NaN if both are: IEEE's
        /// maximumMagnitudeNumber.
        maximum_magnitude_number_ctx: Greater by magnitude_then_sign, Nan::Loses;
    }

    /// The lesser operand, at the larger precision. A NaN is passed over, as by [`f64::min`].
    ///
    /// It is never rounded: an integer that is chosen gets more precision if it needs that.
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// let (one, nan) = (BinFloat::from(1), BinFloat::nan(53));
    /// assert_eq!(one.min(&nan), 1);
    /// assert!(one.minimum(&nan).is_nan());
    /// ```
    #[must_use]
    pub fn min(&self, other: impl Argument) -> Self {
        self.exactly(other, Self::minimum_number_ctx)
    }

    /// The greater operand, with a precision as for [`min`](Self::min). A NaN is passed over, as by
    /// [`f64::max`].
    #[must_use]
    pub fn max(&self, other: impl Argument) -> Self {
        self.exactly(other, Self::maximum_number_ctx)
    }

    /// [`minimum_ctx`](Self::minimum_ctx) as a [plain method](crate#plain-methods).
    #[must_use]
    pub fn minimum(&self, other: impl Argument) -> Self {
        self.exactly(other, Self::minimum_ctx)
    }

    /// [`maximum_ctx`](Self::maximum_ctx) as a [plain method](crate#plain-methods).
    #[must_use]
    pub fn maximum(&self, other: impl Argument) -> Self {
        self.exactly(other, Self::maximum_ctx)
    }
}

#[inline]
fn magnitude_then_sign(x: &BinFloat, y: &BinFloat) -> Ordering {
    x.cmp_magnitude(y).then(y.negative.cmp(&x.negative))
}

#[inline]
fn extremum(x: &BinFloat, y: &BinFloat, x_wins: bool, nan: Nan, ctx: &BinaryContext) -> Flagged {
    let Some((propagated, raised)) = nan::propagate([x, y], ctx) else {
        return core::hint::select_unpredictable(x_wins, x, y).round_ctx(ctx);
    };
    match [x, y].into_iter().find(|operand| !operand.is_nan()) {
        Some(number) if nan == Nan::Loses => {
            let (value, flags) = number.round_ctx(ctx);
            let signals = x.is_signaling_nan() || y.is_signaling_nan();
            (value, flags | BinaryFlags::INVALID.when(signals))
        }
        _ => (propagated, raised),
    }
}

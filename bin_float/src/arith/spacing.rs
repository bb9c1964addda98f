//! A number's exponent, its neighbours and the distance to them.

use crate::round::saturate;
use crate::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode, Flagged};

/// A power of two this far from 1 is beyond every number of every context. A precision is below
/// 2^32, so subnormals reach less than that far past `-MAX_EXPONENT`.
const OUT_OF_REACH: i64 = BinFloat::MAX_EXPONENT + (1 << 34);

impl BinFloat {
    /// The least number of the context that is greater than this one: IEEE's nextUp.
    /// Only a signaling NaN raises a flag. Above the largest finite number comes whatever the
    /// context overflows to: infinity, or else NaN or that number again.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (least, _) = BinFloat::from(0).next_up_ctx(&BinaryContext::binary16());
    /// assert_eq!(least.to_hex(), "0x1p-24");
    /// ```
    #[must_use]
    #[inline]
    pub fn next_up_ctx(&self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        self.neighbour(false, ctx)
    }

    /// The greatest number of the context that is less than this one: IEEE's nextDown.
    /// Only a signaling NaN raises a flag.
    #[must_use]
    #[inline]
    pub fn next_down_ctx(&self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        self.neighbour(true, ctx)
    }

    /// The unit in the last place: the spacing of the context's numbers from `|self|` up
    /// to the next power of two. For zero it is the least positive number, and for an
    /// infinity `+inf`.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// assert_eq!(BinFloat::from(-1).ulp_ctx(&BinaryContext::binary64()).0, f64::EPSILON);
    /// ```
    #[must_use]
    #[inline]
    pub fn ulp_ctx(&self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        match self.ilogb() {
            None if !self.is_zero() => self.round_with_sign(false, ctx),
            exponent => {
                let place = ctx.last_place(exponent.unwrap_or(-OUT_OF_REACH));
                Self::power_of_two(false, place).round_ctx(ctx)
            }
        }
    }

    /// `self * 2^n`, rounded once: IEEE's scaleB, C's `ldexp`.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let (x, flags) = BinFloat::from(3).scaleb_ctx(-25, &BinaryContext::binary16());
    /// assert_eq!(x.to_hex(), "0x1p-23");
    /// assert_eq!(flags, BinaryFlags::UNDERFLOW | BinaryFlags::INEXACT);
    /// ```
    #[must_use]
    #[inline]
    pub fn scaleb_ctx(&self, n: i64, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        if !self.is_regular() {
            return self.round_with_sign(self.negative, ctx);
        }
        let exponent = saturate(i128::from(self.exponent) + i128::from(n));
        if self.precision > ctx.precision || !ctx.is_well_inside(exponent) {
            return self
                .with_exponent(exponent)
                .round_with_sign(self.negative, ctx);
        }
        let precision = ctx.precision;
        (
            Self {
                exponent,
                precision,
                ..self.clone()
            },
            BinaryFlags::empty(),
        )
    }

    /// [`ilogb`](Self::ilogb) as a number of the context: IEEE's logB. For zero it is
    /// `-inf` with division by zero, and for an infinity `+inf`.
    #[must_use]
    #[inline]
    pub fn logb_ctx(&self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        match self.ilogb() {
            Some(exponent) => Self::from_int_ctx(exponent, ctx),
            None if self.is_zero() => Self::pole(true, ctx),
            None => self.round_with_sign(false, ctx),
        }
    }

    /// The `e` with `2^e <= |self| < 2^(e + 1)`; `None` for zero, infinity and NaN.
    ///
    /// ```
    /// assert_eq!(bin_float::BinFloat::from(-0.75).ilogb(), Some(-1));
    /// ```
    #[must_use]
    #[inline]
    pub fn ilogb(&self) -> Option<i64> {
        self.is_regular().then_some(self.exponent)
    }

    /// [`next_up_ctx`](Self::next_up_ctx) as a [plain method](crate#plain-methods).
    #[must_use]
    pub fn next_up(&self) -> Self {
        self.next_up_ctx(&self.own_context()).0
    }

    /// [`next_down_ctx`](Self::next_down_ctx) as a [plain method](crate#plain-methods).
    #[must_use]
    pub fn next_down(&self) -> Self {
        self.next_down_ctx(&self.own_context()).0
    }

    /// [`ulp_ctx`](Self::ulp_ctx) as a [plain method](crate#plain-methods).
    #[must_use]
    pub fn ulp(&self) -> Self {
        self.ulp_ctx(&self.own_context()).0
    }

    /// [`scaleb_ctx`](Self::scaleb_ctx) as a [plain method](crate#plain-methods).
    #[must_use]
    pub fn scaleb(&self, n: i64) -> Self {
        self.scaleb_ctx(n, &self.own_context()).0
    }

    /// Moves by less than any spacing, and rounds on in that direction.
    #[cfg_attr(full_speed, inline(always))]
    fn neighbour(&self, downward: bool, ctx: &BinaryContext) -> Flagged {
        let onward = ctx.with_rounding(if downward {
            BinaryRoundingMode::TowardNegative
        } else {
            BinaryRoundingMode::TowardPositive
        });
        let (value, flags) = if self.is_infinite() && self.negative != downward {
            Self::power_of_two(self.negative, OUT_OF_REACH).round_ctx(&onward)
        } else {
            self.add_ctx(&Self::power_of_two(downward, -OUT_OF_REACH), &onward)
        };
        (value, flags & BinaryFlags::INVALID)
    }
}

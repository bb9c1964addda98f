//! Rounding to an integer, as a float or as a primitive.

use super::Path;
use crate::round::Cut;
use crate::{BinFloat, BinaryContext, BinaryFlags, PrimitiveInteger};

impl BinFloat {
    /// The nearest integer in the context's rounding direction: IEEE's
    /// roundToIntegral. A zero result keeps the sign.
    ///
    /// Dropping a fraction does not raise inexact. A number so large that the
    /// context holds only even integers around it is rounded as by
    /// [`round_ctx`](Self::round_ctx), flags included.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (even, flags) = BinFloat::from(2.5).round_to_int_ctx(&BinaryContext::binary64());
    /// assert_eq!(even.to_f64(), 2.0);
    /// assert!(flags.is_empty());
    /// ```
    #[must_use]
    pub fn round_to_int_ctx(&self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        self.round_to_int(BinaryFlags::empty(), ctx)
    }

    /// [`round_to_int_ctx`](Self::round_to_int_ctx), but a changed value always
    /// raises inexact: IEEE's roundToIntegralExact.
    #[must_use]
    pub fn round_to_int_exact_ctx(&self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        self.round_to_int(BinaryFlags::INEXACT, ctx)
    }

    /// Converts to a primitive integer in the context's rounding direction: IEEE's
    /// convertToInteger. The rest of the context is not read.
    ///
    /// Returns `None` and raises invalid for a NaN, an infinity or an integer that
    /// does not fit `T`. Does not raise inexact.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let (x, ctx) = (BinFloat::from(-1.5), BinaryContext::binary64());
    /// assert_eq!(x.to_int_ctx::<i32>(&ctx), (Some(-2), BinaryFlags::empty()));
    /// assert_eq!(x.to_int_ctx::<u64>(&ctx), (None, BinaryFlags::INVALID));
    /// ```
    #[must_use]
    #[inline]
    pub fn to_int_ctx<T: PrimitiveInteger>(&self, ctx: &BinaryContext) -> (Option<T>, BinaryFlags) {
        let (integer, flags) = self.to_int_exact_ctx(ctx);
        (integer, flags - BinaryFlags::INEXACT)
    }

    /// [`to_int_ctx`](Self::to_int_ctx), but a valid conversion that changes the
    /// value raises inexact: IEEE's convertToIntegerExact.
    #[must_use]
    #[inline]
    pub fn to_int_exact_ctx<T: PrimitiveInteger>(
        &self,
        ctx: &BinaryContext,
    ) -> (Option<T>, BinaryFlags) {
        let converted = self.integer_magnitude(ctx).and_then(|(magnitude, cut)| {
            let integer = if self.negative {
                T::try_from(0i128.checked_sub_unsigned(magnitude)?).ok()?
            } else {
                T::try_from(magnitude).ok()?
            };
            Some((Some(integer), BinaryFlags::INEXACT.when(cut.is_inexact())))
        });
        converted.unwrap_or((None, BinaryFlags::INVALID))
    }

    #[cfg_attr(full_speed, inline(always))]
    fn round_to_int(&self, if_changed: BinaryFlags, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        if !self.is_regular() || ctx.last_place(self.exponent) > 0 {
            return self.round_ctx(ctx);
        }
        let (integer, cut) = self.drop_fraction(ctx);
        if ctx.is_exceeded_by(&integer) {
            return integer.round_ctx(ctx);
        }
        (integer, if_changed.when(cut.is_inexact()))
    }

    /// The magnitude of this number rounded to an integer, if that fits 128 bits.
    fn integer_magnitude(&self, ctx: &BinaryContext) -> Option<(u128, Cut)> {
        if !self.is_regular() || self.exponent >= 128 {
            return self.is_zero().then_some((0, Cut::NOTHING));
        }
        let precision = if self.exponent < 124 { 124 } else { 128 };
        let (integer, cut) = self.drop_fraction(&BinaryContext::unbounded(precision, ctx.rounding));
        Some((
            integer.head() >> u32::try_from(127 - integer.exponent).ok()?,
            cut,
        ))
    }

    /// Rounds a regular number to an integer, which the context's precision holds.
    #[cfg_attr(full_speed, inline(always))]
    fn drop_fraction(&self, ctx: &BinaryContext) -> (Self, Cut) {
        match Path::of([self.kind, ctx.kind]) {
            Path::Single => self.word::<u64>().round_at(0, ctx),
            Path::Double => self.word::<u128>().round_at(0, ctx),
            Path::General => self.unpack().round_at(0, ctx),
        }
    }
}

//! What a context does where IEEE 754 has an infinity.

use crate::number::Kind;
use crate::round::{Significand, Unrounded};
use crate::{
    BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode, Flagged, SpecialValues, limbs,
};

impl BinaryContext {
    /// Whether `x`, which has this context's precision, is beyond its largest number.
    #[inline]
    pub(crate) fn is_exceeded_by(&self, x: &BinFloat) -> bool {
        let is_taken_by_nan = || {
            self.special_values() == SpecialValues::NanOnly
                && x.exponent == self.max_exponent()
                && x.head().leading_ones() == self.precision
        };
        x.is_regular() && (x.exponent > self.max_exponent() || is_taken_by_nan())
    }

    /// The finite number of the greatest magnitude.
    pub(crate) fn largest(&self, negative: bool) -> BinFloat {
        let bits = self.precision - u32::from(self.special_values() == SpecialValues::NanOnly);
        let ones = limbs::Scratch::from_elem(u64::MAX, limbs::count(bits.into()));
        let above = Unrounded {
            negative,
            exponent: self.max_exponent(),
            significand: &ones[..],
        };
        let truncating = self.with_rounding(BinaryRoundingMode::TowardZero);
        Significand::keep(above, bits, &truncating).0
    }
}

impl BinFloat {
    /// An infinite result from an infinite operand. A context that saturates or has no infinity
    /// gives its largest number or NaN instead, and raises overflow and inexact.
    pub(crate) fn exact_infinity(negative: bool, ctx: &BinaryContext) -> Flagged {
        let value = match (ctx.special_values(), ctx.saturates()) {
            (SpecialValues::Ieee, false) => Self::special(Kind::Infinite, negative, ctx),
            (SpecialValues::NanOnly, false) => Self::special(Kind::QuietNan, negative, ctx),
            _ => ctx.largest(negative),
        };
        let flags = (BinaryFlags::OVERFLOW | BinaryFlags::INEXACT).when(!value.is_infinite());
        (value, flags)
    }

    /// An exactly infinite result from finite operands.
    pub(crate) fn pole(negative: bool, ctx: &BinaryContext) -> Flagged {
        let (value, flags) = Self::exact_infinity(negative, ctx);
        (value, flags | BinaryFlags::DIVISION_BY_ZERO)
    }
}

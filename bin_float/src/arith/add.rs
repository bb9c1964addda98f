//! Addition and subtraction.

use core::hint::select_unpredictable;

use super::{Path, fixed, wide_sum};
use crate::limbs::word::{Native, Word};
use crate::round::{Unrounded, in_registers};
use crate::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode, Flagged, nan};

impl BinFloat {
    /// `self + other`, rounded once. The cost does not depend on the exponents.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let huge = BinFloat::from_hex("0x1p1000000000000000", 53)?;
    /// let ctx = BinaryContext::unbounded(53, Default::default());
    /// assert_eq!(huge.add_ctx(&BinFloat::from(1), &ctx), (huge, BinaryFlags::INEXACT));
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    #[must_use]
    #[cfg_attr(full_speed, inline(always))]
    pub fn add_ctx(&self, other: &Self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        add(self, other, other.negative, ctx)
    }

    /// `self - other`, rounded once.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode};
    ///
    /// let downward = BinaryContext::binary64().with_rounding(BinaryRoundingMode::TowardNegative);
    /// let x = BinFloat::from(1.5);
    /// assert_eq!(x.sub_ctx(&x, &downward).0.to_hex(), "-0x0p0");
    /// ```
    #[must_use]
    #[cfg_attr(full_speed, inline(always))]
    pub fn sub_ctx(&self, other: &Self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        add(self, other, !other.negative, ctx)
    }
}

/// `x ± |y|`.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn add(x: &BinFloat, y: &BinFloat, negative: bool, ctx: &BinaryContext) -> Flagged {
    match Path::of([x.kind, y.kind, ctx.kind]) {
        Path::Single => add_narrow::<u64>(
            x.word(),
            Unrounded {
                negative,
                ..y.word()
            },
            ctx,
        ),
        Path::Double => add_narrow::<u128>(
            x.word(),
            Unrounded {
                negative,
                ..y.word()
            },
            ctx,
        ),
        Path::General => in_registers(add_general(&x.lend(), &y.lend(), negative, ctx)),
    }
}

#[inline(always)]
fn add_narrow<W: Native>(x: Unrounded<W>, y: Unrounded<W>, ctx: &BinaryContext) -> Flagged {
    match sum(x, y) {
        Some(sum) => sum.round(ctx),
        None => cancelled(ctx),
    }
}

/// The sum of two words with spare bits, or `None` if it is zero.
///
/// Bits of the smaller operand fall into the sticky bit only if it is under half
/// the larger, and then at most one leading bit cancels. So that bit stays below the round bit, as
/// lemma Sticky bit (docs/lemmas.md) requires.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn sum<W: Word>(x: Unrounded<W>, y: Unrounded<W>) -> Option<Unrounded<W>> {
    let difference = y.exponent - x.exponent;
    let swap = difference + i64::from(y.significand.exceeds(x.significand)) > 0;
    let large = W::select(swap, y.significand, x.significand);
    let small = W::select(swap, x.significand, y.significand);

    let gap = difference.unsigned_abs();
    let shift = select_unpredictable(gap < u64::from(W::BITS - 2), gap as u32, W::BITS - 2) + 1;
    let aligned = small >> shift | W::from(small.trailing_zeros() < shift);
    let subtract = x.negative ^ y.negative;
    let total = (large >> 1).wrapping_add(aligned.negate_if(subtract));
    let (significand, zeros) = total.normalize()?;
    Some(Unrounded {
        negative: x.negative ^ (swap & subtract),
        exponent: select_unpredictable(swap, y.exponent, x.exponent) + 1 - i64::from(zeros),
        significand,
    })
}

/// The sum of two opposite numbers.
#[inline(always)]
pub(super) fn cancelled(ctx: &BinaryContext) -> Flagged {
    BinFloat::exact_zero(ctx.rounding == BinaryRoundingMode::TowardNegative, ctx)
}

#[inline(never)]
fn add_general(x: &BinFloat, y: &BinFloat, negative: bool, ctx: &BinaryContext) -> Flagged {
    if x.is_regular() && y.is_regular() {
        fixed::add(x, y, negative, ctx, wide_sum::add)
    } else {
        add_special(x, y, negative, ctx)
    }
}

#[inline(never)]
fn add_special(x: &BinFloat, y: &BinFloat, negative: bool, ctx: &BinaryContext) -> Flagged {
    if let Some(nan) = nan::propagate([x, y], ctx) {
        return nan;
    }
    if x.kind == y.kind && x.negative != negative {
        if x.is_zero() {
            cancelled(ctx)
        } else {
            BinFloat::invalid(ctx)
        }
    } else if x.is_infinite() || y.is_zero() {
        x.round_with_sign(x.negative, ctx)
    } else {
        y.round_with_sign(negative, ctx)
    }
}

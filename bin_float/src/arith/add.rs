//! Addition and subtraction.

use core::hint::select_unpredictable;

use super::{Path, fixed};
use crate::limbs::Shifted;
use crate::round::{Unrounded, in_registers, round_integer};
use crate::word::{Native, Word};
use crate::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode, Flagged, limbs, nan};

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
    #[cfg_attr(not(debug_assertions), inline(always))]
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sub_ctx(&self, other: &Self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        add(self, other, !other.negative, ctx)
    }
}

/// `x ± |y|`.
#[inline(always)]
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
/// the larger, and then at most one leading bit cancels.
#[inline(always)]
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
        let (x, y) = (
            x.unpack(),
            Unrounded {
                negative,
                ..y.unpack()
            },
        );
        return fixed::add(x, y, ctx).unwrap_or_else(|| add_wide(x, y, ctx));
    }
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

/// The rounded sum of two significands whose top bits are set.
#[inline(never)]
pub(super) fn add_wide(x: Unrounded<&[u64]>, y: Unrounded<&[u64]>, ctx: &BinaryContext) -> Flagged {
    add_in_one_pass(x, y, ctx).unwrap_or_else(|| add_in_window(x, y, ctx))
}

/// Writes the sum straight into its place, if the top limbs tell where its leading bit
/// is, it needs all its precision, and it is far from the exponent limits.
#[inline(always)]
fn add_in_one_pass(
    x: Unrounded<&[u64]>,
    y: Unrounded<&[u64]>,
    ctx: &BinaryContext,
) -> Option<Flagged> {
    let count = limbs::count(ctx.precision.into());
    let longest = x.significand.len().max(y.significand.len());
    if count > longest + 1 {
        return None;
    }
    // The top limbs, aligned below a carry bit. Each is less than 1 too low.
    let (subtract, top) = (x.negative ^ y.negative, x.exponent.max(y.exponent));
    let leading = |x: Unrounded<&[u64]>| {
        x.significand[x.significand.len() - 1] >> 1 >> (top - x.exponent).min(63)
    };
    let (x_top, y_top) = (leading(x), leading(y));
    let estimate = select_unpredictable(subtract, x_top.abs_diff(y_top), x_top + y_top);
    let (least, most) = (
        estimate.saturating_sub(subtract.into()),
        estimate + 1 - u64::from(subtract),
    );
    let zeros = most.leading_zeros();
    let exponent = top + 1 - i64::from(zeros);
    if zeros > 60 || least.leading_zeros() != zeros || !ctx.is_well_inside(exponent) {
        return None;
    }

    // Cancelled bits are shifted out of both terms, since the sum is taken modulo its size.
    let swap = y_top > x_top;
    let (large, small) = (
        select_unpredictable(swap, &y, &x),
        select_unpredictable(swap, &x, &y),
    );
    let scale = exponent + 1 - 64 * count as i64;
    let terms = [large, small].map(|term| Shifted::new(term.significand, scale - term.scale()));
    let (large_below, small_below) = (terms[0].limb(-1), terms[1].limb(-1));
    let sticky = terms[0].any_below(-1) | terms[1].any_below(-1);
    let flip = u64::from(subtract).wrapping_neg();
    let (mut below, carry) = large_below.carrying_add(small_below ^ flip, subtract);
    if sticky {
        // What lies lower moves this limb by under 2. Next to a boundary that may matter.
        if below.wrapping_add(2) << 1 < 10 {
            return None;
        }
        below |= 1;
    }
    let sum = Unrounded {
        negative: large.negative,
        exponent,
        significand: below,
    };
    let (value, cut) = if count <= 2 {
        let mut limbs = limbs::combined_portably(count, terms, subtract, carry);
        let low = if count == 2 { limbs.next()? } else { 0 };
        sum.keep_head([low, limbs.next()?], ctx.precision, ctx)
    } else {
        sum.keep_boxed(
            limbs::combined(count, terms, subtract, carry),
            ctx.precision,
            ctx,
        )
    };
    Some((value, BinaryFlags::INEXACT.when(cut.is_inexact())))
}

#[inline(never)]
fn add_in_window(x: Unrounded<&[u64]>, y: Unrounded<&[u64]>, ctx: &BinaryContext) -> Flagged {
    let (large, small) = if x.cmp_magnitude(&y).is_ge() {
        (x, y)
    } else {
        (y, x)
    };
    // The window holds a carry bit, then the operands or the result and 63 bits
    // more. It is shortened where less holds the exact sum.
    let longest = large.significand.len().max(small.significand.len());
    let exact = (large.exponent + 2 - large.scale().min(small.scale())) as u64;
    let enough = 1 + longest.max(limbs::count(ctx.precision.into()));
    let count = limbs::count(exact.min(64 * enough as u64));
    let scale = large.exponent + 2 - 64 * count as i64;

    scratch!(total, count);
    limbs::shift_into(total, large.significand, scale - large.scale());
    let (aligned, subtract) = (
        Shifted::new(small.significand, scale - small.scale()),
        x.negative ^ y.negative,
    );
    limbs::accumulate(total, aligned, subtract);
    if aligned.any_below(0) {
        limbs::sub_limb(total, subtract.into());
        total[0] |= 1;
    }
    if total.iter().rev().all(|&limb| limb == 0) {
        return cancelled(ctx);
    }
    round_integer(large.negative, total, scale.into(), ctx)
}

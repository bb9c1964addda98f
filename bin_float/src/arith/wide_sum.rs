//! Sums of significands of any length.

use core::hint::select_unpredictable;

use super::add::cancelled;
use crate::limbs::{self, Shifted, Terms};
use crate::number::INLINE;
use crate::round::{Unrounded, round_integer};
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged};

type Term<'a> = Unrounded<&'a [u64]>;

/// `x ± |y|`, for regular numbers.
#[inline(never)]
pub(super) fn add(x: &BinFloat, y: &BinFloat, negative: bool, ctx: &BinaryContext) -> Flagged {
    add_terms(
        x.unpack(),
        Unrounded {
            negative,
            ..y.unpack()
        },
        ctx,
    )
}

/// The rounded sum of two significands whose top bits are set.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn add_terms(x: Term, y: Term, ctx: &BinaryContext) -> Flagged {
    let count = limbs::count(ctx.precision.into());
    let Some((terms, below)) = align(x, y, count, ctx) else {
        // Lending copies keeps the terms in registers on the other path.
        return add_in_window(x.with(x.significand), y.with(y.significand), ctx);
    };
    let (value, cut) = if count > INLINE {
        below.keep_boxed(terms.sum(count, x.significand), ctx.precision, ctx)
    } else {
        let mut limbs = terms.limbs(count, x.significand);
        below.keep_few(count, |_| limbs.next().unwrap_or(0), ctx.precision, ctx)
    };
    (value, BinaryFlags::INEXACT.when(cut.is_inexact()))
}

/// `x ± |y|` in the storage of `x`, if that is on the heap and suits the sum.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn add_in_place(
    x: &mut BinFloat,
    y: &BinFloat,
    negative: bool,
    ctx: &BinaryContext,
) -> Option<()> {
    let count = limbs::count(ctx.precision.into());
    (x.heap.as_ref()?.len() == count).then_some(())?;
    let (terms, below) = align(
        x.unpack(),
        Unrounded {
            negative,
            ..y.unpack()
        },
        count,
        ctx,
    )?;
    let mut sum = x.heap.take()?;
    terms.sum_in_place(&mut sum);
    *x = below.keep_boxed(sum, ctx.precision, ctx).0;
    Some(())
}

/// How to write the sum straight into `count` limbs, and the limb below those. `None` unless
/// the top limbs tell where its leading bit is, it needs all its precision, and it is far from
/// the exponent limits. Neither term moves up by a whole limb.
#[cfg_attr(full_speed, inline(always))]
fn align<'a>(
    x: Term,
    y: Term<'a>,
    count: usize,
    ctx: &BinaryContext,
) -> Option<(Terms<'a>, Unrounded<u64>)> {
    if count > x.significand.len().max(y.significand.len()) + 1 {
        return None;
    }
    // The top limbs, aligned below a carry bit. Each is under 1 too low, so the floor of the true
    // sum is from `least` to `most`. If both have the same length, that gives the exponent.
    let (subtract, top) = (x.negative ^ y.negative, x.exponent.max(y.exponent));
    let leading =
        |x: Term| x.significand[x.significand.len() - 1] >> 1 >> (top - x.exponent).min(63);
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
    let swap = subtract & (y_top > x_top);
    let scale = exponent + 1 - 64 * count as i64;
    let offset = scale - x.scale();
    let first = Shifted::new(x.significand, offset);
    let second = Shifted::new(y.significand, scale - y.scale());
    let flips = [swap, subtract ^ swap].map(|flip| u64::from(flip).wrapping_neg());
    let (x_below, y_below) = (first.limb(-1) ^ flips[0], second.limb(-1) ^ flips[1]);
    let (mut below, mut carry) = x_below.carrying_add(y_below, subtract);
    // The bits below this limb move it by under 1 for each term. A rounding boundary makes it a
    // multiple of 2^63, so they matter only if it is within 2 of one, which is to say (below + 2)
    // mod 2^63 < 5.
    if below.wrapping_add(2) << 1 < 10 {
        match [first.any_below(-1), second.any_below(-1)] {
            [false, false] => {}
            [true, true] => return None,
            // The lower bits of one term add under 1, or take it off if that term is subtracted.
            [_, in_second] => {
                (below, carry) = x_below.carrying_add(y_below, subtract && swap == in_second);
                below |= 1;
            }
        }
    }
    let sum = Unrounded {
        negative: x.negative ^ swap,
        exponent,
        significand: below,
    };
    Some((
        Terms {
            offset,
            second,
            flips,
            carry,
        },
        sum,
    ))
}

#[inline(never)]
fn add_in_window(x: Term, y: Term, ctx: &BinaryContext) -> Flagged {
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

//! Karatsuba's multiplication, and Mulders' short products. `x` is no shorter than `y`.

use super::columns::by_strips;
use super::{add, add_limb, mul, negate, sub, thresholds, transform};

/// Whether the whole product is quicker by the schoolbook.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn is_short(x: &[u64], y: &[u64]) -> bool {
    let is_square = core::ptr::eq(x, y);
    y.len()
        < if is_square {
            thresholds::karatsuba_square()
        } else {
            thresholds::karatsuba()
        }
}

/// Whether a window of `count` limbs leaves out too little to gain from.
#[inline(always)]
pub(super) fn is_nearly_whole(count: usize, x: usize, y: usize, from: usize) -> bool {
    5 * from.max(x + y - from - count) <= 3 * y
}

/// A [window](super::window) cut from the whole product.
pub(super) fn window(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    // Each level takes its longer operand's length, rounded up to even.
    let levels = 2 * x.len() + 2 * usize::BITS as usize;
    let whole = x.len() + y.len();
    if out.len() == whole {
        scratch!(space, levels);
        return by_halves(out, x, y, space);
    }
    scratch!(space, whole + levels);
    let (product, space) = space.split_at_mut(whole);
    by_halves(product, x, y, space);
    out.copy_from_slice(&product[from..][..out.len()]);
}

#[cfg_attr(full_speed, inline(always))]
fn product(out: &mut [u64], x: &[u64], y: &[u64], space: &mut [u64]) {
    let (x, y) = if x.len() < y.len() { (y, x) } else { (x, y) };
    if is_short(x, y) {
        by_strips(out, x, y, 0);
    } else if x.len() > transform::MAX_LIMBS / 8 {
        // This is a part of a product that was too long for the transform.
        mul(out, x, y);
    } else {
        by_halves(out, x, y, space);
    }
}

/// The whole product from three of half the length, or from two if only `x` can be halved.
fn by_halves(out: &mut [u64], x: &[u64], y: &[u64], space: &mut [u64]) {
    let half = x.len().div_ceil(2);
    let (x_low, x_high) = x.split_at(half);
    let (cross, space) = space.split_at_mut(2 * half);
    if y.len() <= half {
        let upper = &mut cross[..x_high.len() + y.len()];
        let (lower, above) = out.split_at_mut(half + y.len());
        product(lower, x_low, y, space);
        product(upper, x_high, y, space);
        above.fill(0);
        add(&mut out[half..], upper);
        return;
    }
    let (y_low, y_high) = y.split_at(half);
    let (x_gap, y_gap) = out[..2 * half].split_at_mut(half);
    let x_rises = distance(x_gap, x_low, x_high);
    let (y_rises, y_gap) = match core::ptr::eq(x, y) {
        true => (x_rises, &*x_gap),
        false => (distance(y_gap, y_low, y_high), &*y_gap),
    };
    product(cross, x_gap, y_gap, space);
    let (low, high) = out.split_at_mut(2 * half);
    product(low, x_low, y_low, space);
    product(high, x_high, y_high, space);

    // The middle term is low + high - (x_low - x_high) (y_low - y_high). It is added to the second
    // and third quarters of `out`. Both then need second + third, so that sum is formed once. A
    // carry out of the top cancels a borrow, since the product fits.
    let ((first, second), (third, fourth)) = (low.split_at_mut(half), high.split_at_mut(half));
    let shared = u64::from(add(third, second));
    second.copy_from_slice(first);
    let into_third = shared + u64::from(add(second, third));
    let into_fourth = shared + u64::from(add(third, fourth));
    add_limb(fourth, into_fourth);
    add_limb(high, into_third);
    if x_rises == y_rises {
        sub(&mut out[half..], cross);
    } else {
        add(&mut out[half..], cross);
    }
}

/// `gap = |low - high|`. Returns whether `high` is the greater.
fn distance(gap: &mut [u64], low: &[u64], high: &[u64]) -> bool {
    gap.copy_from_slice(low);
    let rises = sub(gap, high);
    if rises {
        negate(gap);
    }
    rises
}

/// A [window](super::window) from those of two parts of `x`: a short one at the end where most
/// is left out, and one that is nearer to whole (Mulders, "On short multiplications and
/// divisions", 2000).
///
/// A window from limb 0 is exact. Any other is summed with a guard limb below it, in which each
/// part is under 4 too low. Dropping the guard loses under 1 unit of the window's lowest limb, so
/// the window is under `1 + 8 / 2^64 < 2` too low.
pub(super) fn by_parts(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    let above = x.len() + y.len() - from - out.len();
    let short = (from.max(above) - y.len() * 11 / 20).min(x.len() * 3 / 10);
    let at = if from >= above {
        short
    } else {
        x.len() - short
    };
    let guard = from.min(1);
    scratch!(space, 2 * (guard + out.len()));
    let (sum, upper) = space.split_at_mut(guard + out.len());
    let from = from - guard;
    reaching_window(sum, &x[..at], y, from);
    let skipped = at.saturating_sub(from).min(sum.len());
    reaching_window(&mut upper[skipped..], &x[at..], y, from.saturating_sub(at));
    add(&mut sum[skipped..], &upper[skipped..]);
    out.copy_from_slice(&sum[guard..]);
}

/// Writes a window to an `out` that is zero. The low limbs that are cut off one operand, times all
/// of the other, are under 1 unit of the lowest limb. With the inner window's own error, the result
/// is under `1 + 1 + 2 = 4` units too low.
fn reaching_window(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    if from < x.len() + y.len() {
        let (x_cut, y_cut) = (from.saturating_sub(y.len()), from.saturating_sub(x.len()));
        super::window(out, &x[x_cut..], &y[y_cut..], from - x_cut - y_cut);
    }
}

//! Products: whole, or any window of their limbs.

use super::x86::{Adx, Ifma};
use super::{Shifted, accumulate, add, sub, thresholds, transform, trim_high, trim_low};
use crate::word::Column;

/// `out = x * y`, where `out` is as long as both together.
#[inline(always)]
pub(crate) fn mul(out: &mut [u64], x: &[u64], y: &[u64]) {
    if x.len().max(y.len()) >= 8 || out.len() != x.len() + y.len() {
        return window(out, x, y, 0);
    }
    // So few limbs are quicker by rows, with nothing to choose.
    let mut carry = 0;
    for (out, &y) in out.iter_mut().zip(y) {
        (*out, carry) = y.carrying_mul(*x.first().unwrap_or(&0), carry);
    }
    out[y.len()..]
        .iter_mut()
        .take(1)
        .for_each(|top| *top = carry);
    for (i, &factor) in x.iter().enumerate().skip(1) {
        out[i + y.len()] = row::<false>(&mut out[i..i + y.len()], y, factor, || None);
    }
}

/// Fills `out` with the limbs of `x * y` from number `from` up.
///
/// Products far below the window may be left out, so it is less than 2 below the real
/// number `x * y / 2^(64 from)`, modulo its size. It is exact if `from` is 0. Short, middle
/// and low products are all windows. Passing one slice twice makes a square, which is quicker.
#[inline(always)]
pub(crate) fn window(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    if out.len() > 4
        && x.len().min(y.len()) > 1
        && from + out.len() <= x.len() + y.len()
        && Ifma::detect().is_some_and(|ifma| ifma.leading_product(out, x, y, from))
    {
        return;
    }
    other_window(out, x, y, from);
}

#[inline(never)]
fn other_window(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    if from <= 8 && from == out.len() && super::unrolled::upper_half(out, x, y) {
        return;
    }
    let (long, short) = if x.len() < y.len() { (y, x) } else { (x, y) };
    // The usual case: dense operands, and a window that reaches their tops.
    if (1..256).contains(&short.len())
        && short[0] != 0
        && long[0] != 0
        && (long.len()..=x.len() + y.len()).contains(&(from + out.len()))
        && !out.is_empty()
        && let Some(ifma) = Ifma::detect()
    {
        let few =
            short.len() < 3 || out.len().min(long.len()) * short.len() < thresholds::VECTOR_PRODUCT;
        return if few {
            by_columns(out, long, short, from)
        } else {
            ifma.schoolbook(out, long, short, from)
        };
    }
    trimmed_window(out, x, y, from);
}

#[inline(never)]
fn trimmed_window(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    // Zero limbs at either end, and limbs that cannot reach the window, are not multiplied.
    let (short_x, short_y) = (trim_low(x), trim_low(y));
    let zeros = x.len() - short_x.len() + y.len() - short_y.len();
    let (below, out) = out.split_at_mut(zeros.saturating_sub(from).min(out.len()));
    let from = from.saturating_sub(zeros);
    let reaching = |x: &[u64]| trim_high(&x[..x.len().min(from + out.len())]).len();
    let (x, y) = (&short_x[..reaching(short_x)], &short_y[..reaching(short_y)]);
    let (long, short) = if x.len() < y.len() { (y, x) } else { (x, y) };
    let inside = if short.is_empty() {
        0
    } else {
        (x.len() + y.len()).saturating_sub(from)
    };
    let (out, above) = out.split_at_mut(inside.min(out.len()));
    for outside in [below, above] {
        if !outside.is_empty() {
            outside.fill(0);
        }
    }
    if !out.is_empty() {
        by_best_method(out, long, short, from, Ifma::detect());
    }
}

/// [`window`], for an `x` no shorter than `y` and a window within the product.
#[inline(always)]
pub(super) fn by_best_method(
    out: &mut [u64],
    x: &[u64],
    y: &[u64],
    from: usize,
    ifma: Option<Ifma>,
) {
    // About how many products of limbs reach the window.
    let below = |column: usize| {
        let triangle = |side: usize| (side as u64).pow(2) / 2;
        triangle(column)
            - triangle(column.saturating_sub(y.len()))
            - triangle(column.saturating_sub(x.len()))
    };
    let products = (below(from + out.len()) + 1).saturating_sub(below(from.saturating_sub(2)));
    let fits = x.len() + y.len() <= transform::MAX_LIMBS;
    match ifma {
        _ if products < thresholds::VECTOR_PRODUCT as u64 || y.len() < 3 => {
            by_columns(out, x, y, from)
        }
        Some(ifma) => {
            let length = || transform::length(out.len(), x.len(), y.len(), from) as u64;
            if y.len() < 256
                || y.len() <= 1536 && products < thresholds::VECTOR_TRANSFORM as u64 * length()
            {
                ifma.schoolbook(out, x, y, from);
            } else if fits {
                ifma.transform(out, x, y, from);
            } else {
                by_halves(out, x, y, from);
            }
        }
        None if y.len() >= thresholds::SCALAR_TRANSFORM && fits => {
            transform::window::<u64>(out, x, y, from)
        }
        // Against a short product, Karatsuba's whole one needs three more levels to win.
        None if y.len()
            < thresholds::KARATSUBA
                * if 3 * products < 2 * (x.len() as u64 * y.len() as u64) {
                    6
                } else {
                    1
                } =>
        {
            by_columns(out, x, y, from);
        }
        None => by_halves(out, x, y, from),
    }
}

/// Two columns below the window are summed. The rest are under `y.len() / 2^64` of its lowest limb.
#[inline(never)]
fn by_columns(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    let mut sum = Column::default();
    for column in from.saturating_sub(2)..from + out.len() {
        let (first, end) = (
            (column + 1).saturating_sub(x.len()),
            y.len().min(column + 1),
        );
        if first < end {
            dot(
                &mut sum,
                &x[column + 1 - end..=column - first],
                &y[first..end],
            );
        }
        out[column.saturating_sub(from)] = sum.next();
    }
}

/// Adds the products of each limb of `x` with its mirror image in `y`, which is as long.
#[inline(always)]
pub(super) fn dot(sum: &mut Column, x: &[u64], y: &[u64]) {
    let ((x_rest, x_fours), (y_fours, y_rest)) =
        (x.as_rchunks::<4>(), y[..x.len()].as_chunks::<4>());
    for (x, y) in x_fours.iter().rev().zip(y_fours) {
        unrolled!(for i in 0..4 => { sum.add_product(x[3 - i % 4], y[i % 4]); });
    }
    for (&x, &y) in x_rest.iter().rev().zip(y_rest) {
        sum.add_product(x, y);
    }
}

/// Karatsuba's method: the whole product from three of half the length, or from two if
/// only `x` is long enough to be halved.
fn by_halves(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    if out.len() < x.len() + y.len() {
        scratch!(whole, x.len() + y.len());
        by_halves(whole, x, y, 0);
        return out.copy_from_slice(&whole[from..][..out.len()]);
    }
    let half = x.len().div_ceil(2);
    let (x_low, x_high) = x.split_at(half);
    if y.len() <= half {
        scratch!(upper, x_high.len() + y.len());
        mul(out, x_low, y);
        mul(upper, x_high, y);
        add(&mut out[half..], upper);
        return;
    }
    let (y_low, y_high) = y.split_at(half);
    scratch!(space, 6 * half + 1);
    let (x_gap, space) = space.split_at_mut(half);
    let (y_gap, space) = space.split_at_mut(half);
    let (cross, middle) = space.split_at_mut(2 * half);
    let distance = |gap: &mut [u64], low: &[u64], high: &[u64]| {
        gap.copy_from_slice(low);
        let negative = sub(gap, high);
        if negative {
            super::negate(gap);
        }
        negative
    };
    // The middle term is low + high - (x_low - x_high) (y_low - y_high).
    let opposite = distance(x_gap, x_low, x_high) != distance(y_gap, y_low, y_high);
    mul(cross, x_gap, y_gap);
    let (low, high) = out.split_at_mut(2 * half);
    mul(low, x_low, y_low);
    mul(high, x_high, y_high);
    middle[..2 * half].copy_from_slice(low);
    add(middle, high);
    accumulate(middle, Shifted::new(cross, 0), !opposite);
    add(&mut out[half..], trim_high(middle));
}

/// `sum += x * factor`, for slices of one length. Returns the limb carried out.
#[inline]
pub(crate) fn add_product(sum: &mut [u64], x: &[u64], factor: u64) -> u64 {
    row::<false>(sum, x, factor, Adx::detect)
}

/// `rest -= x * factor`, for slices of one length. Returns the limb borrowed.
#[inline(always)]
pub(super) fn sub_product(rest: &mut [u64], x: &[u64], factor: u64) -> u64 {
    // rest - p = !(!rest + p), and the sum's carry is the difference's borrow.
    row::<true>(rest, x, factor, Adx::detect)
}

#[inline(always)]
pub(super) fn row<const NOT: bool>(
    sum: &mut [u64],
    x: &[u64],
    factor: u64,
    adx: impl FnOnce() -> Option<Adx>,
) -> u64 {
    let adx = if x.len() >= 8 { adx() } else { None };
    let plain = if adx.is_some() { x.len() % 4 } else { x.len() };
    let (mut carry, flip) = (0, if NOT { u64::MAX } else { 0 });
    for (sum, &x) in sum.iter_mut().zip(&x[..plain]) {
        let (low, high) = x.carrying_mul_add(factor, *sum ^ flip, carry);
        (*sum, carry) = (low ^ flip, high);
    }
    match adx {
        Some(adx) => adx.add_product::<NOT>(
            sum[plain..].as_chunks_mut().0,
            x[plain..].as_chunks().0,
            factor,
            carry,
        ),
        None => carry,
    }
}

/// `x *= factor`. Returns the limb carried out.
#[inline]
pub(crate) fn mul_limb(x: &mut [u64], factor: u64) -> u64 {
    let mut carry = 0;
    for limb in x {
        (*limb, carry) = limb.carrying_mul(factor, carry);
    }
    carry
}

//! Products: whole, or any window of their limbs.

use super::columns::{by_columns, by_strips};
use super::x86::{Adx, Avx2, Ifma};
use super::{karatsuba, thresholds, transform, trim_high, trim_low};

/// The longest shorter operand whose columns the vector schoolbook can hold.
pub(super) const VECTOR_SCHOOLBOOK_LIMBS: usize = 1536;

/// `out = x * y`, where `out` is as long as both together.
#[cfg_attr(full_speed, inline(always))]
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
#[cfg_attr(full_speed, inline(always))]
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
        let few = short.len() < 3
            || out.len().min(long.len()) * short.len() < thresholds::vector_product();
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
        by_best_method(out, long, short, from);
    }
}

/// [`window`], for an `x` no shorter than `y` and a window within the product.
#[cfg_attr(full_speed, inline(always))]
fn by_best_method(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    // About how many products of limbs reach the window.
    let below = |column: usize| {
        let triangle = |side: usize| (side as u64).pow(2) / 2;
        triangle(column)
            - triangle(column.saturating_sub(y.len()))
            - triangle(column.saturating_sub(x.len()))
    };
    let products = (below(from + out.len()) + 1).saturating_sub(below(from.saturating_sub(2)));
    let length = || transform::length(out.len(), x.len(), y.len(), from) as u64;
    let fits = x.len() + y.len() <= transform::MAX_LIMBS;
    let Some(ifma) = Ifma::detect() else {
        let is_nearly_whole = karatsuba::is_nearly_whole(out.len(), x.len(), y.len(), from);
        let is_short = match is_nearly_whole {
            true => karatsuba::is_short(x, y),
            false => y.len().min(out.len()) < thresholds::mulders(),
        };
        return if is_short {
            by_strips(out, x, y, from)
        } else if fits
            && x.len() as u64 * y.len() as u64 >= thresholds::transform() as u64 * length()
        {
            match Avx2::detect() {
                Some(avx2) => avx2.transform(out, x, y, from),
                None => scalar_transform(out, x, y, from),
            }
        } else if is_nearly_whole {
            karatsuba::window(out, x, y, from)
        } else {
            karatsuba::by_parts(out, x, y, from)
        };
    };
    if products < thresholds::vector_product() as u64 || y.len() < 3 {
        by_columns(out, x, y, from);
    } else if y.len() <= VECTOR_SCHOOLBOOK_LIMBS
        && products < thresholds::vector_transform() as u64 * length()
    {
        ifma.schoolbook(out, x, y, from);
    } else if fits {
        ifma.transform(out, x, y, from);
    } else {
        karatsuba::window(out, x, y, from);
    }
}

#[inline(never)]
pub(super) fn scalar_transform(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    transform::window::<u64>(out, x, y, from);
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

#[cfg_attr(full_speed, inline(always))]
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

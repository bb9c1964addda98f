//! Schoolbook products, as [windows](super::window), for an `x` no shorter than `y`.
//!
//! Column `c` is the sum of the `x[i] * y[j]` with `i + j = c` (Comba's method). Two columns below
//! the window are summed as well. In the columns below those, each limb of `y` contributes under
//! `2^-64` units of the window's lowest limb, so under `y.len() / 2^64` is left out.

use core::ops::Range;

use super::{add_limb, thresholds};
use crate::limbs::word::{Column, join, split};

/// The limbs of `y` in a strip.
const STRIP: usize = 8;

/// One column at a time, which has the least to set up.
#[inline(never)]
pub(super) fn by_columns(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    sum_columns(
        x,
        y,
        from.saturating_sub(2)..from + out.len(),
        |column, limb| {
            out[column.saturating_sub(from)] = limb;
        },
    );
}

/// Returns the carry out of the last column.
#[cfg_attr(full_speed, inline(always))]
fn sum_columns(
    x: &[u64],
    y: &[u64],
    columns: Range<usize>,
    mut emit: impl FnMut(usize, u64),
) -> u128 {
    let mut sum = Column::default();
    for column in columns {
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
        emit(column, sum.next());
    }
    carry(sum)
}

#[inline(always)]
fn carry(mut sum: Column) -> u128 {
    let low = sum.next();
    join(sum.next(), low)
}

/// Adds the products of each limb of `x` with its mirror image in `y`, which is as long.
#[cfg_attr(full_speed, inline(always))]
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

/// A few limbs of `y` at a time, so that a column has a fixed length and needs no loop.
#[inline(never)]
pub(super) fn by_strips(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    if x.len() < thresholds::strips() {
        return by_columns(out, x, y, from);
    }
    out.fill(0);
    let strips = || {
        y.rchunks(STRIP).rev().scan(0, |end, strip| {
            *end += strip.len();
            Some((*end - strip.len(), strip))
        })
    };
    if core::ptr::eq(x, y) && x.len() >= thresholds::square() {
        // What lies beside the diagonal blocks counts twice.
        for (at, strip) in strips().take((x.len() - 1) / STRIP) {
            let above = at + strip.len();
            add_strip(out, &x[above..], strip, at + above, from);
        }
        let mut below = 0;
        for limb in &mut *out {
            *limb = *limb << 1 | core::mem::replace(&mut below, *limb) >> 63;
        }
        strips().for_each(|(at, strip)| add_strip(out, strip, strip, 2 * at, from));
    } else {
        strips().for_each(|(at, strip)| add_strip(out, x, strip, at, from));
    }
    add_carry(
        out,
        sum_columns(x, y, from.saturating_sub(2)..from, |_, _| {}),
    );
}

#[cfg_attr(full_speed, inline(always))]
fn add_carry(out: &mut [u64], carry: u128) {
    if let [first, rest @ ..] = out {
        let (high, low) = split(carry + u128::from(*first));
        *first = low;
        add_limb(rest, high);
    }
}

/// Adds to `out` the columns of `x * strip * 2^(64 at)` from number `from` up.
#[cfg_attr(full_speed, inline(always))]
fn add_strip(out: &mut [u64], x: &[u64], strip: &[u64], at: usize, from: usize) {
    let Some(out) = out.get_mut(at.saturating_sub(from)..) else {
        return;
    };
    macro_rules! by_length {
        ($($n:literal)*) => {
            [$(add_sized_strip::<$n>),*][strip.len() - 1]
        };
    }
    by_length!(1 2 3 4 5 6 7 8)(out, x, strip, from.saturating_sub(at));
}

/// Adds a column of constant length to `out`. The carry comes last, so that columns overlap.
#[cfg_attr(full_speed, inline(always))]
fn add_column(out: &mut u64, x: &[u64], y: &[u64], carried: &mut u128) {
    let mut sum = Column::default();
    sum.add((*out).into());
    unrolled!(for i in 0..y.len(), up to 8 => { sum.add_product(x[y.len() - 1 - i], y[i]); });
    sum.add(*carried);
    *out = sum.next();
    *carried = carry(sum);
}

/// [`add_strip`] at 0, for an `x` of at least `N` limbs.
fn add_sized_strip<const N: usize>(out: &mut [u64], x: &[u64], strip: &[u64], from: usize) {
    let (Some(y), Some(first), Some(last)) = (
        strip.first_chunk::<N>(),
        x.first_chunk::<N>(),
        x.last_chunk::<N>(),
    ) else {
        unreachable!("both operands are as long as the strip");
    };
    let mut carried = 0;
    if from < N {
        unrolled!(for length in 1..N => {
            if let Some(out) = out.get_mut(length.wrapping_sub(from + 1)) {
                add_column(out, &first[..length], &y[..length], &mut carried);
            }
        });
    }
    let start = from.max(N - 1);
    if let (Some(out), Some(x)) = (out.get_mut(start - from..), x.get(start + 1 - N..)) {
        for (out, x) in out.iter_mut().zip(x.windows(N)) {
            add_column(out, x, y, &mut carried);
        }
    }
    unrolled!(for row in 1..N => {
        if let Some(out) = out.get_mut((x.len() + row).wrapping_sub(from + 1)) {
            add_column(out, &last[row..], &y[row..], &mut carried);
        }
    });
    if let Some(above) = out.get_mut((x.len() + N).wrapping_sub(from + 1)..) {
        add_carry(above, carried);
    }
}

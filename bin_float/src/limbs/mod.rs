//! The limb layer: unsigned integers as slices of `u64`, lowest limb first.
//!
//! All arithmetic on significands wider than two words goes through here.

mod div;
mod mul;
mod sqrt;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use div::{div_limb, div_rem};
pub(crate) use mul::{add_product, mul, mul_high, mul_limb};
pub(crate) use sqrt::sqrt_rem;

use crate::word::join;

/// Working space, on the stack while it is small.
pub(crate) type Scratch = smallvec::SmallVec<[u64; 16]>;

#[inline]
pub(crate) fn zeros(count: usize) -> Scratch {
    if count <= 16 {
        Scratch::from_buf_and_len([0; 16], count)
    } else {
        Scratch::from_elem(0, count)
    }
}

/// The number of limbs that hold `bits` bits.
#[inline(always)]
pub(crate) const fn count(bits: u64) -> usize {
    bits.div_ceil(64) as usize
}

/// `x` without its leading zero limbs.
#[inline]
pub(crate) fn trim_high(x: &[u64]) -> &[u64] {
    &x[..x
        .iter()
        .rposition(|&limb| limb != 0)
        .map_or(0, |top| top + 1)]
}

/// `x` without its trailing zero limbs.
#[inline]
pub(crate) fn trim_low(x: &[u64]) -> &[u64] {
    &x[x.iter().position(|&limb| limb != 0).unwrap_or(x.len())..]
}

/// The length of `x`, whose top limb is not zero.
#[inline]
pub(crate) fn bit_length(x: &[u64]) -> u64 {
    64 * x.len() as u64 - u64::from(x[x.len() - 1].leading_zeros())
}

#[inline]
pub(crate) fn is_zero(x: &[u64]) -> bool {
    x.iter().all(|&limb| limb == 0)
}

/// Whether any bit below `position` is set.
#[inline]
pub(crate) fn any_below(x: &[u64], position: u64) -> bool {
    let whole = (position / 64).min(x.len() as u64) as usize;
    let partial = x
        .get(whole)
        .map_or(0, |limb| limb & ((1 << (position % 64)) - 1));
    partial != 0 || !is_zero(&x[..whole])
}

/// Fills `out` with the bits of `x` from `offset` up: a right shift, or a left
/// shift if `offset` is negative.
#[inline]
pub(crate) fn shift_into(out: &mut [u64], x: &[u64], offset: i64) {
    let (first, within) = (offset >> 6, offset & 63);
    // A negative index wraps around to one beyond the end.
    let limb = |i: i64| {
        usize::try_from(i as u64)
            .ok()
            .and_then(|i| x.get(i))
            .map_or(0, |&l| l)
    };
    let mut low = limb(first);
    for (i, out) in (first + 1..).zip(out) {
        let high = limb(i);
        *out = (join(high, low) >> within) as u64;
        low = high;
    }
}

/// [`shift_into`], and whether a set bit fell off the low end.
#[inline]
pub(crate) fn truncate_into(out: &mut [u64], x: &[u64], offset: i64) -> bool {
    shift_into(out, x, offset);
    offset > 0 && any_below(x, offset as u64)
}

/// `x += y`, for a `y` no longer than `x`. Returns the carry.
#[inline]
pub(crate) fn add(x: &mut [u64], y: &[u64]) -> bool {
    let (low, high) = x.split_at_mut(y.len());
    let mut carry = false;
    for (x, &y) in low.iter_mut().zip(y) {
        (*x, carry) = x.carrying_add(y, carry);
    }
    add_limb(high, carry.into())
}

/// `x -= y`, for a `y` no longer than `x`. Returns the borrow.
#[inline]
pub(crate) fn sub(x: &mut [u64], y: &[u64]) -> bool {
    let (low, high) = x.split_at_mut(y.len());
    let mut borrow = false;
    for (x, &y) in low.iter_mut().zip(y) {
        (*x, borrow) = x.borrowing_sub(y, borrow);
    }
    sub_limb(high, borrow.into())
}

/// `x = -x`, in two's complement.
#[inline]
pub(crate) fn negate(x: &mut [u64]) {
    x.iter_mut().for_each(|limb| *limb = !*limb);
    add_limb(x, 1);
}

/// `x += y`. Returns the carry.
#[inline]
pub(crate) fn add_limb(x: &mut [u64], y: u64) -> bool {
    ripple(x, y, u64::overflowing_add)
}

/// `x -= y`. Returns the borrow.
#[inline]
pub(crate) fn sub_limb(x: &mut [u64], y: u64) -> bool {
    ripple(x, y, u64::overflowing_sub)
}

#[inline(always)]
fn ripple(x: &mut [u64], mut y: u64, step: impl Fn(u64, u64) -> (u64, bool)) -> bool {
    for limb in x {
        let (result, carry) = step(*limb, y);
        *limb = result;
        if !carry {
            return false;
        }
        y = 1;
    }
    y != 0
}

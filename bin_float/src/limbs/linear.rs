//! Shifts and sums.

use alloc::boxed::Box;
use core::hint::select_unpredictable;

use super::thresholds;
use super::x86::Ifma;
use crate::limbs::word::join;

/// The bits of some limbs from `offset` up, with zeros beyond both ends: a right
/// shift, or a left shift if `offset` is negative.
#[derive(Clone, Copy)]
pub(crate) struct Shifted<'a> {
    pub(super) limbs: &'a [u64],
    pub(super) offset: i64,
}

impl<'a> Shifted<'a> {
    #[inline(always)]
    pub(crate) fn new(limbs: &'a [u64], offset: i64) -> Self {
        Self { limbs, offset }
    }

    /// One limb, at any index.
    #[inline(always)]
    pub(crate) fn limb(self, index: i64) -> u64 {
        let at = (self.offset >> 6) + index;
        (join(self.source(at + 1), self.source(at)) >> (self.offset & 63)) as u64
    }

    /// Whether a set bit lies below limb `index`.
    #[inline(always)]
    pub(crate) fn any_below(self, index: i64) -> bool {
        let lowest = self.limbs.iter().position(|&limb| limb != 0);
        lowest.is_some_and(|i| {
            64 * i as i64 + i64::from(self.limbs[i].trailing_zeros()) < self.offset + 64 * index
        })
    }

    #[cfg_attr(full_speed, inline(always))]
    pub(super) fn source(self, at: i64) -> u64 {
        // A negative index wraps around to beyond the end. Which side of an end it is on
        // depends on the operands' exponents, so this does not branch.
        let inside = (at as u64) < self.limbs.len() as u64;
        let Some(last) = self.limbs.len().checked_sub(1) else {
            return 0;
        };
        *select_unpredictable(
            inside,
            &self.limbs[(at as u64).min(last as u64) as usize],
            &0,
        )
    }

    #[cfg_attr(full_speed, inline(always))]
    pub(super) fn iter(self, count: usize) -> impl Iterator<Item = u64> {
        let first = self.offset >> 6;
        let mut low = self.source(first);
        (0..count).map(move |i| {
            let high = self.source(first + 1 + i as i64);
            (join(high, core::mem::replace(&mut low, high)) >> (self.offset & 63)) as u64
        })
    }
}

#[cfg_attr(full_speed, inline(always))]
fn vectors(count: usize) -> Option<Ifma> {
    if count >= thresholds::vector_sum() {
        Ifma::detect()
    } else {
        None
    }
}

/// Fills `out` with the bits of `x` from `offset` up.
#[inline]
pub(crate) fn shift_into(out: &mut [u64], x: &[u64], offset: i64) {
    let x = Shifted::new(x, offset);
    match vectors(out.len()) {
        Some(ifma) => ifma.shift_into(out, x),
        None => x
            .iter(out.len())
            .zip(out)
            .for_each(|(limb, out)| *out = limb),
    }
}

/// [`shift_into`], and whether a set bit fell off the low end.
#[inline]
pub(crate) fn truncate_into(out: &mut [u64], x: &[u64], offset: i64) -> bool {
    shift_into(out, x, offset);
    Shifted::new(x, offset).any_below(0)
}

/// `collect`, which the compiler would not inline.
#[cfg_attr(full_speed, inline(always))]
fn boxed(count: usize, limbs: impl Iterator<Item = u64>) -> Box<[u64]> {
    let mut out = alloc::vec![1; count].into_boxed_slice();
    out.iter_mut()
        .zip(limbs)
        .for_each(|(out, limb)| *out = limb);
    out
}

/// The lowest `count` limbs of `x`.
#[inline(always)]
pub(crate) fn shifted(count: usize, x: Shifted) -> Box<[u64]> {
    match vectors(count) {
        Some(ifma) => ifma.shifted(count, x),
        None => boxed(count, x.iter(count)),
    }
}

/// A sum of two shifted terms and a carry, modulo its size. The first term's limbs come later.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    /// That of the first term.
    pub(crate) offset: i64,
    pub(crate) second: Shifted<'a>,
    /// All ones for a term that is complemented, or else 0.
    pub(crate) flips: [u64; 2],
    pub(crate) carry: bool,
}

impl Terms<'_> {
    /// The sum's lowest `count` limbs.
    #[inline(always)]
    pub(crate) fn sum(self, count: usize, first: &[u64]) -> Box<[u64]> {
        match vectors(count) {
            Some(ifma) => ifma.sum(count, first, self),
            None => boxed(count, self.limbs(count, first)),
        }
    }

    /// The same, one at a time.
    #[inline(always)]
    pub(crate) fn limbs(mut self, count: usize, first: &[u64]) -> impl Iterator<Item = u64> {
        let first = Shifted::new(first, self.offset).iter(count);
        first
            .zip(self.second.iter(count))
            .map(move |(x, y)| self.step(x, y))
    }

    /// Replaces the first term by the sum. Its offset must be at least -64, so that
    /// each limb is read before it is overwritten.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn sum_in_place(self, first: &mut [u64]) {
        assert!(self.offset >= -64);
        match vectors(first.len()) {
            Some(ifma) => ifma.sum_in_place(first, self),
            None => self.sum_in_place_portably(first),
        }
    }

    #[cfg_attr(full_speed, inline(always))]
    pub(super) fn sum_in_place_portably(mut self, first: &mut [u64]) {
        let offset = self.offset;
        let source =
            |first: &[u64], i: usize| Shifted::new(first, 0).source((offset >> 6) + i as i64);
        let mut low = source(first, 0);
        for (i, y) in self.second.iter(first.len()).enumerate() {
            let high = source(first, i + 1);
            let x = join(high, core::mem::replace(&mut low, high)) >> (offset & 63);
            first[i] = self.step(x as u64, y);
        }
    }

    #[inline(always)]
    fn step(&mut self, x: u64, y: u64) -> u64 {
        let sum;
        (sum, self.carry) = (x ^ self.flips[0]).carrying_add(y ^ self.flips[1], self.carry);
        sum
    }
}

/// Adds or subtracts as many limbs of `y` as `sum` has. Returns the carry or the borrow.
#[inline]
pub(crate) fn accumulate(sum: &mut [u64], y: Shifted, subtract: bool) -> bool {
    match vectors(sum.len()) {
        Some(ifma) => ifma.accumulate(sum, y, subtract),
        None => accumulate_portably(sum, y, subtract),
    }
}

#[cfg_attr(full_speed, inline(always))]
pub(super) fn accumulate_portably(sum: &mut [u64], y: Shifted, subtract: bool) -> bool {
    let (flip, mut carry) = (u64::from(subtract).wrapping_neg(), subtract);
    for (y, sum) in y.iter(sum.len()).zip(sum) {
        (*sum, carry) = sum.carrying_add(y ^ flip, carry);
    }
    carry != subtract
}

/// `x += y`, for a `y` no longer than `x`. Returns the carry.
#[inline(always)]
pub(crate) fn add(x: &mut [u64], y: &[u64]) -> bool {
    let (low, high) = x.split_at_mut(y.len());
    let carry = chain(low, y, false, u64::carrying_add);
    add_limb(high, carry.into())
}

/// `x -= y`, for a `y` no longer than `x`. Returns the borrow.
#[inline(always)]
pub(crate) fn sub(x: &mut [u64], y: &[u64]) -> bool {
    let (low, high) = x.split_at_mut(y.len());
    let borrow = chain(low, y, true, u64::borrowing_sub);
    sub_limb(high, borrow.into())
}

#[cfg_attr(full_speed, inline(always))]
fn chain(
    x: &mut [u64],
    y: &[u64],
    subtract: bool,
    step: impl Fn(u64, u64, bool) -> (u64, bool),
) -> bool {
    if let Some(ifma) = vectors(x.len() / 2) {
        return ifma.accumulate(x, Shifted::new(y, 0), subtract);
    }
    // In fours, so that the carry stays in the flag between most limbs.
    let ((x_fours, x_rest), (y_fours, y_rest)) = (x.as_chunks_mut::<4>(), y.as_chunks::<4>());
    let mut carry = false;
    let mut run = |x: &mut [u64], y: &[u64]| {
        x.iter_mut()
            .zip(y)
            .for_each(|(x, &y)| (*x, carry) = step(*x, y, carry))
    };
    x_fours.iter_mut().zip(y_fours).for_each(|(x, y)| run(x, y));
    run(x_rest, y_rest);
    carry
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

#[cfg_attr(full_speed, inline(always))]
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

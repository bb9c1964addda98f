//! A word of a few limbs, for exact products and for sums just past 128 bits.

use core::ops::{BitOr, Shl, Shr};

use super::{Word, join, split};

/// `array::from_fn`, but always inlined and unrolled, so that the limbs stay in registers.
macro_rules! limbs {
    (|$i:ident| $limb:expr) => {{
        let mut limbs = [0; M];
        unrolled!(for $i in 0..M => { limbs[$i % M] = { let $i = $i % M; $limb }; });
        limbs
    }};
}

/// Limbs, lowest first. Up to 9 of them stay in registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Multi<const M: usize>(pub(crate) [u64; M]);

impl<const M: usize> Multi<M> {
    /// `limbs` at the top, and zeros below.
    #[inline(always)]
    pub(crate) fn leading<const N: usize>(limbs: &[u64; N]) -> Self {
        Self(limbs!(|i| *limbs
            .get((i + N).wrapping_sub(M))
            .unwrap_or(&0)))
    }

    /// Limb `i + by`, or 0 beyond either end.
    #[inline(always)]
    fn limb(&self, i: usize, by: isize) -> u64 {
        *self.0.get(i.wrapping_add_signed(by)).unwrap_or(&0)
    }

    /// Moves whole limbs down or, if `direction` is -1, up: a stage for each bit of `limbs`.
    #[cfg_attr(full_speed, inline(always))]
    fn moved(mut self, limbs: u32, direction: isize) -> Self {
        unrolled!(for stage in 0..(M - 1).ilog2() as usize + 1 => {
            let moved = Self(limbs!(|i| self.limb(i, direction << stage)));
            self = Self::select(limbs >> stage & 1 != 0, moved, self);
        });
        self
    }

    #[inline(always)]
    fn shl_within(self, bits: u32) -> Self {
        Self(limbs!(|i| split(
            join(self.0[i], self.limb(i, -1)) << (bits % 64)
        )
        .0))
    }
}

impl<const M: usize> From<bool> for Multi<M> {
    #[inline(always)]
    fn from(bit: bool) -> Self {
        Self(limbs!(|i| u64::from(bit && i == 0)))
    }
}

impl<const M: usize> BitOr for Multi<M> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(limbs!(|i| self.0[i] | other.0[i]))
    }
}

impl<const M: usize> Shl<u32> for Multi<M> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        self.moved(count / 64, -1).shl_within(count)
    }
}

impl<const M: usize> Shr<u32> for Multi<M> {
    type Output = Self;

    /// Most operands of a sum are within a limb of each other.
    #[cfg_attr(full_speed, inline(always))]
    fn shr(self, count: u32) -> Self {
        let x = if count < 64 {
            self
        } else {
            self.moved(count / 64, 1)
        };
        Self(limbs!(
            |i| (join(x.limb(i, 1), x.0[i]) >> (count % 64)) as u64
        ))
    }
}

impl<const M: usize> Word for Multi<M> {
    const BITS: u32 = 64 * M as u32;
    const ZERO: Self = Self([0; M]);

    #[cfg_attr(full_speed, inline(always))]
    fn normalize(self) -> Option<(Self, u32)> {
        let mut zeros = self.0[M - 1].leading_zeros();
        if zeros < 64 {
            return Some((self.shl_within(zeros), zeros));
        }
        crate::cold_path();
        for i in (0..M - 1).rev() {
            zeros += if zeros == 64 * (M - 1 - i) as u32 {
                self.0[i].leading_zeros()
            } else {
                0
            };
        }
        (zeros < Self::BITS).then(|| (self << zeros, zeros))
    }

    #[inline(always)]
    fn double_if_short(self) -> (Self, bool) {
        let short = !self.0[M - 1] >> 63;
        (self.shl_within(short as u32), short != 0)
    }

    #[cfg_attr(full_speed, inline(always))]
    fn trailing_zeros(self) -> u32 {
        let mut zeros = 0;
        for limb in self.0 {
            if limb != 0 {
                return zeros + limb.trailing_zeros();
            }
            zeros += 64;
        }
        zeros
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> bool {
        (0..M).fold(false, |borrow, i| {
            other.0[i].borrowing_sub(self.0[i], borrow).1
        })
    }

    #[inline(always)]
    fn select(condition: bool, yes: Self, no: Self) -> Self {
        Self(limbs!(|i| u64::select(condition, yes.0[i], no.0[i])))
    }

    #[cfg_attr(full_speed, inline(always))]
    fn wrapping_add(mut self, other: Self) -> Self {
        let mut carry = false;
        for i in 0..M {
            (self.0[i], carry) = self.0[i].carrying_add(other.0[i], carry);
        }
        self
    }

    #[inline(always)]
    fn negate_if(self, condition: bool) -> Self {
        let mask = u64::from(condition).wrapping_neg();
        Self(limbs!(|i| self.0[i] ^ mask)).wrapping_add(condition.into())
    }
}

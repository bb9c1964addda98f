//! A 256-bit word, for the exact product inside a 128-bit multiply-add.

use core::hint::select_unpredictable;
use core::ops::{BitOr, Shl, Shr};

use super::{Word, split};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Quad {
    pub(super) high: u128,
    pub(super) low: u128,
}

impl From<bool> for Quad {
    #[inline(always)]
    fn from(bit: bool) -> Self {
        Self {
            high: 0,
            low: bit.into(),
        }
    }
}

impl BitOr for Quad {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self {
            high: self.high | other.high,
            low: self.low | other.low,
        }
    }
}

impl Shl<u32> for Quad {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        let within = count % 128;
        let high = self.high << within | self.low >> 1 >> (127 - within);
        let low = self.low << within;
        Self::select(count < 128, Self { high, low }, Self { high: low, low: 0 })
    }
}

impl Shr<u32> for Quad {
    type Output = Self;

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        let within = count % 128;
        let high = self.high >> within;
        let low = self.low >> within | self.high << 1 << (127 - within);
        Self::select(count < 128, Self { high, low }, Self { high: 0, low: high })
    }
}

impl Word for Quad {
    const BITS: u32 = 256;
    const ZERO: Self = Self { high: 0, low: 0 };

    #[inline(always)]
    fn normalize(self) -> Option<(Self, u32)> {
        let (top, (next, _)) = (split(self.high).0, split(self.low));
        if top == 0 {
            let zeros = if self.high != 0 {
                self.high.leading_zeros()
            } else {
                128 + self.low.leading_zeros()
            };
            return (zeros < 256).then(|| (self << zeros, zeros));
        }
        let zeros = top.leading_zeros() % 64;
        let high = self.high << zeros | u128::from(next >> 1 >> (63 - zeros));
        Some((
            Self {
                high,
                low: self.low << zeros,
            },
            zeros,
        ))
    }

    #[inline(always)]
    fn trailing_zeros(self) -> u32 {
        let in_high = 128 + Word::trailing_zeros(self.high);
        select_unpredictable(self.low == 0, in_high, Word::trailing_zeros(self.low))
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> bool {
        other.high.borrowing_sub(self.high, other.low < self.low).1
    }

    #[inline(always)]
    fn select(condition: bool, yes: Self, no: Self) -> Self {
        Self {
            high: u128::select(condition, yes.high, no.high),
            low: u128::select(condition, yes.low, no.low),
        }
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        let (low, carry) = self.low.overflowing_add(other.low);
        Self {
            high: self.high.carrying_add(other.high, carry).0,
            low,
        }
    }

    #[inline(always)]
    fn negate_if(self, condition: bool) -> Self {
        let mask = u128::from(condition).wrapping_neg();
        Self {
            high: self.high ^ mask,
            low: self.low ^ mask,
        }
        .wrapping_add(condition.into())
    }
}

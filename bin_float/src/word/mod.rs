//! Significands that fit in registers.
//!
//! Each narrow operation is written once over these traits and instantiated for
//! `u64` and `u128`. None of it branches on the operands' bits.

mod div;
mod quad;
mod sqrt;

use core::hint::select_unpredictable;
use core::ops::{BitAnd, BitOr, Shl, Shr};

pub(crate) use div::{div_2_by_1, div_3_by_2};
pub(crate) use sqrt::sqrt_rem;

use crate::round::Cut;
use quad::Quad;

/// The bits that a word needs beyond the precision: one for an addition's carry,
/// one for a subtraction's borrow, the round bit and the sticky bit.
pub(crate) const SPARE_BITS: u32 = 4;

#[inline(always)]
pub(crate) const fn join(high: u64, low: u64) -> u128 {
    (high as u128) << 64 | low as u128
}

/// The high and the low half.
#[inline(always)]
pub(crate) const fn split(x: u128) -> (u64, u64) {
    ((x >> 64) as u64, x as u64)
}

#[inline(always)]
pub(crate) const fn mul_wide(x: u64, y: u64) -> u128 {
    (x as u128).wrapping_mul(y as u128)
}

/// `floor(x * y / 2^64)`.
#[inline(always)]
pub(crate) const fn mul_high(x: u64, y: u64) -> u64 {
    split(mul_wide(x, y)).0
}

/// An unsigned integer with what addition needs. Shift counts are below `BITS`.
pub(crate) trait Word:
    Copy + Eq + From<bool> + BitOr<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    const BITS: u32;
    const ZERO: Self;

    fn leading_zeros(self) -> u32;
    fn trailing_zeros(self) -> u32;
    fn exceeds(self, other: Self) -> bool;
    fn select(condition: bool, yes: Self, no: Self) -> Self;
    /// The sum modulo `2^BITS`, and the carry.
    fn carrying_add(self, other: Self) -> (Self, bool);
    /// The two's complement if `condition` holds.
    fn negate_if(self, condition: bool) -> Self;
}

/// A word that holds operands and results.
pub(crate) trait Native: Word + BitAnd<Output = Self> {
    const TOP_BIT: Self;
    /// The word that holds a product.
    type Double: Word;

    /// The leading bits of a 128-bit head.
    fn from_head(head: u128) -> Self;
    fn to_head(self) -> u128;
    /// `self * 2^BITS`.
    fn widen(self) -> Self::Double;
    /// The high and the low half.
    fn halves(double: Self::Double) -> (Self, Self);
    /// The last place of the leading `bits` bits, and what lies below it.
    fn cut_after(self, bits: u32) -> (Self, Cut);
    fn mul_wide(self, other: Self) -> Self::Double;
    /// The quotient and remainder of `high * 2^BITS + low`, for a `divisor` that
    /// exceeds `high` and has its top bit set.
    fn div_wide(high: Self, low: Self, divisor: Self) -> (Self, Self);
    /// `floor(sqrt(self * 2^BITS))` and whether it is inexact. One of the top two
    /// bits of `self` is set.
    fn sqrt_wide(self) -> (Self, bool);
}

macro_rules! impl_word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;

            #[inline(always)]
            fn leading_zeros(self) -> u32 {
                self.leading_zeros()
            }

            #[inline(always)]
            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn exceeds(self, other: Self) -> bool {
                self > other
            }

            #[inline(always)]
            fn select(condition: bool, yes: Self, no: Self) -> Self {
                select_unpredictable(condition, yes, no)
            }

            #[inline(always)]
            fn carrying_add(self, other: Self) -> (Self, bool) {
                self.overflowing_add(other)
            }

            #[inline(always)]
            fn negate_if(self, condition: bool) -> Self {
                select_unpredictable(condition, self.wrapping_neg(), self)
            }
        }
    )*};
}
impl_word!(u64, u128);

impl Native for u64 {
    const TOP_BIT: Self = 1 << 63;
    type Double = u128;

    #[inline(always)]
    fn from_head(head: u128) -> Self {
        split(head).0
    }

    #[inline(always)]
    fn to_head(self) -> u128 {
        join(self, 0)
    }

    #[inline(always)]
    fn widen(self) -> u128 {
        join(self, 0)
    }

    #[inline(always)]
    fn halves(double: u128) -> (Self, Self) {
        split(double)
    }

    #[inline(always)]
    fn cut_after(self, bits: u32) -> (Self, Cut) {
        (1 << (64 - bits), Cut(self << bits))
    }

    #[inline(always)]
    fn mul_wide(self, other: Self) -> u128 {
        mul_wide(self, other)
    }

    #[inline(always)]
    fn div_wide(high: Self, low: Self, divisor: Self) -> (Self, Self) {
        div_2_by_1(high, low, divisor)
    }

    #[inline(always)]
    fn sqrt_wide(self) -> (Self, bool) {
        let (root, remainder) = sqrt_rem(join(self, 0));
        (root, remainder != 0)
    }
}

impl Native for u128 {
    const TOP_BIT: Self = 1 << 127;
    type Double = Quad;

    #[inline(always)]
    fn from_head(head: u128) -> Self {
        head
    }

    #[inline(always)]
    fn to_head(self) -> u128 {
        self
    }

    #[inline(always)]
    fn widen(self) -> Quad {
        Quad { high: self, low: 0 }
    }

    #[inline(always)]
    fn halves(double: Quad) -> (Self, Self) {
        (double.high, double.low)
    }

    #[inline(always)]
    fn cut_after(self, bits: u32) -> (Self, Cut) {
        if bits > 64 {
            let (unit, cut) = (self as u64).cut_after(bits - 64);
            (unit.into(), cut)
        } else {
            let (high, low) = split(self << bits);
            (join(1 << (64 - bits), 0), Cut(high | u64::from(low != 0)))
        }
    }

    #[inline(always)]
    fn mul_wide(self, other: Self) -> Quad {
        let (low, high) = self.carrying_mul(other, 0);
        Quad { high, low }
    }

    #[inline(always)]
    fn div_wide(high: Self, low: Self, divisor: Self) -> (Self, Self) {
        let (next, last) = split(low);
        let (upper, remainder) = div_3_by_2(high, next, divisor);
        let (lower, remainder) = div_3_by_2(remainder, last, divisor);
        (join(upper, lower), remainder)
    }

    #[inline(always)]
    fn sqrt_wide(self) -> (Self, bool) {
        sqrt::sqrt_of_shifted(self)
    }
}

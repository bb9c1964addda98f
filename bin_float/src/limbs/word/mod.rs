//! Significands that fit in registers.
//!
//! Each narrow operation is written once over these traits and instantiated for
//! `u64` and `u128`. It branches on the operands' bits only where one side is rare.
//!
//! A result that is *good for rounding* to `p` bits is exact, or lies strictly between the same two
//! numbers of `p + 1` bits as the exact one. See lemma Boundaries (docs/lemmas.md).

mod accumulate;
mod div;
mod multi;
mod sqrt;

use core::hint::select_unpredictable;
use core::ops::{BitOr, Shl, Shr};

pub(crate) use accumulate::Column;
pub(crate) use div::{div_2_by_1, div_3_by_2};
pub(crate) use multi::Multi;
pub(crate) use sqrt::sqrt_rem;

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

/// Whether everything from 2 below to less than 1 above a 127- or 128-bit estimate, whose low limb
/// is given, rounds to `precision` bits as the estimate does.
///
/// By lemma Boundaries (docs/lemmas.md), rounding changes only at numbers of `precision + 1` bits.
/// For `precision <= 116` those are multiples of `2^(127 - 117) = 1024`.
#[inline(always)]
fn is_clear_of_boundaries(low: u64, precision: u32) -> bool {
    precision <= 116 && low % 1024 > 2
}

/// An unsigned integer with what addition needs. Shift counts are below `BITS`.
pub(crate) trait Word:
    Copy + Eq + From<bool> + BitOr<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    const BITS: u32;
    const ZERO: Self;

    /// Shifts the highest set bit to the top, and says how far. `None` for zero.
    fn normalize(self) -> Option<(Self, u32)>;
    /// Doubles the word if its top bit is clear, and says whether it was.
    #[inline(always)]
    fn double_if_short(self) -> (Self, bool) {
        let short = self >> (Self::BITS - 1) == Self::ZERO;
        (Self::select(short, self.wrapping_add(self), self), short)
    }
    fn trailing_zeros(self) -> u32;
    fn exceeds(self, other: Self) -> bool;
    /// Chooses without a branch.
    fn select(condition: bool, yes: Self, no: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    /// The two's complement if `condition` holds.
    fn negate_if(self, condition: bool) -> Self;
}

/// A word that holds operands and results.
pub(crate) trait Native: Word {
    /// The most significant bits in an operand or a result. At least four are left
    /// over: for an addition's carry, a subtraction's borrow, round and sticky.
    const MAX_PRECISION: u32;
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
    /// Adds a fraction of the last of the leading `bits` bits, chosen by that bit,
    /// and clears all below it. Also returns the carry and what lay below before,
    /// as such a fraction with a sticky lowest bit.
    fn add_and_truncate(self, bits: u32, fraction: impl FnOnce(bool) -> u64) -> (Self, bool, u64);
    fn mul_wide(self, other: Self) -> Self::Double;
    /// The quotient and remainder of `high * 2^BITS + low`, for a `divisor` that
    /// exceeds `high` and has its top bit set.
    fn div_wide(high: Self, low: Self, divisor: Self) -> (Self, Self);
    /// `self * 2^BITS / divisor`, under the same conditions, good for rounding to
    /// `precision` bits.
    fn div(self, divisor: Self, precision: u32) -> Self;
    /// The significand of the root of an operand's `1.f`, or of twice that, good for
    /// rounding to `precision` bits.
    fn sqrt(self, doubled: bool, precision: u32) -> Self;
}

impl Word for u64 {
    const BITS: u32 = 64;
    const ZERO: Self = 0;

    #[inline(always)]
    fn normalize(self) -> Option<(Self, u32)> {
        (self != 0).then(|| (self << self.leading_zeros(), self.leading_zeros()))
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
    fn wrapping_add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn negate_if(self, condition: bool) -> Self {
        Self::select(condition, self.wrapping_neg(), self)
    }
}

impl Word for u128 {
    const BITS: u32 = 128;
    const ZERO: Self = 0;

    #[inline(always)]
    fn normalize(self) -> Option<(Self, u32)> {
        match split(self) {
            (0, low) => low
                .normalize()
                .map(|(low, zeros)| (join(low, 0), 64 + zeros)),
            (high, _) => Some((self << (high.leading_zeros() % 64), high.leading_zeros())),
        }
    }

    #[inline(always)]
    fn trailing_zeros(self) -> u32 {
        let (high, low) = split(self);
        select_unpredictable(low == 0, 64 + high.trailing_zeros(), low.trailing_zeros())
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> bool {
        self > other
    }

    /// By halves: the compiler forgets the hint when it splits a 128-bit choice.
    #[inline(always)]
    fn select(condition: bool, yes: Self, no: Self) -> Self {
        let (yes, no) = (split(yes), split(no));
        join(
            u64::select(condition, yes.0, no.0),
            u64::select(condition, yes.1, no.1),
        )
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn negate_if(self, condition: bool) -> Self {
        Self::select(condition, self.wrapping_neg(), self)
    }
}

impl Native for u64 {
    const MAX_PRECISION: u32 = f64::MANTISSA_DIGITS;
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
    fn add_and_truncate(self, bits: u32, fraction: impl FnOnce(bool) -> u64) -> (Self, bool, u64) {
        let (sum, carry) = self.overflowing_add(fraction(self.rotate_left(bits) & 1 != 0) >> bits);
        (sum & !(Self::MAX >> bits), carry, self << bits)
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
    fn div(self, divisor: Self, _: u32) -> Self {
        let (quotient, remainder) = div_2_by_1(self, 0, divisor);
        quotient | Self::from(remainder != 0)
    }

    #[inline(always)]
    fn sqrt(self, doubled: bool, precision: u32) -> Self {
        sqrt::sqrt_53(self, doubled, precision)
    }
}

impl Native for u128 {
    const MAX_PRECISION: u32 = 124;
    const TOP_BIT: Self = 1 << 127;
    type Double = Multi<4>;

    #[inline(always)]
    fn from_head(head: u128) -> Self {
        head
    }

    #[inline(always)]
    fn to_head(self) -> u128 {
        self
    }

    #[inline(always)]
    fn widen(self) -> Multi<4> {
        Multi::leading(&[self as u64, split(self).0])
    }

    #[inline(always)]
    fn halves(double: Multi<4>) -> (Self, Self) {
        (
            join(double.0[3], double.0[2]),
            join(double.0[1], double.0[0]),
        )
    }

    #[inline(always)]
    fn add_and_truncate(self, bits: u32, fraction: impl FnOnce(bool) -> u64) -> (Self, bool, u64) {
        let (high, low) = split(self);
        if bits > 64 {
            let (low, carry, cut) = low.add_and_truncate(bits - 64, fraction);
            let (high, carry) = high.overflowing_add(carry.into());
            return (join(high, low), carry, cut);
        }
        let (kept, below) = (high >> (64 - bits), split(self << bits));
        let cut = below.0 | u64::from(below.1 != 0);
        let up = cut.overflowing_add(fraction(kept & 1 != 0)).1;
        let sum = kept.wrapping_add(up.into()) << (64 - bits);
        (join(sum, 0), sum == 0, cut)
    }

    #[inline(always)]
    fn mul_wide(self, other: Self) -> Multi<4> {
        let (low, high) = self.carrying_mul(other, 0);
        Multi([low as u64, split(low).0, high as u64, split(high).0])
    }

    #[inline(always)]
    fn div_wide(high: Self, low: Self, divisor: Self) -> (Self, Self) {
        let (next, last) = split(low);
        let (upper, remainder) = div_3_by_2(high, next, divisor);
        let (lower, remainder) = div_3_by_2(remainder, last, divisor);
        (join(upper, lower), remainder)
    }

    #[inline(always)]
    fn div(self, divisor: Self, precision: u32) -> Self {
        div::quotient_128(self, divisor, precision)
    }

    #[inline(always)]
    fn sqrt(self, doubled: bool, precision: u32) -> Self {
        sqrt::sqrt_128(Self::select(doubled, self, self >> 1), precision)
    }
}

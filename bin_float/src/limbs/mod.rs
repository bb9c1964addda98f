//! The limb layer: unsigned integers as slices of `u64`, lowest limb first.
//!
//! All arithmetic on significands goes through here, in [`word`] if they fit in registers.
//! The layer knows nothing of floats.

#[macro_use]
mod macros;
#[cfg(not(bin_float_tuning))]
#[macro_use]
mod tuned;
#[cfg(bin_float_tuning)]
#[macro_use]
pub mod tuning;

mod columns;
pub(crate) mod digits;
mod div;
mod field;
mod karatsuba;
mod linear;
mod mul;
pub(crate) mod newton;
mod path;
mod sqrt;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod thresholds;
mod transform;
mod unrolled;
pub(crate) mod word;
#[cfg_attr(
    not(all(
        target_arch = "x86_64",
        target_feature = "sse2",
        target_pointer_width = "64",
        not(miri),
        not(feature = "portable")
    )),
    path = "no_x86.rs"
)]
mod x86;

pub(crate) use div::{div_limb, div_rem, divide};
pub(crate) use linear::*;
pub(crate) use mul::{add_product, mul, mul_limb, window};
pub(crate) use path::Path;
pub(crate) use sqrt::sqrt_rem;
#[cfg(not(bin_float_tuning))]
pub(crate) use tuned::best_path;
#[cfg(bin_float_tuning)]
pub(crate) use tuning::best_path;
pub(crate) use unrolled::{mul_fixed, short_product};

/// The coefficient of a [`BinFloat`](crate::BinFloat): an unsigned integer of any size.
pub type BinCoeff = num_bigint::BigUint;

/// Limbs that outlive a function, on the stack while they are few.
pub(crate) type Scratch = smallvec::SmallVec<[u64; 16]>;

#[inline]
pub(crate) fn zeros(count: usize) -> Scratch {
    Scratch::from_elem(0, count)
}

/// The number of limbs that hold `bits` bits.
#[inline(always)]
pub(crate) const fn count(bits: u64) -> usize {
    bits.div_ceil(64) as usize
}

/// `x` without its leading zero limbs.
#[inline(always)]
pub(crate) fn trim_high(mut x: &[u64]) -> &[u64] {
    while let [rest @ .., 0] = x {
        x = rest;
    }
    x
}

/// `x` without its trailing zero limbs.
#[inline(always)]
pub(crate) fn trim_low(mut x: &[u64]) -> &[u64] {
    while let [0, rest @ ..] = x {
        x = rest;
    }
    x
}

/// The length of `x`, whose top limb is not zero.
#[inline(always)]
pub(crate) fn bit_length(x: &[u64]) -> u64 {
    64 * x.len() as u64 - u64::from(x[x.len() - 1].leading_zeros())
}

#[inline]
pub(crate) fn is_zero(x: &[u64]) -> bool {
    trim_low(x).is_empty()
}

/// The leading `N` limbs of `x`, padded with zeros.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn leading<const N: usize>(x: &[u64]) -> [u64; N] {
    core::array::from_fn(|i| *x.get((x.len() + i).wrapping_sub(N)).unwrap_or(&0))
}

/// Tells the compiler to lay out the calling branch as the rare one.
#[cold]
#[inline(always)]
pub(crate) const fn cold_path() {}

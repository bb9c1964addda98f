//! Fixed-point numbers in `[0, 1)`, at a width fixed when compiled or when run.
//!
//! A *unit* is the weight of a fraction's lowest bit, `2^-w` at `w` bits.

use alloc::vec;
use alloc::vec::Vec;

use crate::ball::kernel::{Kernels, Tabled, Wide};
use crate::limbs::word::{self, Native, div_2_by_1, join, split};
use crate::limbs::{self, Shifted, newton, short_product};

/// Limbs below the binary point, lowest first. Operands have one length.
pub(crate) trait Fraction: Clone + AsRef<[u64]> + AsMut<[u64]> {
    /// A fraction with one limb more.
    type Wider: Fraction;
    /// The kernels that serve this width.
    type Kernels: Kernels<Self>;
    /// The number of limbs, if the type fixes it.
    const LIMBS: Option<usize>;
    /// A product, quotient or root errs by less than this many units.
    const ERROR: u64;

    fn zero(count: usize) -> Self;
    /// `self * other`, never too high, and at least 1/4 if both are at least 1/2.
    fn mul(&self, other: &Self) -> Self;
    /// `self / (2 * divisor)`, for a divisor of at least 1/2. In a `Vec`, so must `self` be.
    /// If it is, the result is at least 1/4, whatever its error.
    fn half_quotient(&self, divisor: &Self) -> Self;
    /// The root of `self`, which is at least 1/2, or of half of it. The result is at least 1/2.
    fn sqrt(&self, halve: bool) -> Self;
    /// `self / 2^bits`, truncated.
    fn shr(&self, bits: u64) -> Self;
    /// `self * 2^bits` modulo 1.
    fn shl(&self, bits: u64) -> Self;

    /// The leading `count` limbs of `limbs`, padded with zeros.
    fn leading(limbs: &[u64], count: usize) -> Self;

    #[inline(always)]
    fn count(&self) -> usize {
        self.as_ref().len()
    }

    #[inline(always)]
    fn top(&self) -> u64 {
        self.as_ref()[self.count() - 1]
    }

    #[inline(always)]
    fn top_mut(&mut self) -> &mut u64 {
        let top = self.count() - 1;
        &mut self.as_mut()[top]
    }

    /// `None` for zero.
    #[cfg_attr(full_speed, inline(always))]
    fn leading_zeros(&self) -> Option<u64> {
        if self.top() != 0 {
            return Some(self.top().leading_zeros().into());
        }
        crate::cold_path();
        let copy = self.clone();
        let significant = limbs::trim_high(copy.as_ref());
        (!significant.is_empty()).then(|| 64 * self.count() as u64 - limbs::bit_length(significant))
    }

    /// `2 * self` if that is a fraction, else `self`.
    #[cfg_attr(full_speed, inline(always))]
    fn double_if_short(mut self) -> Self {
        let short = !self.top() >> 63;
        match Self::LIMBS {
            None if short == 0 => return self,
            None | Some(1) => return self.shl(short),
            _ => {}
        }
        // An addition is much cheaper than a shift across limbs. The compiler would
        // turn a mask that it can see into a branch.
        let short = core::hint::black_box(short.wrapping_neg());
        let mut carry = false;
        for limb in self.as_mut() {
            (*limb, carry) = limb.carrying_add(*limb & short, carry);
        }
        self
    }

    /// The sum modulo 1 and its carry.
    #[inline(always)]
    fn carrying_add(mut self, other: &Self, mut carry: bool) -> (Self, bool) {
        for (x, &y) in self.as_mut().iter_mut().zip(other.as_ref()) {
            (*x, carry) = x.carrying_add(y, carry);
        }
        (self, carry)
    }

    /// `self ± term / 2^shift` modulo 1, with the term truncated, and the carry or borrow.
    #[cfg_attr(full_speed, inline(always))]
    fn offset(&self, term: &Self, shift: u64, subtract: bool) -> (Self, bool) {
        let (sum, carry) = term
            .shr(shift)
            .complement_if(subtract)
            .carrying_add(self, subtract);
        (sum, carry != subtract)
    }

    /// The sum modulo 1.
    #[inline(always)]
    fn add(self, other: &Self) -> Self {
        self.carrying_add(other, false).0
    }

    /// The difference modulo 1.
    #[cfg_attr(full_speed, inline(always))]
    fn sub(mut self, other: &Self) -> Self {
        let mut borrow = false;
        for (x, &y) in self.as_mut().iter_mut().zip(other.as_ref()) {
            (*x, borrow) = x.borrowing_sub(y, borrow);
        }
        self
    }

    /// One unit less than `1 - self` if `condition` holds, else `self`.
    #[cfg_attr(full_speed, inline(always))]
    fn complement_if(mut self, condition: bool) -> Self {
        let mask = u64::from(condition).wrapping_neg();
        self.as_mut().iter_mut().for_each(|limb| *limb ^= mask);
        self
    }

    /// `self * factor`: its fraction and its integer part.
    #[cfg_attr(full_speed, inline(always))]
    fn mul_integer(mut self, factor: u64) -> (Self, u64) {
        let integer = limbs::mul_limb(self.as_mut(), factor);
        (self, integer)
    }

    /// `self * factor / 2^64`, truncated.
    #[cfg_attr(full_speed, inline(always))]
    fn mul_limb(&self, factor: u64) -> Self {
        let (fraction, integer) = self.clone().mul_integer(factor);
        let mut product = fraction.shr(64);
        *product.top_mut() = integer;
        product
    }
}

macro_rules! fixed_widths {
    ($($n:literal => $wider:ty),*) => {$(
        impl Fraction for [u64; $n] {
            type Wider = $wider;
            type Kernels = Tabled;
            const LIMBS: Option<usize> = Some($n);
            const ERROR: u64 = if $n == 2 { 3 } else { $n };

            #[inline(always)]
            fn zero(_: usize) -> Self {
                [0; $n]
            }

            #[inline(always)]
            fn mul(&self, other: &Self) -> Self {
                short_product(self, other, 0)
            }

            #[inline(always)]
            fn half_quotient(&self, divisor: &Self) -> Self {
                half_quotient(self, divisor)
            }

            #[inline(always)]
            fn sqrt(&self, halve: bool) -> Self {
                sqrt(self, halve)
            }

            #[inline(always)]
            fn leading(limbs: &[u64], _: usize) -> Self {
                limbs::leading(limbs)
            }

            #[inline(always)]
            fn shr(&self, bits: u64) -> Self {
                shr(*self, bits)
            }

            #[inline(always)]
            fn shl(&self, bits: u64) -> Self {
                shl(*self, bits)
            }
        }
    )*};
}

fixed_widths!(1 => [u64; 2], 2 => [u64; 3], 3 => [u64; 4], 4 => [u64; 5], 5 => [u64; 6], 6 => [u64; 7], 7 => Vec<u64>);

/// Whole limbs move one at a time, so that no index varies and `x` stays in registers.
#[cfg_attr(full_speed, inline(always))]
fn shr<const N: usize>(mut x: [u64; N], bits: u64) -> [u64; N] {
    let next = |x: &[u64; N], i: usize| if i + 1 < N { x[i + 1] } else { 0 };
    for _ in 0..(bits / 64).min(N as u64) {
        x = core::array::from_fn(|i| next(&x, i));
    }
    core::array::from_fn(|i| (join(next(&x, i), x[i]) >> (bits % 64)) as u64)
}

#[cfg_attr(full_speed, inline(always))]
fn shl<const N: usize>(mut x: [u64; N], bits: u64) -> [u64; N] {
    let previous = |x: &[u64; N], i: usize| if i > 0 { x[i - 1] } else { 0 };
    for _ in 0..(bits / 64).min(N as u64) {
        x = core::array::from_fn(|i| previous(&x, i));
    }
    core::array::from_fn(|i| split(join(x[i], previous(&x, i)) << (bits % 64)).0)
}

#[cfg_attr(full_speed, inline(always))]
fn half_quotient<F: Fraction>(x: &F, divisor: &F) -> F {
    match (x.as_ref(), divisor.as_ref()) {
        (&[x], &[divisor]) => F::leading(&[div_2_by_1(x >> 1, x << 63, divisor | 1 << 63).0], 1),
        (&[x_low, x_high], &[low, high]) => {
            // Halving x drops at most 1/2 unit, which lowers the quotient by at most 1, as the
            // divisor is at least 1/2. The division is under 2 too high or 1 too low. So the error
            // is under 2 in either direction.
            let (high, low) = split((join(x_high, x_low) >> 1).div(join(high, low), 0));
            F::leading(&[low, high], 2)
        }
        (x, divisor) => {
            let mut quotient = F::leading(x, x.len());
            newton::half_quotient(quotient.as_mut(), x, divisor);
            quotient
        }
    }
}

#[cfg_attr(full_speed, inline(always))]
fn sqrt<F: Fraction>(x: &F, halve: bool) -> F {
    match *x.as_ref() {
        [x] => F::leading(&[word::sqrt_rem(join(x, 0) >> u32::from(halve)).0], 1),
        [low, high] => {
            // Halving drops at most 1/2 unit, and the root's slope is at most 1 from 1/4 up. The
            // root itself is within 1 unit, so the error is under 2.
            let (high, low) = split(Native::sqrt(join(high, low), !halve, 0));
            F::leading(&[low, high], 2)
        }
        ref x => {
            let mut root = F::leading(x, x.len());
            newton::root(root.as_mut(), x, halve);
            root
        }
    }
}

impl Fraction for Vec<u64> {
    type Wider = Self;
    type Kernels = Wide;
    const LIMBS: Option<usize> = None;
    const ERROR: u64 = newton::ERROR;

    fn zero(count: usize) -> Self {
        vec![0; count]
    }

    fn leading(limbs: &[u64], count: usize) -> Self {
        let mut out = Vec::with_capacity(count);
        out.resize(count.saturating_sub(limbs.len()), 0);
        out.extend_from_slice(&limbs[limbs.len().saturating_sub(count)..]);
        out
    }

    fn mul(&self, other: &Self) -> Self {
        // Zeros would come from `calloc`, which is much slower than `malloc`.
        let mut product = vec![1; self.len()];
        limbs::window(&mut product, self, other, self.len());
        // Factors of at least 1/2 have a true product of at least 1/4. If truncation took it lower,
        // 1/4 is nearer and still not too high.
        if (self.top() & other.top()) >> 63 != 0 && product.top() >> 62 == 0 {
            return Self::leading(&[1 << 62], self.len());
        }
        product
    }

    fn half_quotient(&self, divisor: &Self) -> Self {
        half_quotient(self, divisor)
    }

    fn sqrt(&self, halve: bool) -> Self {
        sqrt(self, halve)
    }

    fn shr(&self, bits: u64) -> Self {
        limbs::shifted(
            self.len(),
            Shifted::new(self, bits.min(64 * self.len() as u64) as i64),
        )
        .into()
    }

    fn shl(&self, bits: u64) -> Self {
        limbs::shifted(
            self.len(),
            Shifted::new(self, -(bits.min(64 * self.len() as u64) as i64)),
        )
        .into()
    }

    fn offset(&self, term: &Self, shift: u64, subtract: bool) -> (Self, bool) {
        let mut sum = self.clone();
        let carry = limbs::accumulate(
            &mut sum,
            Shifted::new(term, shift.min(64 * self.len() as u64) as i64),
            subtract,
        );
        (sum, carry)
    }
}

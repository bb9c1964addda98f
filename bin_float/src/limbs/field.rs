//! Arithmetic modulo the transform's primes, on one lane or on a vector of them.
//!
//! Residues are reduced lazily (Harvey, "Faster arithmetic for number-theoretic transforms",
//! 2014). One is *loose* if it is below `4p`, or below `40p` in a lane that has the room.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use once_cell::race::OnceBox;

use crate::limbs::word::{mul_high, mul_wide, split};

/// Each is below 2^50 and 1 modulo 2^24, and comes with a quadratic non-residue.
pub(super) const PRIMES: [(u64, u64); 3] = [
    (0x3_ffff_e400_0001, 5),
    (0x3_ffff_dc00_0001, 3),
    (0x3_ffff_db00_0001, 5),
];

/// The coefficients of the polynomials that are multiplied out and not split further.
pub(super) const LEAF: usize = 8;

/// Residues in 64-bit lanes.
pub(super) trait Lanes: Copy {
    const WIDTH: usize;
    /// Whether a lane has room for `40p`.
    const IS_ROOMY: bool;
    /// What [`convolve`](Self::convolve) divides by.
    const RADIX: u128;

    fn splat(value: u64) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// `self - other`, or `self` if that is negative.
    fn reduce(self, other: Self) -> Self;
    /// The residues as integers. It uses them up.
    fn flatten(vectors: &mut [Self]) -> &[u64];
    /// The first limbs of a slice that is not empty, padded with zeros, and below `2p`:
    /// bits from 2^50 up are weighted by `2^50 - p < 2^30`.
    fn residues(limbs: &[u64], p: u64) -> Self;
    /// Shoup's product: from loose to below `2p`.
    fn times(self, factor: Factor, p: u64) -> Self;
    /// `x * y / RADIX` modulo `X^LEAF - c`: from loose to below `2p`.
    fn convolve(x: &mut [Self], y: Option<&[Self]>, c: Factor, field: Field<Self>);
}

impl Lanes for u64 {
    const WIDTH: usize = 1;
    const IS_ROOMY: bool = true;
    const RADIX: u128 = 1 << 64;

    #[inline(always)]
    fn splat(value: u64) -> Self {
        value
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn reduce(self, other: Self) -> Self {
        let (difference, is_negative) = self.overflowing_sub(other);
        select_unpredictable(is_negative, self, difference)
    }

    fn flatten(vectors: &mut [Self]) -> &[u64] {
        vectors
    }

    #[inline(always)]
    fn residues(limbs: &[u64], p: u64) -> Self {
        limbs[0] - (limbs[0] >> 50) * p
    }

    #[inline(always)]
    fn times(self, factor: Factor, p: u64) -> Self {
        let multiple = mul_high(self, factor.quotient).wrapping_mul(p);
        self.wrapping_mul(factor.value).wrapping_sub(multiple)
    }

    #[inline(always)]
    fn convolve(x: &mut [Self], y: Option<&[Self]>, c: Factor, field: Field<Self>) {
        let factors: [u64; LEAF] = core::array::from_fn(|i| x[i]);
        let y = &y.unwrap_or(&factors)[..LEAF];
        let wrapped: [u64; LEAF] = core::array::from_fn(|i| field.times(y[i], c));
        unrolled!(for column in 0..LEAF => {
            let mut sum = 0;
            unrolled!(for i in 0..LEAF => {
                let row = if i <= column { y } else { &wrapped };
                sum += mul_wide(factors[i % LEAF], row[(LEAF + column - i) % LEAF]);
            });
            // Montgomery's reduction. The sum is below 8 (40p)^2 < 2^14 p^2 < 2^64 p, so `high` is
            // below p.
            let (high, low) = split(sum);
            let multiple = mul_high(low.wrapping_mul(field.inverse()), field.prime);
            x[column] = high + field.prime - multiple;
        });
    }
}

const fn mul_mod(x: u64, y: u64, p: u64) -> u64 {
    (mul_wide(x, y) % p as u128) as u64
}

const fn pow_mod(mut x: u64, mut exponent: u64, p: u64) -> u64 {
    let mut power = 1;
    while exponent > 0 {
        if exponent & 1 != 0 {
            power = mul_mod(power, x, p);
        }
        (x, exponent) = (mul_mod(x, x, p), exponent >> 1);
    }
    power
}

/// A constant multiplier, between 0 and `p`.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    pub(super) value: u64,
    /// `floor(value 2^64 / p)`.
    pub(super) quotient: u64,
}

impl Factor {
    pub(super) const fn new(value: u64, p: u64) -> Self {
        let quotient = (((value as u128) << 64) / p as u128) as u64;
        Self { value, quotient }
    }

    /// `x / y`, where `y` divides `p - 1`.
    pub(super) const fn ratio(x: u128, y: u64, p: u64) -> Self {
        Self::new((x * (p - (p - 1) / y) as u128 % p as u128) as u64, p)
    }

    pub(super) const fn inverse_of(x: u64, p: u64) -> Self {
        Self::new(pow_mod(x % p, p - 2, p), p)
    }

    #[inline(always)]
    pub(super) const fn negate(self, p: u64) -> Self {
        Self {
            value: p - self.value,
            quotient: !self.quotient,
        }
    }
}

/// The first `count` twiddle factors `w`, in bit-reversed order. `count` is a power of two. Block
/// `b` of every level is a residue modulo `X^m - w[b]^2`, and it splits into blocks `2b` and
/// `2b + 1` of the next level, which are modulo `X^(m/2) ∓ w[b]`.
pub(super) fn roots(prime: usize, count: usize) -> &'static [Factor] {
    static TABLES: [[OnceBox<Vec<Factor>>; 19]; 3] = [const { [const { OnceBox::new() }; 19] }; 3];
    let (p, generator) = PRIMES[prime];
    TABLES[prime][count.ilog2() as usize].get_or_init(|| {
        let mut roots = alloc::vec![Factor::new(1, p)];
        while roots.len() < count {
            let step = pow_mod(generator, (p - 1) / (4 * roots.len() as u64), p);
            for i in 0..roots.len() {
                roots.push(Factor::new(mul_mod(roots[i].value, step, p), p));
            }
        }
        Box::new(roots)
    })
}

/// Arithmetic modulo one prime.
#[derive(Clone, Copy)]
pub(super) struct Field<L> {
    pub(super) prime: u64,
    twice: L,
}

impl<L: Lanes> Field<L> {
    #[inline(always)]
    pub(super) fn new(prime: u64) -> Self {
        let twice = L::splat(2 * prime);
        Self { prime, twice }
    }

    /// `1 / p` modulo 2^64. With `p = 1 + a`, `p (1 - a + a^2) = 1 + a^3`, and `a^3` vanishes
    /// because 2^24 divides `a`.
    #[inline(always)]
    pub(super) fn inverse(self) -> u64 {
        let a = self.prime - 1;
        a.wrapping_mul(a).wrapping_sub(a).wrapping_add(1)
    }

    /// From below `4p` to below `2p`.
    #[inline(always)]
    pub(super) fn halve_range(self, x: L) -> L {
        x.reduce(self.twice)
    }

    /// From below `2p` to below `p`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn canonical(self, x: L) -> L {
        x.reduce(L::splat(self.prime))
    }

    /// `x - y + 2p`, for a `y` below `2p`.
    #[inline(always)]
    pub(super) fn minus(self, x: L, y: L) -> L {
        x.add(self.twice).sub(y)
    }

    #[inline(always)]
    pub(super) fn times(self, x: L, factor: Factor) -> L {
        x.times(factor, self.prime)
    }

    /// `x - factor y`. All are below `2p`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn less_product(self, x: L, y: L, factor: Factor) -> L {
        self.halve_range(self.minus(x, self.times(y, factor)))
    }

    /// The Cooley-Tukey butterfly `x ± root y`, from loose to loose. A roomy lane is not reduced:
    /// it starts below `2p` and grows by at most `2p` at each of at most `log2(2^22 / LEAF) = 19`
    /// levels, so it stays below `2p + 19 * 2p = 40p`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn split(self, x: L, y: L, root: Factor) -> (L, L) {
        let x = if L::IS_ROOMY { x } else { self.halve_range(x) };
        let y = self.times(y, root);
        (x.add(y), self.minus(x, y))
    }

    /// The Gentleman-Sande butterfly: given `-1 / root`, it returns twice the inputs of
    /// [`split`](Self::split). All values are below `2p`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn merge(self, x: L, y: L, mirrored: Factor) -> (L, L) {
        (
            self.halve_range(x.add(y)),
            self.times(self.minus(y, x), mirrored),
        )
    }
}

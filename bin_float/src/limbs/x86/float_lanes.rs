//! The number-theoretic transform on four lanes of doubles.
//!
//! Every residue is an integer below 2^52, and a fused multiply-add recovers what the rounding
//! of a product loses. So all results are exact. The bounds assume rounding to nearest.

use core::arch::x86_64::*;
use core::mem::transmute;

use super::Avx2;
use super::mode::in_default_mode;
use crate::limbs::field::{Factor, Field, LEAF, Lanes};
use crate::limbs::transform;

impl Avx2 {
    pub(crate) fn transform(self, out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
        #[target_feature(enable = "avx2,fma")]
        fn with_features(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
            transform::window::<Doubles>(out, x, y, from);
        }
        // SAFETY: `self` proves the features.
        in_default_mode(&mut || unsafe { with_features(out, x, y, from) });
    }
}

/// The doubles from 2^52 to 2^53 are exactly the integers, so adding this rounds to an integer.
const WHOLE: f64 = (1u64 << 52) as f64;

/// Private, and used only above, so its methods run only where the features are present.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Doubles(__m256d);

impl Doubles {
    intrinsics! {
        fn of(value: f64) = _mm256_set1_pd(value);
        fn of_bits(bits: [u64; 4]) = transmute::<[u64; 4], __m256d>(bits);
        fn or(self, other: Self) = _mm256_or_pd(self.0, other.0);
        fn xor(self, other: Self) = _mm256_xor_pd(self.0, other.0);
        fn max(self, other: Self) = _mm256_max_pd(self.0, other.0);
        fn mul(self, other: Self) = _mm256_mul_pd(self.0, other.0);
        fn add_product(self, x: Self, y: Self) = _mm256_fmadd_pd(x.0, y.0, self.0);
        fn sub_product(self, x: Self, y: Self) = _mm256_fnmadd_pd(x.0, y.0, self.0);
        fn round(self) = _mm256_round_pd::<{ _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC }>(self.0);
    }

    #[inline(always)]
    fn bits(self) -> [u64; 4] {
        // SAFETY: any 32 bytes are four limbs.
        unsafe { transmute::<__m256d, [u64; 4]>(self.0) }
    }

    /// Integers below 2^52, in units of the last place of `power`, a power of two.
    #[inline(always)]
    fn of_integers(integers: [u64; 4], power: f64) -> Self {
        Self::of_bits(integers)
            .or(Self::of(power))
            .sub(Self::of(power))
    }

    /// An integer less a multiple of `p`: at most `p / 2 + |self| / 2^52` from 0.
    #[inline(always)]
    fn centered(self, p: u64) -> Self {
        let quotient = self.mul(Self::of(1.0 / p as f64)).round();
        self.sub_product(quotient, Self::splat(p))
    }
}

impl Lanes for Doubles {
    const WIDTH: usize = 4;
    const IS_ROOMY: bool = false;
    const RADIX: u128 = 1;

    intrinsics! {
        fn add(self, other: Self) = _mm256_add_pd(self.0, other.0);
        fn sub(self, other: Self) = _mm256_sub_pd(self.0, other.0);
        fn reduce(self, other: Self) = _mm256_blendv_pd(self.sub(other).0, self.0, self.sub(other).0);
    }

    #[inline(always)]
    fn splat(value: u64) -> Self {
        Self::of_integers([value; 4], WHOLE)
    }

    #[inline(always)]
    fn residues(limbs: &[u64], p: u64) -> Self {
        let limbs = match limbs.first_chunk() {
            Some(&limbs) => limbs,
            None => core::array::from_fn(|i| *limbs.get(i).unwrap_or(&0)),
        };
        let low = Self::of_integers(limbs.map(|limb| limb % (1 << 50)), WHOLE);
        let high = Self::of_integers(limbs.map(|limb| limb >> 50), WHOLE);
        low.add_product(high, Self::splat((1 << 50) - p))
    }

    #[inline(always)]
    fn times(self, factor: Factor, p: u64) -> Self {
        // Shoup's product. The ratio value / p is cut to 52 bits and self < 2^52, so the quotient
        // loses under 1. Subtracting 1/2 and rounding loses from 0 to 1 more. So it is under 2 too
        // low, and the remainder is in [0, 2p).
        let ratio = Self::of_integers([factor.quotient >> 12; 4], 1.0);
        let (whole, value) = (Self::of(WHOLE), Self::splat(factor.value));
        let quotient = Self::of(WHOLE - 0.5)
            .add_product(self, ratio)
            .max(whole)
            .sub(whole);
        let product = self.mul(value);
        let excess = product.sub_product(self, value);
        product.sub_product(quotient, Self::splat(p)).sub(excess)
    }

    #[inline(always)]
    fn convolve(x: &mut [Self], y: Option<&[Self]>, c: Factor, field: Field<Self>) {
        let (mut factors, mut rows, p) = ([[0; 4]; 2], [[0; 4]; 4], field.prime);
        for half in 0..2 {
            let y = y.unwrap_or(x)[half];
            factors[half] = field.canonical(field.halve_range(x[half])).bits();
            rows[half] = field.canonical(field.times(y, c)).bits();
            rows[2 + half] = field.canonical(field.halve_range(y)).bits();
        }
        let (factors, rows) = (factors.as_flattened(), rows.as_flattened());
        // A sum is below 8 p^2 < 2^103. Starting `high` at 2^103 keeps it in one binade, where
        // doubles are multiples of 2^51. Each of the eight roundings then loses an integer of at
        // most 2^50, and `low` holds their sum, at most 2^53, exactly.
        let floor = Self::of((1u128 << 103) as f64);
        unrolled!(for half in 0..2 => {
            let (mut high, mut low) = (floor, Self::of(0.0));
            unrolled!(for i in 0..LEAF => {
                let factor = Self::of_bits([factors[i]; 4]);
                let row = &rows[LEAF + 4 * half - i..];
                let row = Self::of_bits([row[0], row[1], row[2], row[3]]);
                let sum = high.add_product(factor, row);
                (high, low) = (sum, low.add(high.sub(sum).add_product(factor, row)));
            });
            let sum = high.sub(floor).centered(p).add(low.centered(p));
            x[half] = sum.centered(p).add(Self::splat(p));
        });
    }

    #[inline(always)]
    fn flatten(vectors: &mut [Self]) -> &[u64] {
        for vector in &mut *vectors {
            *vector = vector.add(Self::of(WHOLE)).xor(Self::of(WHOLE));
        }
        // SAFETY: a vector is four initialised limbs, aligned more strictly.
        unsafe { core::slice::from_raw_parts(vectors.as_ptr().cast(), 4 * vectors.len()) }
    }
}

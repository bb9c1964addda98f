//! The number-theoretic transform on eight lanes.

use core::arch::x86_64::*;

use super::Ifma;
use crate::limbs::field::{Factor, Field, LEAF, Lanes};
use crate::limbs::transform;

impl Ifma {
    pub(crate) fn transform(self, out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
        #[target_feature(enable = "avx512f,avx512ifma")]
        fn with_features(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
            transform::window::<Vector>(out, x, y, from);
        }
        // SAFETY: `self` proves the features.
        unsafe { with_features(out, x, y, from) }
    }
}

/// Private, and used only above, so its methods run only where the features are present.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Vector(__m512i);

impl Vector {
    intrinsics! {
        fn and(self, other: Self) = _mm512_and_si512(self.0, other.0);
        fn shr(self, bits: u32) = _mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into()));
        fn add_low(self, x: Self, y: Self) = _mm512_madd52lo_epu64(self.0, x.0, y.0);
        fn add_high(self, x: Self, y: Self) = _mm512_madd52hi_epu64(self.0, x.0, y.0);
        fn lane(self, index: usize) = _mm512_permutexvar_epi64(_mm512_set1_epi64(index as i64), self.0);
        fn shift_in(self, below: Self, count: usize) = {
            let indices = _mm512_sub_epi64(_mm512_setr_epi64(8, 9, 10, 11, 12, 13, 14, 15), _mm512_set1_epi64(count as i64));
            _mm512_permutex2var_epi64(below.0, indices, self.0)
        };
    }
}

impl Lanes for Vector {
    const WIDTH: usize = 8;
    const IS_ROOMY: bool = false;
    const RADIX: u128 = 1 << 52;

    intrinsics! {
        fn splat(value: u64) = _mm512_set1_epi64(value as i64);
        fn add(self, other: Self) = _mm512_add_epi64(self.0, other.0);
        fn sub(self, other: Self) = _mm512_sub_epi64(self.0, other.0);
        fn reduce(self, other: Self) = _mm512_min_epu64(self.0, self.sub(other).0);
    }

    #[inline(always)]
    fn residues(limbs: &[u64], p: u64) -> Self {
        let lanes = ((1u32 << limbs.len().min(8)) - 1) as u8;
        // SAFETY: see the type; the mask keeps the load within `limbs`.
        let limbs = Self(unsafe { _mm512_maskz_loadu_epi64(lanes, limbs.as_ptr().cast()) });
        let low = limbs.and(Self::splat((1 << 50) - 1));
        low.add_low(limbs.shr(50), Self::splat((1 << 50) - p))
    }

    #[inline(always)]
    fn times(self, factor: Factor, p: u64) -> Self {
        let zero = Self::splat(0);
        let quotient = zero.add_high(self, Self::splat(factor.quotient).shr(12));
        zero.add_low(self, Self::splat(factor.value))
            .add_low(quotient, Self::splat((1 << 52) - p))
            .and(Self::splat((1 << 52) - 1))
    }

    #[inline(always)]
    fn convolve(x: &mut [Self], y: Option<&[Self]>, c: Factor, field: Field<Self>) {
        let y = y.unwrap_or(x)[0];
        let wrapped = field.canonical(field.times(y, c));
        let (factors, y) = (
            field.canonical(field.halve_range(x[0])),
            field.canonical(field.halve_range(y)),
        );
        let (zero, p) = (Self::splat(0), Self::splat(field.prime));
        let (mut low, mut high) = (zero, zero);
        unrolled!(for i in 0..LEAF => {
            let (factor, row) = (factors.lane(i), y.shift_in(wrapped, i));
            (low, high) = (low.add_low(factor, row), high.add_high(factor, row));
        });
        // Montgomery's reduction. The sum is below 8 p^2 < 2^53 p, so its part from bit 52 up is
        // below 2p.
        let multiple = zero.add_high(zero.add_low(low, Self::splat(field.inverse())), p);
        x[0] = field.halve_range(high.add(low.shr(52)).add(p).sub(multiple));
    }

    #[inline(always)]
    fn flatten(vectors: &mut [Self]) -> &[u64] {
        // SAFETY: a vector is eight initialised limbs, aligned more strictly.
        unsafe { core::slice::from_raw_parts(vectors.as_ptr().cast(), 8 * vectors.len()) }
    }
}

//! The number-theoretic transform on eight lanes.

use core::arch::x86_64::*;

use super::Ifma;
use crate::limbs::transform::{self, Lanes};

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

macro_rules! intrinsics {
    ($(fn $name:ident($($parameter:tt)*) = $value:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameter)*) -> Self {
            // SAFETY: see the type.
            Self(unsafe { $value })
        }
    )*};
}

impl Lanes for Vector {
    const WIDTH: usize = 8;

    intrinsics! {
        fn splat(value: u64) = _mm512_set1_epi64(value as i64);
        fn add(self, other: Self) = _mm512_add_epi64(self.0, other.0);
        fn sub(self, other: Self) = _mm512_sub_epi64(self.0, other.0);
        fn min(self, other: Self) = _mm512_min_epu64(self.0, other.0);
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

    #[inline(always)]
    fn load(limbs: &[u64]) -> Self {
        let lanes = ((1u32 << limbs.len().min(8)) - 1) as u8;
        // SAFETY: see the type; the mask keeps the load within `limbs`.
        Self(unsafe { _mm512_maskz_loadu_epi64(lanes, limbs.as_ptr().cast()) })
    }

    #[inline(always)]
    fn flatten(vectors: &[Self]) -> &[u64] {
        // SAFETY: a vector is eight initialised limbs, aligned more strictly.
        unsafe { core::slice::from_raw_parts(vectors.as_ptr().cast(), 8 * vectors.len()) }
    }
}

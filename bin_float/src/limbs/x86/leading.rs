//! The leading limbs of a product in radix 2^52, for lengths whose sums stay in registers.

use core::arch::x86_64::*;

use super::Ifma;
use super::product::{Packer, first_bytes, spread};

impl Ifma {
    /// [`window`](crate::limbs::window), for a window within the product. Returns whether it
    /// was near enough to the top.
    #[inline(always)]
    pub(crate) fn leading_product(
        self,
        out: &mut [u64],
        x: &[u64],
        y: &[u64],
        from: usize,
    ) -> bool {
        let reach = x.len() + y.len() - from;
        // SAFETY: `self` proves the features.
        unsafe {
            // `V` vectors are `416 V` bits, of which the last 7 are not to be trusted.
            match reach {
                ..=6 => leading::<1>(out, x, y, reach),
                7..=12 => leading::<2>(out, x, y, reach),
                13..=19 => leading::<3>(out, x, y, reach),
                20..=25 => leading::<4>(out, x, y, reach),
                _ => return false,
            }
        }
        true
    }
}

/// The leading `8 V` digits of `x`, padded with zeros.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
fn digits<const V: usize>(x: &[u64]) -> [__m512i; V] {
    let mut digits = [_mm512_setzero_si512(); V];
    for (v, digits) in digits.iter_mut().enumerate() {
        let start = 8 * x.len() as isize - 52 * (V - v) as isize;
        let mask = first_bytes(52, 52) & !first_bytes(-start, 52);
        // SAFETY: the mask keeps the load within `x`.
        *digits = spread(unsafe {
            _mm512_maskz_loadu_epi8(mask, x.as_ptr().cast::<i8>().wrapping_offset(start))
        });
    }
    digits
}

/// Fills `out` from `reach` limbs below the top of the product.
///
/// Lane `m` sums column `8 V - 1 + m`. In units of the lowest digit of the result, cutting the
/// operands loses under 2, and the first column's low halves and all below it under `16 V`.
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512ifma,avx512vbmi")]
fn leading<const V: usize>(out: &mut [u64], x: &[u64], y: &[u64], reach: usize) {
    let zero = _mm512_setzero_si512();
    let (x, y) = (digits::<V>(x), digits::<V>(y));
    // SAFETY: a vector is eight limbs. From memory, a broadcast takes no vector unit.
    let x = unsafe { &*core::hint::black_box(&raw const x).cast::<[[i64; 8]; V]>() };
    let above = |vectors: &[__m512i; V], v: usize| *vectors.get(v + 1).unwrap_or(&zero);
    // Two sets of sums halve the chains of dependence.
    let (mut low, mut high) = ([[zero; V]; 2], [[zero; V]; 2]);
    macro_rules! shifts {
        ($($shift:literal)*) => {$(
            unrolled!(for v in 0..V => {
                let row = _mm512_alignr_epi64::<$shift>(above(&y, v), y[v % V]);
                unrolled!(for w in 0..v + 1 => {
                    let factor = _mm512_set1_epi64(x[(V - 1 + w).wrapping_sub(v) % V][7 - $shift]);
                    let (low, high) = (&mut low[$shift % 2][w % V], &mut high[$shift % 2][w % V]);
                    *low = _mm512_madd52lo_epu64(*low, row, factor);
                    *high = _mm512_madd52hi_epu64(*high, row, factor);
                });
            });
        )*};
    }
    shifts!(0 1 2 3 4 5 6 7);
    for v in 0..V {
        low[0][v] = _mm512_add_epi64(low[0][v], low[1][v]);
        high[0][v] = _mm512_add_epi64(high[0][v], high[1][v]);
    }
    let mut packer = Packer::new(out, 8 * reach as isize - 52 * V as isize);
    for v in 0..V {
        packer.push(_mm512_add_epi64(
            high[0][v],
            _mm512_alignr_epi64::<1>(above(&low[0], v), low[0][v]),
        ));
    }
}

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
            // `V` vectors are `8 * 52 V = 416 V` bits. The error is under `16 V + 2 <= 98 < 2^7`
            // units of the last, so each arm keeps `64 reach <= 416 V - 7`.
            match reach {
                ..=6 => leading::<1>(out, x, y, reach),
                7..=12 => leading::<2>(out, x, y, reach),
                13..=19 => leading::<3>(out, x, y, reach),
                20..=25 => leading::<4>(out, x, y, reach),
                26..=32 => leading::<5>(out, x, y, reach),
                33..=38 => leading::<6>(out, x, y, reach),
                _ => return false,
            }
        }
        true
    }
}

/// The leading `8 V` digits of `x`, padded with zeros.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
pub(super) fn digits<const V: usize>(x: &[u64]) -> [__m512i; V] {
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

/// The same digits, forced into memory: a broadcast from there is a plain load, and leaves the
/// vector units free.
#[inline(always)]
pub(super) fn in_memory<const V: usize>(x: &[__m512i; V]) -> &[[u64; 8]; V] {
    // SAFETY: a vector is eight limbs, aligned more strictly.
    unsafe { &*core::hint::black_box(core::ptr::from_ref(x)).cast() }
}

/// Eight of the sixteen lanes of `low` and `high`, from lane `first`. That is one instruction if
/// `first` is a constant.
#[inline]
#[target_feature(enable = "avx512f")]
fn lanes_from(first: usize, low: __m512i, high: __m512i) -> __m512i {
    macro_rules! by_first {
        ($($n:literal)*) => {
            match first {
                $($n => _mm512_alignr_epi64::<$n>(high, low),)*
                _ => unreachable!("a vector has eight lanes"),
            }
        };
    }
    by_first!(0 1 2 3 4 5 6 7)
}

/// `base + x * y` for fractions of `8 V` digits, as sums that are not yet carried.
///
/// Counted from the top, only the digits `FIRST..END` of `x` are read, and the first `ZEROS` of
/// `y` must be zero. Lane `m` sums column `8 V - 1 + m`. The first column's low halves and all
/// below it are lost. In units of the lowest digit, each of the `8 V` rows loses under 1 in that
/// low half and under 1 below it, so the result is under `16 V` too low.
#[inline]
#[target_feature(enable = "avx512f,avx512ifma")]
pub(super) fn product<const V: usize, const FIRST: usize, const END: usize, const ZEROS: usize>(
    mut base: [__m512i; V],
    x: &[[u64; 8]; V],
    y: [__m512i; V],
) -> [__m512i; V] {
    let zero = _mm512_setzero_si512();
    let above = |vectors: &[__m512i; V], v: usize| *vectors.get(v + 1).unwrap_or(&zero);
    // Two sets of sums halve the longest chains of dependence.
    let (mut low, mut high) = ([[zero; V]; 2], [base, [zero; V]]);
    unrolled!(for shift in 0..8 => {
        unrolled!(for v in 0..V => {
            let row = lanes_from(shift, y[v % V], above(&y, v));
            unrolled!(for w in 0..v + 1, up to V => {
                let place = 8 * v.saturating_sub(w) + shift;
                if (FIRST..END).contains(&place) && 8 * v + shift + ZEROS < 8 * V {
                    let factor = x[(V - 1).wrapping_sub(place / 8) % V][7 - shift % 8];
                    let factor = _mm512_set1_epi64(factor as i64);
                    let set = if w + 4 < V || V <= 4 { shift % 2 } else { 0 };
                    let (low, high) = (&mut low[set][w % V], &mut high[set][w % V]);
                    *low = _mm512_madd52lo_epu64(*low, row, factor);
                    *high = _mm512_madd52hi_epu64(*high, row, factor);
                }
            });
        });
    });
    let [mut low, others] = low;
    for (low, other) in low.iter_mut().zip(others) {
        *low = _mm512_add_epi64(*low, other);
    }
    for v in 0..V {
        let low = _mm512_alignr_epi64::<1>(above(&low, v), low[v]);
        base[v] = _mm512_add_epi64(_mm512_add_epi64(high[0][v], high[1][v]), low);
    }
    base
}

/// Fills `out` from `reach` limbs below the top of the product. Cutting the operands loses under
/// 2 units of the lowest digit.
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512ifma,avx512vbmi")]
fn leading<const V: usize>(out: &mut [u64], x: &[u64], y: &[u64], reach: usize) {
    let (zeros, x, y) = ([_mm512_setzero_si512(); V], digits(x), digits(y));
    let mut packer = Packer::new(out, 8 * reach as isize - 52 * V as isize);
    for sum in product::<V, 0, { usize::MAX }, 0>(zeros, in_memory(&x), y) {
        packer.push(sum);
    }
}

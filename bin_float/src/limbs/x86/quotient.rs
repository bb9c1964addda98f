//! Quotients in radix 2^52, for lengths whose products stay in registers.
//!
//! With `r` just below `1 / 2d` and `e = 1 - 2 d r`, the quotient `x / 2d` is
//! `x r (1 + e) (1 + e^2) (1 + e^4) ...` (Goldschmidt). Each factor takes two products, which
//! overlap, and skips twice as many leading zeros as the one before.

use core::arch::x86_64::*;

use super::Ifma;
use super::leading::{digits, in_memory, product};
use super::product::Packer;
use crate::limbs::word::{div_3_by_2, join, split};

impl Ifma {
    /// `x / 2d` for `x, d >= 1/2`, to within 2 units. Returns whether it succeeded, which it
    /// nearly always does for up to 25 limbs.
    #[inline(always)]
    pub(crate) fn half_quotient(self, quotient: &mut [u64], x: &[u64], d: &[u64]) -> bool {
        let &[.., low, high] = d else {
            return false;
        };
        // Only next to 1/4 or 1 could an error take the quotient out of its range.
        if high == 1 << 63 || high == u64::MAX {
            return false;
        }
        let leading = join(high, low);
        // SAFETY: `self` proves the features.
        unsafe {
            // `V` vectors are `8 * 52 V = 416 V` bits. The error of `by_factors` is under 2^10
            // units of the last, so each arm keeps `64 len <= 416 V - 10`.
            match quotient.len() {
                ..=12 => by_factors::<2>(quotient, x, d, leading),
                13..=19 => by_factors::<3>(quotient, x, d, leading),
                20..=25 => by_factors::<4>(quotient, x, d, leading),
                _ => false,
            }
        }
    }
}

/// Below `1 / 2d` by more than 0 and under `3 / 2^128`, given the `leading` limbs of `d`.
#[inline(always)]
fn seed(leading: u128) -> u128 {
    let (high, rest) = div_3_by_2(!leading, u64::MAX, leading);
    let low = div_3_by_2(rest, u64::MAX, leading).0;
    (1 << 127 | join(high, low) >> 1) - 2
}

/// Carries each sum's excess one digit up. A digit that then overflows sets high bits of `spill`.
#[inline]
#[target_feature(enable = "avx512f")]
fn carried<const V: usize>(mut sums: [__m512i; V], spill: &mut __m512i) -> [__m512i; V] {
    let mut below = _mm512_setzero_si512();
    for sum in &mut sums {
        let excess = _mm512_srli_epi64::<52>(*sum);
        let digits = _mm512_and_si512(*sum, _mm512_set1_epi64((1 << 52) - 1));
        *sum = _mm512_add_epi64(digits, _mm512_alignr_epi64::<7>(excess, below));
        (below, *spill) = (excess, _mm512_or_si512(*spill, *sum));
    }
    sums
}

/// Multiplies `sums` by `1 + e`, and squares `e`, whose first `ZEROS` digits are zero.
#[inline]
#[target_feature(enable = "avx512f,avx512ifma")]
fn apply_factor<const V: usize, const ZEROS: usize>(
    sums: &mut [__m512i; V],
    e: &mut [__m512i; V],
    spill: &mut __m512i,
) {
    if ZEROS < 8 * V {
        let (q, zeros, stored) = (carried(*sums, spill), [_mm512_setzero_si512(); V], *e);
        let factor = in_memory(&stored);
        *e = carried(
            product::<V, ZEROS, { usize::MAX }, ZEROS>(zeros, factor, *e),
            spill,
        );
        *sums = product::<V, ZEROS, { usize::MAX }, 0>(q, factor, q);
    }
}

/// In units of the lowest digit, each product is under `16 V + 2 <= 66` too low. Nine reach the
/// quotient, which is below 1: five that form it, three squares of `e`, and `d r`, which is doubled
/// and complemented. They move it by about `8 * 66 + (2 * 66 + 1) = 661 < 2^10`.
///
/// As `e < 6 / 2^128 < 2^-125`, the powers `e`, `e^2`, `e^4` and `e^8` start with 2, 4, 9 and 19
/// zero digits. A factor is left out only if its power is below the lowest digit, as
/// `e^16 < 2^-2000` always is.
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512ifma,avx512vbmi")]
fn by_factors<const V: usize>(quotient: &mut [u64], x: &[u64], d: &[u64], leading: u128) -> bool {
    let (zero, digit) = (_mm512_setzero_si512(), _mm512_set1_epi64((1 << 52) - 1));
    let (seed, mut r, mut spill) = (seed(leading), [[0; 8]; V], zero);
    r[V - 1][5..].copy_from_slice(&[seed << 28, seed >> 24, seed >> 76].map(|bits| split(bits).1));
    let mut e = product::<V, 0, 3, 0>([zero; V], &r, digits(d));
    for sum in &mut e {
        *sum = _mm512_add_epi64(*sum, *sum);
    }
    e = carried(e, &mut spill);
    for digits in &mut e {
        *digits = _mm512_xor_si512(*digits, digit);
    }
    let mut sums = product::<V, 0, 3, 0>([zero; V], &r, digits(x));
    apply_factor::<V, 2>(&mut sums, &mut e, &mut spill);
    apply_factor::<V, 4>(&mut sums, &mut e, &mut spill);
    apply_factor::<V, 9>(&mut sums, &mut e, &mut spill);
    apply_factor::<V, 19>(&mut sums, &mut e, &mut spill);
    let start = 8 * quotient.len() as isize - 52 * V as isize;
    let mut packer = Packer::new(quotient, start);
    for sum in sums {
        packer.push(sum);
    }
    _mm512_cmpgt_epu64_mask(spill, digit) == 0
}

//! Square roots of one and two limbs.

use super::{Word, div_2_by_1, is_clear_of_boundaries, join, mul_high, mul_wide, split};
use crate::cold_path;

/// `2^31 / sqrt(a)` at `a = 1 + i / 128`, less than 1 unit too low.
static RECIPROCAL_ROOTS: [u32; 385] = {
    let mut table = [0; 385];
    let mut i = 0;
    while i < table.len() {
        table[i] = ((1 << 69) / (128 + i as u128)).isqrt() as u32;
        i += 1;
    }
    table
};

/// `2^64 / sqrt(a)` for `a = x / 2^62` in `[1, 4)`. It is too low, with a relative error between
/// `2^-62` and `2^-34`.
#[cfg_attr(full_speed, inline(always))]
fn reciprocal_root(x: u64) -> u64 {
    // Interpolate f = 1 / sqrt(a) linearly. Errors are relative. Over a step h = 2^-7 the chord
    // errs by at most (h^2 / 8) f'' / f <= (2^-14 / 8) (3/4) < 2^-17.41. The table and the shift
    // add 2^-30 each, and the 24-bit position 2^-32. In all, |e| < 2^-17.4.
    let index = (x >> 55) as usize - 128;
    let (left, right) = (RECIPROCAL_ROOTS[index], RECIPROCAL_ROOTS[index + 1]);
    let r = u64::from(left) - ((u64::from(left - right) * (x >> 31 & 0xff_ffff)) >> 24);
    // Newton's step r (3 - a r^2) / 2 turns 1 + e into 1 - 1.5 e^2 - 0.5 e^3, which is too low by
    // at most 1.51 e^2 < 2^-34.2. The factor is about 2^61, and taking 2 off leaves it 1 to 2 too
    // low. The last product is about 2^61 or more, and loses under 1. So these two lower the result
    // by a further 2^-62 to 2^-58.
    let factor = (3 << 60) - 2 - mul_high(x, r * r);
    mul_high(r << 32, factor << 2) << 2
}

/// The root and remainder of `x`, one of whose top two bits is set.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn sqrt_rem(x: u128) -> (u64, u128) {
    let high = split(x).0;
    let r = reciprocal_root(high);
    // The estimate is too low by d < 2^30 + 4: 2^64 * 2^-34 from r, 2 from the truncated product
    // and 1 from ignoring the low limb. Newton's correction (x - estimate^2) / (2 sqrt(x)) is d
    // (1 - d / (2 sqrt(x))), with a relative deficit of about 2^-35, to which r adds 2^-34. So it
    // misses 1.5 * 2^-34 d < 0.1, its floor loses under 1, and `root` is right or 1 too low. It
    // cannot overshoot: the low limb lowers the true r by under 2^-63 of it, and r is at least
    // 2^-62 too low.
    let estimate = mul_high(high, r) << 1;
    let excess = ((x - mul_wide(estimate, estimate)) >> 32) as u64;
    let root = estimate + (mul_high(excess, r) >> 32);
    let remainder = x - mul_wide(root, root);
    let (reduced, exact) = remainder.overflowing_sub(2 * u128::from(root) + 1);
    (
        root + u64::from(!exact),
        u128::select(exact, remainder, reduced),
    )
}

/// `sqrt(x * 2^128)`, good for rounding to `precision` bits. One of the top two
/// bits of `x` is set.
///
/// One step of `limbs::sqrt_rem`, without the remainder.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn sqrt_128(x: u128, precision: u32) -> u128 {
    let (high, remainder) = sqrt_rem(x);
    let (upper, lower) = split(remainder << 63);
    if upper >= high {
        // x + 1 is a square, and the root is less than 1 below the next multiple of 2^64.
        cold_path();
        return join(high, u64::MAX);
    }
    let (low, rest) = div_2_by_1(upper, lower, high);
    if is_clear_of_boundaries(low, precision) {
        return join(high, low);
    }
    // The remainder of this root is rest * 2^65 - low^2. If that is negative the
    // root is 1 too high, and not exact. An odd `low` is not exact either.
    cold_path();
    let (have, need) = (join(rest, 0), mul_wide(low, low).div_ceil(2));
    (join(high, low) - u128::from(have < need)) | u128::from(have != need)
}

/// The root of a 53-bit `1.f`, or of twice that, good for rounding to `precision` bits.
///
/// The processor's root is only an estimate, within 1 of the integer root. The
/// exact remainder decides, so the processor's rounding mode does not matter.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
#[cfg_attr(full_speed, inline(always))]
pub(super) fn sqrt_53(x: u64, doubled: bool, precision: u32) -> u64 {
    use core::arch::x86_64::{_mm_cvtsd_f64, _mm_set1_pd, _mm_sqrt_sd};

    // The radicand is the integer x * 2^41 or x * 2^42, so the root is in [2^52, 2^53].
    let radicand = f64::from_bits((x >> 11) + ((1022 + 104 + u64::from(doubled)) << 52));
    // SAFETY: these need only SSE2, which the `cfg` requires.
    let estimate =
        unsafe { _mm_cvtsd_f64(_mm_sqrt_sd(_mm_set1_pd(radicand), _mm_set1_pd(radicand))) };
    let root = estimate.to_bits() - ((1022 + 52) << 52);
    if precision <= 32 && root % (1 << 20) != 0 {
        // At up to 32 bits, the rounding boundaries of a 53-bit root are multiples of 2^20. The
        // true root is under 1 away, so it lies between the same two.
        return root << 11;
    }
    // |radicand - root^2| <= 2 root + 1 < 2^55, so arithmetic modulo 2^64 gives it.
    let remainder = (x << 41 << u32::from(doubled)).wrapping_sub(root.wrapping_mul(root)) as i64;
    // Take the floor s of the root. The next bit is set if radicand > (s + 1/2)^2, which for
    // integers means remainder > s.
    let too_high = (remainder >> 63) as u64;
    let floor = root.wrapping_add(too_high);
    let remainder = (remainder as u64).wrapping_add(too_high & (root + floor));
    floor << 11 | u64::from(remainder > floor) << 10 | u64::from(remainder != 0)
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(super) use portable_sqrt_53 as sqrt_53;

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
pub(super) fn portable_sqrt_53(x: u64, doubled: bool, _: u32) -> u64 {
    let (root, remainder) = sqrt_rem(join(u64::select(doubled, x, x >> 1), 0));
    root | u64::from(remainder != 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::BinCoeff;
    use crate::limbs::tests::awkward_limbs;

    #[test]
    fn the_reciprocal_root_keeps_its_bound() {
        // The ends and the middle of each chord are among these points.
        for x in (1 << 14..1 << 16).flat_map(|i: u64| [i << 48, i << 48 | ((1 << 48) - 1)]) {
            let exact = ((BinCoeff::from(1u8) << 190u8) / x).sqrt();
            let deficit = &exact - reciprocal_root(x);
            assert!(
                &deficit << 34u8 < exact && (deficit + 1u8) << 62u8 > exact,
                "{x:#x}"
            );
        }
    }

    #[test]
    fn the_processors_root_equals_its_portable_twin() {
        let mut limb = awkward_limbs(8);
        for _ in 0..100_000 {
            let square = (limb() >> 38 | 1 << 25).pow(2).normalize().unwrap().0;
            for x in [square, square + (1 << 11), limb() << 11 | 1 << 63] {
                for (doubled, precision) in [(false, 32), (true, 32), (false, 53), (true, 53)] {
                    let decisive =
                        |root: u64| (root >> (63 - precision), root << (precision + 1) != 0);
                    let twin = portable_sqrt_53(x, doubled, precision);
                    assert_eq!(decisive(sqrt_53(x, doubled, precision)), decisive(twin));
                }
            }
        }
    }

    #[test]
    fn roots_are_exact_next_to_squares_and_elsewhere() {
        let mut limb = awkward_limbs(3);
        for _ in 0..30_000 {
            let root = limb() | 1 << 63;
            let square = mul_wide(root, root);
            for x in [
                square,
                (square - 1).max(1 << 126),
                square + 1,
                join(limb() | 1 << 62, limb()),
            ] {
                assert_eq!(sqrt_rem(x), (x.isqrt() as u64, x - x.isqrt().pow(2)));
                let shifted = BinCoeff::from(x) << 128u8;
                let inexact = shifted.sqrt().pow(2) != shifted;
                assert_eq!(
                    BinCoeff::from(sqrt_128(x, 124)),
                    shifted.sqrt() | BinCoeff::from(inexact)
                );
            }
        }
    }
}

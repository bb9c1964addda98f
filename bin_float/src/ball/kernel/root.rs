//! Roots of small degree, by a third-order correction of a narrower inverse root.

use super::{Kernels, tabled};
use crate::ball::{Ball, Fraction, scale_error};
use crate::limbs;

/// The greatest degree for which the first estimate is good enough.
pub(crate) const MAX_DEGREE: u64 = 64;

/// [`Kernels::root`] at a fixed width.
///
/// For any `z` below `a^(-1/n)`, let `d = 1 - a z^n`. The inverse root is
/// `z (1 - d)^(-1/n)` and the root is `a z^(n-1) (1 - d)^(-(n-1)/n)`, exactly. So the
/// bound does not depend on where `z` came from.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn root<F: Fraction>(
    a: &Ball<F>,
    degree: impl Copy + Into<i64>,
    inverse: bool,
) -> Option<Ball<F>> {
    let (count, n) = (a.count(), degree.into().unsigned_abs() as u32);
    let z: Ball<F> = match count {
        1 => tabled::inverse_root_estimate(a.exponent, a.mantissa.top(), n).center(count),
        2 => lower_inverse::<F, [u64; 1]>(a, degree, 1)?.center(count),
        3..=5 => lower_inverse::<F, [u64; 2]>(a, degree, 2)?.center(count),
        _ => lower_inverse::<F, [u64; 3]>(a, degree, 3)?.center(count),
    };
    let near_root = a.mul(&z.power(n - 1));
    let near_one = near_root.mul(&z);
    if near_one.exponent != 0 {
        return None;
    }
    let (base, k) = if inverse {
        (z, 1)
    } else {
        (near_root, u64::from(n - 1))
    };

    // With s = k / n < 1, the binomial series is (1 - d)^-s = 1 + s d + s (s + 1) d^2 / 2 + ... No
    // coefficient exceeds 1 and d < 2^-14, as is checked below, so the rest is under
    // d^3 + d^4 + ... < 2 d^3 (lemma Series tail, docs/lemmas.md). The computed d is below 2^-zeros,
    // so at w bits that is under 2 * 2^(w - 3 zeros) units. Taking 3 for the 2 allows the true d to
    // be 14% larger, as 2 * 1.14^3 < 3. An error of more than that makes d^3 far less than a unit.
    let (d, n) = (near_one.mantissa.complement_if(true), u64::from(n));
    let zeros = d.leading_zeros().unwrap_or(64 * count as u64) as i64;
    let rest = scale_error(3, 64 * count as i64 - 3 * zeros)?;
    // `scale_error` has checked that 3 * 2^(w - 3 zeros) <= 2^20, so d < 2^-14. Both integer
    // factors are under 2^13, so excess = (k (k + n) d^2 + 2 k n d) / (2 n^2) never overflows.
    let mut excess = d
        .mul(&d)
        .mul_integer(k * (k + n))
        .0
        .add(&d.mul_integer(2 * k * n).0);
    limbs::div_limb(excess.as_mut(), 2 * n * n);
    // The complement adds 1 unit to the error of d, which counts as often as the series is steep:
    // its slope is s (1 - d)^-(s + 1) < s (1 - 2^-14)^-2 < s (1 + 2^-12). That is under
    // 1/2 + 1/1024 for the inverse (s <= 1/2), and under 1 for the root (s <= 63/64). The products
    // d^2 and base * excess add F::ERROR each, and 2 covers the division. The base's own error
    // grows by the factor 1 + excess < 1 + 1/1024.
    let d_error = near_one.error + 1;
    let error = if inverse {
        d_error.div_ceil(2) + d_error / 1024 + 1
    } else {
        d_error
    } + rest
        + 2 * F::ERROR
        + 2;
    Some(base.offset(
        &base.mantissa.mul(&excess),
        0,
        false,
        error + base.error / 1024 + 1,
    ))
}

/// A ball of `narrow` limbs whose centre is just below the inverse root.
#[inline]
pub(super) fn lower_inverse<F: Fraction, G: Fraction>(
    a: &Ball<F>,
    degree: impl Copy + Into<i64>,
    narrow: usize,
) -> Option<Ball<G>> {
    let mut z = G::Kernels::root(
        &Ball {
            error: 1,
            ..a.center(narrow)
        },
        degree,
        true,
    )?;
    limbs::sub_limb(z.mantissa.as_mut(), z.error + 1);
    Some(z.normalize_once())
}

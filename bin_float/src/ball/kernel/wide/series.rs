//! Taylor series at any width, by rectangular splitting (Paterson-Stockmeyer, in Smith's form).

use super::WideBall;
use crate::ball::{Ball, Fraction};
use crate::limbs::{self, Shifted};

/// `1 + r(1) x + r(1) r(2) x^2 + ...`, where no `r(k)` exceeds 1.
#[derive(Clone, Copy)]
pub(super) enum Series {
    /// `(e^x - 1) / x`.
    Exp,
    /// `-ln(1 - x) / x`.
    Log,
    /// `sin(z) / z`, for `x = -z^2`.
    Sin,
    /// `2 (1 - cos z) / z^2`, for `x = -z^2`.
    Versine,
    /// `atan(z) / z`, for `x = -z^2`.
    Atan,
}

impl Series {
    /// The numerator and the denominator of `r(k)`.
    #[cfg_attr(full_speed, inline(always))]
    pub(super) fn ratio(self, k: u64) -> (u64, u64) {
        match self {
            Self::Exp => (1, k + 1),
            Self::Log => (k, k + 1),
            Self::Sin => (1, 2 * k * (2 * k + 1)),
            Self::Versine => (1, (2 * k + 1) * (2 * k + 2)),
            Self::Atan => (2 * k - 1, 2 * k + 1),
        }
    }

    /// How many terms leave out under 1 unit of `count` limbs, for `|x| < 2^-smallness <= 1/2`.
    /// Each term is under `2^-weight`, so the first one left out is under half a unit, and lemma
    /// Series tail (docs/lemmas.md) at most doubles that.
    #[inline]
    pub(super) fn terms(self, smallness: u64, count: usize) -> u64 {
        let (mut terms, mut weight) = (0, 0);
        while weight <= 64 * count as u64 {
            terms += 1;
            let (p, q) = self.ratio(terms);
            weight += smallness + if p == 1 { q.ilog2().into() } else { 0 };
        }
        terms
    }
}

/// The series at `|x| < 1/2`.
pub(super) fn sum(x: &WideBall, series: Series) -> Option<WideBall> {
    let count = x.count();
    let smallness = x.exponent.unsigned_abs().min(64 * count as u64);
    scratch!(total, count + 1);
    // The sum's slope is at most 1 / (1 - |x|)^2 <= 4. A unit of x is at most half a fixed-point
    // unit, so the error of x counts at most 4 / 2 = 2 times.
    let error = fixed_sum(
        total,
        &x.mantissa.shr(smallness),
        smallness,
        x.negative,
        series,
    ) + 2 * x.error;
    // A quarter of the sum is a fraction. Its error is a quarter too, plus 1 for rounding that up
    // and 1 for the bits shifted out.
    let mantissa = limbs::shifted(count, Shifted::new(total, 2)).into();
    Ball {
        negative: false,
        exponent: 2,
        mantissa,
        error: error / 4 + 2,
    }
    .normalize()
}

/// Puts the series at `±x` in `total`, which is zero and has an integer limb more. Returns its
/// error in units, which allows for an `x` that was truncated. `x < 2^-smallness <= 1/2`.
///
/// About `2 sqrt(terms)` products are full ones, and the rest have a factor of one limb.
pub(super) fn fixed_sum(
    total: &mut [u64],
    x: &[u64],
    smallness: u64,
    negative: bool,
    series: Series,
) -> u64 {
    let count = x.len();
    let terms = series.terms(smallness, count);
    let block = (terms * 3 / 4).isqrt().max(1);
    // The limbs of x^j that may be set.
    let length = |j: usize| count.saturating_sub((smallness * j as u64 / 64) as usize);

    // x^1 to x^block. The error of x^(a + b) is E(a + b) <= 2 + E(a) 2^-b + E(b) 2^-a units. From
    // E(1) <= 1 follow E(2) <= 3 and E(3) <= 3.75. After that a, b >= 2, so by induction every
    // error is at most 2 + 5/4 + 5/4 < 5.
    scratch!(space, (block as usize + 1) * count + 1);
    let (product, powers) = space.split_at_mut(count + 1);
    powers[..count].copy_from_slice(x);
    for j in 2..=block as usize {
        let (lower, power) = powers.split_at_mut((j - 1) * count);
        let factor = |j: usize| &lower[(j - 1) * count..][..length(j)];
        let (left, right) = (factor(j / 2), factor(j - j / 2));
        let reach = (left.len() + right.len()).saturating_sub(count);
        limbs::window(&mut power[..reach], left, right, count);
    }
    let power = |j: u64, skip: usize| &powers[(j as usize - 1) * count..][skip..count];

    // From the last term down: total / denominator = |x|^j ± r(k + 1) * (its last value),
    // where j = k mod block.
    let mut denominator = 1u64;
    for first in (0..terms.div_ceil(block)).rev().map(|index| index * block) {
        // This block is later multiplied by x^first. Where that is below 2^-(64 skip + 8), the
        // lowest `skip` limbs are left out.
        let skip = (((smallness * first).saturating_sub(8) / 64) as usize).min(count - 1);
        let (total, top) = (&mut total[skip..], count - skip);
        if first + block < terms {
            let power = &power(block, skip)[..length(block as usize).saturating_sub(skip)];
            let product = &mut product[..=power.len()];
            limbs::window(product, total, power, top);
            total[..product.len()].copy_from_slice(product);
            total[product.len()..].fill(0);
        }
        for k in (first..terms.min(first + block)).rev() {
            let (p, q) = series.ratio(k + 1);
            // The value is under 2, so this keeps the integer part within a limb.
            if u128::from(denominator) * u128::from(q) >= 1 << 62 {
                limbs::div_limb(total, denominator);
                denominator = 1;
            }
            denominator *= q;
            if p != 1 {
                limbs::mul_limb(total, p);
            }
            if negative {
                limbs::negate(total);
            }
            let integer = match k - first {
                0 => denominator,
                j => limbs::add_product(&mut total[..top], power(j, skip), denominator),
            };
            total[top] = total[top].wrapping_add(integer);
            if total[top] >> 63 != 0 {
                // The true value is positive, so 0 is nearer to it.
                total.fill(0);
            }
        }
    }
    limbs::div_limb(total, denominator);

    // A power errs by 5 units, and 1 more if its low limbs are left out. Each step adds that and 1
    // for a division: 7. The product between blocks adds 2, and 6 times a value under 2: 14. So a
    // block errs by under 7 block + 14. Each block is multiplied by x^block <= 1/2 once more than
    // the one before, so those at full length count under 1 + 1/2 + ... = 2 times. Each shortened
    // block counts under 2^-7 times. The last 1 is for the terms left out.
    (7 * block + 14) * (2 + (terms / block).div_ceil(128)) + 1
}

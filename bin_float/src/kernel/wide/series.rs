//! Taylor series at any width, by rectangular splitting.

use alloc::vec;
use alloc::vec::Vec;

use crate::ball::{Ball, Fraction};
use crate::limbs;

/// `1 + r(1) x + r(1) r(2) x^2 + ...`, where `r(k) = p / q <= 1` for `(p, q) = ratio(k)`.
///
/// `|x| < 1/2`. About `2 sqrt(terms)` products are full ones, and the rest have a
/// factor of one limb.
pub(super) fn sum(x: &Ball<Vec<u64>>, ratio: impl Fn(u64) -> (u64, u64)) -> Option<Ball<Vec<u64>>> {
    let count = x.count();
    let smallness = x.exponent.unsigned_abs().min(64 * count as u64 + 1);
    // Term number `terms` is under half a unit, so all that is left out is under 1.
    let (mut terms, mut weight) = (0, 0);
    while weight <= 64 * count as u64 {
        terms += 1;
        let (p, q) = ratio(terms);
        weight += smallness + if p == 1 { q.ilog2().into() } else { 0 };
    }
    let block = (terms * 3 / 4).isqrt().max(1);

    // x^1 to x^block. Each errs by under 2 + (e + e') / 2 <= 5 units beside the error of x.
    let mut powers = vec![x.mantissa.shr(smallness)];
    for j in 2..=block as usize {
        powers.push(powers[j / 2 - 1].mul(&powers[j - j / 2 - 1]));
    }

    // From the last term down: total / denominator = |x|^j ± r(k + 1) * (its last value),
    // where j = k mod block. The top limb is the integer part.
    let mut total = vec![0; count + 1];
    let mut product = vec![0; count + 1];
    let mut denominator = 1u64;
    for first in (0..terms.div_ceil(block)).rev().map(|index| index * block) {
        // This block's weight is below 2^-(64 skip + 8).
        let skip = (((smallness * first).saturating_sub(8) / 64) as usize).min(count - 1);
        let (total, product) = (&mut total[skip..], &mut product[skip..]);
        if first + block < terms {
            let power = &powers[block as usize - 1][skip..];
            let (&mut integer, fraction) = total.split_last_mut()?;
            let (carry, low) = product.split_last_mut()?;
            limbs::window(low, fraction, power, power.len());
            *carry = limbs::add_product(low, power, integer);
            total.copy_from_slice(product);
        }
        for k in (first..terms.min(first + block)).rev() {
            let (p, q) = ratio(k + 1);
            // The value is under 2, so this keeps the integer part within a limb.
            if u128::from(denominator) * u128::from(q) >= 1 << 62 {
                limbs::div_limb(total, denominator);
                denominator = 1;
            }
            denominator *= q;
            if p != 1 {
                limbs::mul_limb(total, p);
            }
            if x.negative {
                limbs::negate(total);
            }
            let (integer, fraction) = total.split_last_mut()?;
            *integer = integer.wrapping_add(match (k - first) as usize {
                0 => denominator,
                j => limbs::add_product(fraction, &powers[j - 1][skip..], denominator),
            });
            if *integer >> 63 != 0 {
                // The true value is positive, so 0 is nearer to it.
                total.fill(0);
            }
        }
    }
    limbs::div_limb(&mut total, denominator);

    // A step adds 5 + 1 units for its power and 1 for a division; a block adds 2 + 2 * 6
    // for its product. Each block after the first is weighed down by half or more, and
    // the shortened ones add under 2^-7 of that for each length. The sum's slope is at
    // most 4, and x is at most half its mantissa.
    let error = (7 * block + 14) * (2 + (terms / block).div_ceil(128)) + 1 + 2 * x.error;
    let mut mantissa = vec![0; count];
    limbs::shift_into(&mut mantissa, &total, 2);
    Ball {
        negative: false,
        exponent: 2,
        mantissa,
        error: error / 4 + 2,
    }
    .normalize()
}

//! Leading limbs of quotients and roots, one at a time and by columns.
//!
//! Slices are read as fractions in `[0, 1)`, and `B = 2^64`. This is long division that keeps only
//! the top three limbs of the remainder (Fourier's method). A product of a digit and a lower limb
//! of the divisor is subtracted only when its column reaches those three. So half of the products
//! are never formed, and each digit waits for few of them.
//!
//! Each function returns whether it succeeded. If so, its result is the floor of the true one, and
//! is inexact. It gives up when the estimate of a digit is too near an integer to tell its floor,
//! as happens for every exact result.

use super::columns::dot;
use super::{Shifted, sqrt_rem};
use crate::limbs::word::{Column, div_3_by_2, join, mul_high, mul_wide, split};

/// `x / 2d`, for `d >= 1/2` of three limbs or more.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn half_quotient(quotient: &mut [u64], x: &[u64], d: &[u64]) -> bool {
    fraction(quotient, Shifted::new(x, 64 * x.len() as i64 + 1), d)
}

/// `x / d`, where `x < d` lies below limb 0, and `d >= 1/2` has three limbs or more.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn fraction(quotient: &mut [u64], x: Shifted, d: &[u64]) -> bool {
    let &[ref lower @ .., d2, d1, d0] = d else {
        return false;
    };
    let rest = [x.limb(-3), x.limb(-2), x.limb(-1)];
    find_digits(
        quotient,
        rest,
        [d2, d1, d0],
        #[inline(always)]
        |found, column| {
            // The earliest digits have already been multiplied by every limb of the divisor.
            let terms = found.len().min(lower.len());
            dot(column, &found[..terms], &lower[lower.len() - terms..]);
            x.limb(-4 - found.len() as i64)
        },
    )
}

/// The root of `x >= 1/2` or of half of it, in more than three limbs.
///
/// With `s` the first three limbs and `q` the others, `(x - s^2) / 2 = q s + q^2 / 2`.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn root(root: &mut [u64], x: &[u64], halve: bool) -> bool {
    let Some((root, first)) = root.split_last_chunk_mut::<3>() else {
        return false;
    };
    let radicand = Shifted::new(x, 64 * x.len() as i64 + i64::from(halve));
    let mut top: [u64; 6] = core::array::from_fn(|i| radicand.limb(i as i64 - 6));
    sqrt_rem(first, &mut top);
    let rest = core::array::from_fn(|i| (join(top[i + 1], top[i]) >> 1) as u64);
    let mut odd_bit = top[0] << 63;
    find_digits(
        root,
        rest,
        *first,
        #[inline(always)]
        |found, column| {
            let (half, odd) = (found.len() / 2, found.len() % 2 == 1);
            dot(column, &found[..half], &found[found.len() - half..]);
            // Half the square of the middle digit. Its last bit belongs to the next column.
            match found.get(half) {
                Some(&middle) if odd => column.add(mul_wide(middle, middle) / 2),
                Some(&last_middle) => column.add((last_middle << 63).into()),
                None => {}
            }
            let limb = radicand.limb(-7 - found.len() as i64);
            limb >> 1 | core::mem::replace(&mut odd_bit, limb << 63)
        },
    )
}

/// Fills `digits` from the top with those of `rest / divisor`.
///
/// `bring_down` is given the earlier digits, adds their products that come into reach to a
/// column, and returns the dividend's next limb.
///
/// A digit is estimated as `rest * (1 + v)`, with one more limb as its fraction. In units of that
/// limb, which are `1 / B^2` of the remainder, and with `1 / divisor <= 2`:
///
/// - Each of the `k` earlier digits has under 1 unit of products still to subtract, and cutting the
///   divisor to two limbs raises `v` by under 4. So the estimate is under `2 k + 4` too high.
/// - Dropping the lowest limb of `rest` loses under 2, truncating `v` at most 1, and the three
///   truncated or omitted products under 3. So it is under `2 + 1 + 3 = 6` too low.
///
/// Both are less than `margin`, so a fraction that far from an integer proves the digit.
#[cfg_attr(full_speed, inline(always))]
fn find_digits(
    digits: &mut [u64],
    mut rest: [u64; 3],
    divisor: [u64; 3],
    mut bring_down: impl FnMut(&[u64], &mut Column) -> u64,
) -> bool {
    // 1 / divisor = 1 + v.
    let leading = join(divisor[2], divisor[1]);
    let (v_high, remainder) = div_3_by_2(!leading, u64::MAX, leading);
    let v_low = div_3_by_2(remainder, u64::MAX, leading).0;
    let margin = 2 * digits.len() as u64 + 16;
    for at in (0..digits.len()).rev() {
        let mut column = Column::default();
        let next = bring_down(&digits[at + 1..], &mut column);
        let [_, middle, top] = rest;
        let low_terms = u128::from(mul_high(top, v_low)) + u128::from(mul_high(middle, v_high));
        let (digit, fraction) = split(
            join(top, middle)
                .wrapping_add(mul_wide(top, v_high))
                .wrapping_add(low_terms),
        );
        if fraction.wrapping_add(margin) < 2 * margin {
            return false;
        }
        digits[at] = digit;
        column.add_product(digit, divisor[0]);
        let (low, borrow) = next.overflowing_sub(column.next());
        let lower = u128::from(column.next()) | join(column.next(), 0);
        let upper =
            mul_wide(digit, divisor[1]).wrapping_add(join(digit.wrapping_mul(divisor[2]), 0));
        let (top, middle) = split(
            join(rest[1], rest[0])
                .wrapping_sub(upper)
                .borrowing_sub(lower, borrow)
                .0,
        );
        rest = [low, middle, top];
    }
    true
}

//! Exact quotients and remainders.

use super::mul::sub_product;
use super::{
    add, add_limb, bit_length, newton, shift_into, sub, sub_limb, thresholds, trim_high, trim_low,
    window,
};
use crate::limbs::word::{div_2_by_1, div_3_by_2, join, split};

/// [`div_rem`], in quasi-linear time.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn divide(quotient: &mut [u64], dividend: &mut [u64], divisor: &[u64]) {
    // Zero limbs at the low end of the divisor leave those of the dividend as they are.
    let zeros = divisor.len() - trim_low(divisor).len();
    let (dividend, divisor) = (&mut dividend[zeros..], &divisor[zeros..]);
    if quotient.len().min(divisor.len()) < thresholds::estimated_quotient() {
        div_rem(quotient, dividend, divisor);
    } else {
        by_estimate(quotient, dividend, divisor);
    }
}

fn by_estimate(quotient: &mut [u64], dividend: &mut [u64], divisor: &[u64]) {
    let top = trim_high(dividend);
    if top.len() < divisor.len() {
        return quotient.fill(0);
    }
    // Cutting the dividend adds at most 2 units to the estimate's error. With ERROR + 2 taken off,
    // it is too low by at most 2 (ERROR + 2) = 36 units. It has over a limb below the point, so
    // that is far less than 1, and its floor is the quotient or 1 less.
    let count = top.len() - divisor.len() + 2;
    scratch!(space, 2 * count + divisor.len() + 1);
    let (leading, space) = space.split_at_mut(count);
    let (estimate, product) = space.split_at_mut(count);
    let cut = bit_length(top) as i64 - 64 * count as i64;
    shift_into(leading, top, cut);
    newton::half_quotient(estimate, leading, divisor);
    sub_limb(estimate, newton::ERROR + 2);
    shift_into(quotient, estimate, 64 * divisor.len() as i64 - cut - 1);
    let (rest, above) = dividend.split_at_mut(product.len());
    above.fill(0);
    window(product, quotient, divisor, 0);
    sub(rest, product);
    if sub(rest, divisor) {
        add(rest, divisor);
    } else {
        add_limb(quotient, 1);
    }
}

/// Long division (Knuth, TAOCP 4.3.1, Algorithm D). It leaves the remainder in `dividend`.
///
/// `divisor` has its top bit set and exceeds as many leading limbs of `dividend`,
/// which is as long as `quotient` and `divisor` together.
#[inline(always)]
pub(crate) fn div_rem(quotient: &mut [u64], dividend: &mut [u64], divisor: &[u64]) {
    for (i, digit) in quotient.iter_mut().enumerate().rev() {
        *digit = divide_step(&mut dividend[i..=i + divisor.len()], divisor);
    }
}

/// One limb of the quotient, from a window one limb longer than the divisor.
#[cfg_attr(full_speed, inline(always))]
fn divide_step(window: &mut [u64], divisor: &[u64]) -> u64 {
    let n = divisor.len();
    let top = core::mem::take(&mut window[n]);
    let window = &mut window[..n];
    if n == 1 {
        let digit;
        (digit, window[0]) = div_2_by_1(top, window[0], divisor[0]);
        return digit;
    }
    let (leading, divisor_leading) = (
        join(top, window[n - 1]),
        join(divisor[n - 1], divisor[n - 2]),
    );
    if leading == divisor_leading {
        // The quotient exceeds 2^64 (1 - 2^-127), so it is the largest limb.
        sub_product(window, divisor, u64::MAX);
        return u64::MAX;
    }
    // Three limbs by two give the digit or, rarely, 1 too much.
    let (digit, rest) = div_3_by_2(leading, window[n - 2], divisor_leading);
    let borrow = sub_product(&mut window[..n - 2], &divisor[..n - 2], digit);
    let (rest, too_much) = rest.overflowing_sub(borrow.into());
    (window[n - 1], window[n - 2]) = split(rest);
    if too_much {
        add(window, divisor);
    }
    digit - u64::from(too_much)
}

/// `x /= divisor`. Returns the remainder.
#[inline]
pub(crate) fn div_limb(x: &mut [u64], divisor: u64) -> u64 {
    let mut rest = 0;
    for limb in x.iter_mut().rev() {
        (*limb, rest) = div_2_by_1(rest, *limb, divisor);
    }
    rest
}

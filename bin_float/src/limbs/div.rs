//! Long division.

use super::add;
use super::mul::sub_product;
use crate::word::{div_2_by_1, div_3_by_2, join, split};

/// Divides `dividend`, and leaves the remainder in it.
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
#[inline(always)]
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

//! Division with a one-limb quotient.

use super::{Word, is_clear_of_boundaries, join, mul_wide, split};
use crate::cold_path;

/// The quotient and remainder of `high * 2^64 + low`, for `high < divisor`.
///
/// The compiler cannot know that the quotient fits, and calls a general routine
/// where one instruction does.
#[cfg(all(target_arch = "x86_64", not(miri)))]
#[allow(unsafe_code)]
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn div_2_by_1(high: u64, low: u64, divisor: u64) -> (u64, u64) {
    assert!(high < divisor);
    let (quotient, remainder);
    // SAFETY: `div` touches only the named registers and the flags. It faults
    // only if the quotient overflows, which the assertion excludes.
    unsafe {
        core::arch::asm!(
            "div {divisor}",
            divisor = in(reg) divisor,
            inout("rax") low => quotient,
            inout("rdx") high => remainder,
            options(pure, nomem, nostack),
        );
    }
    (quotient, remainder)
}

#[cfg(not(all(target_arch = "x86_64", not(miri))))]
pub(crate) use portable_div_2_by_1 as div_2_by_1;

#[cfg(any(test, not(all(target_arch = "x86_64", not(miri)))))]
#[inline(always)]
pub(crate) fn portable_div_2_by_1(high: u64, low: u64, divisor: u64) -> (u64, u64) {
    let quotient = (join(high, low) / u128::from(divisor)) as u64;
    (quotient, low.wrapping_sub(quotient.wrapping_mul(divisor)))
}

/// The quotient and remainder of `high * 2^64 + low`, for a `divisor` that
/// exceeds `high` and has its top bit set.
///
/// Dividing by the divisor's high limb alone gives at most 2 too much (Knuth,
/// TAOCP 4.3.1, Theorem B).
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn div_3_by_2(high: u128, low: u64, divisor: u128) -> (u64, u128) {
    let ((top, middle), (divisor_high, divisor_low)) = (split(high), split(divisor));
    if top == divisor_high {
        return div_with_equal_tops(high, low, divisor);
    }
    let (quotient, partial) = div_2_by_1(top, middle, divisor_high);
    let (remainder, negative) = join(partial, low).overflowing_sub(mul_wide(quotient, divisor_low));
    let restored = u128::select(negative, remainder.wrapping_add(divisor), remainder);
    if split(restored).0 > split(remainder).0 {
        // Adding did not carry, so it is still negative: about one time in a hundred.
        cold_path();
        return (quotient - 2, restored.wrapping_add(divisor));
    }
    (quotient - u64::from(negative), restored)
}

/// `x * 2^128 / divisor`, good for rounding to `precision` bits even after a
/// doubling. The divisor exceeds `x` and has its top bit set.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn quotient_128(x: u128, divisor: u128, precision: u32) -> u128 {
    let (upper, remainder) = div_3_by_2(x, 0, divisor);
    let ((top, middle), divisor_high) = (split(remainder), split(divisor).0);
    if top < divisor_high {
        let estimate = div_2_by_1(top, middle, divisor_high).0;
        if is_clear_of_boundaries(estimate, precision) {
            return join(upper, estimate);
        }
    }
    cold_path();
    let (lower, remainder) = div_3_by_2(remainder, 0, divisor);
    join(upper, lower | u64::from(remainder != 0))
}

/// [`div_3_by_2`] when the top limbs are equal. The dividend is then short of `divisor * 2^64` by
/// under `2^128 <= 2 divisor`, so the quotient is `2^64 - 1` or `2^64 - 2`.
#[cold]
#[cfg_attr(full_speed, inline(always))]
fn div_with_equal_tops(high: u128, low: u64, divisor: u128) -> (u64, u128) {
    let shortfall = ((divisor - high) << 64) - u128::from(low);
    match divisor.checked_sub(shortfall) {
        Some(remainder) => (u64::MAX, remainder),
        None => (u64::MAX - 1, divisor - (shortfall - divisor)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::BinCoeff;
    use crate::limbs::tests::awkward_limbs;

    #[test]
    fn the_instruction_equals_its_portable_twin() {
        let mut limb = awkward_limbs(1);
        for _ in 0..100_000 {
            let divisor = limb().max(1);
            let (high, low) = (limb() % divisor, limb());
            assert_eq!(
                div_2_by_1(high, low, divisor),
                portable_div_2_by_1(high, low, divisor)
            );
        }
    }

    #[test]
    fn three_by_two_is_exact() {
        let mut limb = awkward_limbs(2);
        for _ in 0..100_000 {
            let divisor = join(limb() | 1 << 63, limb());
            let (high, low) = (join(limb(), limb()) % divisor, limb());
            let (quotient, remainder) = div_3_by_2(high, low, divisor);
            assert!(remainder < divisor);
            let dividend = (BinCoeff::from(high) << 64u8) + low;
            assert_eq!(BinCoeff::from(divisor) * quotient + remainder, dividend);
        }
    }
}

//! Exact square roots of a few limbs.

use super::{add, sub};
use crate::limbs::word::{self, div_2_by_1, div_3_by_2, join, split};

/// The longest root that is found a limb at a time.
pub(super) const DIGIT_BY_DIGIT: usize = 5;

/// Takes the root of `x`, and leaves the remainder in it.
///
/// `x` is twice as long as `root`, which has at most [`DIGIT_BY_DIGIT`] limbs,
/// and one of its top two bits is set.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn sqrt_rem(root: &mut [u64], x: &mut [u64]) {
    let n = root.len();
    let remainder;
    (root[n - 1], remainder) = word::sqrt_rem(join(x[2 * n - 1], x[2 * n - 2]));
    (x[2 * n - 1], x[2 * n - 2]) = split(remainder);
    unrolled!(for known in 1..n, up to DIGIT_BY_DIGIT => {
        next_digit(&mut root[n - known - 1..], &mut x[2 * (n - known - 1)..][..known + 3]);
    });
}

/// Finds `root[0]`, given the limbs `s` above it. `rest` holds their remainder
/// above the next two limbs of the radicand, and is left with the new remainder.
#[cfg_attr(full_speed, inline(always))]
fn next_digit(root: &mut [u64], rest: &mut [u64]) {
    let (known, top) = (root.len() - 1, rest.len() - 1);
    // The digit is at most rest / (2 s 2^64); the leading limbs give little more.
    let half = |i: usize| (join(rest[i + 1], rest[i]) >> 1) as u64;
    let leading = join(half(top - 1), half(top - 2));
    let divisor = join(root[known], if known > 1 { root[known - 1] } else { 0 });
    let digit = if leading >= divisor {
        u64::MAX
    } else if known > 1 {
        div_3_by_2(leading, half(top - 3), divisor).0
    } else {
        div_2_by_1(half(top - 1), half(top - 2), root[known]).0
    };

    // rest -= 2 digit (s 2^64 + digit / 2).
    root[0] = digit;
    let mut product = [0; DIGIT_BY_DIGIT + 2];
    let product = &mut product[..=top];
    let mut carry = 0;
    for i in 0..=known {
        let doubled = if i > 1 {
            root[i] << 1 | root[i - 1] >> 63
        } else {
            root[i] << i
        };
        (product[i], carry) = doubled.carrying_mul(digit, carry);
    }
    (product[top], product[top - 1]) = split(u128::from(carry) + u128::from(digit));
    let mut negative = sub(rest, product);
    while negative {
        // (r - 1)^2 = r^2 - r - (r - 1).
        negative = !add(rest, root);
        root[0] -= 1;
        negative &= !add(rest, root);
    }
}

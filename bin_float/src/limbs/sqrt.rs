//! Square roots.

use super::{add, add_limb, div_rem, mul, shift_into, sub, sub_limb, zeros};
use crate::word::{self, div_2_by_1, div_3_by_2, join, split};

/// The longest root that is found a limb at a time.
const DIGIT_BY_DIGIT: usize = 7;

/// Takes the root of `x`, and leaves the remainder in it.
///
/// `x` is twice as long as `root`, and one of its top two bits is set.
#[inline(always)]
pub(crate) fn sqrt_rem(root: &mut [u64], x: &mut [u64]) {
    if root.len() > DIGIT_BY_DIGIT {
        return by_halves(root, x);
    }
    let n = root.len();
    let remainder;
    (root[n - 1], remainder) = word::sqrt_rem(join(x[2 * n - 1], x[2 * n - 2]));
    (x[2 * n - 1], x[2 * n - 2]) = split(remainder);
    unrolled!(for known in 1..n => {
        next_digit(&mut root[n - known - 1..], &mut x[2 * (n - known - 1)..][..known + 3]);
    });
}

/// Finds `root[0]`, given the limbs `s` above it. `rest` holds their remainder
/// above the next two limbs of the radicand, and is left with the new remainder.
#[inline(always)]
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

/// Zimmermann's recursion ("Karatsuba Square Root", 1999).
fn by_halves(root: &mut [u64], x: &mut [u64]) {
    let n = root.len();
    let k = n / 2;
    let (low, high) = root.split_at_mut(k);
    sqrt_rem(high, &mut x[2 * k..]);

    // low = (remainder, next k limbs) / (2 high). Dividing by `high` and halving
    // keeps the divisor normalised.
    let rest = &mut x[k..=n + k];
    let mut scratch = zeros(2 * k);
    let doubled = &mut scratch[..=k];
    div_rem(doubled, rest, high);
    shift_into(low, doubled, 1);
    let mut halves_returned = doubled[0] & 1;
    if doubled[k] > 1 {
        // The quotient is 2^(64 k), which is 1 too much and does not fit.
        low.fill(u64::MAX);
        halves_returned += 2;
    }
    for _ in 0..halves_returned {
        add(rest, high);
    }

    // The root is now right or 1 too high.
    mul(&mut scratch, low, low);
    let remainder = &mut x[..=n];
    if sub(remainder, &scratch) {
        sub_limb(root, 1);
        add(remainder, root);
        add(remainder, root);
        add_limb(remainder, 1);
    }
}

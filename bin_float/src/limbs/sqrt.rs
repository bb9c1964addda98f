//! Square root by Zimmermann's recursion ("Karatsuba Square Root", 1999).

use super::{add, add_limb, div_rem, mul, shift_into, sub, sub_limb, zeros};
use crate::word::{self, join, split};

/// Takes the root of `x`, and leaves the remainder in it.
///
/// `x` is twice as long as `root`, and one of its top two bits is set.
pub(crate) fn sqrt_rem(root: &mut [u64], x: &mut [u64]) {
    let n = root.len();
    if n == 1 {
        let remainder;
        (root[0], remainder) = word::sqrt_rem(join(x[1], x[0]));
        (x[1], x[0]) = split(remainder);
        return;
    }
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

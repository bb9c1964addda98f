//! Products.

/// `out = x * y`, where `out` is as long as both together.
pub(crate) fn mul(out: &mut [u64], x: &[u64], y: &[u64]) {
    let (long, short) = if x.len() < y.len() { (y, x) } else { (x, y) };
    out[..long.len()].fill(0);
    for (i, &factor) in short.iter().enumerate() {
        out[i + long.len()] = add_product(&mut out[i..i + long.len()], long, factor);
    }
}

/// `sum += x * factor`, for slices of one length. Returns the limb carried out.
#[inline]
pub(crate) fn add_product(sum: &mut [u64], x: &[u64], factor: u64) -> u64 {
    let mut carry = 0;
    for (sum, &x) in sum.iter_mut().zip(x) {
        (*sum, carry) = x.carrying_mul_add(factor, *sum, carry);
    }
    carry
}

/// `rest -= x * factor`, for slices of one length. Returns the limb borrowed.
#[inline]
pub(super) fn sub_product(rest: &mut [u64], x: &[u64], factor: u64) -> u64 {
    // rest - p = !(!rest + p), and the sum's carry is the difference's borrow.
    let mut borrow = 0;
    for (rest, &x) in rest.iter_mut().zip(x) {
        let (sum, carry) = x.carrying_mul_add(factor, !*rest, borrow);
        (*rest, borrow) = (!sum, carry);
    }
    borrow
}

/// The upper half of `x * y`, less than 2 too low. All three have one length.
pub(crate) fn mul_high(out: &mut [u64], x: &[u64], y: &[u64]) {
    // Two columns below the upper half are summed. What is left out is under
    // `n / 2^64`, and the truncation under 1.
    let n = out.len();
    let mut sum = super::zeros(n + 2);
    let short = if super::trim_low(x).len() < super::trim_low(y).len() {
        (x, y)
    } else {
        (y, x)
    };
    for (i, &factor) in short
        .0
        .iter()
        .enumerate()
        .filter(|(_, factor)| **factor != 0)
    {
        let row = &short.1[n.saturating_sub(i + 2)..];
        sum[i + 2] = add_product(&mut sum[i + 2 - row.len()..i + 2], row, factor);
    }
    out.copy_from_slice(&sum[2..]);
}

/// `x *= factor`. Returns the limb carried out.
#[inline]
pub(crate) fn mul_limb(x: &mut [u64], factor: u64) -> u64 {
    let mut carry = 0;
    for limb in x {
        (*limb, carry) = limb.carrying_mul(factor, carry);
    }
    carry
}

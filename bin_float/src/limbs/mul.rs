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
fn add_product(sum: &mut [u64], x: &[u64], factor: u64) -> u64 {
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

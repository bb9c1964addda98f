//! Seeded numbers for the programs to work on.

use rug::integer::Order;
use rug::{Float, Integer};

/// Numbers that are uniform between -1 and 1, and use the whole precision.
pub fn uniform(count: usize, bits: u32) -> Vec<Float> {
    let mut random = fastrand::Rng::with_seed(1);
    // With a spare limb, even a small number is random to its last bit.
    let limbs = bits.div_ceil(64) + 1;
    let number = |_| {
        let digits: Vec<u64> = (0..limbs).map(|_| random.u64(..)).collect();
        let x = Float::with_val(bits, Integer::from_digits(&digits, Order::Lsf)) >> (64 * limbs);
        if random.bool() { -x } else { x }
    };
    (0..count).map(number).collect()
}

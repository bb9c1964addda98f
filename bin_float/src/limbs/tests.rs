//! The limb layer against `num-bigint`.

use alloc::vec;
use alloc::vec::Vec;

use super::*;
use crate::BinCoeff;

/// A seeded source of limbs, half of them at or next to 0, 2^63 or 2^64.
pub(crate) fn awkward_limbs(seed: u64) -> impl FnMut() -> u64 {
    let mut rng = fastrand::Rng::with_seed(seed);
    move || match rng.u8(..8) {
        0 => 0,
        1 => u64::MAX,
        2 => rng.u64(..5).wrapping_sub(2),
        3 => rng.u64(..5).wrapping_add((1 << 63) - 2),
        _ => rng.u64(..),
    }
}

pub(crate) fn integer(limbs: &[u64]) -> BinCoeff {
    limbs
        .iter()
        .rev()
        .fold(BinCoeff::ZERO, |sum, &limb| (sum << 64u8) + limb)
}

fn cases(seed: u64, mut check: impl FnMut(Vec<u64>, Vec<u64>)) {
    let mut limb = awkward_limbs(seed);
    for case in 0..40_000 {
        let (m, n) = (1 + case % 7, 1 + case / 7 % 9);
        check(
            (0..m).map(|_| limb()).collect(),
            (0..n).map(|_| limb()).collect(),
        );
    }
}

#[test]
fn products_are_exact() {
    cases(4, |x, y| {
        let mut product = vec![1; x.len() + y.len()];
        mul(&mut product, &x, &y);
        assert_eq!(integer(&product), integer(&x) * integer(&y));
    });
}

#[test]
fn quotients_and_remainders_are_exact() {
    cases(5, |low, mut divisor| {
        *divisor.last_mut().unwrap() |= 1 << 63;
        let mut just_below = divisor.clone();
        sub_limb(&mut just_below, low[0].max(1) % (1 << 63) + 1);
        let halved: Vec<u64> = divisor.iter().map(|limb| limb >> 1).collect();
        for high in [just_below, halved]
            .iter()
            .filter(|high| integer(high) < integer(&divisor))
        {
            let mut rest = [&low[..], high].concat();
            let dividend = integer(&rest);
            let mut quotient = vec![1; low.len()];
            div_rem(&mut quotient, &mut rest, &divisor);
            assert_eq!(integer(&quotient), &dividend / integer(&divisor));
            assert_eq!(integer(&rest), &dividend % integer(&divisor));
        }
    });
}

#[test]
fn roots_and_remainders_are_exact() {
    cases(6, |_, mut base| {
        *base.last_mut().unwrap() |= 3 << 62;
        let mut square = vec![0; 2 * base.len()];
        mul(&mut square, &base, &base);
        let mut below_square = square.clone();
        sub_limb(&mut below_square, 1);
        for mut rest in [square, below_square, base.repeat(2)] {
            let x = integer(&rest);
            let mut root = vec![1; base.len()];
            sqrt_rem(&mut root, &mut rest);
            assert_eq!(integer(&root), x.sqrt());
            assert_eq!(integer(&rest), &x - x.sqrt().pow(2));
        }
    });
}

#[test]
fn shifts_move_bits_either_way() {
    cases(7, |x, mut out| {
        let offset = (out[0] % 1200) as i64 - 600;
        let lost = truncate_into(&mut out, &x, offset);
        let scaled = integer(&x) << 600u32;
        let shifted = &scaled >> (offset + 600);
        assert_eq!(lost, &shifted << (offset + 600) != scaled);
        assert_eq!(
            integer(&out),
            shifted % (BinCoeff::from(1u8) << (64 * out.len()))
        );
    });
}

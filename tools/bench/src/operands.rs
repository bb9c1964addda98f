//! Seeded operands, the same for both contenders.

use std::iter::repeat_with;
use std::ops::RangeInclusive;

use bin_float::{BinFloat, BinaryInterchangeFormat, Domain};
use fastrand::Rng;
use rug::integer::Order;
use rug::{Float, Integer};

/// Close enough for the operands of a sum to overlap, and for binary16 products to stay normal.
const EXPONENTS: RangeInclusive<i32> = -7..=7;

/// Enough different operands that no branch predictor learns them.
pub fn count(precision: u32) -> usize {
    match precision {
        0..1024 => 65_536,
        1024 => 4096,
        1025..=32_768 => 256,
        _ => 8,
    }
}

/// One operand of every operation in a pass.
pub struct Column {
    pub ours: Vec<BinFloat>,
    pub peer: Vec<Float>,
}

impl Column {
    /// Numbers that use every bit of the precision, of either sign.
    pub fn random(rng: &mut Rng, precision: u32, count: usize) -> Self {
        Self::new(
            repeat_with(|| full_width(rng, precision))
                .take(count)
                .collect(),
        )
    }

    pub fn moved_into(&self, domain: Domain) -> Self {
        Self::new(
            self.peer
                .iter()
                .map(|x| oracle::moved_into(domain, x.clone()))
                .collect(),
        )
    }

    pub fn new(peer: Vec<Float>) -> Self {
        Self {
            ours: peer.iter().map(oracle::from_mpfr).collect(),
            peer,
        }
    }
}

fn full_width(rng: &mut Rng, precision: u32) -> Float {
    let limbs: Vec<u64> = (0..precision.div_ceil(64)).map(|_| rng.u64(..)).collect();
    let mut coefficient = Integer::from_digits(&limbs, Order::Lsf).keep_bits(precision);
    coefficient.set_bit(precision - 1, true);
    let magnitude = (Float::with_val(precision, coefficient) >> precision) << rng.i32(EXPONENTS);
    if rng.bool() { -magnitude } else { magnitude }
}

/// The encoding of a normal number of moderate size.
pub fn ordinary_bits(rng: &mut Rng, format: BinaryInterchangeFormat) -> u128 {
    let bias = (1 << (format.exponent_bits() - 1)) - 1;
    let field = (bias + rng.i32(EXPONENTS)).unsigned_abs();
    encode(format, rng.bool(), field, rng.u128(..))
}

/// An encoding of the kind that TestFloat favours: a third each of the exponents are near the
/// ends of the range (subnormals, infinities and NaNs included), near zero and anywhere, and half
/// of the fractions are a run of ones.
pub fn edge_bits(rng: &mut Rng, format: BinaryInterchangeFormat) -> u128 {
    let top = (1 << format.exponent_bits()) - 1;
    let field = match rng.u8(..6) {
        0 => rng.u32(..2),
        1 => top - rng.u32(..3),
        2 | 3 => top / 2 - 3 + rng.u32(..7),
        _ => rng.u32(..=top),
    };
    let run = (1 << rng.u32(..format.precision())) - 1;
    let fraction = if rng.bool() {
        run << rng.u32(..format.precision())
    } else {
        rng.u128(..)
    };
    encode(format, rng.bool(), field, fraction)
}

fn encode(format: BinaryInterchangeFormat, negative: bool, field: u32, fraction: u128) -> u128 {
    let fraction_bits = format.precision() - 1;
    u128::from(negative) << (format.width() - 1)
        | u128::from(field) << fraction_bits
        | fraction & ((1 << fraction_bits) - 1)
}

/// The operands of each operation in turn.
pub fn rows<T>([x, y, z]: [&[T]; 3]) -> impl Iterator<Item = [&T; 3]> {
    x.iter().zip(y).zip(z).map(|((x, y), z)| [x, y, z])
}

//! Numbers that an earlier release serialised.

use std::fs;

use bin_float::{BinCoeff, BinFloat, BinaryContext, BinaryRoundingMode};

const NUMBERS: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../testdata/released/0.1.0/numbers.json"
);

/// `coefficient * 2^exponent`, made without the parser that reads the stored text.
fn exact(coefficient: impl Into<BinCoeff>, exponent: i64, precision: u32) -> BinFloat {
    let context = BinaryContext::new(precision, BinaryRoundingMode::TiesToEven, None).unwrap();
    let (x, flags) = BinFloat::from_parts(false, &coefficient.into(), exponent, &context);
    assert!(flags.is_empty());
    x
}

#[test]
fn stored_numbers_come_back_identical() {
    let expected = [
        BinFloat::zero(1),
        -BinFloat::zero(53),
        BinFloat::infinity(24),
        -BinFloat::infinity(113),
        BinFloat::nan(53),
        -BinFloat::quiet_nan(0x123, 24),
        BinFloat::signaling_nan(1, 11),
        -BinFloat::signaling_nan((1 << 110) + 5, 113),
        BinFloat::quiet_nan(u128::MAX, 256),
        exact(13_421_773_u32, -27, 24),
        -exact(27_u32, -3, 53),
        exact((1_u64 << 53) - 1, 971, 53),
        exact(1_u32, -1074, 53),
        exact(1_u32, 0, 1),
        exact(1_u32, 1 << 61, 2),
        -exact(3_u32, -(1 << 61), 1_000_000),
        exact(u128::MAX, -64, 128),
        -exact((BinCoeff::from(1_u32) << 1000) + 1_u32, -1000, 1001),
    ];
    let stored: Vec<BinFloat> = serde_json::from_slice(&fs::read(NUMBERS).unwrap()).unwrap();
    assert_eq!(stored.len(), expected.len());
    for (stored, expected) in stored.iter().zip(&expected) {
        assert!(stored.is_identical(expected), "{}", expected.to_hex());
    }
}

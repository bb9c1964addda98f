//! What the fuzz targets share.

use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode, Tininess};

/// A context that two bytes choose: 1 to 256 bits, any rounding, and three ranges of exponents.
pub fn context([precision, choices]: [u8; 2]) -> BinaryContext {
    let choices = usize::from(choices);
    let modes = BinaryRoundingMode::ALL;
    let rounding = modes[choices % modes.len()];
    let limits = [None, Some(-14..=15), Some(-1022..=1023)][choices / 8 % 3].clone();
    let tininess = [Tininess::AfterRounding, Tininess::BeforeRounding][choices / 32 % 2];
    let context = BinaryContext::new(u32::from(precision) + 1, rounding, limits);
    context.unwrap().with_tininess(tininess)
}

/// The context and the text that an input of the `hex` or `decimal` target stands for.
pub fn context_and_text(input: &[u8]) -> Option<(BinaryContext, &str)> {
    let (&choice, text) = input.split_first_chunk()?;
    Some((context(choice), str::from_utf8(text).ok()?))
}

/// Checks that two numbers have the same sign and the same value or payload.
#[track_caller]
pub fn assert_same(x: &BinFloat, y: &BinFloat) {
    assert_eq!(x.to_hex(), y.to_hex());
}

/// Whether a number is so far from the ends of the exponent range that no neighbour is out of it.
pub fn is_well_within_range(x: &BinFloat) -> bool {
    x.is_finite() && x.exponent2().abs() < BinFloat::MAX_EXPONENT / 2
}

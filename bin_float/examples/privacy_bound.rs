//! A bound that rounding cannot break: the privacy loss after sampling a share `q` of the
//! records, `ln(1 + q (e^epsilon - 1))`. Every step increases with its operand, so rounding
//! them all upward proves an upper bound, and downward a lower one.

use bin_float::BinaryRoundingMode::{TowardNegative, TowardPositive};
use bin_float::{BinFloat, BinaryContext, Calculation, Error};

fn main() -> Result<(), Error> {
    for mode in [TowardNegative, TowardPositive] {
        let steps = Calculation::new(BinaryContext::binary64().with_rounding(mode));
        let read =
            |text| BinFloat::from_decimal_ctx(text, steps.context()).map(|x| steps.record(x));
        let (epsilon, q) = (read("0.1")?, read("0.01")?);
        let loss = (epsilon.try_apply(BinFloat::expm1_ctx)? * q).try_apply(BinFloat::log1p_ctx)?;
        println!(
            "{mode:?}: {} ({})",
            loss.value().to_decimal(18, mode)?.0,
            steps.flags()
        );
    }
    Ok(())
}

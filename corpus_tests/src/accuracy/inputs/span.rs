//! The numbers that one argument may take.

use std::ops::Range;

use bin_float::{
    BinFloat, BinaryContext, BinaryInterchangeFormat as Format, BinaryRoundingMode::TowardNegative,
};
use fastrand::Rng;

use super::Grid;
use crate::{TestFloatFunction, text, ulp::function_name};

#[derive(Clone, Debug)]
pub struct Span {
    grid: Grid,
    pub ranks: Range<u128>,
    start: BinFloat,
    length: BinFloat,
}

impl Span {
    /// A span for each argument of `function`, from one `A..B` for all, one for each, or none.
    pub fn all_of(function: TestFloatFunction, ranges: &[String]) -> Result<Vec<Self>, String> {
        let (grid, arity) = (Grid(function.format()), function.operation().arity());
        if ranges.len() > 1 && ranges.len() != arity {
            let name = function_name(function);
            return Err(format!(
                "{name} takes one --range, or one for each argument"
            ));
        }
        let span = |place: usize| match ranges.get(place).or(ranges.first()) {
            Some(text) => Self::parse(grid, text).map_err(|cause| format!("--range: {cause}")),
            None => Ok(Self::of(grid, 0..grid.last_rank().saturating_add(1))),
        };
        (0..arity).map(span).collect()
    }

    fn of(grid: Grid, ranks: Range<u128>) -> Self {
        let [start, end] = [ranks.start, ranks.end].map(|rank| grid.value(grid.unrank(rank)));
        let (length, _) = end.sub_ctx(&start, &BinaryContext::unbounded(113, TowardNegative));
        Self {
            grid,
            ranks,
            start,
            length,
        }
    }

    fn parse(grid: Grid, text: &str) -> Result<Self, String> {
        let wrong = || format!("expected A..B with A below B, found {text:?}");
        let bound = |text: &str| match text::number::bound(grid.0, text.trim()) {
            Some(Ok(bits)) if !grid.is_nan(bits) => Ok(grid.rank(bits)),
            Some(Err(cause)) => Err(cause.to_string()),
            _ => Err(wrong()),
        };
        let (start, end) =
            (text.split_once("..").filter(|_| !text.contains("..."))).ok_or_else(wrong)?;
        let ranks = bound(start)?..bound(end)?;
        if ranks.is_empty() {
            Err(wrong())
        } else {
            Ok(Self::of(grid, ranks))
        }
    }

    pub fn count(&self) -> u128 {
        self.ranks.end - self.ranks.start
    }

    pub fn is_bounded(&self) -> bool {
        self.length.is_finite()
    }

    pub fn contains(&self, bits: u128) -> bool {
        self.ranks.contains(&self.grid.rank(bits))
    }

    /// Any of its numbers but a NaN, each as likely as another.
    pub fn draw_any(&self, random: &mut Rng) -> u128 {
        loop {
            // Only the span of a whole format has NaNs, and they are few.
            let bits = self.grid.unrank(random.u128(self.ranks.clone()));
            if !self.grid.is_nan(bits) {
                return bits;
            }
        }
    }

    /// A point of the real interval. Every step rounds down, which keeps the end of the range out.
    pub fn draw_uniformly(&self, random: &mut Rng) -> u128 {
        let format = self.grid.0;
        let context = format.context().with_rounding(TowardNegative);
        let one_to_two = Grid(Format::BINARY128).value(0x3FFF << 112 | random.u128(..) >> 16);
        let share = &one_to_two - &BinFloat::from(1);
        let sample = share.mul_add_ctx(&self.length, &self.start, &context).0;
        sample.to_interchange(format, &context).0.to_bits()
    }
}

//! Cuts a range into disjoint runs, and numbers them in an order that the seed decides.

use std::ops::Range;

use bin_float::{BinCoeff, BinFloat, BinaryContext, BinaryInterchange, BinaryRoundingMode};
use fastrand::Rng;
use rayon::prelude::*;

use super::{
    interval::Interval,
    run::Run,
    target::{Point, Target},
};
use crate::Operation;

/// About as many binary64 inputs as one parabola fits.
const LONGEST_RUN: u128 = 1 << 26;

/// Odd, and near 2^128 over the golden ratio, so that its multiples scatter.
const SCATTER: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;

const PROBES: usize = 32;

/// Inputs of one sign and exponent, laid out in `stride` columns that are cut into runs.
struct Binade {
    inputs: Range<u128>,
    stride: u128,
    runs: u128,
    /// Decides which run comes first.
    offset: u128,
}

/// The tasks of a search. Each round of tasks takes one run from every binade.
pub struct Plan<'a> {
    target: &'a Target,
    others: &'a [Interval],
    seed: u64,
    run_length: u128,
    binades: Vec<Binade>,
}

impl<'a> Plan<'a> {
    pub fn new(target: &'a Target, range: &Interval, others: &'a [Interval], seed: u64) -> Self {
        let mut plan = Self {
            target,
            others,
            seed,
            // One input in 2^(depth - 1) is a case, so a run holds about one, and the cases are
            // unrelated.
            run_length: LONGEST_RUN.min(1 << (target.depth - 1)),
            binades: Vec::new(),
        };
        let all = range.binades(target.format());
        let promising = all.par_iter().filter(|inputs| plan.is_promising(inputs));
        let promising: Vec<_> = promising.cloned().collect();
        let chosen = if promising.is_empty() { all } else { promising };
        plan.binades = chosen.into_par_iter().map(|x| plan.lay_out(x)).collect();
        let place = |binade: &Binade| (binade.offset, binade.inputs.start);
        plan.binades.sort_unstable_by_key(place);
        plan
    }

    /// How many inputs the tasks cover.
    pub fn inputs(&self) -> u128 {
        let size = |binade: &Binade| binade.inputs.end - binade.inputs.start;
        self.binades.iter().map(size).sum()
    }

    pub fn tasks(&self) -> u128 {
        let rounds = self.binades.iter().map(|x| x.runs.next_power_of_two());
        (rounds.max().unwrap_or(0)).saturating_mul(self.binades.len() as u128)
    }

    /// The run of a task. Binades differ in their number of runs, so some tasks have none.
    pub fn run(&self, task: u128) -> Option<Run> {
        let width = self.binades.len() as u128;
        let round = task / width;
        let turn = self.random(round).u128(..width);
        let binade = &self.binades[((task % width + turn) % width) as usize];
        // An odd multiplier permutes the numbers below a power of two.
        let rounds = binade.runs.next_power_of_two();
        let multiplier = SCATTER >> (127 - rounds.ilog2()) >> 1 | 1;
        let run = round.wrapping_mul(multiplier).wrapping_add(binade.offset) % rounds;
        if round >= rounds || run >= binade.runs {
            return None;
        }
        let (inputs, stride) = (&binade.inputs, binade.stride);
        let first = inputs.start + run % stride + run / stride * self.run_length * stride;
        let count = inputs.end.checked_sub(first)?.div_ceil(stride);
        Some(Run {
            first: self.point(first, &mut self.random(!task)),
            stride,
            count: count.min(self.run_length) as u64,
        })
    }

    fn random(&self, key: u128) -> Rng {
        let mix = |state: u64, word: u64| Rng::with_seed(state).u64(..) ^ word;
        let words = [key as u64, (key >> 64) as u64, 0];
        Rng::with_seed(words.into_iter().fold(self.seed, mix))
    }

    fn point(&self, first: u128, random: &mut Rng) -> Point {
        let mut point = [first, 0, 0];
        for other in &mut point[1..self.target.function.operation().arity()] {
            let interval = &self.others[random.u64(..self.others.len() as u64) as usize];
            *other = interval.draw(self.target.format(), random);
        }
        point
    }

    /// Whether the results' fractions of an ulp vary: by over `2^58 / 2^64 = 1/64` among the
    /// probes. They do not outside the domain, nor where the function is nearly constant or the
    /// identity.
    fn is_promising(&self, inputs: &Range<u128>) -> bool {
        let mut random = self.random(inputs.start);
        let mut fractions = (0..PROBES).filter_map(|_| {
            let point = self.point(random.u128(inputs.clone()), &mut random);
            Some(self.target.sample(point)?.fraction.cast_signed())
        });
        let first = fractions.next().unwrap_or(0);
        fractions.any(|fraction| fraction.wrapping_sub(first).unsigned_abs() > 1 << 58)
    }

    fn lay_out(&self, inputs: Range<u128>) -> Binade {
        let stride = self.stride(&inputs).unwrap_or(1);
        let column = (inputs.end - inputs.start).div_ceil(stride);
        Binade {
            stride,
            runs: stride * column.div_ceil(self.run_length),
            offset: self.random(inputs.start).u128(..),
            inputs,
        }
    }

    /// For a function of period pi, up to sign: a number of encodings that is very nearly a
    /// multiple of pi, so that the function is smooth along it however large the inputs are.
    fn stride(&self, inputs: &Range<u128>) -> Option<u128> {
        use Operation::{Cos, Sin, Tan};
        matches!(self.target.function.operation(), Sin | Cos | Tan).then_some(())?;
        let format = self.target.format();
        let decode = |bits| BinaryInterchange::from_bits(format, bits).to_bin_float();
        let spacing = (decode(inputs.start | 1) - decode(inputs.start & !1)).abs();
        let precision = spacing.exponent2().max(0) as u32 + 192;
        let context = BinaryContext::unbounded(precision, BinaryRoundingMode::TiesToEven);
        let (periods, _) = spacing.div_ctx(&BinFloat::pi_ctx(&context).ok()?.0, &context);
        let fraction = match periods.exponent2() + 128 {
            shift @ 0.. => periods.coefficient() << shift,
            shift => periods.coefficient() >> -shift,
        };
        let fraction = u128::try_from(fraction & BinCoeff::from(u128::MAX)).ok()?;
        // Each column keeps at least 2^(precision / 5) inputs, to repay a fit. A convergent with
        // denominator q needs the fraction to about 1 / q^2, so 128 bits serve up to q = 2^62.
        let limit = (inputs.end - inputs.start) >> (format.precision() / 5);
        Some(best_denominator(fraction, limit.min(1 << 62)))
    }
}

/// The last denominator up to `limit` in the continued fraction of `fraction / 2^128`, or 1.
fn best_denominator(fraction: u128, limit: u128) -> u128 {
    let (mut dividend, mut divisor) = (u128::MAX, fraction);
    let (mut previous, mut denominator) = (0, 1u128);
    while let Some(quotient) = dividend.checked_div(divisor) {
        let next = (quotient.saturating_mul(denominator)).saturating_add(previous);
        if next > limit {
            break;
        }
        (previous, denominator) = (denominator, next);
        (dividend, divisor) = (divisor, dividend % divisor);
    }
    denominator
}

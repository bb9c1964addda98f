//! The library against MPFR, on all cores.

use std::cell::LazyCell;

use bin_float::{BinaryContext, BinaryInterchange, BinaryInterchangeFormat, BinaryRoundingMode};
use corpus_tests::{BinFloatSubject, Call, ElementaryRow, Operation, Row, Subject, Verdict};
use rayon::prelude::*;

use crate::answer::{Solution, settled};
use crate::function;
use crate::rows::row_of;

/// What a comparison found.
#[derive(Debug, Default)]
pub struct Outcome {
    /// How many results were compared.
    pub results: u64,
    /// How many differed from MPFR's. An error or a panic counts.
    pub failed: u64,
    /// Some of those with MPFR's answers, the same on every run.
    pub mismatches: Vec<ElementaryRow>,
}

impl Outcome {
    /// The most mismatches that are kept.
    const KEPT: usize = 20;

    /// Compares one call in `contexts`, which have at most its precision. `contexts` is given the
    /// exponent of the result, if that is a regular number.
    pub(crate) fn of<C: Iterator<Item = BinaryContext>>(
        subject: &dyn Subject,
        call: &Call,
        contexts: impl FnOnce(Option<i64>) -> C,
    ) -> Self {
        let solution = LazyCell::new(|| Solution::of(call));
        let exponent = settled(call).map_or_else(|| solution.exponent(), |_| None);
        let (mut outcome, mut varied) = (Self::default(), call.clone());
        for context in contexts(exponent) {
            varied.context = context;
            let answer = settled(&varied).unwrap_or_else(|| solution.rounded(&context));
            let judged = Row::MpfrElementary(row_of(varied, answer));
            let passed = judged.judge(subject) == Verdict::Passed;
            let Row::MpfrElementary(row) = judged else {
                unreachable!()
            };
            if !passed && outcome.failed == 0 {
                outcome.mismatches.push(row.clone());
            }
            outcome.results += 1;
            outcome.failed += u64::from(!passed);
            varied = row.call;
        }
        outcome
    }

    pub(crate) fn total(outcomes: impl ParallelIterator<Item = Self>) -> Self {
        outcomes.reduce(Self::default, |mut total, other| {
            total.results += other.results;
            total.failed += other.failed;
            total.mismatches.extend(other.mismatches);
            total.mismatches.truncate(Self::KEPT);
            total
        })
    }
}

/// The context in its own mode, and then in the others.
pub(crate) fn in_every_mode(context: BinaryContext) -> impl Iterator<Item = BinaryContext> {
    let others = BinaryRoundingMode::ALL.into_iter();
    let others = others.filter(move |&mode| mode != context.rounding());
    std::iter::once(context).chain(others.map(move |mode| context.with_rounding(mode)))
}

/// Compares every function of one operand on every binary16 number in every mode.
pub fn exhaustive() -> Outcome {
    let is_unary = |&&operation: &&Operation| {
        operation.arity() == 1 && !operation.takes_integer() && function(operation).is_some()
    };
    let operations = Operation::ALL.par_iter().filter(is_unary);
    Outcome::total(operations.flat_map(|&operation| {
        (0..=u16::MAX).into_par_iter().map(move |bits| {
            let x = BinaryInterchange::from_bits(BinaryInterchangeFormat::BINARY16, bits.into());
            let call = Call {
                operation,
                operands: vec![x.to_bin_float()],
                integer: 0,
                context: BinaryContext::binary16(),
            };
            Outcome::of(&BinFloatSubject, &call, |_| in_every_mode(call.context))
        })
    }))
}

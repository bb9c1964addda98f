//! The library against MPFR, on all cores.

use std::fmt;
use std::ops::RangeInclusive;

use bin_float::{BinaryContext, BinaryInterchange, BinaryInterchangeFormat, BinaryRoundingMode};
use corpus_tests::{BinFloatSubject, Call, ElementaryRow, Failure, Operation, Row, Verdict};
use rayon::prelude::*;

use crate::answer::Solution;
use crate::draw::Draw;
use crate::function;
use crate::question::{Kind, Question, integer};
use crate::rows::elementary_row;

/// The precisions at which the library takes one more word for a result or its guard bits.
const PATH_ENDS: [u32; 10] = [1, 24, 53, 64, 113, 117, 124, 181, 256, 309];

/// A call on which the library differs from MPFR, panics, or certifies nothing.
/// `Display` writes it as a comment and a row of an `mpfr-elementary-v2` file.
#[derive(Debug)]
pub struct Mismatch {
    row: ElementaryRow,
    failure: Box<Failure>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Failure {
            operation,
            operands,
            expected,
            actual,
        } = &*self.failure;
        if operands.len() > 2 {
            let operands = operands.join(", ");
            write!(
                f,
                "# No row holds {operation} of {operands}: expected {expected}; got {actual}"
            )
        } else {
            write!(f, "# Got {actual}\n{}", self.row)
        }
    }
}

/// What a comparison found.
#[derive(Debug, Default)]
pub struct Outcome {
    /// How many calls were compared.
    pub rows: u64,
    /// Those that failed, in the same order on every run.
    pub mismatches: Vec<Mismatch>,
}

impl Outcome {
    fn of(rows: impl ParallelIterator<Item = ElementaryRow>) -> Self {
        rows.fold(Self::default, Self::judged)
            .reduce(Self::default, Self::joined)
    }

    fn judged(mut self, row: ElementaryRow) -> Self {
        self.rows += 1;
        let row = Row::MpfrElementary(row);
        match (row.judge(&BinFloatSubject), row) {
            (Verdict::Passed, _) => {}
            (Verdict::Failed(failure), Row::MpfrElementary(row)) => {
                self.mismatches.push(Mismatch { row, failure });
            }
            _ => unreachable!("the library has every operation"),
        }
        self
    }

    fn joined(mut self, other: Self) -> Self {
        self.rows += other.rows;
        self.mismatches.extend(other.mismatches);
        self
    }
}

fn operations() -> Vec<Operation> {
    let all = Operation::ALL.iter().copied();
    all.filter(|&operation| function(operation).is_some())
        .collect()
}

/// Compares seeded calls of one or every operation and of every [`Kind`], with results of `precisions`.
pub fn stress(
    seed: u64,
    rows: u32,
    precisions: RangeInclusive<u32>,
    only: Option<Operation>,
) -> Outcome {
    let operations = only.map_or_else(operations, |only| vec![only]);
    let first = Draw::new(seed).rng.u64(..);
    Outcome::of((0..rows).into_par_iter().map(|index| {
        let mut draw = Draw::new(first.wrapping_add(index.into()));
        let (operation, kind) = (draw.pick(&operations), draw.pick(&Kind::ALL));
        let bits = precision(&mut draw, &precisions);
        let context = draw.context_at(bits);
        let mut question = Question::new(operation, integer(operation, kind, &mut draw), context);
        if draw.rng.bool() {
            question.precisions = [(); 3].map(|()| {
                let least = draw.pick(&[1, *precisions.start()]);
                precision(&mut draw, &(least..=*precisions.end()))
            });
        }
        elementary_row(question.call(kind, &mut draw))
    }))
}

/// Mostly next to a change of path. One in 200 is wide, with an evenly spread logarithm, or
/// all if the range starts there.
fn precision(draw: &mut Draw, range: &RangeInclusive<u32>) -> u32 {
    let (least, most) = (*range.start(), *range.end());
    let bits = match draw.rng.u8(..200) {
        pick if pick == 0 || least >= 300 => {
            let from = f64::from(least.max(300));
            let bits = (from * (f64::from(most) / from).powf(draw.rng.f64())) as u32;
            let at_limb_end = bits.next_multiple_of(64) + 1 - draw.rng.u32(..26);
            draw.pick(&[bits, at_limb_end])
        }
        1..90 => draw.pick(&PATH_ENDS) + draw.rng.u32(..2),
        90..130 => 64 * draw.rng.u32(1..=7) + 1 - draw.rng.u32(..14),
        130..170 => draw.rng.u32(1..=128),
        _ => draw.rng.u32(1..=400),
    };
    bits.max(least).min(most)
}

/// Compares every function of one operand on every binary16 number in every mode.
pub fn exhaustive() -> Outcome {
    let is_unary = |operation: &Operation| operation.arity() == 1 && !operation.takes_integer();
    let operations = operations().into_par_iter().filter(is_unary);
    Outcome::of(operations.flat_map(|operation| {
        (0..=u16::MAX).into_par_iter().flat_map_iter(move |bits| {
            let x = BinaryInterchange::from_bits(BinaryInterchangeFormat::BINARY16, bits.into());
            let call = Call {
                operation,
                operands: vec![x.to_bin_float()],
                integer: 0,
                context: BinaryContext::binary16(),
            };
            let solution = Solution::of(&call).expect("MPFR has the operation");
            BinaryRoundingMode::ALL.map(|mode| {
                let context = call.context.with_rounding(mode);
                let (expected, flags) = solution.rounded(&context);
                let call = Call {
                    context,
                    ..call.clone()
                };
                ElementaryRow {
                    call,
                    expected,
                    flags,
                    checks_zero_sign: true,
                }
            })
        })
    }))
}

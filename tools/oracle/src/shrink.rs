//! From a mismatch to a simple row that still fails.

use std::fmt;

use bin_float::BinaryRoundingMode::TiesToEven;
use bin_float::{BinFloat, BinaryContext, Tininess};
use corpus_tests::{Call, ElementaryRow, Failure, Row, Subject, Verdict, read_rows};
use rug::Float;
use rug::float::Round;

use crate::exponent::{exponent, scaled};
use crate::rows::elementary_row;
use crate::{from_mpfr, to_mpfr};

/// The most simplifications of one row. Each costs calls of MPFR, which are slow on wide rows.
const MOST_STEPS: usize = 400;

/// A mismatch. `Display` writes it as a comment and a row of an `mpfr-elementary-v2` file.
#[derive(Debug)]
pub struct Shrunk {
    /// The row, with MPFR's answer.
    pub row: ElementaryRow,
    /// How it fails once it has been written and read, if it does.
    pub failure: Option<Box<Failure>>,
}

impl Shrunk {
    /// Simplifies `row` for as long as `subject` fails it.
    pub fn new(subject: &dyn Subject, row: ElementaryRow) -> Self {
        let mut shrunk = Self::judged(subject, row);
        for _ in 0..MOST_STEPS {
            let simpler = simpler_calls(&shrunk.row.call).into_iter();
            let mut simpler = simpler.map(|call| Self::judged(subject, elementary_row(call)));
            match simpler.find(|candidate| candidate.failure.is_some()) {
                Some(candidate) => shrunk = candidate,
                None => break,
            }
        }
        shrunk
    }

    /// Judges the row's text, which is all that the regression folder will have.
    fn judged(subject: &dyn Subject, row: ElementaryRow) -> Self {
        let text = format!("{}\n{row}", ElementaryRow::HEADER);
        let read = read_rows("shrunk", text.as_bytes(), &Default::default());
        let read: Option<Row> = read.ok().map(|mut rows| rows.remove(0).row);
        let failure = match read.map(|row| row.judge(subject)) {
            Some(Verdict::Failed(failure)) => Some(failure),
            _ => None,
        };
        Self { row, failure }
    }
}

impl fmt::Display for Shrunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { row, failure } = self;
        let precisions = Vec::from_iter(row.call.operands.iter().map(BinFloat::precision));
        match failure {
            Some(failure) => write!(f, "# Got {}\n{row}", failure.actual),
            None => write!(
                f,
                "# Fails only through a format's bits, or on operands of {precisions:?} bits\n{row}"
            ),
        }
    }
}

/// Calls that are simpler in one way each, the boldest first.
fn simpler_calls(call: &Call) -> Vec<Call> {
    let contexts = simpler_contexts(&call.context).map(|context| Call {
        context,
        ..call.clone()
    });
    let integer = (call.integer != 0).then(|| Call {
        integer: call.integer / 2,
        ..call.clone()
    });
    let operands = call.operands.iter().enumerate().flat_map(|(place, x)| {
        simpler_numbers(x).map(move |x| {
            let mut call = call.clone();
            call.operands[place] = x;
            call
        })
    });
    contexts.chain(integer).chain(operands).collect()
}

fn simpler_contexts(context: &BinaryContext) -> impl Iterator<Item = BinaryContext> {
    let (bits, rounding) = (context.precision(), context.rounding());
    let narrower = shorter(bits).filter_map(move |bits| {
        let narrower = BinaryContext::new(bits, rounding, context.exponent_limits()).ok()?;
        Some(narrower.with_tininess(context.tininess()))
    });
    let plainer = [
        BinaryContext::unbounded(bits, rounding),
        context.with_rounding(TiesToEven),
        context.with_tininess(Tininess::AfterRounding),
    ];
    (plainer.into_iter().chain(narrower)).filter(move |other| other != context)
}

fn simpler_numbers(x: &BinFloat) -> impl Iterator<Item = BinFloat> {
    let (exact, mut simpler) = (to_mpfr(x), Vec::new());
    if exact.is_normal() {
        let cut = |bits| Float::with_val_round(bits, &exact, Round::Zero).0;
        simpler.extend(shorter(x.coefficient().bits() as u32).map(cut));
        let size = exponent(&exact);
        let nearer = [0, size / 2, size - size / 16].map(|to| scaled(exact.clone(), to - size));
        simpler.extend(nearer);
        simpler.push(exact.clone().abs());
    }
    (simpler.into_iter().filter(move |other| *other != exact)).map(|x| from_mpfr(&x))
}

/// Lengths below `bits`: 1, then ever closer to it.
fn shorter(bits: u32) -> impl Iterator<Item = u32> {
    let steps = std::iter::successors(Some(bits - 1), |step| Some(step / 2));
    steps
        .take_while(|&step| step > 0)
        .map(move |step| bits - step)
}

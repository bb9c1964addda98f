//! The calls of the elementary row file.

use bin_float::BinaryRoundingMode::{TiesToEven, TowardPositive, TowardZero};
use bin_float::{BinaryContext, BinaryRoundingMode, Tininess};
use corpus_tests::Call;
use corpus_tests::Operation::{self, Ln, Pow, Sinh};
use rug::Float;

use crate::draw::Draw;
use crate::question::{Kind, Question, integer};
use crate::rows::MODES;
use crate::{elementary_functions, from_mpfr};

/// Calls on which other libraries hung, panicked or lost a sign.
const PITFALLS: [(Operation, &[&str], u32, BinaryRoundingMode); 6] = [
    (Pow, &["4", "0.5"], 53, TiesToEven),
    (Pow, &["0.25", "0.5"], 53, TowardZero),
    (Pow, &["2", "2"], 53, TowardPositive),
    (Ln, &["2"], 53, TowardPositive),
    (Pow, &["0", "2"], 53, TiesToEven),
    (Sinh, &["-1e50"], 256, TiesToEven),
];

const PRECISIONS: [u32; 3] = [24, 53, 113];

/// Four inputs in each mode at each precision.
const TYPICAL: usize = 4 * MODES.len() * PRECISIONS.len();

/// The other rows of each function.
const DIFFICULT: [(Kind, usize); 8] = [
    (Kind::Special, 10),
    (Kind::Exact, 4),
    (Kind::Hard, 4),
    (Kind::Cancelling, 2),
    (Kind::Huge, 2),
    (Kind::Tiny, 2),
    (Kind::Threshold, 2),
    (Kind::RangeEnd, 8),
];

fn kinds() -> impl Iterator<Item = Kind> {
    let counts = [(Kind::Typical, TYPICAL)].into_iter().chain(DIFFICULT);
    counts.flat_map(|(kind, count)| std::iter::repeat_n(kind, count))
}

/// The rows after which every function has had every kind.
pub(crate) fn rows() -> usize {
    PITFALLS.len() + elementary_functions().count() * kinds().count()
}

pub(crate) fn call(draw: &mut Draw, index: usize) -> Call {
    let Some(index) = index.checked_sub(PITFALLS.len()) else {
        return pitfall(index);
    };
    let (functions, each) = (elementary_functions().count(), kinds().count());
    let place = index % each;
    let operation = elementary_functions().nth(index / each % functions);
    let (operation, kind) = operation
        .zip(kinds().nth(place))
        .expect("both are in range");
    let context = match kind {
        Kind::Typical => BinaryContext::unbounded(
            PRECISIONS[place / MODES.len() % PRECISIONS.len()],
            MODES[place % MODES.len()],
        ),
        Kind::RangeEnd => {
            let formats = [
                BinaryContext::binary16(),
                BinaryContext::binary32(),
                BinaryContext::binary64(),
            ];
            draw.pick(&formats)
                .with_rounding(draw.pick(&BinaryRoundingMode::ALL))
                .with_tininess([Tininess::AfterRounding, Tininess::BeforeRounding][place % 2])
        }
        _ => {
            let precision = draw.pick(&PRECISIONS);
            draw.context_at(precision)
        }
    };
    Question::new(operation, integer(operation, kind, draw), context).call(kind, draw)
}

fn pitfall(index: usize) -> Call {
    let (operation, operands, precision, mode) = PITFALLS[index];
    let parse = |text| Float::with_val(precision, Float::parse(text).expect("a number"));
    Call {
        operation,
        operands: operands
            .iter()
            .map(|text| from_mpfr(&parse(text)))
            .collect(),
        integer: 0,
        context: BinaryContext::unbounded(precision, mode),
    }
}

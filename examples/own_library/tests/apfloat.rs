//! `rustc_apfloat`, the Rust compiler's soft-float, on TestFloat rows with modes and flags.

use bin_float::{BinaryFlags, BinaryRoundingMode, Tininess};
use corpus_tests::Functions;
use rustc_apfloat::ieee::{Double, Half, Quad, Single};
use rustc_apfloat::{Float, Round, Status, StatusAnd};

const FLAGS: [(Status, BinaryFlags); 5] = [
    (Status::INVALID_OP, BinaryFlags::INVALID),
    (Status::DIV_BY_ZERO, BinaryFlags::DIVISION_BY_ZERO),
    (Status::OVERFLOW, BinaryFlags::OVERFLOW),
    (Status::UNDERFLOW, BinaryFlags::UNDERFLOW),
    (Status::INEXACT, BinaryFlags::INEXACT),
];

/// The smoke rows of these detect tininess before rounding, which `rustc_apfloat` cannot, and a
/// function that answers no row fails the run.
const WITHOUT_ROWS: [&str; 3] = ["f32_mul", "f32_div", "f128_mulAdd"];

fn rounding(mode: BinaryRoundingMode) -> Option<Round> {
    match mode {
        BinaryRoundingMode::TiesToEven => Some(Round::NearestTiesToEven),
        BinaryRoundingMode::TiesToAway => Some(Round::NearestTiesToAway),
        BinaryRoundingMode::TowardZero => Some(Round::TowardZero),
        BinaryRoundingMode::TowardPositive => Some(Round::TowardPositive),
        BinaryRoundingMode::TowardNegative => Some(Round::TowardNegative),
        _ => None,
    }
}

fn with_format<F: Float + 'static>(subject: Functions) -> Functions {
    type Operation<F> = fn(&[F], Round) -> StatusAnd<F>;
    let operations: [(&str, Operation<F>); 6] = [
        ("add", |x, round| x[0].add_r(x[1], round)),
        ("sub", |x, round| x[0].sub_r(x[1], round)),
        ("mul", |x, round| x[0].mul_r(x[1], round)),
        ("div", |x, round| x[0].div_r(x[1], round)),
        ("mulAdd", |x, round| x[0].mul_add_r(x[1], x[2], round)),
        ("rem", |x, _| x[0].ieee_rem(x[1])),
    ];
    operations
        .into_iter()
        .map(|(name, operation)| (format!("f{}_{name}", F::BITS), operation))
        .filter(|(name, _)| !WITHOUT_ROWS.contains(&name.as_str()))
        .fold(subject, |subject, (name, operation)| {
            subject.with_soft(&name, move |operands, context| {
                let operands = Vec::from_iter(operands.iter().map(|&bits| F::from_bits(bits)));
                let is_after = context.tininess() == Tininess::AfterRounding;
                let round = rounding(context.rounding()).filter(|_| is_after)?;
                let StatusAnd { status, value } = operation(&operands, round);
                let raised = FLAGS.iter().filter(|flag| status.contains(flag.0));
                Some((value.to_bits(), raised.map(|flag| flag.1).collect()))
            })
        })
}

/// In each known failure, an overflow rounds to the largest finite number and raises only inexact.
fn subject() -> Functions {
    let formats = [
        with_format::<Half>,
        with_format::<Single>,
        with_format::<Double>,
        with_format::<Quad>,
    ];
    (formats
        .iter()
        .fold(Functions::new(), |subject, add| add(subject)))
    .known_failures(include_str!("apfloat_known_failures.txt").lines())
}

bin_float_macros::smoke_tests!("../../testdata/bin_float/corpora.json", subject());

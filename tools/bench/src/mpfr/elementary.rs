//! The elementary functions against MPFR.

use std::cell::RefCell;
use std::hint::black_box;

use bin_float::{BinFloat, BinaryFlags, Domain};
use corpus_tests::Operation::{self, *};
use oracle::{Kind, Question};
use rug::Float;
use rug::float::{Constant, Round};
use rug::ops::AssignRound;

use super::case::Case;
use super::{UNTUNED, from_table, label, method, untuned_cases};
use crate::operands::Column;
use crate::report::Report;
use crate::rounds::geometric_mean;

/// Precision, the target of the geometric mean, and that of each function.
const TARGETS: [(u32, f64, f64); 4] = [
    (24, 15.0, 5.0),
    (53, 15.0, 5.0),
    (113, 15.0, 5.0),
    (256, 8.0, 3.0),
];

/// The same, and the number of operands.
const WIDE_TARGETS: [(u32, f64, f64, usize); 4] = [
    (1024, 4.0, 2.0, 512),
    (4096, 3.0, 2.0, 64),
    (32_768, 3.0, 2.0, 4),
    (1_000_000, 2.5, 1.5, 1),
];

const KINDS: [(&str, Kind); 5] = [
    ("huge", Kind::Huge),
    ("tiny", Kind::Tiny),
    ("cancelling", Kind::Cancelling),
    ("exact", Kind::Exact),
    ("hard", Kind::Hard),
];

const PEER_COUNT: usize = 4096;
const FEW: usize = 2048;

pub fn run(report: &mut Report) {
    for (precision, mean, each) in TARGETS {
        let case = Case::new("elementary", precision).with_peer_count(PEER_COUNT);
        every_function(report, &case, Some(mean), Some(each));
    }
    for (precision, mean, each, count) in WIDE_TARGETS {
        let mut case = Case::new("wide", precision).with_count(count);
        if count == 1 && report.is_brief() {
            fill_caches(report, &case);
            case = case.timed_once();
        }
        every_function(report, &case, Some(mean), Some(each));
    }
    for case in untuned_cases() {
        let count = few(case.context().precision());
        every_function(report, &case.with_count(count), None, UNTUNED);
    }
    for precision in [53, 113] {
        for (group, kind) in KINDS {
            difficult(report, group, kind, precision);
        }
        plain(
            report,
            &Case::new("plain", precision)
                .with_count(FEW)
                .without_flags(),
        );
    }
    for precision in [53, 113, 256, 4096] {
        let count = few(precision);
        sin_cos(report, &Case::new("other", precision).with_count(count));
        constants(report, &Case::new("constant", precision).with_count(count));
    }
}

/// Has both sides compute their constants, so that no function's only call pays for them.
fn fill_caches(report: &Report, case: &Case) {
    let is_selected = |operation| {
        (integers(operation).iter()).any(|&n| report.selects(&case.name(&label(operation, n))))
    };
    if !oracle::elementary_functions().any(is_selected) {
        return;
    }
    let (context, x) = (
        case.context(),
        case.columns()[0].moved_into(Domain::Positive),
    );
    let mut out = Float::new(context.precision());
    for operation in [Exp10, Log10, Sinpi] {
        black_box(method(operation, 0)([&x.ours[0]; 3], &context));
        let peer = oracle::function(operation).expect("MPFR has the function");
        peer(&mut out, &[&x.peer[0]; 3], 0, Round::Nearest);
    }
}

/// The number of operands of a cell that is not tuned for.
pub fn few(precision: u32) -> usize {
    match precision {
        0..=320 => FEW,
        321..=2048 => 256,
        2049..=4096 => 64,
        4097..=32_768 => 16,
        _ => 2,
    }
}

/// A function with several integer operands counts once in the mean.
fn every_function(report: &mut Report, case: &Case, mean: Option<f64>, each: Option<f64>) {
    let ratios: Vec<_> = oracle::elementary_functions()
        .map(|operation| {
            let ratios: Vec<_> = (integers(operation).iter())
                .map(|&n| from_table(report, case, operation, n, each, operation.domain()))
                .collect();
            geometric_mean(&ratios)
        })
        .collect();
    report.geometric_mean(&case.name("mean"), mean, &ratios);
}

fn integers(operation: Operation) -> &'static [i64] {
    match operation {
        Pown | Compound => &[3, -7, 20],
        Rootn => &[4, 5, -3],
        _ => &[0],
    }
}

/// Every function that has ordinary results on the oracle's operands of one kind.
fn difficult(report: &mut Report, group: &'static str, kind: Kind, precision: u32) {
    for operation in oracle::elementary_functions() {
        let (case, n) = (Case::new(group, precision), integers(operation)[0]);
        if !report.selects(&case.name(&label(operation, n))) {
            continue;
        }
        let question = Question {
            reach: 1024,
            ..Question::new(operation, n, case.context())
        };
        let calls: Vec<_> = (question.calls(kind, 1).take(FEW))
            .filter(|call| BinaryFlags::INEXACT.contains(oracle::answer(call).1))
            .collect();
        if !calls.is_empty() {
            let columns = [0, 1, 2].map(|place| {
                let operands = calls
                    .iter()
                    .map(|call| &call.operands[place % operation.arity()]);
                Column::new(operands.map(oracle::to_mpfr).collect())
            });
            from_table(
                report,
                &case.with_columns(columns),
                operation,
                n,
                UNTUNED,
                Domain::Any,
            );
        }
    }
}

/// One plain method for each kernel; the others wrap their `_ctx` method in the same way.
fn plain(report: &mut Report, case: &Case) {
    type Plain = fn(&BinFloat, &BinFloat) -> BinFloat;
    let methods: [(Operation, Plain); 5] = [
        (Exp, |x, _| x.exp()),
        (Ln, |x, _| x.ln()),
        (Sin, |x, _| x.sin()),
        (Atan, |x, _| x.atan()),
        (Pow, |x, y| x.pow(y)),
    ];
    for (operation, method) in methods {
        let function = oracle::function(operation).expect("MPFR has the function");
        case.cell(
            report,
            operation.name(),
            UNTUNED,
            operation.domain(),
            |[x, y, _], _| (method(x, y), BinaryFlags::empty()),
            |out, operands, round| function(out, &operands, 0, round),
        );
    }
}

/// Both results are computed, and the sines are compared.
fn sin_cos(report: &mut Report, case: &Case) {
    let cosine = RefCell::new(Float::new(case.context().precision()));
    case.cell(
        report,
        "sin_cos",
        UNTUNED,
        Domain::Any,
        |[x, ..], context| {
            let [sine, cosine] = x.sin_cos_ctx(context).expect("both are certified");
            black_box(cosine);
            sine
        },
        |out, [x, ..], round| {
            (out, &mut *cosine.borrow_mut())
                .assign_round(x.sin_cos_ref(), round)
                .0
        },
    );
}

/// MPFR caches pi and ln 2. It has to compute the other two.
#[rustfmt::skip]
fn constants(report: &mut Report, case: &Case) {
    const SURE: &str = "a constant is certified";
    let one = Float::with_val(1, 1);
    case.cell(report, "pi", UNTUNED, Domain::Any,
        |_, context| BinFloat::pi_ctx(context).expect(SURE),
        |out, _, round| out.assign_round(Constant::Pi, round));
    case.cell(report, "ln_2", UNTUNED, Domain::Any,
        |_, context| BinFloat::ln_2_ctx(context).expect(SURE),
        |out, _, round| out.assign_round(Constant::Log2, round));
    case.cell(report, "e", UNTUNED, Domain::Any,
        |_, context| BinFloat::e_ctx(context).expect(SURE),
        |out, _, round| out.assign_round(one.exp_ref(), round));
    case.cell(report, "ln_10", UNTUNED, Domain::Any,
        |_, context| BinFloat::ln_10_ctx(context).expect(SURE),
        |out, _, round| out.assign_round(Float::ln_u(10), round));
}

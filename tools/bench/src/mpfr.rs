//! The cells whose peer is MPFR, and their targets.

mod auxiliary;
mod case;
mod elementary;
pub mod first_call;

use bin_float::BinaryRoundingMode::{TowardNegative, TowardZero};
use bin_float::{BinFloat, BinaryContext, BinaryFlags, Domain};
use corpus_tests::{Method, Operation};
use rug::ops::AssignRound;

use crate::others::Work;
use crate::report::Report;
use case::{Case, Flow};

const TUNED_PRECISIONS: [u32; 3] = [24, 53, 113];

/// Precision, the target of add and sub, and that of the other arithmetic.
const WIDE_TARGETS: [(u32, f64, f64); 5] = [
    (256, 1.0, 1.3),
    (1024, 1.0, 1.5),
    (4096, 1.0, 2.0),
    (32_768, 1.0, 2.0),
    (1_000_000, 1.0, 2.0),
];

/// Precisions just past those at which the algorithm or the number of limbs changes.
const CLIFFS: [u32; 18] = [
    54, 65, 125, 129, 193, 257, 310, 321, 513, 700, 1025, 2000, 4097, 4400, 4500, 8000, 12_000,
    100_000,
];

/// What is not tuned for must still be no slower than MPFR.
const UNTUNED: Option<f64> = Some(1.0);

pub fn run(report: &mut Report) {
    for precision in TUNED_PRECISIONS {
        arithmetic(report, &Case::new("mpfr", precision), Some(2.0), Some(2.0));
    }
    for (precision, sums, others) in WIDE_TARGETS {
        arithmetic(
            report,
            &Case::new("wide", precision),
            Some(sums),
            Some(others),
        );
    }
    for precision in [53, 113] {
        arithmetic(
            report,
            &Case::new("repeated", precision).with_count(256),
            None,
            None,
        );
        arithmetic(
            report,
            &Case::new("chain", precision).with_flow(Flow::Chain),
            None,
            None,
        );
    }
    for case in untuned_cases() {
        arithmetic(report, &case, UNTUNED, UNTUNED);
    }
    for precision in [53, 113, 256, 1024] {
        operators(report, &Case::new("operator", precision).without_flags());
    }
    for precision in [53, 113, 256, 1024, 4096] {
        assigning_operators(report, &Case::new("assign", precision));
    }
    cliffs(report);
    for precision in [53, 113] {
        let case = Case::new("other", precision);
        from_table(report, &case, Operation::Rem, 0, UNTUNED, Domain::Any);
        for n in [3, -7, 1000] {
            from_table(report, &case, Operation::Pown, n, UNTUNED, Domain::Any);
        }
    }
    auxiliary::run(report);
    elementary::run(report);
    first_call::run(report);
}

fn cliffs(report: &mut Report) {
    for precision in CLIFFS {
        let case = Case::new("cliff", precision);
        four_operations(report, &case, UNTUNED, UNTUNED);
        let case = Case::new("cliff", precision).with_count(elementary::few(precision));
        for operation in [
            Operation::Exp,
            Operation::Ln,
            Operation::Sin,
            Operation::Atan,
        ] {
            from_table(report, &case, operation, 0, UNTUNED, operation.domain());
        }
    }
}

fn untuned_cases() -> impl Iterator<Item = Case> {
    let odd = [64, 65, 128, 200, 3333].map(|precision| Case::new("odd", precision));
    let unequal = [
        (53, [24, 113, 53]),
        (113, [53, 24, 113]),
        (53, [200, 64, 24]),
    ]
    .map(|(precision, operands)| Case::new("unequal", precision).with_operands(operands));
    let directed = [(53, TowardNegative), (113, TowardZero)].map(|(precision, mode)| {
        Case::in_context("directed", BinaryContext::unbounded(precision, mode))
    });
    let bounded = [BinaryContext::binary64(), BinaryContext::binary128()]
        .map(|context| Case::in_context("bounded", context));
    odd.into_iter()
        .chain(unequal)
        .chain(directed)
        .chain(bounded)
}

// A closure serves several loops; `inline(always)` puts it into each, as if written there.
#[rustfmt::skip]
fn arithmetic(report: &mut Report, case: &Case, sums: Option<f64>, others: Option<f64>) {
    four_operations(report, case, sums, others);
    case.cell(report, "sub", sums, Domain::Any,
        #[inline(always)] |[x, y, _], context| x.sub_ctx(y, context),
        #[inline(always)] |out, [x, y, _], round| out.assign_round(x - y, round));
    case.cell(report, "mul_add", others, Domain::Any,
        #[inline(always)] |[x, y, z], context| x.mul_add_ctx(y, z, context),
        #[inline(always)] |out, [x, y, z], round| out.assign_round(x.mul_add_ref(y, z), round));
}

#[rustfmt::skip]
fn four_operations(report: &mut Report, case: &Case, sums: Option<f64>, others: Option<f64>) {
    case.cell(report, "add", sums, Domain::Any,
        #[inline(always)] |[x, y, _], context| x.add_ctx(y, context),
        #[inline(always)] |out, [x, y, _], round| out.assign_round(x + y, round));
    case.cell(report, "mul", others, Domain::Any,
        #[inline(always)] |[x, y, _], context| x.mul_ctx(y, context),
        #[inline(always)] |out, [x, y, _], round| out.assign_round(x * y, round));
    case.cell(report, "div", others, Domain::Any,
        #[inline(always)] |[x, y, _], context| x.div_ctx(y, context),
        #[inline(always)] |out, [x, y, _], round| out.assign_round(x / y, round));
    case.cell(report, "sqrt", others, Domain::Positive,
        #[inline(always)] |[x, _, _], context| x.sqrt_ctx(context),
        #[inline(always)] |out, [x, _, _], round| out.assign_round(x.sqrt_ref(), round));
}

/// MPFR still works in place here; `rug`'s own operators would allocate.
#[rustfmt::skip]
fn operators(report: &mut Report, case: &Case) {
    const NONE: BinaryFlags = BinaryFlags::empty();
    case.cell(report, "add", UNTUNED, Domain::Any,
        #[inline(always)] |[x, y, _], _| (x + y, NONE),
        #[inline(always)] |out, [x, y, _], round| out.assign_round(x + y, round));
    case.cell(report, "sub", UNTUNED, Domain::Any,
        #[inline(always)] |[x, y, _], _| (x - y, NONE),
        #[inline(always)] |out, [x, y, _], round| out.assign_round(x - y, round));
    case.cell(report, "mul", UNTUNED, Domain::Any,
        #[inline(always)] |[x, y, _], _| (x * y, NONE),
        #[inline(always)] |out, [x, y, _], round| out.assign_round(x * y, round));
    case.cell(report, "div", UNTUNED, Domain::Any,
        #[inline(always)] |[x, y, _], _| (x / y, NONE),
        #[inline(always)] |out, [x, y, _], round| out.assign_round(x / y, round));
}

fn assigning_operators(report: &mut Report, case: &Case) {
    case.assigning_cell(report, "add", UNTUNED, |x, y| *x += y, |x, y| *x += y);
    case.assigning_cell(report, "sub", UNTUNED, |x, y| *x -= y, |x, y| *x -= y);
    case.assigning_cell(report, "mul", UNTUNED, |x, y| *x *= y, |x, y| *x *= y);
    case.assigning_cell(report, "div", UNTUNED, |x, y| *x /= y, |x, y| *x /= y);
}

/// Any operation of the table that MPFR has. Both sides are called through a pointer, which is
/// negligible beside all but the basic arithmetic.
fn from_table(
    report: &mut Report,
    case: &Case,
    operation: Operation,
    n: i64,
    target: Option<f64>,
    domain: Domain,
) -> Option<f64> {
    let function = oracle::function(operation)?;
    let (name, ours) = (label(operation, n), method(operation, n));
    case.cell(
        report,
        &name,
        target,
        domain,
        ours,
        |out, operands, round| function(out, &operands, n, round),
    )
}

/// The inverse of [`label`].
fn work(label: &str) -> Work {
    let (operation, n) = label.split_once("/n=").unwrap_or((label, "0"));
    Work::Operation(
        operation.parse().expect("an operation"),
        n.parse().expect("an integer"),
    )
}

fn label(operation: Operation, n: i64) -> String {
    if operation.takes_integer() {
        format!("{operation}/n={n}")
    } else {
        operation.to_string()
    }
}

pub fn method(operation: Operation, n: i64) -> impl case::Ours {
    let method = operation.method();
    move |[x, y, z]: [&BinFloat; 3], context: &BinaryContext| {
        let result = match method {
            Method::Unary(f) => f(x, context),
            Method::Binary(f) => f(x, y, context),
            Method::Ternary(f) => f(x, y, z, context),
            Method::WithInteger(f) => f(x, n, context),
            Method::ToInteger(..) | Method::Comparison(_) => {
                unreachable!("{operation} does not round")
            }
        };
        result.expect("an ordinary result is certified")
    }
}

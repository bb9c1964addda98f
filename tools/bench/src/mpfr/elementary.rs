//! The elementary functions against MPFR.

use corpus_tests::Operation::{self, *};

use super::case::Case;
use super::from_table;
use crate::operands::Domain;
use crate::report::Report;

/// Precision, the target of the geometric mean, and that of each function.
const TARGETS: [(u32, f64, f64); 4] = [
    (24, 15.0, 5.0),
    (53, 15.0, 5.0),
    (113, 15.0, 5.0),
    (256, 8.0, 3.0),
];

/// The same, and the number of operands.
const WIDE_TARGETS: [(u32, f64, f64, usize); 4] = [
    (1024, 4.0, 2.0, 1024),
    (4096, 3.0, 2.0, 128),
    (32_768, 3.0, 2.0, 8),
    (1_000_000, 2.5, 1.5, 1),
];

const CHECKED: usize = 4096;

pub fn run(report: &mut Report) {
    for (precision, mean, each) in TARGETS {
        let case = Case::new("elementary", precision).with_checked(CHECKED);
        every_function(report, &case, Some(mean), Some(each));
    }
    if report.names("wide") {
        for (precision, mean, each, count) in WIDE_TARGETS {
            let case = Case::new("wide", precision).with_count(count);
            every_function(report, &case, Some(mean), Some(each));
        }
    }
}

/// A function with several integer operands counts once in the mean.
fn every_function(report: &mut Report, case: &Case, mean: Option<f64>, each: Option<f64>) {
    let ratios: Vec<_> = oracle::elementary_functions()
        .map(|operation| {
            let ratios: Vec<_> = (integers(operation).iter())
                .map(|&n| from_table(report, case, operation, n, each, domain(operation)))
                .collect();
            crate::report::geometric_mean(&ratios)
        })
        .collect();
    report.geometric_mean(&case.name("mean"), mean, &ratios);
}

fn integers(operation: Operation) -> &'static [i64] {
    match operation {
        Pown => &[3, -7, 20],
        Rootn => &[4, 5, -3],
        _ => &[0],
    }
}

fn domain(operation: Operation) -> Domain {
    match operation {
        Ln | Log2 | Log10 | Pow | Rootn => Domain::Positive,
        Log1p => Domain::AboveMinusOne,
        Acosh => Domain::AboveOne,
        Asin | Acos | Atanh => Domain::Unit,
        _ => Domain::Any,
    }
}

//! The first call of a process, when no constant is cached and no table is paged in.

use std::env;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use bin_float::{BinaryContext, BinaryRoundingMode, Domain};
use corpus_tests::Operation::{self, Atan, Exp, Ln, Pow, Sin};
use fastrand::Rng;
use rug::Float;
use rug::float::Round;

use super::{UNTUNED, method};
use crate::operands::Column;
use crate::report::Report;
use crate::timing::Times;

const PROCESSES: usize = 9;

pub fn run(report: &mut Report) {
    for precision in [53, 256, 4096] {
        for operation in [Exp, Ln, Sin, Atan, Pow] {
            let fastest = |side| {
                let times = (0..PROCESSES).map(|_| in_new_process(side, operation, precision));
                times.fold(f64::INFINITY, f64::min)
            };
            report.cell(&format!("first/{operation}/{precision}"), UNTUNED, || {
                Times::new(fastest("ours"), fastest("peer"))
            });
        }
    }
}

fn in_new_process(side: &str, operation: Operation, precision: u32) -> f64 {
    let output = Command::new(env::current_exe().expect("the benchmark has a path"))
        .args([
            "--first-call",
            side,
            operation.name(),
            &precision.to_string(),
        ])
        .output()
        .expect("the benchmark starts");
    let nanoseconds = String::from_utf8_lossy(&output.stdout).trim().parse();
    nanoseconds.expect("the process prints a time")
}

/// Prints the nanoseconds that one call takes.
pub fn time(side: &str, operation: &str, precision: &str) {
    let operation: Operation = operation.parse().expect("an operation");
    let precision = precision.parse().expect("a precision");
    let column = Column::random(&mut Rng::with_seed(1), precision, 1).moved_into(Domain::Positive);
    let context = BinaryContext::unbounded(precision, BinaryRoundingMode::TiesToEven);
    let peer = oracle::function(operation).expect("MPFR has the function");
    let (ours, mut out) = (method(operation, 0), Float::new(precision));
    let start = Instant::now();
    if side == "ours" {
        black_box(ours([&column.ours[0]; 3], &context));
    } else {
        black_box(peer(&mut out, &[&column.peer[0]; 3], 0, Round::Nearest));
    }
    println!("{}", start.elapsed().as_nanos());
}

//! How time and memory grow with ten times the precision.

use std::env;
use std::hint::black_box;
use std::process::Command;

use bin_float::{BinaryContext, BinaryRoundingMode::TiesToEven, Domain};
use corpus_tests::Operation::{self, Div, Mul, Sqrt};
use fastrand::Rng;

use crate::check::succeed;
use crate::mpfr::method;
use crate::operands::{self, Column};
use crate::record::Scaling;
use crate::report::Report;
use crate::timing::race;

const PRECISIONS: [u32; 2] = [100_000, 1_000_000];
const HEAP_PRECISIONS: [u32; 3] = [100_000, 1_000_000, 10_000_000];
const OPERANDS: usize = 8;

pub fn run(report: &mut Report) {
    for operation in [Mul, Div, Sqrt] {
        let name = format!("scaling/{operation}");
        if report.selects(&name) {
            let [narrow, wide] = PRECISIONS.map(|precision| pass(operation, precision));
            let times = race(OPERANDS, narrow, wide);
            report.scaling(Scaling {
                name,
                nanoseconds: [times.ours, times.peer],
                peak_heap_bytes: HEAP_PRECISIONS.map(|precision| peak_heap(operation, precision)),
            });
        }
    }
}

fn pass(operation: Operation, precision: u32) -> impl FnMut() {
    let mut rng = Rng::with_seed(1);
    let [x, y] = [(); 2].map(|()| {
        Column::random(&mut rng, precision, OPERANDS)
            .moved_into(Domain::Positive)
            .ours
    });
    let (context, call) = (
        BinaryContext::unbounded(precision, TiesToEven),
        method(operation, 0),
    );
    move || {
        for row in operands::rows([&x, &y, &y]) {
            black_box(call(row, &context));
        }
    }
}

/// Counted by a program of its own, so that no timed allocation is counted.
fn peak_heap(operation: Operation, precision: u32) -> u64 {
    let heap = env::current_exe()
        .expect("the benchmark's own path")
        .with_file_name("heap");
    let printed = succeed(Command::new(heap).args([operation.name(), &precision.to_string()]));
    printed.trim().parse().expect("a number of bytes")
}

//! Measuring the error of `std`'s functions, against a loop over MPFR with 64 more bits.

use std::hint::black_box;

use bin_float::{BinFloat, BinaryInterchangeFormat as Format, BinaryRoundingMode::TiesToEven};
use corpus_tests::TestFloatFunction;
use corpus_tests::ulp::{Tally, measure};
use rug::{Assign, Float, float::Round};

use crate::report::Report;
use crate::timing::{Times, race};

const ROWS: usize = 65_536;
const TARGET: f64 = 10.0;

type Subject = fn(f64) -> f64;

const SUBJECTS: [(&str, Subject); 5] = [
    ("exp", f64::exp),
    ("ln", f64::ln),
    ("sin", f64::sin),
    ("tan", f64::tan),
    ("atan", f64::atan),
];

pub fn run(report: &mut Report) {
    for format in [Format::BINARY32, Format::BINARY64] {
        for (name, subject) in SUBJECTS {
            let function = format!("f{}_{name}", format.width()).parse();
            let cell = format!("ulp/{name}/{}", format.precision());
            report.cell(&cell, Some(TARGET), || {
                time(function.expect("a known function"), subject)
            });
        }
    }
}

/// Both sides get the subject's results ready made, and must find the same largest error.
fn time(function: TestFloatFunction, subject: Subject) -> Times {
    let format = function.format();
    let in_format = |x: f64| {
        let encoded = BinFloat::from(x)
            .to_interchange(format, &format.context())
            .0;
        (encoded.to_bits(), encoded.to_bin_float().to_f64())
    };
    let mut random = fastrand::Rng::with_seed(1);
    let arguments = (0..ROWS).map(|_| in_format(8.0 * random.f64()));
    let rows = Vec::from_iter(arguments.map(|x| (x, in_format(subject(x.1)))));
    let peer = oracle::function(function.operation()).expect("MPFR has the function");
    let precision = format.precision();
    let (mut argument, mut exact) = (Float::new(precision), Float::new(precision + 64));
    let (mut our_largest, mut peer_largest) = (0.0, 0f64);
    let times = race(
        ROWS,
        || {
            let mut tally = Tally::default();
            for (row, &((x, _), (got, _))) in (1..).zip(&rows) {
                let result = measure(function, TiesToEven, &[x], got).expect("it is measurable");
                tally.record(format, row, &[x], &result);
            }
            our_largest = black_box(tally).max_ulp();
        },
        || {
            for &((_, x), (_, got)) in &rows {
                argument.assign(x);
                peer(&mut exact, &[&argument], 0, Round::Nearest);
                let last_place = exact.get_exp().unwrap_or(0) - precision as i32;
                exact -= got;
                exact >>= last_place;
                peer_largest = peer_largest.max(exact.to_f64().abs());
            }
        },
    );
    assert!((our_largest - peer_largest).abs() < 1e-6);
    times
}

//! `binfloat mine` on one thread against trying random arguments with MPFR, per case found.

use std::env;
use std::process::Command;
use std::time::Instant;

use rug::{Assign, Float};

use crate::check::succeed;
use crate::report::Report;
use crate::timing::Times;

const DEPTH: u32 = 12;
const CASES: usize = 200_000;
const PEER_TRIALS: u32 = 200_000;

pub fn run(report: &mut Report) {
    let wide = |random: &mut fastrand::Rng| f64::from_bits(random.u64(1023 << 52..2047 << 52));
    report.cell("mine/sin/unit", Some(100.0), || {
        Times::new(ours("0..1"), peer(fastrand::Rng::f64))
    });
    report.cell("mine/sin/wide", Some(10.0), || {
        Times::new(ours("1..inf"), peer(wide))
    });
}

/// The whole process, with its sorting and printing.
fn ours(range: &str) -> f64 {
    let own_path = env::current_exe().expect("the benchmark's own path");
    let line = format!("mine sin --range {range} --depth {DEPTH} --count {CASES} --threads 1");
    let start = Instant::now();
    let printed = succeed(Command::new(own_path.with_file_name("binfloat")).args(line.split(' ')));
    let time = start.elapsed();
    let rows = printed.lines().filter(|line| !line.starts_with('#'));
    assert_eq!(rows.count(), CASES);
    time.as_secs_f64() * 1e9 / CASES as f64
}

/// The mean time of a trial, times the 2^(DEPTH - 1) trials that a case takes on average.
fn peer(draw: impl Fn(&mut fastrand::Rng) -> f64) -> f64 {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut x, mut sine, mut midpoint) = (Float::new(53), Float::new(52 + DEPTH), Float::new(54));
    let mut cases = 0;
    let start = Instant::now();
    for _ in 0..PEER_TRIALS {
        x.assign(draw(&mut random));
        // At this precision, a case is a result that rounds to a midpoint.
        sine.assign(x.sin_ref());
        midpoint.assign(&sine);
        cases += u32::from(midpoint == sine && sine != sine.to_f64());
    }
    let time = start.elapsed();
    let expected = PEER_TRIALS >> (DEPTH - 1);
    assert!(cases.abs_diff(expected) < expected / 2, "{cases} cases");
    time.as_secs_f64() * 1e9 / f64::from(expected)
}

//! Prints the ratios beside their targets.

use crate::cell::{Cell, Kind};
use crate::programs::NAMES;
use crate::rounds::geometric_mean;

/// No program may fall under this share of the target for the mean.
const LEAST_SHARE: f64 = 2.0 / 3.0;

/// The target for the geometric mean of the programs.
fn target(kind: Kind, bits: u32) -> f64 {
    let (bin_float, fixed) = match bits {
        257.. if !uses_avx512() => (1.1, 1.1),
        64 => (1.3, 1.5),
        ..=113 => (1.5, 2.0),
        114..=256 => (1.5, 2.5),
        257..=512 => (1.3, 2.0),
        513..=1024 => (1.5, 2.0),
        1025..=2048 => (2.0, 2.0),
        2049.. => (2.5, 2.5),
    };
    match kind {
        Kind::BinFloat => bin_float,
        Kind::Fixed => fixed,
    }
}

fn uses_avx512() -> bool {
    !cfg!(bin_float_path = "avx2") && is_x86_feature_detected!("avx512ifma")
}

/// Prints the table of one type, if any of its cells ran: programs down, precisions across.
pub fn print(cells: &[Cell], kind: Kind) {
    let cells: Vec<&Cell> = cells.iter().filter(|cell| cell.kind == kind).collect();
    let mut columns: Vec<u32> = cells.iter().map(|cell| cell.bits).collect();
    columns.dedup();
    if columns.is_empty() {
        return;
    }
    let ratio = |program: &str, bits: u32| {
        (cells.iter())
            .find(|cell| cell.program == program && cell.bits == bits)
            .map(|cell| cell.ratio())
    };
    let row = |label: &str, entry: &dyn Fn(u32) -> String| {
        let entries: String = (columns.iter())
            .map(|&bits| format!("{:>8}", entry(bits)))
            .collect();
        if !entries.trim().is_empty() {
            println!("{label:<12}{}", entries.trim_end());
        }
    };
    let title = match kind {
        Kind::BinFloat => "BinFloat",
        Kind::Fixed => "Float![P]",
    };
    let path = if uses_avx512() { "with" } else { "without" };
    println!("\n{title}, {path} AVX-512: MPFR's time divided by ours");
    row("bits", &|bits| format!("{bits} "));
    for program in NAMES {
        row(program, &|bits| {
            marked(ratio(program, bits), LEAST_SHARE * target(kind, bits))
        });
    }
    row("geom. mean", &|bits| {
        let ratios: Vec<_> = NAMES.iter().map(|program| ratio(program, bits)).collect();
        marked(geometric_mean(&ratios), target(kind, bits))
    });
    row("target", &|bits| format!("{:.2} ", target(kind, bits)));
    println!("* a mean under its target, or a program under two thirds of it");
}

fn marked(ratio: Option<f64>, least: f64) -> String {
    ratio.map_or_else(String::new, |ratio| {
        format!("{ratio:.2}{}", if ratio < least { '*' } else { ' ' })
    })
}

//! Times whole programs written with `bin_float`'s operators beside MPFR in place.

mod cell;
mod contest;
mod input;
mod programs;
mod real;
#[path = "../../bench/src/rounds.rs"]
mod rounds;
#[path = "../../bench/src/setting.rs"]
mod setting;
mod table;

use std::process::ExitCode;

use bin_float::Float;
use clap::Parser;

use cell::{Cell, Kind};

/// A cell's samples are spread over the run, so that a busy moment does not spoil them all.
const SWEEPS: usize = 3;

/// Times whole programs written with bin_float's operators beside MPFR in place.
#[derive(Parser)]
struct Arguments {
    /// Parts of a cell's name TYPE/PROGRAM/BITS, such as horner, fixed/256 or binfloat/fft/53. A
    /// cell runs if it has every part of some filter
    filters: Vec<String>,
}

fn main() -> ExitCode {
    if let Err(error) = run(&Arguments::parse().filters) {
        eprintln!("{error}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

fn run(filters: &[String]) -> Result<(), String> {
    let mut cells = every_cell();
    for filter in filters {
        if !cells.iter().any(|cell| cell.matches(filter)) {
            return Err(format!(
                "no cell matches '{filter}': the types are binfloat and fixed, and the programs {}",
                programs::NAMES.join(", ")
            ));
        }
    }
    cells.retain(|cell| filters.is_empty() || filters.iter().any(|filter| cell.matches(filter)));
    println!("{}", setting::describe().join("\n"));
    for _ in 0..SWEEPS {
        cells.iter_mut().try_for_each(Cell::measure)?;
    }
    table::print(&cells, Kind::BinFloat);
    table::print(&cells, Kind::Fixed);
    Ok(())
}

fn every_cell() -> Vec<Cell> {
    let mut cells = Vec::new();
    macro_rules! both_types {
        ($($bits:literal),*) => {$(
            cells.extend(cell::of_bin_float($bits));
            cells.extend(cell::of_fixed::<Float![$bits]>());
        )*};
    }
    both_types!(53, 64, 113, 128, 192, 256, 320, 512, 1024);
    cells.extend([2048, 4096].into_iter().flat_map(cell::of_bin_float));
    cells
}

//! Prints rows whose answers come from MPFR, or compares the library with MPFR.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::slice;

use clap::{Parser, value_parser};
use corpus_tests::{BinFloatSubject, ElementaryRow, Operation};
use oracle::{Outcome, RowFile, Shrunk};

/// MPFR as a source of right answers.
#[derive(Parser)]
enum Command {
    /// Prints a row file. The defaults give the committed smoke file.
    Rows {
        /// The kind of rows.
        file: RowFile,
        /// The same seed always gives the same rows.
        #[arg(long, default_value_t = RowFile::SMOKE_SEED)]
        seed: u64,
        /// How many rows to print.
        #[arg(long)]
        rows: Option<usize>,
    },
    /// Compares the library with MPFR on seeded calls, and prints shrunk failures as a row file.
    Stress {
        /// The same seed and options always give the same calls. The default is a fresh one.
        seed: Option<u64>,
        /// How many calls to draw. Each is compared in up to 28 contexts.
        #[arg(long, default_value_t = 1_000_000, value_parser = value_parser!(u64).range(1..))]
        rows: u64,
        /// The narrowest result, in bits.
        #[arg(long, default_value_t = 1)]
        min_precision: u32,
        /// The widest result, in bits.
        #[arg(long, default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=1 << 24))]
        max_precision: u32,
        /// Only this operation.
        #[arg(long)]
        operation: Option<Operation>,
    },
    /// Does the same for every function of one operand, on all binary16 numbers in every mode.
    Exhaustive,
}

fn main() -> io::Result<ExitCode> {
    let mut out = BufWriter::new(io::stdout().lock());
    let status = match Command::parse() {
        Command::Rows { file, seed, rows } => {
            file.write(seed, rows.unwrap_or(file.smoke_rows()), &mut out)?;
            ExitCode::SUCCESS
        }
        Command::Stress {
            seed,
            rows,
            min_precision,
            max_precision,
            operation,
        } => {
            let seed = seed.unwrap_or_else(|| fastrand::u32(..).into());
            eprintln!("seed {seed}");
            let operations = operation.as_ref().map_or(Operation::ALL, slice::from_ref);
            let precisions = min_precision..=max_precision;
            let outcome = oracle::stress(&BinFloatSubject, seed, rows, precisions, operations);
            report(outcome, &mut out)?
        }
        Command::Exhaustive => report(oracle::exhaustive(), &mut out)?,
    };
    out.flush()?;
    Ok(status)
}

fn report(outcome: Outcome, out: &mut impl Write) -> io::Result<ExitCode> {
    eprintln!("{} of {} results differ", outcome.failed, outcome.results);
    if outcome.failed == 0 {
        return Ok(ExitCode::SUCCESS);
    }
    writeln!(out, "{}", ElementaryRow::HEADER)?;
    for row in outcome.mismatches {
        writeln!(out, "{}", Shrunk::new(&BinFloatSubject, row))?;
    }
    Ok(ExitCode::FAILURE)
}

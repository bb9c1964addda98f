//! Prints a row file whose answers come from MPFR.

use std::io::{self, BufWriter, Write};

use clap::Parser;
use oracle::RowFile;

/// Prints a row file whose answers come from MPFR. The defaults give the committed smoke file.
#[derive(Parser)]
struct Arguments {
    /// The kind of rows.
    file: RowFile,
    /// The same seed always gives the same rows.
    #[arg(long, default_value_t = RowFile::SMOKE_SEED)]
    seed: u64,
    /// How many rows to print.
    #[arg(long, default_value_t = RowFile::SMOKE_ROWS)]
    rows: usize,
}

fn main() -> io::Result<()> {
    let Arguments { file, seed, rows } = Arguments::parse();
    let mut out = BufWriter::new(io::stdout().lock());
    file.write(seed, rows, &mut out)?;
    out.flush()
}

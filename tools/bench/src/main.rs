//! Times `bin_float` side by side with its peers.

mod check;
mod decimal;
mod mine;
mod mpfr;
mod operands;
mod others;
mod page;
mod record;
mod report;
mod rounds;
mod scaling;
mod setting;
mod softfloat;
mod timing;
mod ulp;

use std::error::Error;
use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use others::Others;
use report::Report;

/// Times bin_float side by side with its peers.
#[derive(Parser)]
#[command(args_override_self = true)]
struct Arguments {
    /// Parts of a cell's name GROUP/OPERATION/SIZE, such as softfloat, mpfr/add or grid/113. A cell
    /// runs if it has every part of some filter
    filters: Vec<String>,
    /// Write the figures to this file as well
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Leave out malachite, dashu, astro-float and Arb
    #[arg(long)]
    mpfr_only: bool,
    /// Skip those four where one call is predicted to take longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 1.0)]
    patience: f64,
    /// Time each function at a million bits once
    #[arg(long)]
    brief: bool,
    /// FLINT's shared library, for Arb [default: libflint.so, if the loader finds it]
    #[arg(long, value_name = "FILE")]
    flint: Option<PathBuf>,
    /// Time nothing, and rewrite the documentation's figures from these two stored runs
    #[arg(long, num_args = 2, value_names = ["VECTOR", "PORTABLE"], exclusive = true)]
    page: Vec<PathBuf>,
    /// Time one call, the first of this process
    #[arg(long, hide = true, num_args = 3)]
    first_call: Vec<String>,
}

fn main() -> ExitCode {
    run(Arguments::parse()).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: Arguments) -> Result<(), Box<dyn Error>> {
    if let [side, operation, precision] = &arguments.first_call[..] {
        mpfr::first_call::time(side, operation, precision);
        return Ok(());
    }
    if let [vector, portable] = &arguments.page[..] {
        return page::write(vector, portable);
    }
    // A path that cannot be written is refused before the run, not after it.
    let json = (arguments.json.as_ref())
        .map(|path| {
            let file = File::options().append(true).create(true).open(path);
            file.map(|_| path)
                .map_err(|error| format!("{}: {error}", path.display()))
        })
        .transpose()?;
    let others = match arguments.mpfr_only {
        true => Others::none(),
        false => Others::new(arguments.patience, arguments.flint.as_deref())?,
    };
    let mut report = Report::new(arguments.filters, others, arguments.brief);
    mpfr::run(&mut report);
    decimal::run(&mut report);
    scaling::run(&mut report);
    softfloat::run(&mut report);
    check::run(&mut report);
    mine::run(&mut report);
    ulp::run(&mut report);
    let run = report.finish()?;
    json.map_or(Ok(()), |path| run.write(path))
}

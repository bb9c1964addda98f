//! The `binfloat` command.

mod check;
mod merge;
mod mine;
mod output;
mod progress;
mod run;
mod status;

use std::process::ExitCode;

use clap::Parser;

/// Correctly rounded binary floating point, checked row by row.
#[derive(Parser)]
#[command(name = "binfloat", version)]
#[command(after_help = "Exit status: 0 all well, 1 some row failed, 2 bad input or usage.")]
enum Command {
    Check(check::Arguments),
    Mine(mine::Arguments),
    Merge(merge::Arguments),
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::Check(arguments) => check::run(&arguments),
        Command::Mine(arguments) => mine::run(&arguments),
        Command::Merge(arguments) => merge::run(&arguments),
    }
    .into()
}

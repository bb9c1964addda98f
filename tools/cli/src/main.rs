//! The `binfloat` command.

mod check;
mod html;
mod merge;
mod mine;
mod output;
mod progress;
mod run;
mod status;
mod survey;
mod ulp;

use std::process::ExitCode;

use clap::Parser;

/// Correctly rounded binary floating point, checked row by row.
#[derive(Parser)]
#[command(name = "binfloat", version)]
#[command(after_help = "Exit status: 0 all well, 1 some row failed, 2 bad input or usage.")]
enum Command {
    Check(check::Arguments),
    Mine(mine::Arguments),
    Ulp(Box<ulp::Arguments>),
    #[command(name = ulp::host::COMMAND, hide = true)]
    UlpHost(ulp::host::Arguments),
    Merge(merge::Arguments),
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::Check(arguments) => check::run(&arguments),
        Command::Mine(arguments) => mine::run(&arguments),
        Command::Ulp(arguments) => ulp::run(&arguments),
        Command::UlpHost(arguments) => ulp::host::run(&arguments),
        Command::Merge(arguments) => merge::run(&arguments),
    }
    .into()
}

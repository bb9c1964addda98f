//! The `binfloat` command.

mod check;
mod completions;
mod eval;
mod html;
mod inputs;
mod merge;
mod mine;
mod output;
mod pin;
mod progress;
mod run;
mod status;
mod survey;
mod threads;
mod ulp;

use std::process::ExitCode;

use clap::Parser;

use status::Status;

const AFTER_HELP: &str = "\
Examples:
  binfloat eval 'sin(1e22)' --precision 200
  binfloat check f64_add_rmin_after.testfloat
  binfloat ulp hard_sin_wide.txt --lib libm.so.6
  binfloat mine sin --range 0..1 --depth 12 --count 100

Exit status: 0 all well, 1 some row failed, 2 bad input or usage.";

/// Correctly rounded binary floating point, checked row by row.
#[derive(Parser)]
#[command(name = "binfloat", version)]
#[command(after_help = AFTER_HELP)]
enum Command {
    Eval(eval::Arguments),
    Check(check::Arguments),
    Mine(mine::Arguments),
    Ulp(Box<ulp::Arguments>),
    #[command(name = ulp::host::COMMAND, hide = true)]
    UlpHost(ulp::host::Arguments),
    Merge(merge::Arguments),
    Pin(pin::Arguments),
    Completions(completions::Arguments),
}

fn main() -> ExitCode {
    let status = match Command::parse() {
        Command::Eval(arguments) => Ok(eval::run(&arguments)),
        Command::Completions(arguments) => Ok(completions::run(&arguments)),
        Command::Pin(arguments) => Ok(pin::run(&arguments)),
        Command::Check(arguments) => check::run(&arguments),
        Command::Mine(arguments) => mine::run(&arguments),
        Command::Ulp(arguments) => ulp::run(&arguments),
        Command::UlpHost(arguments) => Ok(ulp::host::run(&arguments)),
        Command::Merge(arguments) => merge::run(&arguments),
    };
    status.unwrap_or_else(Status::refused).into()
}

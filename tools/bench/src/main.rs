//! Times `bin_float` side by side with its peers.
//!
//! A cell is named `GROUP/OPERATION/SIZE`. Each argument is a filter: one or more parts of a name,
//! such as `softfloat`, `mpfr/add` or `div/113`. A cell runs if it has every part of some filter.

mod check;
mod decimal;
mod mine;
mod mpfr;
mod operands;
mod report;
mod softfloat;
mod timing;
mod ulp;

use std::process::ExitCode;

use report::Report;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, side, operation, precision] = &arguments[..]
        && flag == mpfr::first_call::FLAG
    {
        mpfr::first_call::time(side, operation, precision);
        return ExitCode::SUCCESS;
    }
    let mut report = Report::new(arguments);
    println!("{}", mpfr::describe_peer());
    mpfr::run(&mut report);
    decimal::run(&mut report);
    softfloat::run(&mut report);
    check::run(&mut report);
    mine::run(&mut report);
    ulp::run(&mut report);
    report.finish()
}

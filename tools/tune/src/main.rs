//! Measures the limb layer's thresholds on this processor, and rewrites them.
//!
//! The thresholds can vary only in a library built with `--cfg bin_float_tuning`, which `just tune` sets.

#[cfg(bin_float_tuning)]
mod command;
#[cfg(bin_float_tuning)]
mod search;
#[cfg(bin_float_tuning)]
mod trials;

#[cfg(bin_float_tuning)]
fn main() -> std::io::Result<()> {
    command::run()
}

#[cfg(not(bin_float_tuning))]
fn main() -> std::process::ExitCode {
    eprintln!("error: the thresholds are constants in this build; run `just tune`");
    std::process::ExitCode::FAILURE
}

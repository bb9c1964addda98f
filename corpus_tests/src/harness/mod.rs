//! Runs corpora under `cargo test` and cargo-nextest, as one named test per row.
//!
//! `bin_float_macros::smoke_tests!` and `gate_tests!` write the calls to this module.

mod filter;
mod gate;
mod generator;
mod known;
mod reach;
mod smoke;
mod source;
mod tally;

use std::io::{self, Write};
use std::panic;
use std::path::Path;
use std::process::{self, ExitCode};

use libtest_mimic::{Completion, Trial};

use crate::engine::shell_word;
use crate::manifest::environment::{from_shell, setting};
use crate::{Failure, Subject, Verdict};
use known::KnownFailures;
use reach::Reach;
pub use smoke::SmokeFile;

/// A subject, and the test target that judges it.
///
/// ```no_run
/// use corpus_tests::{BinFloatSubject, harness::Suite};
///
/// fn main() -> std::process::ExitCode {
///     Suite::new("gate", BinFloatSubject).gate("../testdata/bin_float/corpora.json")
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Suite {
    subject: &'static dyn Subject,
    /// The command that reruns a test, up to the test's name.
    command: &'static str,
    known: &'static KnownFailures,
    reach: &'static Reach,
}

impl Suite {
    /// Prepares to judge `subject` in the binary that `cargo test --test TARGET` runs.
    ///
    /// # Panics
    ///
    /// If one of the subject's known failures is not of the form `NAME:LINE`.
    pub fn new(target: &str, subject: impl Subject + 'static) -> Self {
        // These last as long as the test binary, and every trial shares them.
        let subject: &'static dyn Subject = Box::leak(Box::new(subject));
        let known = KnownFailures::new(subject.expected_failures());
        Self {
            subject,
            known: Box::leak(Box::new(known.unwrap_or_else(|fault| panic!("{fault}")))),
            reach: Box::leak(Box::default()),
            command: format!("cargo test --test {} --", shell_word(target)).leak(),
        }
    }

    /// Runs the rows that the command line selects from a compiled-in table.
    pub fn smoke(self, files: &'static [SmokeFile]) -> ExitCode {
        exit_code(|| smoke::run(self, files))
    }

    /// Runs the rows that the command line selects from the manifest's gate and external corpora
    /// or, if `TESTFLOAT_LEVEL` or `TESTFLOAT_SEED` is set, from `testfloat_gen`.
    pub fn gate(self, manifest: impl AsRef<Path>) -> ExitCode {
        exit_code(|| gate::run(self, manifest.as_ref()))
    }

    /// Puts those of `variables` that are set into the rerun command.
    fn depending_on(self, variables: &[&str]) -> Self {
        let assignments: String = variables
            .iter()
            .filter_map(|name| Some(format!("{name}={} ", shell_word(setting(name)?))))
            .collect();
        Self {
            command: (assignments + self.command).leak(),
            ..self
        }
    }

    /// The outcome of the test `family:line`, whose row got `verdict`.
    fn outcome(self, family: &str, line: u64, verdict: &Verdict) -> Result<Completion, String> {
        let name = || format!("{family}:{line}");
        match (verdict, self.known.covers(family, line, verdict)) {
            (Verdict::Unsupported, _) => Ok(unsupported()),
            (Verdict::Passed, false) => Ok(Completion::Completed),
            (Verdict::Passed, true) => Err(format!(
                "FAILED {}\n  it passes now; remove it from the known failures",
                name()
            )),
            (Verdict::Failed(failure), false) => Err(self.report(&name(), failure)),
            (Verdict::Failed(failure), true) => Ok(Completion::ignored_with(format!(
                "known failure: expected {}, got {}",
                failure.expected, failure.actual
            ))),
        }
    }

    fn report(self, name: &str, failure: &Failure) -> String {
        let end_of_options = if name.starts_with('-') { " --" } else { "" };
        let rerun = format_args!("{}{end_of_options} {}", self.command, shell_word(name));
        failure.report(name, rerun)
    }
}

/// The name of the test target with this `CARGO_CRATE_NAME` and root `file!()`.
///
/// Cargo turns a target's hyphens into underscores, and only the path still has them.
///
/// ```
/// use corpus_tests::harness::target_name;
///
/// assert_eq!(target_name("my_gate", "tests/my-gate.rs"), "my-gate");
/// assert_eq!(target_name("gate", "tests/slow.rs"), "gate");
/// ```
pub fn target_name<'a>(crate_name: &'a str, file: &'a str) -> &'a str {
    file.rsplit(['/', '\\', '.'])
        .find(|part| part.replace('-', "_") == crate_name)
        .unwrap_or(crate_name)
}

fn failing(name: &str, cause: String) -> Trial {
    Trial::test(name, || Err(cause.into()))
}

fn unsupported() -> Completion {
    Completion::ignored_with("not supported by the subject")
}

/// Whether every test passed, or what is wrong with the run as a whole.
type RunResult = Result<bool, String>;

/// The status of a failed libtest binary.
const FAILED: u8 = 101;

fn exit_code(run: impl FnOnce() -> RunResult) -> ExitCode {
    end_when_output_fails();
    match run().inspect_err(|error| tell(format_args!("error: {error}"))) {
        Ok(true) => ExitCode::SUCCESS,
        _ => ExitCode::from(FAILED),
    }
}

/// On a closed pipe or a full disk, libtest-mimic's printer panics, and its threads would then run
/// every remaining test for nobody.
fn end_when_output_fails() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let file = panic.location().map_or("", panic::Location::file);
        if file.contains("libtest-mimic") && file.ends_with("printer.rs") {
            let message = panic.payload_as_str().unwrap_or_default();
            let cause = message.rsplit("`Err` value: ").next().unwrap_or(message);
            tell(format_args!("error: {}", unwritable(cause)));
            process::exit(FAILED.into());
        }
        report(panic);
    }));
}

fn unwritable(cause: impl std::fmt::Display) -> String {
    format!("cannot write the test results: {cause}")
}

/// Writes a line to standard error in one piece. If that is closed, the exit status still tells.
fn tell(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// cargo-nextest lists the tests, then starts a process for each with `--exact`.
fn is_under_nextest() -> bool {
    setting("NEXTEST").is_some()
}

fn is_switched_on(name: &str) -> bool {
    setting(name).is_some_and(|value| value != "0" && !value.eq_ignore_ascii_case("false"))
}

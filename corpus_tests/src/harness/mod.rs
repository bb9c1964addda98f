//! Runs corpora under `cargo test` and cargo-nextest, as one named test per row.
//!
//! `bin_float_macros::smoke_tests!` and `gate_tests!` write the calls to this module.

mod filter;
mod gate;
mod generator;
mod known;
mod smoke;
mod source;
mod tally;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::Completion;

use crate::{Failure, Subject, Verdict};
use known::KnownFailures;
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
            command: format!("cargo test --test {} --", quote(target)).leak(),
        }
    }

    /// Runs the rows that the command line selects from a compiled-in table.
    pub fn smoke(self, files: &'static [SmokeFile]) -> ExitCode {
        exit_code(smoke::run(self, files))
    }

    /// Runs the rows that the command line selects from the manifest's gate and external corpora
    /// or, if `TESTFLOAT_LEVEL` or `TESTFLOAT_SEED` is set, from `testfloat_gen`.
    pub fn gate(self, manifest: impl AsRef<Path>) -> ExitCode {
        exit_code(gate::run(self, manifest.as_ref()))
    }

    /// Puts those of `variables` that are set into the rerun command.
    fn depending_on(self, variables: &[&str]) -> Self {
        let assignments: String = variables
            .iter()
            .filter_map(|name| Some(format!("{name}={} ", quote(&setting(name)?))))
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
        failure.report(name, format_args!("{} {}", self.command, quote(name)))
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

fn unsupported() -> Completion {
    Completion::ignored_with("not supported by the subject")
}

/// Whether every test passed, or why none could run.
type RunResult = Result<bool, String>;

fn exit_code(result: RunResult) -> ExitCode {
    match result.inspect_err(|error| eprintln!("error: {error}")) {
        Ok(true) => ExitCode::SUCCESS,
        // The status of a failed libtest binary.
        _ => ExitCode::from(101),
    }
}

/// `word` as one word of a shell command.
fn quote(word: &str) -> String {
    let quoted = shlex::try_quote(word).expect("names and variables hold no NUL");
    quoted.into_owned()
}

/// The value of an environment variable that is set and not empty.
pub(crate) fn setting(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}

fn is_switched_on(name: &str) -> bool {
    setting(name).is_some_and(|value| value != "0" && !value.eq_ignore_ascii_case("false"))
}

/// A path from the environment, as the user meant it: cargo starts a test in its package's
/// folder, but `PWD` still names the one where the command was typed.
pub(crate) fn from_shell(path: impl AsRef<Path>) -> PathBuf {
    PathBuf::from(env::var_os("PWD").unwrap_or_default()).join(path)
}

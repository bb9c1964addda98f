//! Runs corpora under `cargo test` and cargo-nextest, as one named test per row.
//!
//! `bin_float_macros::smoke_tests!` and `gate_tests!` write the calls to this module.

mod filter;
mod gate;
mod generator;
mod smoke;
mod source;
mod tally;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::Completion;

use crate::{Failure, Subject, Verdict};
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
}

impl Suite {
    /// Prepares to judge `subject` in the binary that `cargo test --test TARGET` runs.
    pub fn new(target: &str, subject: impl Subject + 'static) -> Self {
        // Both last as long as the test binary, and every trial shares them.
        Self {
            subject: Box::leak(Box::new(subject)),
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

    /// The outcome of the test `name`, whose row got `verdict`.
    fn outcome(self, name: &str, verdict: &Verdict) -> Result<Completion, String> {
        match verdict {
            Verdict::Passed => Ok(Completion::Completed),
            Verdict::Unsupported => Ok(unsupported()),
            Verdict::Failed(failure) => Err(self.report(name, failure)),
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

//! Two drop-in folders, with one test for each file.
//!
//! Every row of a file in `regressions/` must pass. A file in `malformed/` must give exactly the
//! diagnostics in the file beside it that has `.expected` added to its name.

use std::{fs, path::Path, process::ExitCode};

use corpus_tests::{BinFloatSubject, Diagnostic, ReadOptions, Verdict, read_rows};
use libtest_mimic::{Arguments, Failed, Trial};
use walkdir::WalkDir;

type Check = fn(&Path, Vec<u8>) -> Result<(), Failed>;

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

fn lines(diagnostics: Vec<Diagnostic>) -> String {
    diagnostics
        .iter()
        .map(|diagnostic| format!("{diagnostic}\n"))
        .collect()
}

fn regression(path: &Path, bytes: Vec<u8>) -> Result<(), Failed> {
    let name = file_name(path);
    let rerun = format!("cargo test --test folders -- {}", shlex::try_quote(&name)?);
    let mut failures = Vec::new();
    for row in read_rows(&name, &bytes, &ReadOptions::default()).map_err(lines)? {
        match row.row.judge(&BinFloatSubject) {
            Verdict::Passed => {}
            Verdict::Failed(failure) => failures.push(failure.report(row.name(), &rerun)),
            Verdict::Unsupported => failures.push(format!("{} is unsupported", row.name())),
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    Ok(())
}

fn malformed(path: &Path, bytes: Vec<u8>) -> Result<(), Failed> {
    let read = read_rows(&file_name(path), &bytes, &ReadOptions::default());
    let actual = lines(read.err().ok_or("the file was accepted")?);
    let expected_path = path.with_added_extension("expected");
    let expected = fs::read_to_string(&expected_path).map_err(|error| {
        format!(
            "{}: {error}; the diagnostics are:\n{actual}",
            expected_path.display()
        )
    })?;
    assert!(
        actual.lines().eq(expected.lines()),
        "expected:\n{expected}actual:\n{actual}"
    );
    Ok(())
}

/// One test, named `KIND::PATH`, for each file under `folder` that is not hidden or `.expected`.
fn trials(kind: &str, folder: &str, check: Check) -> Vec<Trial> {
    let mut trials = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        let name = file_name(&path);
        if path.is_file() && !name.starts_with('.') && !name.ends_with(".expected") {
            let name = format!("{kind}::{}", path.strip_prefix(folder).unwrap().display());
            trials.push(Trial::test(name, move || check(&path, fs::read(&path)?)));
        }
    }
    assert!(!trials.is_empty(), "{folder} has no files");
    trials
}

fn main() -> ExitCode {
    let mut all = trials("regression", "tests/regressions", regression);
    all.extend(trials("malformed", "tests/malformed", malformed));
    libtest_mimic::run(&Arguments::from_args(), all).exit_code()
}

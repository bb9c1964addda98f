//! Two drop-in folders, with one test for each file.
//!
//! Every row of a file in `regressions/` must pass. A file in `malformed/` must give exactly the
//! diagnostics in the file beside it that has `.expected` added to its name.

use std::{fs, path::Path};

use corpus_tests::{BinFloatSubject, Diagnostic, ReadOptions, Verdict, read_rows};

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

fn regression(path: &Path, bytes: Vec<u8>) -> datatest_stable::Result<()> {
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

fn malformed(path: &Path, bytes: Vec<u8>) -> datatest_stable::Result<()> {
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

datatest_stable::harness! {
    { test = regression, root = "tests/regressions" },
    { test = malformed, root = "tests/malformed", pattern = r"(?<!\.expected)$" },
}

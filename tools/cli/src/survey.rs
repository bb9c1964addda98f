//! The graded hard cases that `just survey` mines, built into the command.

use corpus_tests::{InputRow, ReadOptions, Row, read_rows};
use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/survey");

/// The arguments of all of them.
pub fn hard_cases() -> Vec<InputRow> {
    let rows = FILES.files().flat_map(|file| {
        let name = file.path().to_string_lossy();
        read_rows(&name, file.contents(), &ReadOptions::default()).expect("smoke tests read them")
    });
    let input = |row| match row {
        Row::HardCase(case) => Some(case.input),
        _ => None,
    };
    rows.filter_map(|numbered| input(numbered.row)).collect()
}

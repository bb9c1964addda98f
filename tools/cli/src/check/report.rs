//! The stored result of `check`, which shards can be merged into.

use std::io::{self, Write};

use corpus_tests::{Failure, Summary};
use serde::{Deserialize, Serialize};

use crate::status::Status;

/// A report counts every failed row, and lists the first this many.
pub const MOST_FAILURES: usize = 100_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    #[serde(flatten)]
    pub total: Summary,
    /// Each file or archive member, in the order of the input.
    pub files: Vec<FileTotal>,
    /// In the order of the input.
    pub failures: Vec<FailedRow>,
    /// Bad input, as `file:line: cause`.
    pub errors: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct FileTotal {
    pub name: String,
    #[serde(flatten)]
    pub total: Summary,
}

#[derive(Serialize, Deserialize)]
pub struct FailedRow {
    pub name: String,
    /// An index into [`Report::files`].
    pub file: usize,
    pub line: u64,
    #[serde(flatten)]
    pub failure: Failure,
    pub rerun: String,
}

impl FailedRow {
    pub fn text(&self) -> String {
        self.failure.report(&self.name, &self.rerun)
    }
}

impl Report {
    /// Adds another shard, unless it met other files or other bad input: every shard reads all.
    pub fn join(mut self, shard: Self) -> Option<Self> {
        if self.files.len() != shard.files.len() || self.errors.len() != shard.errors.len() {
            return None;
        }
        add_rows(&mut self.total, shard.total)?;
        for (ours, theirs) in self.files.iter_mut().zip(shard.files) {
            add_rows(&mut ours.total, theirs.total)?;
        }
        self.failures.extend(shard.failures);
        self.failures.sort_by_key(|row| (row.file, row.line));
        self.failures.truncate(MOST_FAILURES);
        Some(self)
    }

    pub fn status(&self) -> Status {
        match (self.errors.is_empty(), self.total.failed) {
            (false, _) => Status::BadInput,
            (true, 0) => Status::AllWell,
            (true, _) => Status::RowFailed,
        }
    }

    /// Writes what `check` prints as it goes.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for row in &self.failures {
            writeln!(out, "{}", row.text())?;
        }
        let unlisted = (self.total.failed).saturating_sub(self.failures.len() as u64);
        if unlisted > 0 {
            writeln!(out, "{unlisted} more failed rows are not listed")?;
        }
        writeln!(out, "{}", self.total)
    }
}

fn add_rows(total: &mut Summary, shard: Summary) -> Option<()> {
    total.passed = total.passed.checked_add(shard.passed)?;
    total.failed = total.failed.checked_add(shard.failed)?;
    total.unsupported = total.unsupported.checked_add(shard.unsupported)?;
    Some(())
}

//! The stored result of `check`, which shards can be merged into.

use std::io::{self, Write};

use corpus_tests::{Failure, Summary};
use serde::{Deserialize, Serialize};

use super::junit;
use crate::{
    output::{Outputs, printable},
    run::Run,
    status::{Status, complain},
};

/// A run counts every failed row. It lists the first this many, or fewer if they are so long.
const MOST_FAILURES: usize = 100_000;
const MOST_FAILURE_BYTES: usize = 64 << 20;

/// How much has been listed. The row that crosses a limit is the last, so each shard lists all
/// its rows that the whole run would.
#[derive(Default)]
pub struct Listed {
    pub rows: usize,
    bytes: usize,
}

impl Listed {
    pub fn has_room(&self) -> bool {
        self.rows < MOST_FAILURES && self.bytes < MOST_FAILURE_BYTES
    }

    pub fn add(&mut self, failure: &Failure) {
        let Failure {
            operands,
            expected,
            actual,
            ..
        } = failure;
        let texts = operands.iter().chain([expected, actual]);
        self.rows += 1;
        self.bytes += texts.map(String::len).sum::<usize>();
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    #[serde(flatten)]
    pub total: Summary,
    /// Each file or archive member, in the order of the input.
    pub files: Vec<FileTotal>,
    /// In the order of the input.
    pub failures: Vec<FailedRow>,
    /// The first diagnostics, as `file:line: cause`.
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
        (self.failure).report(printable(&self.name), printable(&self.rerun))
    }
}

impl Report {
    /// Adds another shard, unless it met other files or other bad input: every shard reads all.
    pub fn join(mut self, shard: Self) -> Option<Self> {
        if self.files.len() != shard.files.len()
            || self.total.diagnostics != shard.total.diagnostics
        {
            return None;
        }
        add_rows(&mut self.total, shard.total)?;
        for (ours, theirs) in self.files.iter_mut().zip(shard.files) {
            add_rows(&mut ours.total, theirs.total)?;
        }
        self.failures.extend(shard.failures);
        self.failures.sort_by_key(|row| (row.file, row.line));
        let mut listed = Listed::default();
        (self.failures).retain(|row| {
            listed
                .has_room()
                .then(|| listed.add(&row.failure))
                .is_some()
        });
        Some(self)
    }

    pub fn status(&self) -> Status {
        match (
            self.errors.is_empty() && self.total.diagnostics == 0,
            self.total.failed,
        ) {
            (false, _) => Status::BadInput,
            (true, 0) => Status::AllWell,
            (true, _) => Status::RowFailed,
        }
    }

    /// Prints what `check` prints as it goes, and finishes.
    pub fn replay(&self, run: &Run, mut outputs: Outputs) -> io::Result<Status> {
        self.errors.iter().map(printable).for_each(complain);
        for row in self.failures.iter().filter(|_| !outputs.json) {
            writeln!(outputs.result, "{}", row.text())?;
        }
        self.finish(self.failures.len(), run, outputs)
    }

    /// Writes what follows the `listed` failed rows.
    pub fn finish(&self, listed: usize, run: &Run, outputs: Outputs) -> io::Result<Status> {
        let Outputs {
            json,
            mut result,
            extra,
        } = outputs;
        let unshown = (self.total.diagnostics).saturating_sub(self.errors.len() as u64);
        if unshown > 0 {
            complain(format_args!(
                "binfloat: {unshown} more diagnostics are not shown"
            ));
        }
        if let Some(mut xml) = extra {
            junit::write(run, self, &mut xml)?;
            xml.commit()?;
        }
        if json {
            run.write(self, &mut result)?;
        } else {
            let unlisted = self.total.failed.saturating_sub(listed as u64);
            if unlisted > 0 {
                writeln!(result, "{unlisted} more failed rows are not listed")?;
            }
            writeln!(result, "{}", self.total)?;
        }
        result.commit()?;
        Ok(self.status())
    }
}

fn add_rows(total: &mut Summary, shard: Summary) -> Option<()> {
    total.passed = total.passed.checked_add(shard.passed)?;
    total.failed = total.failed.checked_add(shard.failed)?;
    total.unsupported = total.unsupported.checked_add(shard.unsupported)?;
    Some(())
}

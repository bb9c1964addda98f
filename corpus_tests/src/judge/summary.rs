//! Totals of a run.

use std::{fmt, ops::AddAssign};

use crate::Verdict;

/// How many rows met each verdict, and how much input was bad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Summary {
    /// Rows that passed.
    pub passed: u64,
    /// Rows that failed.
    pub failed: u64,
    /// Rows that the subject could not be asked.
    pub unsupported: u64,
    /// Bad lines and unreadable files. A run with any is not a success.
    pub diagnostics: u64,
}

impl Summary {
    /// The rows judged: passed plus failed.
    pub fn total(&self) -> u64 {
        self.passed + self.failed
    }

    /// Counts one verdict.
    #[inline]
    pub fn record(&mut self, verdict: &Verdict) {
        match verdict {
            Verdict::Passed => self.passed += 1,
            Verdict::Failed(_) => self.failed += 1,
            Verdict::Unsupported => self.unsupported += 1,
        }
    }
}

impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.unsupported += other.unsupported;
        self.diagnostics += other.diagnostics;
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        if self.unsupported > 0 {
            write!(f, ", {} unsupported", self.unsupported)?;
        }
        Ok(())
    }
}

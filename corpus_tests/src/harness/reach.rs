//! Fails a run that left something untested: all its rows, or one of the subject's functions.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use libtest_mimic::{Arguments, Trial};

use super::filter::Filters;
use super::{Suite, is_under_nextest};
use crate::{Subject, Verdict};

/// The test that makes these checks under cargo-nextest, where no process sees the whole run.
const TEST_NAME: &str = "rows_reach_the_subject";

/// What became of the rows that a run has met.
#[derive(Default)]
pub struct Reach {
    judged_any: AtomicBool,
    ignored_any: AtomicBool,
}

impl Reach {
    #[inline]
    pub fn record(&self, verdict: &Verdict) {
        match verdict {
            Verdict::Unsupported => self.record_ignored(),
            _ => self.judged_any.store(true, Relaxed),
        }
    }

    pub fn record_ignored(&self) {
        self.ignored_any.store(true, Relaxed);
    }

    /// Only a run that `met_every_row` can tell that no row reaches a function.
    fn check(&self, subject: &dyn Subject, met_every_row: bool) -> Result<(), String> {
        let unreached = subject.unreached_functions();
        if met_every_row && !unreached.is_empty() {
            Err(format!(
                "no row reaches {}; add rows in the function's format and a rounding that it \
                 takes, or leave it out of this test target",
                unreached.join(", ")
            ))
        } else if self.ignored_any.load(Relaxed) && !self.judged_any.load(Relaxed) {
            Err("every selected row was ignored, so nothing was tested".into())
        } else {
            Ok(())
        }
    }
}

impl Suite {
    /// Checks a run that has ended, unless it is but one test of cargo-nextest's.
    pub(super) fn check_reach(self, filters: &Filters, met_every_row: bool) -> Result<(), String> {
        if is_under_nextest() && filters.exact {
            return Ok(());
        }
        self.reach.check(self.subject, met_every_row)
    }

    /// Whether more rows cannot change the outcome of the checks.
    pub(super) fn is_reached(self) -> bool {
        self.reach.judged_any.load(Relaxed) && self.subject.unreached_functions().is_empty()
    }

    /// cargo-nextest's test, if it lists or asks for that. `judge_rows` records rows until the
    /// subject [is reached](Self::is_reached), and says whether it could read them all.
    pub(super) fn reach_trial(
        self,
        filters: &Filters,
        args: &Arguments,
        judge_rows: impl FnOnce() -> bool + Send + 'static,
    ) -> Option<Trial> {
        let is_wanted = is_under_nextest()
            && (args.list || filters.exact)
            && filters.take_family(TEST_NAME)
            && !self.subject.is_reference();
        let check = move || Ok(self.reach.check(self.subject, judge_rows())?);
        is_wanted.then(|| Trial::test(TEST_NAME, check))
    }
}

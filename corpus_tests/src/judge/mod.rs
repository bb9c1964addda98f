//! Verdicts and their totals, which are the same for every row format.

mod summary;
mod tolerance;
mod verdict;

pub use summary::Summary;
pub(crate) use tolerance::reconsider;
pub use verdict::{Failure, Verdict};

//! A batch of rows, and what comes back.

use bin_float::BinaryRoundingMode;

use crate::TestFloatFunction;

/// A batch, as a subject sees it.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The operation and the format.
    pub function: TestFloatFunction,
    /// How the subject is to round.
    pub rounding: BinaryRoundingMode,
    /// The encoded arguments of all rows, end to end.
    pub arguments: &'a [u128],
}

impl<'a> Question<'a> {
    /// The arguments of each row.
    pub fn rows(self) -> std::slice::ChunksExact<'a, u128> {
        self.arguments
            .chunks_exact(self.function.operation().arity())
    }

    /// At most `count` rows, from the one with the index `first`.
    pub(super) fn part(self, first: usize, count: usize) -> Self {
        let arity = self.function.operation().arity();
        let rest = &self.arguments[first * arity..];
        let arguments = &rest[..rest.len().min(count.saturating_mul(arity))];
        Self { arguments, ..self }
    }
}

/// What a subject made of a batch.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answers {
    /// The encoded result of each row.
    pub results: Vec<u128>,
    /// The indices of the rows whose call left the floating-point mode changed.
    pub mode_changes: Vec<usize>,
    /// Whether the function may return either of two zeros, as C's `fmin` and `fmax` may.
    pub may_give_either_zero: bool,
}

impl Answers {
    /// Forgets all but the first `rows`.
    pub(crate) fn truncate(&mut self, rows: usize) {
        self.results.truncate(rows);
        self.mode_changes.retain(|&index| index < rows);
    }
}

/// Why a batch was not answered to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stopped {
    /// The subject does not have this function, format or rounding.
    Lacking,
    /// It failed. The text completes a sentence that starts with the subject's name.
    Failed(String),
}

//! The outcome of one row.

use std::fmt::Display;

use bin_float::BinaryFlags;

use crate::{Answer, Refusal};

/// How a subject did on a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verdict {
    /// The answer met the format's pass rule.
    Passed,
    /// It did not, or the subject gave an error or panicked.
    Failed(Box<Failure>),
    /// The subject lacks what the row asks for.
    Unsupported,
}

impl Verdict {
    /// The verdict on anything but a right answer.
    #[cold]
    pub(crate) fn not_passed<T>(
        answer: Result<Answer<T>, Refusal>,
        show: impl Fn(T) -> String,
        operation: String,
        operands: Vec<String>,
        expected: Answer<T>,
    ) -> Self {
        let describe = |answer: Answer<T>| with_flags(show(answer.value), answer.flags);
        let actual = match answer {
            Ok(answer) => describe(answer),
            Err(Refusal::Failed(cause)) => format!("no result: {cause}"),
            Err(Refusal::Unsupported) => return Self::Unsupported,
        };
        let expected = describe(expected);
        Self::Failed(Box::new(Failure {
            operation,
            operands,
            expected,
            actual,
        }))
    }
}

fn with_flags(value: String, flags: Option<BinaryFlags>) -> String {
    match flags {
        Some(flags) => format!("{value}, flags: {flags}"),
        None => value,
    }
}

/// What a failing row asked, expected and got, as text.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Failure {
    /// The operation and its context.
    pub operation: String,
    /// Each argument.
    pub operands: Vec<String>,
    /// The right value, with its flags if the row states them.
    pub expected: String,
    /// The subject's value and flags, or why it gave none.
    pub actual: String,
}

impl Failure {
    /// The text shown for the row called `name`, which the command `rerun` runs again.
    /// It has no final newline.
    pub fn report(&self, name: impl Display, rerun: impl Display) -> String {
        [
            format!("FAILED {name}"),
            format!("  operation: {}", self.operation),
            format!("  operands:  {}", self.operands.join(", ")),
            format!("  expected:  {}", self.expected),
            format!("  actual:    {}", self.actual),
            format!("  rerun:     {rerun}"),
        ]
        .join("\n")
    }
}

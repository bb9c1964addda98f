//! The outcome of one row.

use std::fmt::Display;

use bin_float::BinaryFlags;

use crate::{Answer, Refusal, limits::MAX_SHOWN_BYTES};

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
        let pairs = expected.bytes().zip(actual.bytes());
        let first_difference = pairs.take_while(|(left, right)| left == right).count();
        Self::Failed(Box::new(Failure {
            operation,
            operands: operands.into_iter().map(|text| abridged(text, 0)).collect(),
            expected: abridged(expected, first_difference),
            actual: abridged(actual, first_difference),
        }))
    }
}

/// Cuts a long text down to its ends and what surrounds the byte at `focus`. A row of twenty bytes
/// can have a result of a million digits, and a run holds many failures at once.
fn abridged(text: String, focus: usize) -> String {
    const MARGIN: usize = 80;
    if text.len() <= MAX_SHOWN_BYTES {
        return text;
    }
    let (mut short, mut shown_up_to) = (String::new(), 0);
    for centre in [0, focus, text.len()] {
        let start = text
            .floor_char_boundary(centre.saturating_sub(MARGIN))
            .max(shown_up_to);
        let end = text.floor_char_boundary(centre + MARGIN);
        if start > shown_up_to {
            short += &format!("[{} characters]", text[shown_up_to..start].chars().count());
        }
        short += &text[start..end];
        shown_up_to = end;
    }
    short
}

fn with_flags(value: String, flags: Option<BinaryFlags>) -> String {
    match flags {
        Some(flags) => format!("{value}, flags: {flags}"),
        None => value,
    }
}

/// What a failing row asked, expected and got, as text. A text of more than [`MAX_SHOWN_BYTES`]
/// is cut down to its ends and the place where the two results first differ.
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

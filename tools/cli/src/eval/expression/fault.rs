//! What is wrong with an expression, and where.

use std::{fmt::Display, ops::Range};

/// The most characters shown before a fault, of it, and after it.
const SHOWN: usize = 40;

pub struct Fault {
    /// In bytes of the expression.
    place: Range<usize>,
    cause: String,
}

impl Fault {
    pub fn new(place: Range<usize>, cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self { place, cause }
    }

    /// The cause, then the expression around the place, then marks under the place.
    pub fn located_in(&self, expression: &str) -> String {
        let Self { place, cause } = self;
        let column = expression[..place.start].chars().count();
        let indent = column.min(SHOWN);
        let width = expression[place.clone()].chars().count().clamp(1, SHOWN);
        let excerpt: String = (expression.chars().skip(column - indent))
            .take(indent + width + SHOWN)
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        let (column, marks) = (column + 1, "^".repeat(width));
        format!(
            "binfloat: column {column}: {cause}\n  {excerpt}\n  {:indent$}{marks}",
            ""
        )
    }
}

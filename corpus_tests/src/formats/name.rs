//! The names of rows as tests.

use std::{fmt, sync::Arc};

use crate::TestFloatSpec;

/// The part of a test name before the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    /// Shown as `testfloat::f16_add_rnear_even_after`.
    TestFloat(TestFloatSpec),
    /// An operation's name, or `pow`.
    Named(&'static str),
    /// A file's name without its extension.
    File(Arc<str>),
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TestFloat(spec) => write!(f, "testfloat::{spec}"),
            Self::Named(name) => f.write_str(name),
            Self::File(name) => f.write_str(name),
        }
    }
}

/// A row's test name, shown as `FAMILY:LINE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowName {
    /// What the row tests.
    pub family: Family,
    /// The line that holds it.
    pub line: u64,
}

impl fmt::Display for RowName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.family, self.line)
    }
}

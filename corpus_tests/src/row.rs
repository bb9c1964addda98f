//! Typed rows and their names.

use std::{
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use crate::{
    DataRow, DecimalRow, ElementaryRow, HardCaseRow, InputRow, Operation, PowRow, Refusal, Subject,
    TestFloatRow, TestFloatSpec, Verdict, tolerance,
};

/// One question, with its expected answer in every format but `inputs`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Row {
    /// A `testfloat` row.
    TestFloat(TestFloatRow),
    /// An `mpfr-data` row.
    MpfrData(DataRow),
    /// An `mpfr-pow` row.
    MpfrPow(PowRow),
    /// An `mpfr-elementary` row.
    MpfrElementary(ElementaryRow),
    /// A `hard-cases` row.
    HardCase(HardCaseRow),
    /// An `inputs` row. `bin_float` computes its result.
    Input(InputRow),
    /// A `decimal` row.
    Decimal(DecimalRow),
}

impl Row {
    /// The operation that the row tests. Parsing a decimal string counts as rounding it.
    pub fn operation(&self) -> Operation {
        match self {
            Self::TestFloat(row) => row.spec().operation(),
            Self::MpfrData(row) => row.operation,
            Self::MpfrPow(_) => Operation::Pown,
            Self::Decimal(_) => Operation::Round,
            Self::MpfrElementary(row) => row.call.operation,
            Self::HardCase(HardCaseRow { input, .. }) | Self::Input(input) => {
                input.function().operation()
            }
        }
    }

    /// The row's test name, without the line.
    pub fn family(&self) -> Family {
        match self {
            Self::TestFloat(row) => Family::TestFloat(*row.spec()),
            Self::MpfrPow(_) => Family::Named("pow"),
            Self::Decimal(row) => row.family(),
            Self::HardCase(HardCaseRow { input, .. }) | Self::Input(input) => input.family(),
            _ => Family::Named(self.operation().name()),
        }
    }

    /// Asks `subject` and compares its answer. A panic in the subject fails this row alone.
    #[inline(always)]
    pub fn judge(&self, subject: &dyn Subject) -> Verdict {
        match self.judge_exactly(subject) {
            Verdict::Failed(failure) => tolerance::reconsider(self, subject, failure),
            verdict => verdict,
        }
    }

    #[inline(always)]
    pub(crate) fn judge_exactly(&self, subject: &dyn Subject) -> Verdict {
        match self {
            Self::TestFloat(row) => row.judge(subject),
            Self::MpfrData(row) => row.judge(subject),
            Self::MpfrPow(row) => row.judge(subject),
            Self::MpfrElementary(row) => row.judge(subject),
            Self::HardCase(row) => row.judge(subject),
            Self::Input(row) => HardCaseRow::judge_input(row, subject),
            Self::Decimal(row) => row.judge(subject),
        }
    }
}

/// Runs a subject's code, and turns a panic in it into a refusal.
#[inline(always)]
pub(crate) fn contained<T>(ask: impl FnOnce() -> T) -> Result<T, Refusal> {
    // A subject that a panic leaves broken can only fail more rows.
    catch_unwind(AssertUnwindSafe(ask)).map_err(|panic| {
        let message = (panic.downcast_ref::<&str>().copied())
            .or_else(|| panic.downcast_ref::<String>().map(String::as_str))
            .unwrap_or("no message");
        Refusal::Failed(format!("panicked: {message}"))
    })
}

/// A row and the line that holds it.
#[derive(Clone, Debug)]
pub struct NumberedRow {
    /// The line, counting every line from 1.
    pub line: u64,
    /// The row.
    pub row: Row,
}

impl NumberedRow {
    /// The row's test name.
    pub fn name(&self) -> RowName {
        RowName {
            family: self.row.family(),
            line: self.line,
        }
    }
}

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

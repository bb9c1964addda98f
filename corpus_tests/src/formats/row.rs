//! A typed row of any format.

use crate::{
    DataRow, DecimalRow, ElementaryRow, Failure, Family, HardCaseRow, InputRow, Operation, PowRow,
    RowName, Subject, TestFloatRow, Verdict, judge,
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
            Verdict::Failed(failure) => self.reconsider(subject, failure),
            verdict => verdict,
        }
    }

    #[cold]
    fn reconsider(&self, subject: &dyn Subject, failure: Box<Failure>) -> Verdict {
        let judge_exactly = |subject: &dyn Subject| self.judge_exactly(subject);
        judge::reconsider(self.operation(), &judge_exactly, subject, failure)
    }

    #[inline(always)]
    fn judge_exactly(&self, subject: &dyn Subject) -> Verdict {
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

//! Reads the lines of a file whose format is known. Each is a comment, a row or a diagnostic.

use std::sync::Arc;

use super::title;
use crate::{
    DataRow, DecimalRow, ElementaryRow, HardCaseRow, InputRow, Operation, ParseError, PowRow, Row,
    TestFloatRow, TestFloatSpec,
    formats::{
        cases::{CaseFile, CaseHeader},
        mpfr::Version,
    },
    text,
};

/// How to read one file.
#[derive(Clone, Debug)]
pub(crate) struct Reader {
    pub columns: Columns,
    /// The line of a title that has no `#`.
    pub title_line: Option<u64>,
}

/// A row format, with what a file says once for all its rows.
#[derive(Clone, Debug)]
pub(crate) enum Columns {
    TestFloat(TestFloatSpec),
    MpfrData(Operation),
    MpfrPow,
    MpfrElementary(Version),
    HardCases(CaseFile),
    Inputs(CaseFile),
    /// With the name of its tests.
    Decimal(Arc<str>),
}

impl Reader {
    /// Calls `visit` with the number and the content of each line of `text` that is not
    /// blank, a comment or the title, for as long as it returns true.
    #[inline]
    pub fn read(
        &self,
        mut text: &[u8],
        first_line: u64,
        mut visit: impl FnMut(u64, Result<&Row, ParseError>) -> bool,
    ) {
        let mut reused = match self.columns {
            Columns::TestFloat(spec) => Some(Row::TestFloat(TestFloatRow::blank(spec))),
            _ => None,
        };
        for number in first_line.. {
            let goes_on = if let Some(row) = &mut reused
                && let Row::TestFloat(vector) = row
                && let Some(rest) = vector.refill(text)
            {
                text = rest;
                visit(number, Ok(row))
            } else if text.is_empty() {
                false
            } else {
                let line;
                (line, text) = text::split_line(text);
                match self.columns.read_line(line) {
                    _ if self.title_line == Some(number) => true,
                    Ok(None) => true,
                    Ok(Some(row)) => visit(number, Ok(&row)),
                    Err(cause) => visit(number, Err(cause)),
                }
            };
            if !goes_on {
                return;
            }
        }
    }
}

impl Columns {
    fn read_line(&self, line: &[u8]) -> Result<Option<Row>, ParseError> {
        text::check_line(line)?;
        if !text::has_fields(line) {
            return self.check_comment(line).map(|()| None);
        }
        let fields = text::fields(line)?;
        let row = match self {
            Self::TestFloat(spec) => TestFloatRow::read(*spec, &fields).map(Row::TestFloat),
            Self::MpfrData(operation) => DataRow::read(*operation, &fields).map(Row::MpfrData),
            Self::MpfrPow => PowRow::read(&fields).map(Row::MpfrPow),
            Self::MpfrElementary(version) => {
                ElementaryRow::read(*version, &fields).map(Row::MpfrElementary)
            }
            Self::HardCases(file) => HardCaseRow::read(file, &fields).map(Row::HardCase),
            Self::Inputs(file) => InputRow::read(file, &fields).map(Row::Input),
            Self::Decimal(name) => DecimalRow::read(name, &fields).map(Row::Decimal),
        };
        row.map(Some)
            .map_err(|cause| title::with_hint(cause, &fields))
    }

    /// Refuses a header that contradicts the file, as when two files have been joined.
    fn check_comment(&self, line: &[u8]) -> Result<(), ParseError> {
        let differs_from = match self {
            Self::MpfrElementary(version) => Version::from_header(line)?
                .is_some_and(|stated| stated != *version)
                .then_some("version"),
            Self::HardCases(file) => CaseHeader::read(line)?
                .is_some_and(|stated| !stated.allows(file.function))
                .then_some("format or function"),
            _ => None,
        };
        differs_from.map_or(Ok(()), |what| {
            Err(ParseError::new(format!(
                "this header differs from the file's own {what}"
            )))
        })
    }
}

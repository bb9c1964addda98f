//! The `decimal` format: three encodings, then the decimal string that rounds to them.

use std::sync::Arc;

use bin_float::BinaryInterchangeFormat as Format;

use super::hard_case::without_flags;
use crate::{
    Family, ParseError, Subject, Verdict,
    formats::testfloat::read_field,
    subject::contained,
    text::{self, number},
};

/// A decimal string with its nearest numbers in three formats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecimalRow {
    name: Arc<str>,
    /// The string to parse.
    pub text: String,
    /// Its encoding under nearest-even in each of [`FORMATS`](Self::FORMATS).
    pub expected: [u128; 3],
}

impl DecimalRow {
    /// The formats of a row's encodings, in order.
    pub const FORMATS: [Format; 3] = [Format::BINARY16, Format::BINARY32, Format::BINARY64];

    pub(crate) fn read(name: &Arc<str>, fields: &[&str]) -> Result<Self, ParseError> {
        let &[_, _, _, text] = fields else {
            let columns = "binary16, binary32 and binary64 bits, and a decimal number";
            return Err(text::wrong_field_count(4, columns, fields.len()));
        };
        let mut expected = [0; 3];
        for ((bits, format), field) in expected.iter_mut().zip(Self::FORMATS).zip(fields) {
            *bits = encoding(format, field)?;
        }
        // No string fixes the bits of a NaN.
        if text.parse().ok().is_none_or(f64::is_nan) {
            return Err(ParseError::expected("a decimal number", text));
        }
        Ok(Self {
            name: name.clone(),
            text: text.into(),
            expected,
        })
    }

    /// Whether `fields` are four, and start with the three encodings.
    pub(crate) fn has_shape(fields: &[&str]) -> bool {
        let mut columns = Self::FORMATS.into_iter().zip(fields);
        fields.len() == 4 && columns.all(|(format, field)| encoding(format, field).is_ok())
    }

    pub(crate) fn family(&self) -> Family {
        Family::File(self.name.clone())
    }

    /// A wrong answer fails the row even if the subject lacks another of the formats.
    pub(crate) fn judge(&self, subject: &dyn Subject) -> Verdict {
        let mut verdict = Verdict::Passed;
        for (format, expected) in Self::FORMATS.into_iter().zip(self.expected) {
            let answer = contained(|| subject.parse_decimal(&self.text, format)).flatten();
            if answer == Ok(expected) {
                continue;
            }
            verdict = Verdict::not_passed(
                answer.map(without_flags),
                |bits| number::with_bits(format, bits),
                format!("decimal to {format}"),
                vec![self.text.clone()],
                without_flags(expected),
            );
            if verdict != Verdict::Unsupported {
                break;
            }
        }
        verdict
    }
}

fn encoding(format: Format, field: &str) -> Result<u128, ParseError> {
    read_field(
        field,
        format.width() as usize / 4,
        format_args!("a {format} encoding"),
    )
}

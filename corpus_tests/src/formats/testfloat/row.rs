//! Reading and judging one TestFloat vector.
//!
//! A row in the generator's layout that passes allocates nothing. Rows and answers stay where
//! they are and go by reference: copying one just after writing it stalls the processor for
//! longer than the arithmetic takes.

use bin_float::{BinFloat, BinaryFlags, BinaryInterchange};

use super::{
    hex,
    layout::{Layout, ResultKind, read_field, take_field},
};
use crate::{
    Answer, ParseError, Refusal, Subject, TestFloatSpec, Verdict, subject::contained, text,
};

const MASK_DIGITS: usize = 2;

/// Encoded operands, the encoded result and the flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TestFloatRow {
    spec: TestFloatSpec,
    layout: Layout,
    operands: [u128; 3],
    expected: u128,
    flags: BinaryFlags,
}

impl TestFloatRow {
    /// The spec of the row's file.
    pub fn spec(&self) -> &TestFloatSpec {
        &self.spec
    }

    /// The operands.
    #[inline]
    pub fn operands(&self) -> &[u128] {
        &self.operands[..self.layout.arity]
    }

    /// A row of zeros, to be read into.
    pub(crate) fn blank(spec: TestFloatSpec) -> Self {
        Self {
            spec,
            layout: Layout::of(&spec),
            operands: [0; 3],
            expected: 0,
            flags: BinaryFlags::empty(),
        }
    }

    /// Reads the first line of `text` into this row, if it is laid out as `testfloat_gen` writes
    /// it, and returns what follows. Any other line is left to [`Self::read`], which is slower and
    /// says what is wrong.
    #[inline(always)]
    pub(crate) fn refill<'t>(&mut self, mut text: &'t [u8]) -> Option<&'t [u8]> {
        for operand in &mut self.operands[..self.layout.arity] {
            *operand = take_field(&mut text, self.layout.operand_digits)?;
        }
        self.expected = take_field(&mut text, self.layout.result_digits)?;
        let (mask, rest) = text.split_first_chunk::<MASK_DIGITS>()?;
        self.flags = BinaryFlags::from_testfloat_bits(hex::parse(mask)? as u8)?;
        match rest {
            [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
            _ => None,
        }
    }

    pub(crate) fn read(spec: TestFloatSpec, fields: &[&str]) -> Result<Self, ParseError> {
        let mut row = Self::blank(spec);
        let Layout {
            arity,
            operand_digits,
            result_digits,
            ..
        } = row.layout;
        if fields.len() != arity + 2 {
            let names = ["x", "x, y", "x, y, z"][arity - 1];
            let columns = format!("{names}, result and flags of {}", spec.function());
            return Err(text::wrong_field_count(arity + 2, &columns, fields.len()));
        }
        for (operand, field) in row.operands.iter_mut().zip(&fields[..arity]) {
            *operand = read_field(field, operand_digits, "an operand")?;
        }
        row.expected = read_field(fields[arity], result_digits, "a result")?;
        let mask = fields[arity + 1];
        row.flags =
            BinaryFlags::from_testfloat_bits(read_field(mask, MASK_DIGITS, "a flag mask")? as u8)
                .ok_or_else(|| ParseError::expected("a flag mask from 00 to 1F", mask))?;
        Ok(row)
    }

    #[inline(always)]
    pub(crate) fn judge(&self, subject: &dyn Subject) -> Verdict {
        let verdict = contained(
            || match &subject.compute_bits(&self.spec, self.operands()) {
                Ok(answer) if self.accepts(answer) => Verdict::Passed,
                other => self.not_passed(other),
            },
        );
        verdict.unwrap_or_else(|panic| self.not_passed(&Err(panic)))
    }

    /// The integer that an invalid conversion returns differs between platforms, so the row's
    /// is ignored unless a NaN policy names the platform.
    #[inline]
    fn expected_value(&self) -> Option<u128> {
        let is_integer = matches!(self.layout.result, ResultKind::Integer);
        let is_open = is_integer
            && self.flags.contains(BinaryFlags::INVALID)
            && self.spec.nan_policy().is_none();
        (!is_open).then_some(self.expected)
    }

    /// Equal bits and flags, except that IEEE 754 leaves a NaN's sign and payload open: any quiet
    /// one will do, unless the spec has a NaN policy. NaNs are told by their bits, so as not to
    /// lean on the decoder under test.
    #[inline(always)]
    fn accepts(&self, answer: &Answer<Option<u128>>) -> bool {
        let value_matches = match (self.layout.result, answer.value) {
            (
                ResultKind::Float {
                    sign,
                    exact_up_to,
                    quiet_nan,
                },
                Some(actual),
            ) if self.expected & !sign > exact_up_to => {
                (quiet_nan..sign).contains(&(actual & !sign))
            }
            (_, actual) => actual == self.expected_value(),
        };
        value_matches && answer.flags.is_none_or(|flags| flags == self.flags)
    }

    #[cold]
    fn not_passed(&self, answer: &Result<Answer<Option<u128>>, Refusal>) -> Verdict {
        let (function, layout) = (self.spec.function(), self.layout);
        let show = |value| match (value, layout.result) {
            (None, _) => "no integer".into(),
            (Some(bits), ResultKind::Float { .. }) => {
                let value = BinaryInterchange::from_bits(function.result_format(), bits);
                show_number(&value.to_bin_float(), bits, layout.result_digits)
            }
            (Some(bits), _) => format!("{bits:0digits$X}", digits = layout.result_digits),
        };
        let operands = self
            .operands()
            .iter()
            .map(|&bits| show_number(&function.decode_operand(bits), bits, layout.operand_digits));
        let expected = (self.expected_value(), self.flags).into();
        Verdict::not_passed(
            answer.clone(),
            show,
            self.spec.to_string(),
            operands.collect(),
            expected,
        )
    }
}

fn show_number(value: &BinFloat, bits: u128, digits: usize) -> String {
    format!("{bits:0digits$X} ({})", value.to_hex())
}

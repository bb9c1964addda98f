//! Reading and judging one TestFloat vector. A row in the generator's layout that passes
//! allocates nothing.

use bin_float::{BinaryFlags, BinaryInterchange, BinaryInterchangeFormat};

use super::{TestFloatSpec, hex};
use crate::{Answer, Method, ParseError, Refusal, Subject, Verdict, row::contained, text};

const MASK_DIGITS: usize = 2;

/// Encoded operands, the encoded result and the flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TestFloatRow {
    spec: TestFloatSpec,
    operands: [u128; 3],
    expected: u128,
    flags: BinaryFlags,
}

fn digits(width: u32) -> usize {
    width.div_ceil(4) as usize
}

#[inline]
fn result_width(spec: &TestFloatSpec) -> u32 {
    match spec.operation().method() {
        Method::ToInteger(width, _) => width,
        Method::Comparison(_) => 1,
        _ => spec.function().result_format().width(),
    }
}

impl TestFloatRow {
    /// The spec of the row's file.
    pub fn spec(&self) -> &TestFloatSpec {
        &self.spec
    }

    /// The operands.
    #[inline]
    pub fn operands(&self) -> &[u128] {
        &self.operands[..self.spec.operation().arity()]
    }

    /// Takes the first line off `text` if it is a row laid out as `testfloat_gen` writes it.
    /// Any other line is left to [`Self::read`], which is slower and says what is wrong.
    #[inline(always)]
    pub(crate) fn take_generated(spec: &TestFloatSpec, text: &mut &[u8]) -> Option<Self> {
        let mut rest = *text;
        let mut operands = [0; 3];
        for operand in &mut operands[..spec.operation().arity()] {
            *operand = take_field(&mut rest, spec.function().format().width())?;
        }
        let expected = take_field(&mut rest, result_width(spec))?;
        let (mask, rest) = rest.split_at_checked(MASK_DIGITS)?;
        let flags = BinaryFlags::from_testfloat_bits(hex::parse(mask)? as u8)?;
        *text = rest
            .strip_prefix(b"\n")
            .or_else(|| rest.strip_prefix(b"\r\n"))?;
        Some(Self {
            spec: *spec,
            operands,
            expected,
            flags,
        })
    }

    pub(crate) fn read(spec: &TestFloatSpec, fields: &[&str]) -> Result<Self, ParseError> {
        let (function, arity) = (spec.function(), spec.operation().arity());
        if fields.len() != arity + 2 {
            let names = ["x", "x, y", "x, y, z"][arity - 1];
            let columns = format!("{names}, result and flags of {function}");
            return Err(text::wrong_field_count(arity + 2, &columns, fields.len()));
        }
        let mut operands = [0; 3];
        for (operand, field) in operands.iter_mut().zip(&fields[..arity]) {
            *operand = read_field(field, function.format().width(), "an operand")?;
        }
        let expected = read_field(fields[arity], result_width(spec), "a result")?;
        let mask = fields[arity + 1];
        let flags = BinaryFlags::from_testfloat_bits(read_field(mask, 8, "a flag mask")? as u8)
            .ok_or_else(|| ParseError::expected("a flag mask from 00 to 1F", mask))?;
        Ok(Self {
            spec: *spec,
            operands,
            expected,
            flags,
        })
    }

    #[inline]
    pub(crate) fn judge(&self, subject: &dyn Subject) -> Verdict {
        match contained(|| subject.compute_bits(&self.spec, self.operands())) {
            Ok(answer) if self.accepts(&answer) => Verdict::Passed,
            other => self.not_passed(other),
        }
    }

    /// The integer that an invalid conversion returns differs between platforms, so the row's
    /// is ignored.
    #[inline]
    fn expected_value(&self) -> Option<u128> {
        let to_integer = matches!(self.spec.operation().method(), Method::ToInteger(..));
        (!(to_integer && self.flags.contains(BinaryFlags::INVALID))).then_some(self.expected)
    }

    #[inline]
    fn accepts(&self, answer: &Answer<Option<u128>>) -> bool {
        answer.flags.is_none_or(|flags| flags == self.flags)
            && if self.spec.operation().returns_float() {
                let format = self.spec.function().result_format();
                answer
                    .value
                    .is_some_and(|bits| accepts_float(format, self.expected, bits))
            } else {
                answer.value == self.expected_value()
            }
    }

    #[cold]
    fn not_passed(&self, answer: Result<Answer<Option<u128>>, Refusal>) -> Verdict {
        let function = self.spec.function();
        let show = |value| match value {
            None => "no integer".into(),
            Some(bits) if self.spec.operation().returns_float() => {
                show_float(function.result_format(), bits)
            }
            Some(bits) => format!(
                "{bits:0digits$X}",
                digits = digits(result_width(&self.spec))
            ),
        };
        let operands = self
            .operands()
            .iter()
            .map(|&bits| show_float(function.format(), bits));
        let expected = (self.expected_value(), self.flags).into();
        Verdict::not_passed(
            answer,
            show,
            self.spec.to_string(),
            operands.collect(),
            expected,
        )
    }
}

/// Equal bits, except that IEEE 754 leaves a NaN's sign and payload open: any quiet one will do.
/// This reads the bits itself, so that no fault of a subject's can pass for a NaN.
#[inline]
fn accepts_float(format: BinaryInterchangeFormat, expected: u128, actual: u128) -> bool {
    let sign = 1 << (format.width() - 1);
    let quiet = 1 << (format.precision() - 2);
    let infinity = sign - 2 * quiet;
    let is_quiet_nan = (infinity + quiet..sign).contains(&(actual & !sign));
    if expected & !sign > infinity {
        is_quiet_nan
    } else {
        actual == expected
    }
}

fn show_float(format: BinaryInterchangeFormat, bits: u128) -> String {
    let value = BinaryInterchange::from_bits(format, bits)
        .to_bin_float()
        .to_hex();
    format!(
        "{bits:0digits$X} ({value})",
        digits = digits(format.width())
    )
}

/// Takes a field of `width` bits and the space after it.
#[inline(always)]
fn take_field(text: &mut &[u8], width: u32) -> Option<u128> {
    #[inline(always)]
    fn take<const DIGITS: usize>(text: &mut &[u8]) -> Option<u128> {
        let (field, rest) = text.split_first_chunk::<DIGITS>()?;
        *text = rest.strip_prefix(b" ")?;
        hex::parse(field)
    }
    match width {
        1 => take::<1>(text).filter(|&truth| truth <= 1),
        16 => take::<4>(text),
        32 => take::<8>(text),
        64 => take::<16>(text),
        128 => take::<32>(text),
        _ => None,
    }
}

/// Every digit must be there: that is what exposes a cut line or a file of another format.
fn read_field(field: &str, width: u32, role: &str) -> Result<u128, ParseError> {
    let digits = digits(width);
    let value = (field.len() == digits).then(|| hex::parse(field.as_bytes()));
    value
        .flatten()
        .filter(|&value| width > 1 || value <= 1)
        .ok_or_else(|| match width {
            1 => ParseError::expected(format_args!("{role} of 0 or 1"), field),
            _ => ParseError::expected(format_args!("{role} of {digits} hex digits"), field),
        })
}

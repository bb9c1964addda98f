//! The `mpfr-data` format: the files of MPFR's `tests/data`.

use std::fmt;

use bin_float::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode};

use super::{
    claim::{Claim, Likeness},
    field,
};
use crate::{
    Call, Operation, ParseError, Subject, Verdict,
    text::{self, spelling::rounding_names},
};

/// The rounding column of an `mpfr-data` row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataRounding {
    /// The result in this one mode.
    Mode(BinaryRoundingMode),
    /// `*`: the result is exact, and so the same in every mode.
    Exact,
    /// `Z`: the result is inexact and rounded toward zero. The other directed modes follow from
    /// it, and so do the nearest modes at one bit less.
    Truncated,
}

/// A function's value at one argument. `Display` writes the row.
#[derive(Clone, Debug)]
pub struct DataRow {
    /// The function, which the file's name gives.
    pub operation: Operation,
    /// The precision of the argument.
    pub input_precision: u32,
    /// The precision of the result.
    pub precision: u32,
    /// The rounding of the result.
    pub rounding: DataRounding,
    /// The argument.
    pub input: BinFloat,
    /// The result.
    pub expected: BinFloat,
}

impl DataRow {
    pub(crate) fn read(operation: Operation, fields: &[&str]) -> Result<Self, ParseError> {
        let &[input_precision, precision, rounding, input, expected] = fields else {
            let columns = "input precision, output precision, rounding, x, result";
            return Err(text::wrong_field_count(5, columns, fields.len()));
        };
        let row = Self {
            operation,
            input_precision: field::precision(input_precision)?,
            precision: field::precision(precision)?,
            rounding: match rounding {
                "*" => DataRounding::Exact,
                "Z" => DataRounding::Truncated,
                letter => DataRounding::Mode(field::rounding(letter)?),
            },
            input: text::number::unrounded(input)?,
            expected: text::number::unrounded(expected)?,
        };
        if row.input.is_finite() && row.input.coefficient().bits() > row.input_precision.into() {
            let wanted = format_args!("an argument of at most {} bits", row.input_precision);
            return Err(ParseError::expected(wanted, input));
        }
        if row.rounding == DataRounding::Truncated && row.truncation_results().is_none() {
            let wanted = format_args!(
                "a finite, non-zero result of at most {} bits for `Z` (`z` is plain toward zero)",
                row.precision
            );
            return Err(ParseError::expected(wanted, expected));
        }
        Ok(row)
    }

    /// The verdict of the first call that fails. A subject with only some of the modes is judged
    /// on those.
    pub(crate) fn judge(&self, subject: &dyn Subject) -> Verdict {
        let stated = |mode| {
            (
                BinaryContext::unbounded(self.precision, mode),
                self.expected.clone(),
            )
        };
        let (results, flags) = match self.rounding {
            DataRounding::Mode(mode) => (vec![stated(mode)], None),
            DataRounding::Exact => {
                // An exact infinity or NaN may come with a flag, which this format does not record.
                let modes = BinaryRoundingMode::ALL.iter().copied();
                (
                    modes.map(stated).collect(),
                    self.expected.is_finite().then(BinaryFlags::empty),
                )
            }
            DataRounding::Truncated => {
                let results = self.truncation_results();
                (
                    results.unwrap_or_else(|| vec![stated(BinaryRoundingMode::TowardZero)]),
                    Some(BinaryFlags::INEXACT),
                )
            }
        };
        let mut verdict = Verdict::Unsupported;
        for (context, expected) in &results {
            let call = &Call {
                operation: self.operation,
                operands: vec![self.input.clone()],
                integer: 0,
                context: *context,
            };
            match (Claim {
                call,
                expected,
                flags,
                likeness: Likeness::Identical,
            })
            .judge(subject)
            {
                Verdict::Passed => verdict = Verdict::Passed,
                Verdict::Unsupported => {}
                // A file that was turned into capitals has `Z` where it meant `z`.
                Verdict::Failed(mut failure) if self.rounding == DataRounding::Truncated => {
                    failure.operation += ", as `Z` implies (`z` is plain toward zero)";
                    return Verdict::Failed(failure);
                }
                failed => return failed,
            }
        }
        verdict
    }

    /// What a `Z` row implies in each mode, worked out in integers: the true magnitude lies
    /// strictly between `low` and `low + 1` units in the last place, so one bit less has no tie.
    fn truncation_results(&self) -> Option<Vec<(BinaryContext, BinFloat)>> {
        use BinaryRoundingMode::*;
        let (precision, truncated) = (self.precision, &self.expected);
        if !truncated.is_finite() || truncated.is_zero() {
            return None;
        }
        let padding = u64::from(precision).checked_sub(truncated.coefficient().bits())?;
        let low = truncated.coefficient() << padding;
        let high = &low + 1u8;
        let nearest = &high >> 1u8 << 1u8;
        let odd = if low.bit(0) { &low } else { &high };
        let negative = truncated.is_sign_negative();
        let (down, up) = if negative {
            (&high, &low)
        } else {
            (&low, &high)
        };
        let unit = truncated.exponent2() - padding as i64;
        [
            (precision, TowardZero, &low),
            (precision, AwayFromZero, &high),
            (precision, TowardNegative, down),
            (precision, TowardPositive, up),
            (precision, ToOdd, odd),
            (precision - 1, TiesToEven, &nearest),
            (precision - 1, TiesToAway, &nearest),
        ]
        .into_iter()
        .filter(|&(bits, ..)| bits > 0)
        .map(|(bits, mode, units)| {
            let context = BinaryContext::unbounded(bits, mode);
            let (value, flags) = BinFloat::from_parts(negative, units, unit, &context);
            flags.is_empty().then_some((context, value))
        })
        .collect()
    }
}

impl fmt::Display for DataRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounding = match self.rounding {
            DataRounding::Mode(mode) => rounding_names(mode).letter,
            DataRounding::Exact => "*",
            DataRounding::Truncated => "Z",
        };
        let (input, expected) = (self.input.to_hex(), self.expected.to_hex());
        write!(
            f,
            "{} {} {rounding} {input} {expected}",
            self.input_precision, self.precision
        )
    }
}

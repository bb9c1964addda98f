//! The `mpfr-pow` format: integer powers of finite numbers.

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

/// `base` to the power `exponent`. `Display` writes the row.
#[derive(Clone, Debug)]
pub struct PowRow {
    /// The precision of the result.
    pub precision: u32,
    /// The rounding of the result.
    pub rounding: BinaryRoundingMode,
    /// The base, which is finite.
    pub base: BinFloat,
    /// The power.
    pub exponent: i64,
    /// The result, which is finite.
    pub expected: BinFloat,
    /// Whether the result is inexact. No other flag may be raised.
    pub inexact: bool,
}

impl PowRow {
    /// A comment line that names the columns.
    pub const HEADER: &str = "# precision rounding x_coefficient x_exponent x_negative n \
                              result_coefficient result_exponent result_negative inexact";

    pub(crate) fn read(fields: &[&str]) -> Result<Self, ParseError> {
        let &[
            precision,
            rounding,
            x,
            x_exponent,
            x_negative,
            n,
            y,
            y_exponent,
            y_negative,
            inexact,
        ] = fields
        else {
            return Err(text::wrong_field_count(
                10,
                &Self::HEADER[2..],
                fields.len(),
            ));
        };
        Ok(Self {
            precision: field::precision(precision)?,
            rounding: field::rounding(rounding)?,
            base: field::from_parts(x, x_exponent, x_negative)?,
            exponent: field::integer(n)?,
            expected: field::from_parts(y, y_exponent, y_negative)?,
            inexact: field::bit(inexact)?,
        })
    }

    pub(crate) fn judge(&self, subject: &dyn Subject) -> Verdict {
        let claim = Claim {
            call: &Call {
                operation: Operation::Pown,
                operands: vec![self.base.clone()],
                integer: self.exponent,
                context: BinaryContext::unbounded(self.precision, self.rounding),
            },
            expected: &self.expected,
            flags: Some(if self.inexact {
                BinaryFlags::INEXACT
            } else {
                BinaryFlags::empty()
            }),
            likeness: Likeness::Identical,
        };
        claim.judge(subject)
    }
}

impl fmt::Display for PowRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = |x: &BinFloat| {
            let negative = u8::from(x.is_sign_negative());
            format!("{:x} {} {negative}", x.coefficient(), x.exponent2())
        };
        let (base, expected) = (parts(&self.base), parts(&self.expected));
        let (rounding, inexact) = (rounding_names(self.rounding).letter, u8::from(self.inexact));
        write!(
            f,
            "{} {rounding} {base} {} {expected} {inexact}",
            self.precision, self.exponent
        )
    }
}

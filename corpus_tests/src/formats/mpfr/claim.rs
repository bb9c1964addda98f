//! The pass rule that the MPFR formats share.

use bin_float::{BinFloat, BinaryFlags};

use crate::{
    Answer, Call, Subject, Verdict,
    subject::{contained, same_datum},
    text::spelling::{rounding_names, tininess_name},
};

/// How closely a result must match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    /// The same representation, at the context's precision.
    Identical,
    /// The same number or the same zero; any quiet NaN for a NaN.
    SameValue,
    /// As `SameValue`, but either zero will do.
    AnyZero,
}

/// One call and what must come of it.
pub(super) struct Claim<'a> {
    pub call: &'a Call,
    pub expected: &'a BinFloat,
    /// All the flags, if the row states any.
    pub flags: Option<BinaryFlags>,
    pub likeness: Likeness,
}

impl Claim<'_> {
    pub fn judge(&self, subject: &dyn Subject) -> Verdict {
        let answer = contained(|| subject.compute(self.call)).flatten();
        if answer.as_ref().is_ok_and(|answer| self.accepts(answer)) {
            return Verdict::Passed;
        }
        let mut operands: Vec<_> = self.call.operands.iter().map(BinFloat::to_hex).collect();
        if self.call.operation.takes_integer() {
            operands.push(self.call.integer.to_string());
        }
        let expected = Answer {
            value: self.expected.to_hex(),
            flags: self.flags,
        };
        let answer = answer.map(|Answer { value, flags }| Answer {
            value: self.show(&value),
            flags,
        });
        Verdict::not_passed(
            answer,
            |text| text,
            self.describe_call(),
            operands,
            expected,
        )
    }

    fn accepts(&self, answer: &Answer<BinFloat>) -> bool {
        let (expected, actual) = (self.expected, &answer.value);
        let value_matches = match self.likeness {
            Likeness::Identical => {
                actual.precision() == self.call.context.precision() && same_datum(expected, actual)
            }
            _ if expected.is_nan() => actual.is_nan() && !actual.is_signaling_nan(),
            Likeness::AnyZero if expected.is_zero() => actual.is_zero(),
            _ => same_datum(expected, actual),
        };
        value_matches
            && self
                .flags
                .zip(answer.flags)
                .is_none_or(|(wanted, got)| wanted == got)
    }

    fn show(&self, actual: &BinFloat) -> String {
        match actual.precision() {
            bits if bits == self.call.context.precision() => actual.to_hex(),
            bits => format!("{} at {bits} bits", actual.to_hex()),
        }
    }

    fn describe_call(&self) -> String {
        let Call {
            operation, context, ..
        } = self.call;
        let rounding = rounding_names(context.rounding()).others[0];
        let range = context
            .exponent_limits()
            .map_or_else(String::new, |limits| {
                format!(
                    ", exponents {limits:?}, tininess {}",
                    tininess_name(context.tininess())
                )
            });
        format!(
            "{operation} at {} bits, {rounding}{range}",
            context.precision()
        )
    }
}

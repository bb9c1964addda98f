//! A second look at a failed row, for subjects with a limit in ulps.

use std::sync::OnceLock;

use bin_float::{BinFloat, BinaryInterchange, BinaryInterchangeFormat as Format};

use crate::{
    Answer, BinFloatSubject, Call, Failure, Operation, Refusal, Subject, TestFloatFunction,
    TestFloatSpec, Verdict,
    spec::{FORMATS, encoding::exact_bits},
    ulp,
};

/// The verdict on a row of `operation` that `subject` has not answered exactly.
/// `judge_exactly` puts the row to a subject.
#[cold]
pub(crate) fn reconsider(
    operation: Operation,
    judge_exactly: &dyn Fn(&dyn Subject) -> Verdict,
    subject: &dyn Subject,
    mut failure: Box<Failure>,
) -> Verdict {
    let limit = |format: &Format| subject.ulp_limit(operation, format.precision());
    if FORMATS.iter().all(|format| limit(format).is_none()) {
        return Verdict::Failed(failure);
    }
    let tolerant = Tolerant {
        subject,
        excess: OnceLock::new(),
    };
    if judge_exactly(&tolerant) == Verdict::Passed {
        return Verdict::Passed;
    }
    failure.actual.extend(tolerant.excess.into_inner());
    Verdict::Failed(failure)
}

/// A subject whose results count as correctly rounded when they are within its limit. The row
/// still judges the flags, and still fails if its own result is wrong.
struct Tolerant<'a> {
    subject: &'a dyn Subject,
    /// Describes the first error past the limit.
    excess: OnceLock<String>,
}

impl Tolerant<'_> {
    /// The correctly rounded result, if `actual` may stand for it.
    fn excuse(&self, call: &Call, actual: &BinFloat) -> Option<BinFloat> {
        let limit = self
            .subject
            .ulp_limit(call.operation, call.context.precision())?;
        let error = error_in_ulps(call, actual)?;
        if error.abs() <= limit {
            return Some(BinFloatSubject.compute(call).ok()?.value);
        }
        self.excess
            .get_or_init(|| format!("; off by {error:+.6} ulp, and the limit is {limit}"));
        None
    }
}

impl Subject for Tolerant<'_> {
    fn compute_bits(
        &self,
        spec: &TestFloatSpec,
        operands: &[u128],
    ) -> Result<Answer<Option<u128>>, Refusal> {
        let mut answer = self.subject.compute_bits(spec, operands)?;
        let (function, result_format) = (spec.function(), spec.function().result_format());
        let decode = |format, bits| BinaryInterchange::from_bits(format, bits).to_bin_float();
        let call = Call {
            operation: spec.operation(),
            operands: operands
                .iter()
                .map(|&bits| function.decode_operand(bits))
                .collect(),
            integer: 0,
            context: spec.context(),
        };
        if let Some(bits) = &mut answer.value
            && let Some(rounded) = self.excuse(&call, &decode(result_format, *bits))
        {
            *bits = rounded
                .to_interchange(result_format, &call.context)
                .0
                .to_bits();
        }
        Ok(answer)
    }

    fn compute(&self, call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        let Answer { value, flags } = self.subject.compute(call)?;
        let value = self.excuse(call, &value).unwrap_or(value);
        Ok(Answer { value, flags })
    }
}

/// `None` unless the call is in an interchange format and the error has a size.
fn error_in_ulps(call: &Call, actual: &BinFloat) -> Option<f64> {
    let format =
        (FORMATS.into_iter()).find(|format| format.precision() == call.context.precision())?;
    let (operation, power) = match call.operation {
        Operation::Pown => (Operation::Pow, Some(BinFloat::from(call.integer))),
        other => (other, None),
    };
    let arguments = call.operands.iter().chain(&power);
    let arguments: Vec<_> = arguments
        .map(|x| exact_bits(format, x))
        .collect::<Option<_>>()?;
    let function = TestFloatFunction::new(format, operation)?;
    let (rounding, actual) = (call.context.rounding(), exact_bits(format, actual)?);
    let measured = ulp::measure(function, rounding, &arguments, actual).ok()?;
    // Special values have no hardness, and must be exact.
    (measured.fault.is_none() && measured.hardness.is_some()).then_some(measured.error)
}

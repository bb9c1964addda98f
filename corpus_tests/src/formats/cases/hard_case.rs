//! The `hard-cases` format: arguments, then the result rounded to nearest-even.

use std::fmt;

use bin_float::{BinaryRoundingMode, Tininess};

use super::{CaseFile, CaseHeader, InputRow};
use crate::{
    Answer, BinFloatSubject, ParseError, Refusal, Subject, TestFloatFunction, TestFloatSpec,
    Verdict,
    subject::contained,
    text::{self, number},
};

/// Arguments with their correctly rounded result. `Display` writes the row.
///
/// ```
/// use corpus_tests::{HardCaseRow, InputRow};
///
/// let function = "f64_sqrt".parse()?;
/// let row = HardCaseRow {
///     input: InputRow::new("roots".into(), function, &[2f64.to_bits().into()]).unwrap(),
///     expected: 2f64.sqrt().to_bits().into(),
/// };
/// assert_eq!(HardCaseRow::header(function), "# hard-cases-v1 binary64 sqrt");
/// assert_eq!(row.to_string(), "2.0 1.4142135623730951");
/// # Ok::<(), corpus_tests::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HardCaseRow {
    /// The function and its arguments.
    pub input: InputRow,
    /// The result under nearest-even, encoded in the function's format.
    pub expected: u128,
}

impl HardCaseRow {
    /// The line that starts a file of rows of `function`, whatever the file is called.
    pub fn header(function: TestFloatFunction) -> String {
        let (format, operation) = (function.format(), function.operation());
        format!("# {} {format} {operation}", CaseHeader::VERSION)
    }

    pub(crate) fn read(file: &CaseFile, fields: &[&str]) -> Result<Self, ParseError> {
        let operation = file.function.operation();
        let arity = operation.arity();
        if fields.len() != arity + 1 {
            let columns = format!("the arguments and the result of {operation}");
            return Err(text::wrong_field_count(arity + 1, &columns, fields.len()));
        }
        let read = |field: &str| number::exact(file.function.format(), field);
        Ok(Self {
            input: InputRow::read_with(file, &fields[..arity], read)?,
            expected: read(fields[arity])?,
        })
    }

    pub(crate) fn judge(&self, subject: &dyn Subject) -> Verdict {
        self.grade(ask(&self.input, subject))
    }

    /// Judges `subject` against the result that `bin_float` computes.
    pub(crate) fn judge_input(input: &InputRow, subject: &dyn Subject) -> Verdict {
        let answer = ask(input, subject);
        if subject.is_reference() || answer == Err(Refusal::Unsupported) {
            return Verdict::Unsupported;
        }
        match ask(input, &BinFloatSubject) {
            Ok(Answer {
                value: Some(expected),
                ..
            }) => {
                let input = input.clone();
                Self { input, expected }.grade(answer)
            }
            _ => Verdict::Unsupported,
        }
    }

    fn grade(&self, answer: Result<Answer<Option<u128>>, Refusal>) -> Verdict {
        let (function, arguments) = (self.input.function(), self.input.arguments());
        let answer = answer.map(|answer| without_flags(answer.value));
        if matches!(answer, Ok(Answer { value: Some(bits), .. }) if self.accepts(bits)) {
            return Verdict::Passed;
        }
        let format = function.format();
        let show = |bits| number::with_bits(format, bits);
        Verdict::not_passed(
            answer,
            |value| value.map_or_else(|| "no number".into(), show),
            format!("{} in {format}", function.operation()),
            arguments.iter().copied().map(show).collect(),
            without_flags(Some(self.expected)),
        )
    }

    /// Equal bits, or any quiet NaN for a NaN.
    fn accepts(&self, actual: u128) -> bool {
        let format = self.input.function().format();
        let sign = 1 << (format.width() - 1);
        let infinity = sign - (1 << (format.precision() - 1));
        let quiet_nan = infinity | (infinity >> 1);
        if self.expected & !sign > infinity {
            (quiet_nan..sign).contains(&(actual & !sign))
        } else {
            actual == self.expected
        }
    }
}

fn ask(input: &InputRow, subject: &dyn Subject) -> Result<Answer<Option<u128>>, Refusal> {
    let rounding = BinaryRoundingMode::TiesToEven;
    let spec = TestFloatSpec::new(input.function(), rounding, Tininess::default(), false);
    contained(|| subject.compute_bits(&spec, input.arguments())).flatten()
}

pub(super) fn without_flags<T>(value: T) -> Answer<T> {
    Answer { value, flags: None }
}

impl fmt::Display for HardCaseRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expected = number::write(self.input.function().format(), self.expected);
        write!(f, "{} {expected}", self.input)
    }
}

//! The ways to spell a format, and a function of floating-point numbers in one.

use bin_float::BinaryInterchangeFormat as Format;

use super::{TestFloatFunction, function::split_format};
use crate::Operation;

/// `operation` in `format`, if it gives a number of that format.
pub(crate) fn fitting(format: Format, operation: Operation) -> Option<TestFloatFunction> {
    TestFloatFunction::new(format, operation).filter(|_| operation.returns_float())
}

/// Reads `f64` or `binary64`.
pub(crate) fn whole_format(word: &str) -> Option<Format> {
    let word = word.to_ascii_lowercase();
    split_format(&word).and_then(|(format, rest)| rest.is_empty().then_some(format))
}

/// Reads `sin`, TestFloat's `f32_sin`, or C's `sinf` and `sinf128`.
pub(crate) fn find_function(word: &str) -> Option<(Operation, Option<Format>)> {
    let as_in_c = || {
        let (name, suffix) = word.split_at(word.rfind(['f', 'F'])?);
        let format = whole_format(suffix).or((suffix.len() == 1).then_some(Format::BINARY32))?;
        Some((Operation::find(name)?, Some(format)))
    };
    let as_in_testfloat = || {
        let function: TestFloatFunction = word.parse().ok()?;
        Some((function.operation(), Some(function.format())))
    };
    (Operation::find(word).map(|operation| (operation, None)))
        .or_else(as_in_c)
        .or_else(as_in_testfloat)
        .filter(|&(operation, _)| fitting(Format::BINARY64, operation).is_some())
}

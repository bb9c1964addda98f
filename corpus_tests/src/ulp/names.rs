//! What a measured function is called.

use bin_float::BinaryInterchangeFormat as Format;

use super::is_measurable;
use crate::{
    Operation, ParseError, TestFloatFunction,
    spec::{FormatName, find_function, whole_format},
};

/// The name that reports carry: the format, then the operation's own name, which a program is sent.
///
/// ```
/// use corpus_tests::ulp::{function_name, function_named};
///
/// assert_eq!(function_name(function_named("logf", None)?), "f32_ln");
/// # Ok::<(), corpus_tests::ParseError>(())
/// ```
pub fn function_name(function: TestFloatFunction) -> String {
    format!("{}_{}", affix(function.format()), function.operation())
}

/// A format as part of a function's name.
fn affix(format: Format) -> String {
    match format {
        Format::X87_EXTENDED => "f80".into(),
        other => FormatName(other).to_string(),
    }
}

/// The measurable function that `name` means: `sin`, C's `sinf` or TestFloat's `f32_sin`. A name
/// that states no format takes `format`, or else binary64. `round` is C's, to an integer.
///
/// # Errors
///
/// If there is none, or the name states another format.
pub fn function_named(name: &str, format: Option<Format>) -> Result<TestFloatFunction, ParseError> {
    let (operation, stated) =
        (c_operation(name).or_else(|| find_function(name))).ok_or_else(|| {
            ParseError::expected(
                "one of the functions that can be measured, such as sin, powf or f128_exp",
                name,
            )
        })?;
    TestFloatFunction::new(stated.or(format).unwrap_or(Format::BINARY64), operation)
        .filter(|&found| is_measurable(found) && format.is_none_or(|given| given == found.format()))
        .ok_or_else(|| {
            ParseError::expected(
                "a real function whose arguments all have the format asked for",
                name,
            )
        })
}

/// C's names for `function`, such as `logf` for the binary32 `ln`. The four basic operations have
/// none, and a few have two.
pub fn c_names(function: TestFloatFunction) -> Vec<String> {
    let suffix = match function.format() {
        Format::BINARY32 => "f".into(),
        Format::BINARY64 => String::new(),
        other => affix(other),
    };
    let stems = function.operation().c_names().iter();
    stems.map(|stem| format!("{stem}{suffix}")).collect()
}

/// Whether two names are one function of C, in whichever formats.
#[cfg(feature = "accuracy")]
pub(crate) fn same_c_function(left: &str, right: &str) -> bool {
    let stem = |name| split_c_name(name).map(|(_, stem, _)| stem);
    stem(left).is_some() && stem(left) == stem(right)
}

pub(crate) fn c_operation(name: &str) -> Option<(Operation, Option<Format>)> {
    split_c_name(name).map(|(operation, _, format)| (operation, format))
}

/// Reads C's `round`, `roundf` or `roundf128`, or the same as `f32_round`.
fn split_c_name(name: &str) -> Option<(Operation, &'static str, Option<Format>)> {
    let name = name.to_ascii_lowercase();
    let format_in = |affix: &str| match affix {
        "" => Some(None),
        "f" => Some(Some(Format::BINARY32)),
        _ => whole_format(affix).map(Some),
    };
    Operation::ALL.iter().find_map(|&operation| {
        operation.c_names().iter().find_map(|&stem| {
            let prefix = || {
                name.strip_suffix(stem)?
                    .strip_suffix('_')
                    .and_then(whole_format)
                    .map(Some)
            };
            let format = name
                .strip_prefix(stem)
                .and_then(format_in)
                .or_else(prefix)?;
            Some((operation, stem, format))
        })
    })
}

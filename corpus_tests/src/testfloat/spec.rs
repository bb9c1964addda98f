//! What all rows of one TestFloat file have in common.

use std::fmt;

use bin_float::{BinaryContext, BinaryInterchangeFormat, BinaryRoundingMode, Tininess};

use super::function::{TestFloatFunction, split_format};
use crate::{
    Operation, ParseError, ReadOptions, parse_tininess,
    spelling::{find_in_name, find_rounding, rounding_names, same_word, tininess_name},
};

/// The function, rounding, tininess rule and exactness of a TestFloat file.
///
/// ```
/// use corpus_tests::TestFloatSpec;
///
/// let spec = TestFloatSpec::from_file_name("vectors/f32_to_i64_rmin_exact.txt")?;
/// assert_eq!(spec.to_string(), "f32_to_i64_rmin_after_exact");
/// # Ok::<(), corpus_tests::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TestFloatSpec {
    function: TestFloatFunction,
    rounding: BinaryRoundingMode,
    tininess: Tininess,
}

impl TestFloatSpec {
    /// As in TestFloat, `exact` matters only to functions that round to an integer.
    pub fn new(
        function: TestFloatFunction,
        rounding: BinaryRoundingMode,
        tininess: Tininess,
        exact: bool,
    ) -> Self {
        let function = if exact { function.exact() } else { function };
        Self {
            function,
            rounding,
            tininess,
        }
    }

    /// Reads a name such as `f64_add_rmin_before.testfloat`. What it omits is TestFloat's default:
    /// nearest-even, tininess after rounding, not exact.
    ///
    /// # Errors
    ///
    /// If the name holds no function.
    pub fn from_file_name(name: &str) -> Result<Self, ParseError> {
        Self::resolve(name, &ReadOptions::default())
    }

    pub(crate) fn resolve(name: &str, options: &ReadOptions) -> Result<Self, ParseError> {
        let function = match &options.function {
            Some(word) => in_named_format(word, name).map_or_else(|| word.parse(), Ok)?,
            None => find_in_name(name, TestFloatFunction::find).ok_or_else(|| {
                ParseError::new(
                    "the file's name holds no known TestFloat function; \
                     give one, such as `--function f64_add`",
                )
            })?,
        };
        let rounding = options
            .rounding
            .or_else(|| find_in_name(name, named_rounding));
        let tininess =
            (options.tininess).or_else(|| find_in_name(name, |word| parse_tininess(word).ok()));
        let named_exact = find_in_name(name, |word| match word.to_ascii_lowercase().as_str() {
            "exact" => Some(true),
            "notexact" => Some(false),
            _ => None,
        });
        Ok(Self::new(
            function,
            rounding.unwrap_or(BinaryRoundingMode::TiesToEven),
            tininess.unwrap_or_default(),
            options.exact || named_exact == Some(true),
        ))
    }

    /// The function.
    #[inline]
    pub fn function(&self) -> TestFloatFunction {
        self.function
    }

    /// The operation, in its variant that raises inexact if the spec is exact.
    #[inline]
    pub fn operation(&self) -> Operation {
        self.function.operation()
    }

    /// Whether rounding to an integer raises inexact.
    pub fn is_exact(&self) -> bool {
        self.operation() != self.function.named_operation()
    }

    /// The context of the result.
    pub fn context(&self) -> BinaryContext {
        self.context_in(self.function.result_format())
    }

    #[inline(always)]
    pub(crate) fn context_in(&self, format: BinaryInterchangeFormat) -> BinaryContext {
        format
            .context()
            .with_rounding(self.rounding)
            .with_tininess(self.tininess)
    }

    /// The arguments that make `testfloat_gen` write rows of this spec.
    pub fn generator_arguments(&self) -> Vec<String> {
        vec![
            format!("-{}", rounding_names(self.rounding).testfloat),
            format!("-tininess{}", tininess_name(self.tininess)),
            if self.is_exact() {
                "-exact"
            } else {
                "-notexact"
            }
            .into(),
            self.function.to_string(),
        ]
    }
}

/// A bare operation such as `add`, in the format that the file's name gives.
fn in_named_format(operation: &str, name: &str) -> Option<TestFloatFunction> {
    let format = find_in_name(name, |word| {
        Some(split_format(&word.to_ascii_lowercase())?.0)
    })?;
    TestFloatFunction::new(format, Operation::find(operation)?)
}

/// Short spellings such as `a`, `max` and `zero` occur in names by chance, so they do not count.
fn named_rounding(word: &str) -> Option<BinaryRoundingMode> {
    find_rounding(|names| same_word(word, names.testfloat) || same_word(word, names.others[0]))
}

impl fmt::Display for TestFloatSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounding = rounding_names(self.rounding).testfloat;
        let tininess = tininess_name(self.tininess);
        let exact = if self.is_exact() { "_exact" } else { "" };
        write!(f, "{}_{rounding}_{tininess}{exact}", self.function)
    }
}

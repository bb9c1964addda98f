//! What all rows of one TestFloat file have in common.

use std::fmt;

use bin_float::{BinaryContext, BinaryInterchangeFormat, BinaryRoundingMode, NanPolicy, Tininess};

use super::TestFloatFunction;
use crate::{
    Operation,
    text::spelling::{rounding_names, tininess_name},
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
    nan_policy: Option<NanPolicy>,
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
            nan_policy: None,
        }
    }

    /// This spec with the policy of the machine that wrote the rows, so that NaNs and the
    /// integers of invalid conversions are compared bit for bit. On x86, `extF80` is the x87's, so
    /// there SSE's policy stands for the x87's.
    #[must_use]
    pub fn with_nan_policy(self, policy: Option<NanPolicy>) -> Self {
        let nan_policy = match (policy, self.function.format()) {
            (Some(NanPolicy::X86Sse), BinaryInterchangeFormat::X87_EXTENDED) => {
                Some(NanPolicy::X87)
            }
            _ => policy,
        };
        Self { nan_policy, ..self }
    }

    /// The policy by which NaNs are compared, or `None` if any quiet NaN will do.
    pub fn nan_policy(&self) -> Option<NanPolicy> {
        self.nan_policy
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
            .with_nan_policy(self.nan_policy.unwrap_or_default())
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

impl fmt::Display for TestFloatSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounding = rounding_names(self.rounding).testfloat;
        let tininess = tininess_name(self.tininess);
        let exact = if self.is_exact() { "_exact" } else { "" };
        write!(f, "{}_{rounding}_{tininess}{exact}", self.function)
    }
}

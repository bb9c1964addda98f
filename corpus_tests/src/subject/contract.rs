//! What a subject is asked, and how it answers.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bin_float::{BinFloat, BinaryContext, BinaryFlags, BinaryInterchangeFormat};

use crate::{Operation, TestFloatSpec};

/// An implementation of floating point that rows can be put to.
///
/// [`Functions`](crate::Functions) makes one from closures.
///
/// All ways to compute refuse by default, so a subject provides only what it has. This one is the
/// processor's binary64 addition, which reports no flags:
///
/// ```
/// use corpus_tests::{Answer, Refusal, Subject, TestFloatSpec};
///
/// struct Hardware;
///
/// impl Subject for Hardware {
///     fn compute_bits(
///         &self,
///         spec: &TestFloatSpec,
///         operands: &[u128],
///     ) -> Result<Answer<Option<u128>>, Refusal> {
///         if !spec.to_string().starts_with("f64_add_rnear_even") {
///             return Err(Refusal::Unsupported);
///         }
///         let sum = f64::from_bits(operands[0] as u64) + f64::from_bits(operands[1] as u64);
///         Ok(Answer { value: Some(sum.to_bits().into()), flags: None })
///     }
/// }
/// ```
pub trait Subject: Sync {
    /// Computes on encoded operands, one for each that the operation takes.
    ///
    /// The value is an encoded number, an integer in two's complement at its own width, or 0 or 1
    /// for a comparison. It is `None` for an invalid conversion to an integer, unless the spec has
    /// a [NaN policy](TestFloatSpec::nan_policy): then that integer is judged too.
    fn compute_bits(
        &self,
        _spec: &TestFloatSpec,
        _operands: &[u128],
    ) -> Result<Answer<Option<u128>>, Refusal> {
        Err(Refusal::Unsupported)
    }

    /// Computes on exact operands of any length, and rounds into the call's context.
    ///
    /// A comparison gives 0 or 1, and a conversion to an integer gives that integer or a NaN.
    fn compute(&self, _call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        Err(Refusal::Unsupported)
    }

    /// The encoding in `format` of a decimal string, rounded to nearest-even.
    fn parse_decimal(
        &self,
        _text: &str,
        _format: BinaryInterchangeFormat,
    ) -> Result<u128, Refusal> {
        Err(Refusal::Unsupported)
    }

    /// How many ulps a result of this precision may lie from the unrounded value. Without a limit
    /// it must be correctly rounded.
    fn ulp_limit(&self, _operation: Operation, _precision: u32) -> Option<f64> {
        None
    }

    /// The full names of the tests that are known to fail.
    fn expected_failures(&self) -> &[String] {
        &[]
    }

    /// The names of the functions that it offers for testing and that have answered no row yet.
    /// The harness fails a run of all rows that leaves any.
    fn unreached_functions(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether this is `bin_float`, which computes the results of `inputs` rows and so cannot be
    /// judged on them.
    fn is_reference(&self) -> bool {
        false
    }
}

/// The subject that supports nothing, with which rows are listed or counted but not judged.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unjudged;

impl Subject for Unjudged {}

/// An operation with its arguments and the context of its result.
#[derive(Clone, Debug)]
pub struct Call {
    /// What to compute.
    pub operation: Operation,
    /// As many operands as the operation's arity.
    pub operands: Vec<BinFloat>,
    /// The integer argument, or 0 if the operation takes none.
    pub integer: i64,
    /// The result's precision, rounding and exponent range.
    pub context: BinaryContext,
}

/// What a subject computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer<T> {
    /// The result.
    pub value: T,
    /// The exceptions raised. A subject that has no flags gives `None`, and is judged on its
    /// values alone.
    pub flags: Option<BinaryFlags>,
}

impl<T> From<(T, BinaryFlags)> for Answer<T> {
    #[inline]
    fn from((value, flags): (T, BinaryFlags)) -> Self {
        Self {
            value,
            flags: Some(flags),
        }
    }
}

/// Why a subject gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It lacks this operation, format or rounding. The row neither passes nor fails.
    Unsupported,
    /// It tried and could not, for this reason. The row fails.
    Failed(String),
}

/// Runs a subject's code, and turns a panic in it into a refusal.
#[inline(always)]
pub(crate) fn contained<T>(ask: impl FnOnce() -> T) -> Result<T, Refusal> {
    // A subject that a panic leaves broken can only fail more rows.
    catch_unwind(AssertUnwindSafe(ask)).map_err(|panic| {
        let message = (panic.downcast_ref::<&str>().copied())
            .or_else(|| panic.downcast_ref::<String>().map(String::as_str))
            .unwrap_or("no message");
        Refusal::Failed(format!("panicked: {message}"))
    })
}

/// Compares the observable parts, so as not to lean on the comparisons under test.
pub(crate) fn same_datum(x: &BinFloat, y: &BinFloat) -> bool {
    let class = |x: &BinFloat| {
        (
            x.is_sign_negative(),
            x.is_infinite(),
            x.is_signaling_nan(),
            x.nan_payload(),
        )
    };
    let magnitude = |x: &BinFloat| (x.coefficient(), x.exponent2());
    class(x) == class(y) && magnitude(x) == magnitude(y)
}

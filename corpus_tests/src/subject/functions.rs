//! A subject put together from a library's own functions.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bin_float::{
    BinFloat, BinaryContext, BinaryFlags, BinaryInterchange, BinaryInterchangeFormat as Format,
    BinaryRoundingMode,
};

use super::{NativeFunction, same_datum};
use crate::{
    Answer, BinFloatSubject, Call, IntegerType, Method, Operation, Refusal, Subject,
    TestFloatFunction, TestFloatSpec, spec::encoding::exact_bits, text::spelling::parse_operation,
};

/// Takes encoded operands, the integer argument and the context.
type Compute = Box<dyn Fn(&[u128], i64, &BinaryContext) -> Option<Answer<u128>> + Sync>;

/// A [`Subject`] made of functions. Rows that ask for any other are ignored, but a function that
/// no row reaches fails the harness.
///
/// ```
/// use corpus_tests::{Functions, Verdict, read_rows};
///
/// let subject = Functions::new()
///     .with("sqrt", f64::sqrt)
///     .with("cbrt", |x: f32| x.powf(1.0 / 3.0))
///     .max_ulp("cbrt", 4.0);
/// let rows = read_rows("hard_sqrt.txt", b"2.0 1.4142135623730951", &Default::default());
/// assert_eq!(rows.unwrap()[0].row.judge(&subject), Verdict::Passed);
/// ```
#[derive(Default)]
#[must_use]
pub struct Functions {
    entries: Vec<Entry>,
    known_failures: Vec<String>,
}

struct Entry {
    /// As a message shows it.
    name: String,
    operation: Operation,
    format: Format,
    result_format: Format,
    integer_operand: Option<IntegerType>,
    compute: Compute,
    max_ulp: Option<f64>,
    is_reached: AtomicBool,
}

impl Functions {
    /// A subject with no functions yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a function of `f32` or `f64` that rounds to nearest and reports no flags.
    ///
    /// # Panics
    ///
    /// If `name` is not an operation with these arguments, or was added in this format before.
    #[track_caller]
    pub fn with<A, F: NativeFunction<A>>(self, name: &str, function: F) -> Self {
        let operation = match parse_operation(name) {
            Ok(operation) => operation,
            Err(error) => panic!("{error}"),
        };
        assert!(
            F::fits(operation.method()),
            "`{name}` takes other arguments"
        );
        self.adding(Entry {
            name: format!("`{name}` in {}", F::FORMAT),
            operation,
            format: F::FORMAT,
            result_format: F::FORMAT,
            integer_operand: None,
            compute: Box::new(move |operands, integer, context| {
                let is_nearest = context.rounding() == BinaryRoundingMode::TiesToEven;
                let value = is_nearest.then(|| function.apply(operands, integer))??;
                Some(Answer { value, flags: None })
            }),
            max_ulp: None,
            is_reached: false.into(),
        })
    }

    /// Adds a soft-float's function under TestFloat's name for it, such as `f128_mulAdd`.
    ///
    /// It takes the encoded operands, and a context that gives the rounding and the tininess rule.
    /// It returns the encoded result and the flags, or `None` for a context that it lacks.
    ///
    /// # Panics
    ///
    /// If `name` is unknown or was added before.
    #[track_caller]
    pub fn with_soft(
        self,
        name: &str,
        compute: impl Fn(&[u128], &BinaryContext) -> Option<(u128, BinaryFlags)> + Sync + 'static,
    ) -> Self {
        let function = match name.parse::<TestFloatFunction>() {
            Ok(function) => function,
            Err(error) => panic!("{error}"),
        };
        self.adding(Entry {
            name: format!("`{name}`"),
            operation: function.operation(),
            format: function.format(),
            result_format: function.result_format(),
            integer_operand: function.integer_operand(),
            compute: Box::new(move |x, _, context| compute(x, context).map(Answer::from)),
            max_ulp: None,
            is_reached: false.into(),
        })
    }

    /// Lets a function's results lie up to `limit` ulps from the unrounded value. A name such as
    /// `sin` covers every format, and one such as `f32_sin` covers one.
    ///
    /// # Panics
    ///
    /// If no such function has been added, or `limit` is negative or not finite.
    #[track_caller]
    pub fn max_ulp(mut self, name: &str, limit: f64) -> Self {
        assert!(
            limit.is_finite() && limit >= 0.0,
            "{limit} is no limit in ulps"
        );
        let (operation, function) = (name.parse(), name.parse::<TestFloatFunction>());
        let is_named = |entry: &Entry| {
            operation == Ok(entry.operation) || function.as_ref().is_ok_and(|f| entry.computes(f))
        };
        assert!(
            self.entries.iter().any(is_named),
            "add `{name}` before its limit"
        );
        for entry in self.entries.iter_mut().filter(|entry| is_named(entry)) {
            entry.max_ulp = Some(limit);
        }
        self
    }

    /// Lists tests that are known to fail, by their full names, such as `hard_sin:17`.
    /// The harness reports each as ignored, and fails it once it passes.
    pub fn known_failures(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.known_failures
            .extend(names.into_iter().map(Into::into));
        self
    }

    #[track_caller]
    fn adding(mut self, entry: Entry) -> Self {
        let key = |entry: &Entry| {
            (
                entry.operation,
                entry.format,
                entry.result_format,
                entry.integer_operand,
            )
        };
        let is_new = self.entries.iter().all(|known| key(known) != key(&entry));
        assert!(is_new, "{} is added twice", entry.name);
        self.entries.push(entry);
        self
    }

    /// The functions of numbers whose results have this precision.
    fn at_precision(&self, operation: Operation, bits: u32) -> impl Iterator<Item = &Entry> {
        (self.entries.iter()).filter(move |entry| {
            entry.operation == operation
                && entry.result_format.precision() == bits
                && entry.integer_operand.is_none()
        })
    }
}

impl Entry {
    fn computes(&self, function: &TestFloatFunction) -> bool {
        self.operation == function.operation()
            && self.format == function.format()
            && self.result_format == function.result_format()
            && self.integer_operand == function.integer_operand()
    }

    /// Calls the function. Unless it declines, the row has reached it: a panic is judged too.
    fn call(
        &self,
        operands: &[u128],
        integer: i64,
        context: &BinaryContext,
    ) -> Option<Answer<u128>> {
        let compute = || (self.compute)(operands, integer, context);
        if self.is_reached.load(Relaxed) {
            return compute();
        }
        let outcome = catch_unwind(AssertUnwindSafe(compute));
        self.is_reached
            .fetch_or(!matches!(outcome, Ok(None)), Relaxed);
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// Answers a call, if the format holds its operands and its range leaves the result as it is.
    fn answer(&self, call: &Call) -> Option<Answer<BinFloat>> {
        let encode = |x| exact_bits(self.format, x);
        let operands: Vec<_> = call.operands.iter().map(encode).collect::<Option<_>>()?;
        let context = (self.result_format.context())
            .with_rounding(call.context.rounding())
            .with_tininess(call.context.tininess());
        let in_format = Call {
            context,
            ..call.clone()
        };
        let asked = BinFloatSubject.compute(call).ok()?;
        let possible = BinFloatSubject.compute(&in_format).ok()?;
        if asked.flags != possible.flags || !same_datum(&asked.value, &possible.value) {
            return None;
        }
        let Answer { value, flags } = self.call(&operands, call.integer, &context)?;
        let value = BinaryInterchange::from_bits(self.result_format, value).to_bin_float();
        Some(Answer { value, flags })
    }
}

impl Subject for Functions {
    fn compute_bits(
        &self,
        spec: &TestFloatSpec,
        operands: &[u128],
    ) -> Result<Answer<Option<u128>>, Refusal> {
        let entry = self
            .entries
            .iter()
            .find(|entry| entry.computes(&spec.function()));
        let answer = entry.and_then(|entry| entry.call(operands, 0, &spec.context()));
        let Answer { value, flags } = answer.ok_or(Refusal::Unsupported)?;
        let is_no_integer = matches!(spec.operation().method(), Method::ToInteger(..))
            && spec.nan_policy().is_none()
            && flags.is_some_and(|flags| flags.contains(BinaryFlags::INVALID));
        let value = (!is_no_integer).then_some(value);
        Ok(Answer { value, flags })
    }

    fn compute(&self, call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        self.at_precision(call.operation, call.context.precision())
            .filter(|entry| entry.operation.returns_float())
            .find_map(|entry| entry.answer(call))
            .ok_or(Refusal::Unsupported)
    }

    fn ulp_limit(&self, operation: Operation, precision: u32) -> Option<f64> {
        self.at_precision(operation, precision)
            .find_map(|entry| entry.max_ulp)
    }

    fn expected_failures(&self) -> &[String] {
        &self.known_failures
    }

    fn unreached_functions(&self) -> Vec<String> {
        let unreached = self
            .entries
            .iter()
            .filter(|entry| !entry.is_reached.load(Relaxed));
        unreached.map(|entry| entry.name.clone()).collect()
    }
}

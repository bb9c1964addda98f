//! TestFloat's function names.

use std::{fmt, str::FromStr};

use bin_float::BinaryInterchangeFormat as Format;

use crate::{Operation, ParseError};

pub(crate) const FORMATS: [Format; 4] = [
    Format::BINARY16,
    Format::BINARY32,
    Format::BINARY64,
    Format::BINARY128,
];

/// The operations within one format for which `testfloat_gen` writes rows.
const GENERATED: [Operation; 18] = {
    use Operation::*;
    [
        Add,
        Sub,
        Mul,
        Div,
        Sqrt,
        MulAdd,
        Rem,
        RoundToInt,
        ToI32,
        ToI64,
        ToU32,
        ToU64,
        EqQuiet,
        EqSignaling,
        LtQuiet,
        LtSignaling,
        LeQuiet,
        LeSignaling,
    ]
};

/// The operations that TestFloat's `-exact` changes, each with what it becomes.
const EXACT_TWINS: [(Operation, Operation); 5] = [
    (Operation::RoundToInt, Operation::RoundToIntExact),
    (Operation::ToI32, Operation::ToI32Exact),
    (Operation::ToI64, Operation::ToI64Exact),
    (Operation::ToU32, Operation::ToU32Exact),
    (Operation::ToU64, Operation::ToU64Exact),
];

/// An operation in a format, such as `f64_mulAdd`, or a conversion such as `f64_to_f32`.
///
/// ```
/// let function: corpus_tests::TestFloatFunction = "binary32_mul_add".parse()?;
/// assert_eq!(function.to_string(), "f32_mulAdd");
/// # Ok::<(), corpus_tests::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TestFloatFunction {
    format: Format,
    result_format: Format,
    operation: Operation,
}

impl TestFloatFunction {
    /// `operation` within one format, unless TestFloat's columns cannot hold it.
    pub fn new(format: Format, operation: Operation) -> Option<Self> {
        let fits = FORMATS.contains(&format)
            && !operation.takes_integer()
            && operation != Operation::Round;
        fits.then_some(Self {
            format,
            result_format: format,
            operation,
        })
    }

    /// Every function that TestFloat names. The exact variants are not among them.
    pub fn all() -> impl Iterator<Item = Self> {
        FORMATS.into_iter().flat_map(|format| {
            let operations = GENERATED
                .iter()
                .filter_map(move |&operation| Self::new(format, operation));
            let conversions = FORMATS
                .into_iter()
                .filter(move |&other| other != format)
                .map(move |result_format| Self {
                    format,
                    result_format,
                    operation: Operation::Round,
                });
            operations.chain(conversions)
        })
    }

    /// The format of the operands.
    #[inline]
    pub fn format(&self) -> Format {
        self.format
    }

    /// The format of a floating-point result, which differs only in a conversion.
    #[inline]
    pub fn result_format(&self) -> Format {
        self.result_format
    }

    /// The operation. A conversion between formats is [`Operation::Round`].
    #[inline]
    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// The same function, raising inexact when it rounds to an integer.
    pub(super) fn exact(self) -> Self {
        let twins = EXACT_TWINS.iter().find(|twins| twins.0 == self.operation);
        let operation = twins.map_or(self.operation, |twins| twins.1);
        Self { operation, ..self }
    }

    /// The operation that TestFloat names, since it gives exactness as an option.
    pub(super) fn named_operation(&self) -> Operation {
        let twins = EXACT_TWINS.iter().find(|twins| twins.1 == self.operation);
        twins.map_or(self.operation, |twins| twins.0)
    }

    pub(super) fn find(word: &str) -> Option<Self> {
        let word = word.to_ascii_lowercase().replace(['_', '-'], "");
        let (format, rest) = split_format(&word)?;
        match rest.strip_prefix("to").and_then(split_format) {
            Some((result_format, "")) if result_format != format => Some(Self {
                format,
                result_format,
                operation: Operation::Round,
            }),
            _ => Self::new(format, Operation::find(rest)?),
        }
    }
}

/// The format that `word` starts with, as `f64` or `binary64`, and the rest of it.
pub(crate) fn split_format(word: &str) -> Option<(Format, &str)> {
    let word = word.strip_prefix('f').or(word.strip_prefix("binary"))?;
    let (width, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let format = FORMATS
        .into_iter()
        .find(|format| width.parse() == Ok(format.width()))?;
    Some((format, rest))
}

impl FromStr for TestFloatFunction {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        let wanted = "a TestFloat function of f16, f32, f64 or f128, such as f64_add";
        Self::find(word).ok_or_else(|| ParseError::expected(wanted, word))
    }
}

impl fmt::Display for TestFloatFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "f{}_", self.format.width())?;
        match self.named_operation() {
            Operation::Round => write!(f, "to_f{}", self.result_format.width()),
            named => f.write_str(named.aliases().first().unwrap_or(&named.name())),
        }
    }
}

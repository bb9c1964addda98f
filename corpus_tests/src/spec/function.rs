//! TestFloat's function names.

use std::{fmt, str::FromStr};

use bin_float::{BinFloat, BinaryInterchange, BinaryInterchangeFormat as Format};

use crate::{IntegerType, Operation, ParseError};

pub(crate) const FORMATS: [Format; 4] = [
    Format::BINARY16,
    Format::BINARY32,
    Format::BINARY64,
    Format::BINARY128,
];

/// TestFloat's name for the x87's format.
const X87_NAME: &str = "extF80";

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

/// An operation in a format, such as `f64_mulAdd`, or a conversion such as `f64_to_f32` or
/// `i32_to_extF80`.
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
    integer_operand: Option<IntegerType>,
}

impl TestFloatFunction {
    /// `operation` within one of IEEE's four formats, unless TestFloat's columns cannot hold it.
    pub fn new(format: Format, operation: Operation) -> Option<Self> {
        Self::within(format, operation).filter(|_| FORMATS.contains(&format))
    }

    fn within(format: Format, operation: Operation) -> Option<Self> {
        let fits = !operation.takes_integer() && operation != Operation::Round;
        fits.then_some(Self {
            operation,
            ..Self::between(format, format)
        })
    }

    fn between(format: Format, result_format: Format) -> Self {
        Self {
            format,
            result_format,
            operation: Operation::Round,
            integer_operand: None,
        }
    }

    fn from_integer(integer: IntegerType, format: Format) -> Self {
        Self {
            integer_operand: Some(integer),
            ..Self::between(format, format)
        }
    }

    /// Every function that TestFloat names. The exact variants are not among them.
    pub fn all() -> impl Iterator<Item = Self> {
        let formats = || FORMATS.into_iter().chain([Format::X87_EXTENDED]);
        formats().flat_map(move |format| {
            let operations = GENERATED
                .into_iter()
                .filter(move |&operation| {
                    operation != Operation::MulAdd || FORMATS.contains(&format)
                })
                .filter_map(move |operation| Self::within(format, operation));
            let conversions = formats()
                .filter(move |&other| other != format)
                .map(move |other| Self::between(format, other));
            let from_integers = IntegerType::ALL.map(|integer| Self::from_integer(integer, format));
            operations.chain(conversions).chain(from_integers)
        })
    }

    /// The format of the operands or, if the [operand is an integer](Self::integer_operand), of
    /// the result.
    #[inline]
    pub fn format(&self) -> Format {
        self.format
    }

    /// The type of the operand, in a conversion from an integer.
    #[inline]
    pub fn integer_operand(&self) -> Option<IntegerType> {
        self.integer_operand
    }

    /// The number of bits in an operand.
    pub fn operand_width(&self) -> u32 {
        self.integer_operand
            .map_or(self.format.width(), IntegerType::width)
    }

    /// The number that an operand's bits stand for.
    pub fn decode_operand(&self, bits: u128) -> BinFloat {
        match self.integer_operand {
            Some(integer) => integer.decode(bits),
            None => BinaryInterchange::from_bits(self.format, bits).to_bin_float(),
        }
    }

    /// The format of a floating-point result, which differs only in a conversion.
    #[inline]
    pub fn result_format(&self) -> Format {
        self.result_format
    }

    /// The operation. A conversion into a format is [`Operation::Round`].
    #[inline]
    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// The same function, raising inexact when it rounds to an integer.
    pub(crate) fn exact(self) -> Self {
        let twins = EXACT_TWINS.iter().find(|twins| twins.0 == self.operation);
        let operation = twins.map_or(self.operation, |twins| twins.1);
        Self { operation, ..self }
    }

    /// The operation that TestFloat names, since it gives exactness as an option.
    pub(crate) fn named_operation(&self) -> Operation {
        let twins = EXACT_TWINS.iter().find(|twins| twins.1 == self.operation);
        twins.map_or(self.operation, |twins| twins.0)
    }

    pub(crate) fn find(word: &str) -> Option<Self> {
        let word = word.to_ascii_lowercase().replace(['_', '-'], "");
        let target = |rest: &str| match split_any_format(rest.strip_prefix("to")?)? {
            (format, "") => Some(format),
            _ => None,
        };
        let Some((format, rest)) = split_any_format(&word) else {
            return IntegerType::ALL.into_iter().find_map(|integer| {
                let format = target(word.strip_prefix(integer.name())?)?;
                Some(Self::from_integer(integer, format))
            });
        };
        match target(rest) {
            Some(other) if other != format => Some(Self::between(format, other)),
            _ => Self::within(format, Operation::find(rest)?),
        }
    }

    /// `operation` in the format that `word` starts with.
    pub(crate) fn in_format_of(word: &str, operation: Operation) -> Option<Self> {
        Self::within(split_any_format(&word.to_ascii_lowercase())?.0, operation)
    }
}

/// [`split_format`], for the x87's format too.
fn split_any_format(word: &str) -> Option<(Format, &str)> {
    let x87 = word.strip_prefix(&X87_NAME.to_ascii_lowercase());
    x87.map(|rest| (Format::X87_EXTENDED, rest))
        .or(split_format(word))
}

/// Shows a format as TestFloat names it, or else as `bin_float` does.
pub(crate) struct FormatName(pub Format);

impl fmt::Display for FormatName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Format::X87_EXTENDED => f.write_str(X87_NAME),
            format if FORMATS.contains(&format) => write!(f, "f{}", format.width()),
            other => write!(f, "{other}"),
        }
    }
}

/// The format that `word` starts with, as `f64` or `binary64`, and the rest of it.
pub(super) fn split_format(word: &str) -> Option<(Format, &str)> {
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
        let wanted = "a TestFloat function of f16, f32, f64, extF80 or f128, such as f64_add";
        Self::find(word).ok_or_else(|| ParseError::expected(wanted, word))
    }
}

impl fmt::Display for TestFloatFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.integer_operand {
            Some(integer) => write!(f, "{}_", integer.name())?,
            None => write!(f, "{}_", FormatName(self.format))?,
        }
        match self.named_operation() {
            Operation::Round => write!(f, "to_{}", FormatName(self.result_format)),
            named => f.write_str(named.aliases().first().unwrap_or(&named.name())),
        }
    }
}

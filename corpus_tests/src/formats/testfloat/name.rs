//! What a TestFloat file's name says: its function and its settings.
//!
//! A word that could change the meaning of the rows is understood or refused. Others, such as
//! `level2` or `copy`, are passed over.

use bin_float::{BinaryInterchangeFormat, BinaryRoundingMode, Tininess};

use crate::{
    Operation, ParseError, ReadOptions, TestFloatFunction, TestFloatSpec, parse_rounding,
    parse_tininess,
    text::spelling::{find_in_name, same_word},
};

/// The most words in a phrase, as in `f32_round_to_int_exact`.
const LONGEST_PHRASE: usize = 5;

/// Spellings that [`parse_rounding`] lacks: TestFloat's older options, and RISC-V's mnemonics.
const MORE_ROUNDINGS: [(&str, BinaryRoundingMode); 6] = [
    ("nearestmaxmag", BinaryRoundingMode::TiesToAway),
    ("rne", BinaryRoundingMode::TiesToEven),
    ("rmm", BinaryRoundingMode::TiesToAway),
    ("rtz", BinaryRoundingMode::TowardZero),
    ("rup", BinaryRoundingMode::TowardPositive),
    ("rdn", BinaryRoundingMode::TowardNegative),
];

/// Words that may name a rounding, or may as well describe the operands.
const MAYBE_ROUNDINGS: &str = "min max odd up down away maxmag trunc truncate chop floor ceil \
                               rn rz ru rd ra ro rna rod rto rtp rtn rndz rndu rndd rnda";

impl TestFloatSpec {
    /// Reads a name such as `f64_add_rmin_before.testfloat`. What it omits is TestFloat's default:
    /// nearest-even, tininess after rounding, not exact.
    ///
    /// # Errors
    ///
    /// If the name holds no function, leaves a setting in doubt, or states one that cannot be
    /// judged, such as `precision64`.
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
        let Settings {
            rounding,
            tininess,
            exact,
        } = Settings::resolve(name, function, options)?;
        Ok(Self::new(function, rounding, tininess, exact).with_nan_policy(options.nan_policy))
    }
}

/// A bare operation such as `add`, in the format that the file's name gives.
fn in_named_format(operation: &str, name: &str) -> Option<TestFloatFunction> {
    let operation = Operation::find(operation)?;
    find_in_name(name, |word| {
        TestFloatFunction::in_format_of(word, operation)
    })
}

/// How a file's rows were made: what the options state, or else its name, or else TestFloat's
/// defaults.
struct Settings {
    pub rounding: BinaryRoundingMode,
    pub tininess: Tininess,
    pub exact: bool,
}

/// What a word, or a phrase of several, says.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Function {
        exact: bool,
    },
    Rounding(BinaryRoundingMode),
    /// As `rx_minMag`.
    ExactRounding(BinaryRoundingMode),
    Tininess(Tininess),
    Exact(bool),
    UnclearRounding,
    UnclearTininess,
    UnclearExactness,
    /// The x87 rounds to fewer than its 64 bits.
    ReducedPrecision,
    FlushToZero,
    /// TestFloat's options that make it compare NaNs and the integers of invalid conversions.
    StrictCheck,
    Nothing,
}

impl Settings {
    pub fn resolve(
        path: &str,
        function: TestFloatFunction,
        options: &ReadOptions,
    ) -> Result<Self, ParseError> {
        let mut rounding = Setting::new("rounding", "--rounding rminMag");
        let mut tininess = Setting::new("tininess rule", "--tininess before");
        let mut exact = Setting::new("exactness", "--exact");
        let phrases = phrases(path, function);
        for (phrase, meaning) in &phrases {
            let refuse = |cause| Err(ParseError::new(format!("the file's name {cause}")));
            match *meaning {
                Meaning::Rounding(mode) => rounding.stated.push((phrase, mode)),
                Meaning::ExactRounding(mode) => {
                    rounding.stated.push((phrase, mode));
                    exact.stated.push((phrase, true));
                }
                Meaning::Tininess(rule) => tininess.stated.push((phrase, rule)),
                Meaning::Exact(is_exact) => exact.stated.push((phrase, is_exact)),
                Meaning::Function { exact: true } => exact.stated.push((phrase, true)),
                Meaning::UnclearRounding => rounding.unclear = Some(phrase),
                Meaning::UnclearTininess => tininess.unclear = Some(phrase),
                Meaning::UnclearExactness if function.exact() != function => {
                    exact.unclear = Some(phrase);
                }
                Meaning::ReducedPrecision if has_precision_control(function) => {
                    return refuse(format!(
                        "says `{phrase}`, but {function} is judged only at `precision80`"
                    ));
                }
                Meaning::FlushToZero => {
                    return refuse(format!(
                        "says `{phrase}`, but rows are judged only with IEEE 754's subnormals"
                    ));
                }
                Meaning::StrictCheck if options.nan_policy.is_none() => {
                    return refuse(format!(
                        "says `{phrase}`, which needs a policy, such as `--nan-policy x86-sse`"
                    ));
                }
                _ => {}
            }
        }
        Ok(Self {
            rounding: rounding.decide(options.rounding, BinaryRoundingMode::TiesToEven)?,
            tininess: tininess.decide(options.tininess, Tininess::AfterRounding)?,
            exact: exact.decide(options.exact.then_some(true), false)?,
        })
    }
}

/// All that a name says about one setting.
struct Setting<'a, T> {
    what: &'static str,
    /// An example of the option that overrides the name.
    option: &'static str,
    stated: Vec<(&'a str, T)>,
    unclear: Option<&'a str>,
}

impl<T: Copy + PartialEq> Setting<'_, T> {
    fn new(what: &'static str, option: &'static str) -> Self {
        Self {
            what,
            option,
            stated: Vec::new(),
            unclear: None,
        }
    }

    fn decide(self, given: Option<T>, default: T) -> Result<T, ParseError> {
        let doubt = match (given, self.stated.split_first(), self.unclear) {
            (Some(value), ..) => return Ok(value),
            (None, None, None) => return Ok(default),
            (None, None, Some(phrase)) => format!("`{phrase}`"),
            (None, Some((&(first, value), others)), _) => {
                match others.iter().find(|other| other.1 != value) {
                    Some((second, _)) => format!("both `{first}` and `{second}`"),
                    None => return Ok(value),
                }
            }
        };
        let Self { what, option, .. } = self;
        Err(ParseError::new(format!(
            "the file's name says {doubt}, which leaves the {what} in doubt; \
             rename the file, or give an option such as `{option}`"
        )))
    }
}

/// Cuts the file's name, from the left, into the longest phrases that have a meaning.
fn phrases(path: &str, function: TestFloatFunction) -> Vec<(String, Meaning)> {
    let name = path.rsplit(std::path::is_separator).next().unwrap_or(path);
    let words = name.split(|c: char| !c.is_alphanumeric());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let (mut rest, mut phrases) = (&words[..], Vec::new());
    while let [first, ..] = rest {
        let follows_function = matches!(phrases.last(), Some((_, Meaning::Function { .. })));
        let known = (1..=rest.len().min(LONGEST_PHRASE))
            .rev()
            .find_map(|length| {
                let letters = rest[..length].concat().to_ascii_lowercase();
                Some((length, known_meaning(&letters, function, follows_function)?))
            });
        let (length, meaning) =
            known.unwrap_or_else(|| (1, suspected_meaning(&first.to_ascii_lowercase())));
        phrases.push((rest[..length].join("_"), meaning));
        rest = &rest[length..];
    }
    phrases
}

/// `phrase` is in lower case, without separators.
fn known_meaning(
    phrase: &str,
    function: TestFloatFunction,
    follows_function: bool,
) -> Option<Meaning> {
    let bits = ["precision", "prec", "pc"]
        .iter()
        .find_map(|prefix| phrase.strip_prefix(prefix)?.parse::<u32>().ok());
    let rounding_after = |prefix: &str| spelled_rounding(phrase.strip_prefix(prefix)?);
    Some(match phrase {
        "exact" | "rx" => Meaning::Exact(true),
        // As `f32_roundToInt_x`.
        "x" if follows_function => Meaning::Exact(true),
        "notexact" | "noexact" | "nonexact" => Meaning::Exact(false),
        "inexact" | "noinexact" => Meaning::UnclearExactness,
        "ftz" | "daz" | "fz" | "flushtozero" => Meaning::FlushToZero,
        "noftz" | "nodaz" | "ftzoff" | "dazoff" | "zero" => Meaning::Nothing,
        _ if describes_operands(phrase) => Meaning::Nothing,
        "checknans" | "checkinvints" | "checkall" => Meaning::StrictCheck,
        _ if bits == Some(80) => Meaning::Nothing,
        _ if bits.is_some() => Meaning::ReducedPrecision,
        _ if Operation::find(phrase) == Some(function.named_operation()) => {
            Meaning::Function { exact: false }
        }
        _ if MAYBE_ROUNDINGS.split(' ').any(|word| word == phrase) => Meaning::UnclearRounding,
        _ => {
            let as_function = TestFloatFunction::find(phrase).map(|named| Meaning::Function {
                exact: named.operation() != named.named_operation(),
            });
            let rounding = ["", "r", "round"].into_iter().find_map(rounding_after);
            return as_function
                .or(rounding.map(Meaning::Rounding))
                .or(rounding_after("rx").map(Meaning::ExactRounding))
                .or(parse_tininess(phrase).ok().map(Meaning::Tininess));
        }
    })
}

/// Whether it is a phrase such as `max_operands` or `min_normal`.
fn describes_operands(phrase: &str) -> bool {
    const NOUNS: &str =
        "operand input arg value normal subnormal denormal finite exp exponent case";
    let noun = ["min", "max", "odd"]
        .iter()
        .find_map(|word| phrase.strip_prefix(word));
    noun.is_some_and(|noun| {
        NOUNS
            .split(' ')
            .any(|known| known == noun.trim_end_matches('s'))
    })
}

/// A rounding, unless it is spelled as MPFR's one or two letters, which occur by chance.
fn spelled_rounding(phrase: &str) -> Option<BinaryRoundingMode> {
    let listed = MORE_ROUNDINGS.iter().find(|it| same_word(phrase, it.0));
    let is_word = phrase.len() > 2 || phrase == "up";
    (listed.map(|it| it.1)).or(parse_rounding(phrase).ok().filter(|_| is_word))
}

/// The meaning of an unknown word, which may be a known one mistyped or run into another.
fn suspected_meaning(word: &str) -> Meaning {
    let has = |parts: &[&str]| parts.iter().any(|part| word.contains(part));
    let starts = |parts: &[&str]| parts.iter().any(|part| word.starts_with(part));
    if starts(&["rnear", "rmin", "rmax", "rodd", "toward"]) || has(&["minmag", "maxmag"]) {
        Meaning::UnclearRounding
    } else if has(&["tininess", "before"]) {
        Meaning::UnclearTininess
    } else if has(&["exact"]) {
        Meaning::UnclearExactness
    } else if has(&["precision"]) {
        Meaning::ReducedPrecision
    } else {
        Meaning::Nothing
    }
}

/// Whether TestFloat's `-precision32` and `-precision64` change the function's results.
fn has_precision_control(function: TestFloatFunction) -> bool {
    use Operation::{Add, Div, Mul, Sqrt, Sub};
    function.format() == BinaryInterchangeFormat::X87_EXTENDED
        && matches!(function.operation(), Add | Sub | Mul | Div | Sqrt)
}

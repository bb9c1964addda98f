//! The names of roundings and tininess rules, and how names are matched.

use bin_float::{BinaryRoundingMode, Operation, Tininess};

use crate::ParseError;

/// Whether two names agree apart from letter case, `_` and `-`.
pub(crate) fn same_word(left: &str, right: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes()
            .filter(|byte| !b"_-".contains(byte))
            .map(|byte| byte.to_ascii_lowercase())
    }
    letters(left).eq(letters(right))
}

/// Reads an operation, with an error that quotes the word.
pub(crate) fn parse_operation(word: &str) -> Result<Operation, ParseError> {
    (word.parse()).map_err(|_| ParseError::expected("a known operation", word))
}

/// The first and longest run of words in a file's name that `meaning` accepts.
/// A bare number ends a run, since it states a range: `exp_2_4` is not `exp2`.
pub(crate) fn find_in_name<T>(path: &str, meaning: impl Fn(&str) -> Option<T>) -> Option<T> {
    const LONGEST_RUN: usize = 5;
    let name = path.rsplit(std::path::is_separator).next()?;
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).collect();
    (0..words.len()).find_map(|start| {
        let is_number = |word: &str| word.parse::<u64>().is_ok();
        let run = words[start..].iter().take(LONGEST_RUN);
        let ends = start + 1..=start + run.take_while(|word| !is_number(word)).count();
        ends.rev()
            .find_map(|end| meaning(&words[start..end].concat()))
    })
}

/// [`find_in_name`] for a function. Beside another one, as in `ulp_sin.txt`, `ulp` is a mere word.
pub(crate) fn find_function_in_name<T>(path: &str, meaning: fn(&str) -> Option<T>) -> Option<T> {
    find_in_name(path, |word| {
        meaning(word).filter(|_| !same_word(word, "ulp"))
    })
    .or_else(|| find_in_name(path, meaning))
}

pub(crate) struct RoundingNames {
    /// In MPFR rows.
    pub letter: &'static str,
    /// TestFloat's option, or the library's name where TestFloat has none.
    pub testfloat: &'static str,
    /// The library's name, then common ones.
    pub others: &'static [&'static str],
}

pub(crate) const fn rounding_names(mode: BinaryRoundingMode) -> RoundingNames {
    use BinaryRoundingMode::*;
    let (letter, testfloat, others): (_, _, &[&str]) = match mode {
        TiesToEven => (
            "n",
            "rnear_even",
            &["ties-to-even", "nearest-even", "nearest"],
        ),
        TiesToAway => ("na", "rnear_maxMag", &["ties-to-away", "nearest-away"]),
        TowardZero => ("z", "rminMag", &["toward-zero", "zero"]),
        TowardPositive => ("u", "rmax", &["toward-positive", "up", "upward"]),
        TowardNegative => ("d", "rmin", &["toward-negative", "down", "downward"]),
        AwayFromZero => ("a", "away_from_zero", &["away-from-zero"]),
        ToOdd => ("o", "rodd", &["to-odd"]),
    };
    RoundingNames {
        letter,
        testfloat,
        others,
    }
}

pub(crate) fn find_rounding(matches: impl Fn(RoundingNames) -> bool) -> Option<BinaryRoundingMode> {
    BinaryRoundingMode::ALL
        .iter()
        .copied()
        .find(|&mode| matches(rounding_names(mode)))
}

/// Reads a rounding as TestFloat, MPFR rows or the library spell it.
///
/// ```
/// use bin_float::BinaryRoundingMode::TowardZero;
///
/// for word in ["rminMag", "minMag", "z", "TowardZero", "toward-zero"] {
///     assert_eq!(corpus_tests::parse_rounding(word), Ok(TowardZero));
/// }
/// ```
pub fn parse_rounding(word: &str) -> Result<BinaryRoundingMode, ParseError> {
    find_rounding(|names| {
        [names.letter, names.testfloat]
            .iter()
            .chain(&names.testfloat.strip_prefix('r'))
            .chain(names.others)
            .any(|name| same_word(word, name))
    })
    .ok_or_else(|| {
        let wanted = "a rounding (rnear_even, rnear_maxMag, rminMag, rmin, rmax, rodd, \
                      or a name such as toward-zero)";
        ParseError::expected(wanted, word)
    })
}

pub(crate) const fn tininess_name(tininess: Tininess) -> &'static str {
    match tininess {
        Tininess::AfterRounding => "after",
        Tininess::BeforeRounding => "before",
    }
}

/// Reads a tininess rule: `after`, `tininessafter`, `AfterRounding`, or the same with `before`.
pub fn parse_tininess(word: &str) -> Result<Tininess, ParseError> {
    [Tininess::AfterRounding, Tininess::BeforeRounding]
        .into_iter()
        .find(|&tininess| {
            let name = tininess_name(tininess);
            same_word(word, name)
                || same_word(word, &format!("tininess{name}"))
                || same_word(word, &format!("{name}rounding"))
        })
        .ok_or_else(|| ParseError::expected("the tininess rule `before` or `after`", word))
}

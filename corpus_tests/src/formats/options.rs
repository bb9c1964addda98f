//! The list of row formats, and what a caller may state about a file.

use std::{fmt, str::FromStr};

use bin_float::{BinaryRoundingMode, NanPolicy, Tininess};

use crate::{ParseError, text::spelling::same_word};

/// The layout of a file's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RowFormat {
    /// The output of Berkeley TestFloat's `testfloat_gen`.
    TestFloat,
    /// The files of MPFR's `tests/data`.
    MpfrData,
    /// Integer powers.
    MpfrPow,
    /// One named operation in each row, with its flags.
    MpfrElementary,
    /// Arguments, then the nearest-even result.
    HardCases,
    /// Arguments alone.
    Inputs,
    /// Three encodings, then the decimal string that rounds to them.
    Decimal,
}

impl RowFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::TestFloat,
        Self::MpfrData,
        Self::MpfrPow,
        Self::MpfrElementary,
        Self::HardCases,
        Self::Inputs,
        Self::Decimal,
    ];

    /// The name that manifests and options use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TestFloat => "testfloat",
            Self::MpfrData => "mpfr-data",
            Self::MpfrPow => "mpfr-pow",
            Self::MpfrElementary => "mpfr-elementary",
            Self::HardCases => "hard-cases",
            Self::Inputs => "inputs",
            Self::Decimal => "decimal",
        }
    }
}

impl FromStr for RowFormat {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        let found = Self::ALL
            .iter()
            .find(|format| same_word(word, format.name()));
        found
            .copied()
            .ok_or_else(|| ParseError::expected(format_list(), word))
    }
}

impl fmt::Display for RowFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

pub(crate) fn format_list() -> String {
    let names: Vec<_> = RowFormat::ALL.iter().map(|format| format.name()).collect();
    format!("one of {}", names.join(", "))
}

/// What the caller knows about a file. The rest comes from the file's name and rows, and what
/// a row states itself is never overridden.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The row format.
    pub format: Option<RowFormat>,
    /// The function of a `testfloat` file (`f64_mulAdd`), or of an `mpfr-data`, `hard-cases` or
    /// `inputs` file (`sin`).
    pub function: Option<String>,
    /// The rounding of a `testfloat` file.
    pub rounding: Option<BinaryRoundingMode>,
    /// The tininess rule of a `testfloat` file.
    pub tininess: Option<Tininess>,
    /// Whether rounding to an integer raises inexact in a `testfloat` file.
    pub exact: bool,
    /// The policy behind the NaNs of a `testfloat` file. With one, their bits are compared, and so
    /// are the integers of invalid conversions.
    pub nan_policy: Option<NanPolicy>,
}

//! Which reader a file needs, from the options, its first lines and its name.

use std::{fmt, str::FromStr};

use bin_float::{BinaryRoundingMode, Tininess};

use crate::{
    Diagnostic, Method, Operation, ParseError, TestFloatSpec,
    mpfr::Version,
    reader::{Reader, check_line},
    spelling::{find_in_name, same_word},
    text,
};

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
}

impl RowFormat {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::TestFloat,
        Self::MpfrData,
        Self::MpfrPow,
        Self::MpfrElementary,
    ];

    /// The name that manifests and options use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TestFloat => "testfloat",
            Self::MpfrData => "mpfr-data",
            Self::MpfrPow => "mpfr-pow",
            Self::MpfrElementary => "mpfr-elementary",
        }
    }

    /// The format whose rows look like `line`. No line looks like two.
    fn of_row(line: &[u8]) -> Option<Self> {
        let decimal = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
        let hex = |field: &&str| field.bytes().all(|byte| byte.is_ascii_hexdigit());
        let rounding = |field: &str| field.len() <= 2 && !decimal(field);
        match text::fields(line).ok()?[..] {
            [p, q, r, _, _] if decimal(p) && decimal(q) && rounding(r) => Some(Self::MpfrData),
            [p, r, _, _, _, _, _, _, _, _] if decimal(p) && rounding(r) => Some(Self::MpfrPow),
            [name, p, r, _, _, _, _, ..] if !decimal(name) && decimal(p) && rounding(r) => {
                Some(Self::MpfrElementary)
            }
            ref all @ [first, _, .., mask]
                if first.len() >= 4 && mask.len() == 2 && all.iter().all(hex) =>
            {
                Some(Self::TestFloat)
            }
            _ => None,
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

fn format_list() -> String {
    let names: Vec<_> = RowFormat::ALL.iter().map(|format| format.name()).collect();
    format!("one of {}", names.join(", "))
}

/// What the caller knows about a file. The rest comes from the file's name and rows, and what
/// a row states itself is never overridden.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// The row format.
    pub format: Option<RowFormat>,
    /// The function of a `testfloat` file (`f64_mulAdd`) or an `mpfr-data` file (`sqrt`).
    pub function: Option<String>,
    /// The rounding of a `testfloat` file.
    pub rounding: Option<BinaryRoundingMode>,
    /// The tininess rule of a `testfloat` file.
    pub tininess: Option<Tininess>,
    /// Whether rounding to an integer raises inexact in a `testfloat` file.
    pub exact: bool,
}

/// Chooses the reader for a file that starts with `head`, which must reach its first row.
pub(crate) fn detect(file: &str, head: &[u8], options: &ReadOptions) -> Result<Reader, Diagnostic> {
    // Looking past a damaged first row lets its own format say what is wrong with it.
    const ROWS_CONSULTED: usize = 8;

    let (first_row, version) = read_preamble(file, head)?;
    let spec = TestFloatSpec::resolve(file, options);
    let rows = text::lines(head).filter(|line| text::has_fields(line));
    let format = (options.format)
        .or(version.map(|_| RowFormat::MpfrElementary))
        .or_else(|| rows.take(ROWS_CONSULTED).find_map(RowFormat::of_row))
        .or(spec.is_ok().then_some(RowFormat::TestFloat))
        .ok_or_else(|| {
            let cause = format!("not a row of a known format ({})", format_list());
            Diagnostic::new(file, Some(first_row), cause)
        })?;
    match format {
        RowFormat::TestFloat => spec.map(Reader::TestFloat),
        RowFormat::MpfrData => data_function(file, options).map(Reader::MpfrData),
        RowFormat::MpfrPow => Ok(Reader::MpfrPow),
        RowFormat::MpfrElementary => Ok(Reader::MpfrElementary(version.unwrap_or(Version::V2))),
    }
    .map_err(|cause| Diagnostic::new(file, None, cause))
}

/// The line of the first row, and the version that a header above it states.
fn read_preamble(file: &str, head: &[u8]) -> Result<(u64, Option<Version>), Diagnostic> {
    let mut version = None;
    for (number, line) in (1..).zip(text::lines(head)) {
        let at_line = |cause| Diagnostic::new(file, Some(number), cause);
        check_line(line).map_err(at_line)?;
        if text::has_fields(line) {
            return Ok((number, version));
        }
        version = version.or(Version::from_header(line).map_err(at_line)?);
    }
    Err(Diagnostic::new(file, None, "the file has no rows"))
}

fn data_function(file: &str, options: &ReadOptions) -> Result<Operation, ParseError> {
    let operation = match &options.function {
        Some(function) => function.parse()?,
        None => find_in_name(file, Operation::find).ok_or_else(|| {
            ParseError::new(
                "the file's name holds no known function; give one, such as `--function sqrt`",
            )
        })?,
    };
    match operation.method() {
        Method::Unary(_) => Ok(operation),
        _ => Err(ParseError::expected(
            "a function of one argument for mpfr-data rows",
            operation.name(),
        )),
    }
}

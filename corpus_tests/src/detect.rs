//! Which reader a file needs, from the options, its first lines and its name.

use std::{fmt, str::FromStr};

use bin_float::{BinaryRoundingMode, NanPolicy, Tininess};

use crate::{
    DecimalRow, Diagnostic, Method, Operation, ParseError, TestFloatSpec,
    cases::{CaseFile, CaseHeader, is_number, stem, without_errno},
    mpfr::Version,
    reader::{Columns, Reader},
    spelling::{find_function_in_name, same_word},
    text,
    title::is_title,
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

    /// The format whose rows look like `fields`. `HardCases` stands for `Inputs` too.
    fn of_row(fields: &[&str]) -> Option<Self> {
        let decimal = |field: &str| field.bytes().all(|byte| byte.is_ascii_digit());
        let hex = |field: &&str| field.bytes().all(|byte| byte.is_ascii_hexdigit());
        let rounding = |field: &str| field.len() <= 2 && !decimal(field);
        match *fields {
            _ if DecimalRow::has_shape(fields) => Some(Self::Decimal),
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
            ref all
                if all.len() <= 4 && all.iter().all(|field| is_number(field))
                // Bare digits may as well be a damaged TestFloat row.
                && !all.iter().all(hex) =>
            {
                Some(Self::HardCases)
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

/// Chooses the reader for a file that starts with `head`, which must reach its first row.
pub(crate) fn detect(file: &str, head: &[u8], options: &ReadOptions) -> Result<Reader, Diagnostic> {
    // Looking past a damaged first row lets its own format say what is wrong with it.
    const ROWS_CONSULTED: usize = 8;

    let preamble = Preamble::read(file, head)?;
    let rows: Vec<_> = text::lines(head)
        .skip(preamble.first_row as usize - 1)
        .filter(|line| text::has_fields(line))
        .take(ROWS_CONSULTED)
        .filter_map(|line| text::fields(line).ok())
        .collect();
    let spec = TestFloatSpec::resolve(file, options);
    let cases = CaseFile::resolve(file, preamble.cases.unwrap_or_default(), options);
    let arity = cases
        .as_ref()
        .map(|cases| cases.function.operation().arity());
    let most_numbers = rows.iter().map(|row| without_errno(row).len()).max();
    let with_or_without_results = |format| match (format, arity) {
        (RowFormat::HardCases, Ok(arity)) if most_numbers <= Some(arity) => RowFormat::Inputs,
        _ => format,
    };
    let all_numbers = || {
        rows.iter()
            .any(|row| without_errno(row).iter().all(|field| is_number(field)))
    };
    let by_rows = || {
        (rows.iter().find_map(|row| RowFormat::of_row(row)))
            .or(spec.is_ok().then_some(RowFormat::TestFloat))
            .or((cases.is_ok() && all_numbers()).then_some(RowFormat::HardCases))
            .map(with_or_without_results)
    };
    let format = (options.format)
        .or(preamble.version.map(|_| RowFormat::MpfrElementary))
        .or(preamble.cases.map(|_| RowFormat::HardCases))
        .or(CaseFile::is_named_as_inputs(file).then_some(RowFormat::Inputs))
        .or_else(by_rows)
        .ok_or_else(|| {
            let cause = format!("not a row of a known format ({})", format_list());
            Diagnostic::new(file, Some(preamble.first_row), cause)
        })?;
    let version = preamble.version.unwrap_or(Version::V2);
    let columns = match format {
        RowFormat::TestFloat => spec.map(Columns::TestFloat),
        RowFormat::MpfrData => data_function(file, options).map(Columns::MpfrData),
        RowFormat::MpfrPow => Ok(Columns::MpfrPow),
        RowFormat::MpfrElementary => Ok(Columns::MpfrElementary(version)),
        RowFormat::HardCases => cases.map(Columns::HardCases),
        RowFormat::Inputs => cases.map(Columns::Inputs),
        RowFormat::Decimal => Ok(Columns::Decimal(
            stem(file).as_deref().unwrap_or(format.name()).into(),
        )),
    };
    Ok(Reader {
        columns: columns.map_err(|cause| Diagnostic::new(file, None, cause))?,
        title_line: preamble.title_line,
    })
}

/// What stands above the first row.
#[derive(Default)]
struct Preamble {
    version: Option<Version>,
    cases: Option<CaseHeader>,
    title_line: Option<u64>,
    first_row: u64,
}

impl Preamble {
    fn read(file: &str, head: &[u8]) -> Result<Self, Diagnostic> {
        let mut found = Self::default();
        for (number, line) in (1..).zip(text::lines(head)) {
            let at_line = |cause| Diagnostic::new(file, Some(number), cause);
            text::check_line(line).map_err(at_line)?;
            if !text::has_fields(line) {
                found.version = found
                    .version
                    .or(Version::from_header(line).map_err(at_line)?);
                found.cases = found.cases.or(CaseHeader::read(line).map_err(at_line)?);
            } else if found.title_line.is_none() && is_title(line) {
                found.title_line = Some(number);
            } else {
                found.first_row = number;
                return Ok(found);
            }
        }
        Err(Diagnostic::new(file, None, "the file has no rows"))
    }
}

fn data_function(file: &str, options: &ReadOptions) -> Result<Operation, ParseError> {
    let operation = match &options.function {
        Some(function) => function.parse()?,
        None => find_function_in_name(file, Operation::find).ok_or_else(|| {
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

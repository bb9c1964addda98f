//! Which reader a file needs, from the options, its first lines and its name.

use super::{
    reader::{Columns, Reader},
    title::is_title,
};
use crate::{
    DecimalRow, Diagnostic, Method, Operation, ParseError, ReadOptions, RowFormat, TestFloatSpec,
    formats::{
        cases::{CaseFile, CaseHeader, stem, without_errno},
        format_list,
        mpfr::Version,
    },
    text::{
        self,
        number::is_number,
        spelling::{find_function_in_name, parse_operation},
    },
};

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

impl RowFormat {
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
        Some(function) => parse_operation(function)?,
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

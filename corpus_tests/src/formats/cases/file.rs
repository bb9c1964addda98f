//! What a `hard-cases` or `inputs` file says once for all its rows.

use std::{path::Path, sync::Arc};

use bin_float::BinaryInterchangeFormat as Format;

use crate::{
    Operation, ParseError, ReadOptions, TestFloatFunction,
    spec::{find_function, fitting, whole_format},
    text::{
        self,
        spelling::{find_function_in_name, find_in_name},
    },
    ulp::c_operation,
};

/// The comment `# hard-cases-v1 [FORMAT] [FUNCTION]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CaseHeader {
    format: Option<Format>,
    operation: Option<Operation>,
}

impl CaseHeader {
    pub const VERSION: &str = "hard-cases-v1";

    /// What `line` states, if it is a header.
    pub fn read(line: &[u8]) -> Result<Option<Self>, ParseError> {
        let mut words =
            text::comment_words(line).map(|word| String::from_utf8_lossy(word).to_lowercase());
        match words.next() {
            Some(word) if word == Self::VERSION => {}
            Some(word) if word.starts_with("hard-cases-v") => {
                return Err(ParseError::expected(Self::VERSION, &word));
            }
            _ => return Ok(None),
        }
        let mut header = Self::default();
        for word in words {
            match (whole_format(&word), Operation::find(&word)) {
                (format @ Some(_), _) if header.format.is_none() => header.format = format,
                (_, found @ Some(_)) if header.operation.is_none() => header.operation = found,
                _ => {
                    let wanted = "one format (binary16, 32, 64 or 128) and one function";
                    return Err(ParseError::expected(wanted, &word));
                }
            }
        }
        Ok(Some(header))
    }

    /// Whether rows under this header are rows of `function`.
    pub fn allows(self, function: TestFloatFunction) -> bool {
        self.format.is_none_or(|format| format == function.format())
            && (self.operation).is_none_or(|operation| operation == function.operation())
    }
}

/// The test name and the function of a file's rows.
#[derive(Clone, Debug)]
pub(crate) struct CaseFile {
    pub name: Arc<str>,
    pub function: TestFloatFunction,
}

impl CaseFile {
    /// Asks the header, then the options, then the file's name.
    pub fn resolve(
        path: &str,
        header: CaseHeader,
        options: &ReadOptions,
    ) -> Result<Self, ParseError> {
        let given = options.function.as_deref().map(|word| {
            find_function(word).ok_or_else(|| ParseError::expected(FUNCTION_WANTED, word))
        });
        let functions = [
            given.transpose()?,
            // C's `round` is also a mere word, so its names count only as the whole of a file's.
            (stem(path).and_then(|stem| c_operation(&stem)))
                .or_else(|| find_function_in_name(path, find_function)),
        ];
        let mut functions = functions.into_iter().flatten();
        let operation = (header.operation)
            .or_else(|| Some(functions.clone().next()?.0))
            .ok_or_else(|| {
                ParseError::new(
                    "the file's name holds no known function; give one, such as `--function sin`",
                )
            })?;
        let format = (header.format)
            .or_else(|| functions.find_map(|(_, format)| format))
            .or_else(|| find_in_name(path, whole_format))
            .unwrap_or(Format::BINARY64);
        let function = fitting(format, operation)
            .ok_or_else(|| ParseError::expected(FUNCTION_WANTED, operation.name()))?;
        let name = stem(path).unwrap_or_else(|| operation.name().into()).into();
        Ok(Self { name, function })
    }

    /// Whether `path` has the extension of CORE-MATH's worst cases.
    pub fn is_named_as_inputs(path: &str) -> bool {
        unpacked(path)
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("wc"))
    }
}

const FUNCTION_WANTED: &str = "a function of floating-point numbers, such as sin, powf or f128_exp";

fn unpacked(path: &str) -> &Path {
    Path::new(path.strip_suffix(".xz").unwrap_or(path))
}

/// The file's name without its extension, as one word that a test filter can hold.
pub(crate) fn stem(path: &str) -> Option<String> {
    let stem = unpacked(path).file_stem()?.to_str()?;
    let is_foreign = |c: char| !c.is_alphanumeric() && !"_-.".contains(c);
    (stem != "-").then(|| stem.replace(is_foreign, "_"))
}

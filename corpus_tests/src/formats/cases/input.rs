//! The `inputs` format: arguments without a result.

use std::{fmt, sync::Arc};

use super::CaseFile;
use crate::{
    Family, ParseError, TestFloatFunction,
    text::{self, number},
};

/// A function's arguments, encoded in its format. `Display` writes the row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputRow {
    name: Arc<str>,
    function: TestFloatFunction,
    arguments: [u128; 3],
    is_narrowed: bool,
}

impl InputRow {
    /// A row of the tests called `name`, unless `function` takes another number of arguments.
    pub fn new(name: Arc<str>, function: TestFloatFunction, arguments: &[u128]) -> Option<Self> {
        (arguments.len() == function.operation().arity()).then(|| Self {
            name,
            function,
            arguments: std::array::from_fn(|i| arguments.get(i).copied().unwrap_or(0)),
            is_narrowed: false,
        })
    }

    /// The operation and the format.
    pub fn function(&self) -> TestFloatFunction {
        self.function
    }

    /// The encoded arguments.
    pub fn arguments(&self) -> &[u128] {
        &self.arguments[..self.function.operation().arity()]
    }

    /// Whether the file wrote an argument that lies outside the format's range, and was converted.
    pub fn is_narrowed(&self) -> bool {
        self.is_narrowed
    }

    pub(crate) fn family(&self) -> Family {
        Family::File(Arc::clone(&self.name))
    }

    /// Reads as CORE-MATH's own tests do: a row may end in the `errno` that it sets, and a binary32
    /// file may use a `double` such as `0x1p-1022`, which C converts. Any other hexadecimal number
    /// that the format would round belongs to another format.
    pub(crate) fn read(file: &CaseFile, fields: &[&str]) -> Result<Self, ParseError> {
        let fields = without_errno(fields);
        let operation = file.function.operation();
        if fields.len() != operation.arity() {
            let columns = format!("the arguments of {operation}");
            let wanted = operation.arity();
            return Err(text::wrong_field_count(wanted, &columns, fields.len()));
        }
        let (format, mut is_narrowed) = (file.function.format(), false);
        let row = Self::read_with(file, fields, |field| {
            match number::nearest(format, field)? {
                (_, true) if !number::is_short_double(format, field) => {
                    Err(number::misfit(format, field))
                }
                (bits, is_rounded) => {
                    is_narrowed |= is_rounded;
                    Ok(bits)
                }
            }
        })?;
        Ok(Self { is_narrowed, ..row })
    }

    pub(super) fn read_with(
        file: &CaseFile,
        fields: &[&str],
        mut read: impl FnMut(&str) -> Result<u128, ParseError>,
    ) -> Result<Self, ParseError> {
        let mut arguments = [0; 3];
        for (argument, field) in arguments.iter_mut().zip(fields) {
            *argument = read(field)?;
        }
        Ok(Self {
            name: Arc::clone(&file.name),
            function: file.function,
            arguments,
            is_narrowed: false,
        })
    }
}

pub(crate) fn without_errno<'a, 'f>(fields: &'a [&'f str]) -> &'a [&'f str] {
    let is_errno =
        |field: &str| (["ERANGE", "EDOM"].iter()).any(|errno| field.eq_ignore_ascii_case(errno));
    match fields {
        [arguments @ .., last] if is_errno(last) => arguments,
        _ => fields,
    }
}

impl fmt::Display for InputRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let write = |&bits| number::write(self.function.format(), bits);
        f.write_str(&Vec::from_iter(self.arguments().iter().map(write)).join(" "))
    }
}

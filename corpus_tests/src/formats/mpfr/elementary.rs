//! The `mpfr-elementary` format: one named operation in each row, with its flags.

use std::fmt;

use bin_float::{BinFloat, BinaryContext, BinaryFlags};

use super::{
    claim::{Claim, Likeness},
    field,
};
use crate::{
    Call, Operation, ParseError, Subject, Verdict, parse_tininess,
    text::spelling::parse_operation,
    text::{
        self,
        spelling::{rounding_names, tininess_name},
    },
};

const FLAG_COLUMNS: [BinaryFlags; 3] = [
    BinaryFlags::INEXACT,
    BinaryFlags::INVALID,
    BinaryFlags::DIVISION_BY_ZERO,
];
const RANGE_FLAG_COLUMNS: [BinaryFlags; 2] = [BinaryFlags::OVERFLOW, BinaryFlags::UNDERFLOW];

/// The version that a file's header states. The writer of version 1 dropped the sign of zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    V1,
    V2,
}

impl Version {
    /// The version in `line`, if that is a header.
    pub fn from_header(line: &[u8]) -> Result<Option<Self>, ParseError> {
        let word = text::comment_words(line)
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase();
        match word.strip_prefix(b"mpfr-elementary-v") {
            None => Ok(None),
            Some(b"1") => Ok(Some(Self::V1)),
            Some(b"2") => Ok(Some(Self::V2)),
            Some(_) => Err(ParseError::expected(
                "mpfr-elementary-v1 or -v2",
                &String::from_utf8_lossy(&word),
            )),
        }
    }
}

/// A call with its result and flags. `Display` writes the row.
#[derive(Clone, Debug)]
pub struct ElementaryRow {
    /// The call.
    pub call: Call,
    /// The result.
    pub expected: BinFloat,
    /// Exactly the flags that must be raised.
    pub flags: BinaryFlags,
    /// Whether a zero result must have the expected sign, as it must except in version 1.
    pub checks_zero_sign: bool,
}

impl ElementaryRow {
    /// The line that starts a file of the current version.
    pub const HEADER: &str = "# mpfr-elementary-v2";

    /// A comment line that names the columns. The last five are those of a bounded context.
    pub const COLUMNS: &str = "# operation precision rounding left right integer result inexact \
                               invalid division_by_zero [emin emax tininess overflow underflow]";

    pub(crate) fn read(version: Version, fields: &[&str]) -> Result<Self, ParseError> {
        // Only `mul_add` has a third operand, in a column after `right`.
        let (operation, fields) = (parse_operation(fields[0])?, &fields[1..]);
        let operand_columns = operation.arity().max(2);
        let columns = fields.split_at_checked(2 + operand_columns);
        let Some((
            [precision, rounding, operands @ ..],
            Some((&[integer, expected, ref flags @ ..], range @ ([] | [_, _, _, _, _]))),
        )) = columns.map(|(call, rest)| (call, rest.split_first_chunk::<5>()))
        else {
            let names = match operand_columns {
                2 => Self::COLUMNS[2..].into(),
                _ => Self::COLUMNS[2..].replace("right", "right addend"),
            };
            return Err(text::wrong_field_count(
                8 + operand_columns,
                &names,
                fields.len() + 1,
            ));
        };
        let mut context =
            BinaryContext::unbounded(field::precision(precision)?, field::rounding(rounding)?);
        let mut flags = field::flags(&FLAG_COLUMNS, flags)?;
        if let [emin, emax, tininess, range_flags @ ..] = range {
            let limits = field::integer(emin)?..=field::integer(emax)?;
            context = BinaryContext::new(context.precision(), context.rounding(), Some(limits))
                .map_err(|error| ParseError::new(error.to_string()))?
                .with_tininess(parse_tininess(tininess)?);
            flags |= field::flags(&RANGE_FLAG_COLUMNS, range_flags)?;
        }
        let call = Call {
            operation,
            operands: read_operands(operation, operands)?,
            integer: read_integer(operation, integer)?,
            context,
        };
        Ok(Self {
            call,
            expected: text::number::unrounded(expected)?,
            flags,
            checks_zero_sign: version != Version::V1,
        })
    }

    pub(crate) fn judge(&self, subject: &dyn Subject) -> Verdict {
        let claim = Claim {
            call: &self.call,
            expected: &self.expected,
            flags: Some(self.flags),
            likeness: if self.checks_zero_sign {
                Likeness::SameValue
            } else {
                Likeness::AnyZero
            },
        };
        claim.judge(subject)
    }

    fn write_flags(&self, f: &mut fmt::Formatter<'_>, columns: &[BinaryFlags]) -> fmt::Result {
        columns
            .iter()
            .try_for_each(|&flag| write!(f, " {}", u8::from(self.flags.contains(flag))))
    }
}

fn read_operands(operation: Operation, fields: &[&str]) -> Result<Vec<BinFloat>, ParseError> {
    let (operands, unused) = fields.split_at(operation.arity());
    if let Some(field) = unused.iter().find(|&&field| field != "-") {
        let wanted = format_args!("`-`, as {operation} has one operand");
        return Err(ParseError::expected(wanted, field));
    }
    let read = |(&field, place)| match field {
        "-" => Err(ParseError::new(format!(
            "the {place} of {operation} is missing"
        ))),
        _ => text::number::unrounded(field),
    };
    let places = ["left operand", "right operand", "addend"];
    operands.iter().zip(places).map(read).collect()
}

/// Some writers fill the column in every row, so an integer that is not needed is dropped.
fn read_integer(operation: Operation, text: &str) -> Result<i64, ParseError> {
    match text {
        _ if operation.takes_integer() => field::integer(text),
        "-" => Ok(0),
        _ => field::integer(text).map(|_| 0),
    }
}

impl fmt::Display for ElementaryRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Call {
            operation,
            operands,
            integer,
            context,
        } = &self.call;
        let rounding = rounding_names(context.rounding()).letter;
        write!(f, "{operation} {} {rounding}", context.precision())?;
        for place in 0..operands.len().max(2) {
            let operand = operands.get(place).map_or("-".into(), BinFloat::to_hex);
            write!(f, " {operand}")?;
        }
        write!(f, " {integer} {}", self.expected.to_hex())?;
        self.write_flags(f, &FLAG_COLUMNS)?;
        // Overflow and underflow have columns only beside limits, so an unbounded context that
        // raises one states the library's own.
        let out_of_range = self
            .flags
            .intersects(BinaryFlags::OVERFLOW | BinaryFlags::UNDERFLOW);
        let widest = out_of_range.then_some(-BinFloat::MAX_EXPONENT..=BinFloat::MAX_EXPONENT);
        if let Some(limits) = context.exponent_limits().or(widest) {
            let tininess = tininess_name(context.tininess());
            write!(f, " {} {} {tininess}", limits.start(), limits.end())?;
            self.write_flags(f, &RANGE_FLAG_COLUMNS)?;
        }
        Ok(())
    }
}

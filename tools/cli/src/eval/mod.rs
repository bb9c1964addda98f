//! `binfloat eval`: its options and its output.

mod expression;

use std::io::{self, Write};

use bin_float::{BinaryContext, BinaryInterchangeFormat, BinaryRoundingMode, Tininess};
use corpus_tests::{limits::MAX_PRECISION, parse_rounding, parse_tininess};

use crate::status::{Status, complain};

/// Evaluates an expression, rounding each literal and operation once.
///
/// The first line of output is the value alone. The second lists every flag that was raised.
#[derive(clap::Args)]
#[command(after_long_help = expression::help())]
pub struct Arguments {
    /// Such as 'sin(1e22)', '0.1 + 0.2' or '2^0.5 * pi'
    #[arg(allow_hyphen_values = true)]
    expression: String,

    /// Work at this precision, with an unbounded exponent
    #[arg(long, short, value_name = "BITS", conflicts_with = "format")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PRECISION)))]
    precision: Option<u32>,

    /// Work in this format, such as binary32, bfloat16, x87, e4m3 or ieee-e6m9
    #[arg(long, short, default_value = "binary64")]
    format: BinaryInterchangeFormat,

    /// ties-to-even, ties-to-away, toward-zero, toward-positive, toward-negative, away-from-zero,
    /// to-odd, or TestFloat's name for one
    #[arg(long, short, value_name = "R", default_value = "ties-to-even")]
    #[arg(value_parser = parse_rounding, allow_hyphen_values = true)]
    rounding: BinaryRoundingMode,

    /// Whether underflow is detected before or after rounding
    #[arg(long, value_name = "T", default_value = "after", value_parser = parse_tininess)]
    tininess: Tininess,

    /// How to write the value
    #[arg(long, value_enum, default_value_t = Notation::Decimal, ignore_case = true)]
    output: Notation,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Notation {
    /// The shortest decimal that reads back as the value
    Decimal,
    /// The exact value, as an odd integer times a power of two
    Hex,
    /// The format's bit pattern, as TestFloat writes it
    Bits,
}

pub fn run(arguments: &Arguments) -> Status {
    let nearest = match arguments.precision {
        Some(_) if arguments.output == Notation::Bits => {
            complain("binfloat: --output bits needs a --format, not a --precision");
            return Status::BadInput;
        }
        Some(bits) => BinaryContext::unbounded(bits, BinaryRoundingMode::TiesToEven),
        None => arguments.format.context(),
    };
    let context = (nearest.with_rounding(arguments.rounding)).with_tininess(arguments.tininess);
    let (value, mut flags) = match expression::evaluate(&arguments.expression, &context) {
        Ok(result) => result,
        Err(fault) => {
            complain(fault.located_in(&arguments.expression));
            return Status::BadInput;
        }
    };
    let text = match arguments.output {
        Notation::Decimal => value.to_shortest(&nearest),
        Notation::Hex => value.to_hex(),
        Notation::Bits => {
            let (bits, raised) = value.to_interchange(arguments.format, &context);
            flags |= raised;
            format!("{bits:X}")
        }
    };
    Status::AllWell.after_writing(writeln!(io::stdout(), "{text}\nflags: {flags}"))
}

//! Row files, each a function of its seed.

use std::io::{self, Write};

use bin_float::BinaryRoundingMode::{self, *};
use bin_float::{BinFloat, BinaryContext, BinaryFlags};
use corpus_tests::{Call, DataRounding, DataRow, ElementaryRow, Operation, PowRow};
use gmp_mpfr_sys::mpfr::{VERSION_MAJOR, VERSION_MINOR, VERSION_PATCHLEVEL};
use rug::Float;
use rug::float::Special;

use crate::draw::Draw;
use crate::{answer, auxiliary, elementary, from_mpfr};

/// The modes that every MPFR row format can name.
pub(crate) const MODES: [BinaryRoundingMode; 6] = [
    TiesToEven,
    TiesToAway,
    TowardZero,
    TowardPositive,
    TowardNegative,
    AwayFromZero,
];

/// A kind of file that the oracle writes.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum RowFile {
    /// Square roots, as `mpfr-data` rows.
    Sqrt,
    /// Integer powers, as `mpfr-pow` rows.
    Pow,
    /// add, sub, mul and div at unequal precisions, as `mpfr-elementary-v2` rows.
    Arithmetic,
    /// Every elementary function on every kind of input, as `mpfr-elementary-v2` rows.
    Elementary,
    /// Neighbours, scaling, extrema and integer parts, as `mpfr-elementary-v2` rows.
    Auxiliary,
}

impl RowFile {
    /// The seed of the committed smoke files.
    pub const SMOKE_SEED: u64 = 1;

    /// The rows of the committed smoke file.
    pub fn smoke_rows(self) -> usize {
        match self {
            Self::Elementary => elementary::rows(),
            Self::Auxiliary => auxiliary::rows(),
            _ => 240,
        }
    }

    /// Writes the header and the rows. More rows from one seed extend the same file.
    pub fn write(self, seed: u64, rows: usize, out: &mut impl Write) -> io::Result<()> {
        let columns = [ElementaryRow::HEADER, ElementaryRow::COLUMNS].join("\n");
        let (header, row): (String, fn(&mut Draw, usize) -> String) = match self {
            Self::Sqrt => (
                "# input_precision precision rounding x sqrt(x)".to_owned(),
                sqrt_row,
            ),
            Self::Pow => (PowRow::HEADER.to_owned(), pow_row),
            Self::Arithmetic => (columns, arithmetic_row),
            Self::Auxiliary => (columns, |draw, index| {
                elementary_row(auxiliary::call(draw, index)).to_string()
            }),
            Self::Elementary => (columns, |draw, index| {
                elementary_row(elementary::call(draw, index)).to_string()
            }),
        };
        writeln!(out, "{header}")?;
        writeln!(
            out,
            "# Written by tools/oracle from seed {seed} with MPFR {VERSION_MAJOR}.{VERSION_MINOR}.{VERSION_PATCHLEVEL}."
        )?;
        let mut draw = Draw::new(seed);
        (0..rows).try_for_each(|index| writeln!(out, "{}", row(&mut draw, index)))
    }
}

/// A call with MPFR's answer.
pub(crate) fn elementary_row(call: Call) -> ElementaryRow {
    let answer = answer(&call);
    row_of(call, answer)
}

pub(crate) fn row_of(call: Call, (expected, flags): (BinFloat, BinaryFlags)) -> ElementaryRow {
    ElementaryRow {
        call,
        expected,
        flags,
        checks_zero_sign: true,
    }
}

fn solve(
    operation: Operation,
    operands: &[&Float],
    integer: i64,
    context: BinaryContext,
) -> ElementaryRow {
    let operands = operands.iter().copied().map(from_mpfr).collect();
    elementary_row(Call {
        operation,
        operands,
        integer,
        context,
    })
}

/// Each mode in turn on five kinds of input.
fn sqrt_row(draw: &mut Draw, index: usize) -> String {
    let (precision, other) = (draw.precision(), draw.precision());
    let rounding = MODES[index % MODES.len()];
    let exponent = draw.rng.i64(..) >> draw.pick(&[8, 54, 60]);
    let mut square =
        |bits: u32| Float::with_val(2 * bits, draw.number(bits, exponent).square_ref());
    let x = match index / MODES.len() % 5 {
        0 => square(precision),
        1 => square(precision + 1),
        2 => {
            // As near to an exact root or a tie as the input's precision allows.
            let mut x = Float::with_val(2 * precision + 2 + other, square(precision + other % 2));
            if draw.rng.bool() {
                x.next_up()
            } else {
                x.next_down()
            }
            x
        }
        3 => draw.number(precision, exponent).abs(),
        _ => draw.number(other, exponent).abs(),
    };
    let ElementaryRow { expected, .. } = solve(
        Operation::Sqrt,
        &[&x],
        0,
        BinaryContext::unbounded(precision, rounding),
    );
    let (input_precision, rounding, input) =
        (x.prec(), DataRounding::Mode(rounding), from_mpfr(&x));
    DataRow {
        operation: Operation::Sqrt,
        input_precision,
        precision,
        rounding,
        input,
        expected,
    }
    .to_string()
}

/// Eight kinds of input in each of six modes at each of five precisions.
fn pow_row(draw: &mut Draw, index: usize) -> String {
    const PRECISIONS: [u32; 5] = [11, 24, 53, 113, 237];
    const KINDS: usize = 8;
    let rounding = MODES[index / KINDS % MODES.len()];
    let precision = PRECISIONS[index / (KINDS * MODES.len()) % PRECISIONS.len()];
    let (scale, sign) = (draw.rng.i64(-40..40), draw.pick(&[-1, 1]));
    let (x, n) = match index % KINDS {
        0 => (draw.number(precision / 3, scale), 3),
        1 => (tie_root(draw, precision), 2),
        2 => (draw.number(precision, scale), draw.rng.i64(2..30)),
        3 => (draw.number(precision, scale), -draw.rng.i64(1..30)),
        4 => (
            draw.number(2 * precision + 3, scale),
            sign * draw.rng.i64(30..100_000),
        ),
        // The format has no overflow, so the rest keep their results' exponents within 2^60.
        5 => (draw.number(precision, 0), draw.rng.i64(..) >> 4),
        6 => (draw.number(1, sign), draw.rng.i64(..) >> 4),
        _ => {
            let (distance, any) = (draw.rng.i64(20..90), draw.rng.i64(..));
            let near_one = Float::with_val(128, &draw.number(30, -distance) + sign);
            (near_one, draw.pick(&[any, i64::MIN, i64::MAX]))
        }
    };
    let ElementaryRow {
        expected, flags, ..
    } = solve(
        Operation::Pown,
        &[&x],
        n,
        BinaryContext::unbounded(precision, rounding),
    );
    let inexact = flags == BinaryFlags::INEXACT;
    assert!(
        inexact || flags.is_empty(),
        "a power row cannot hold {flags}"
    );
    PowRow {
        precision,
        rounding,
        base: from_mpfr(&x),
        exponent: n,
        expected,
        inexact,
    }
    .to_string()
}

/// A number whose square needs exactly one bit more than `precision`.
fn tie_root(draw: &mut Draw, precision: u32) -> Float {
    loop {
        let root = draw.number(precision / 2 + 1, 0);
        // The square of an odd coefficient is odd, and has twice its bits or one fewer.
        let has_all_bits = Float::with_val(2 * root.prec(), root.square_ref()) >= 2;
        if has_all_bits == (precision % 2 == 1) {
            return root;
        }
    }
}

/// Each operation in turn. The left operand is solved for, so that the result is near a chosen
/// rounding boundary: in a bounded context, one at an end of the range.
fn arithmetic_row(draw: &mut Draw, index: usize) -> String {
    let operation = [
        Operation::Add,
        Operation::Sub,
        Operation::Mul,
        Operation::Div,
    ][index % 4];
    let precision = draw.precision();
    let context = draw.context_at(precision);
    let precision = i64::from(context.precision());
    let (exponent, lost_bits) = match context.exponent_limits() {
        None => (draw.rng.i64(..) >> draw.pick(&[8, 56, 60]), 0),
        Some(limits) if draw.rng.bool() => (limits.end() + draw.rng.i64(0..=1), 0),
        Some(limits) => {
            let any = draw.rng.i64(0..=precision + 1);
            let lost_bits = draw.pick(&[1, any]);
            (limits.start() - lost_bits, lost_bits)
        }
    };
    let bits = u32::try_from((precision - lost_bits + draw.rng.i64(0..=1)).max(1))
        .expect("a few hundred bits");
    let boundary = draw.number(bits, exponent);

    let (right_precision, gap) = (
        draw.precision(),
        draw.rng.i64(-precision - 2..=precision + 2),
    );
    let mut right = draw.number(right_precision, exponent + gap);
    let any = draw.precision();
    let left_precision = draw.pick(&[any, bits + right_precision]);
    let left = match operation {
        Operation::Add => Float::with_val(left_precision, &boundary - &right),
        Operation::Sub => Float::with_val(left_precision, &boundary + &right),
        Operation::Mul => Float::with_val(left_precision, &boundary / &right),
        _ => Float::with_val(left_precision, &boundary * &right),
    };
    if draw.rng.u8(..12) == 0 {
        right = Float::with_val(
            1,
            draw.pick(&[
                Special::Zero,
                Special::NegZero,
                Special::NegInfinity,
                Special::Nan,
            ]),
        );
    }
    solve(operation, &[&left, &right], 0, context).to_string()
}

//! What makes a case hard, and the proof that it is.

use bin_float::{
    BinFloat, BinaryContext, BinaryFlags, BinaryInterchange, BinaryInterchangeFormat as Format,
    BinaryRoundingMode,
};
use corpus_tests::{HardCaseRow, InputRow, Method, TestFloatFunction};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

/// A certified row. The derived order puts the hardest first.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Case {
    /// From the exact result to the boundary, in units of 2^-64 ulp, rounded up.
    pub distance: u64,
    /// Grows with the magnitude of the first argument.
    pub size: u64,
    pub row: String,
}

/// Encoded arguments. The search varies the first; a function ignores those that it lacks.
pub type Point = [u128; 3];

/// A result, cut off 64 bits below its last place in the format.
pub struct Sample {
    /// The sign, and the exponent of the last place. Results are smooth only while these stay.
    pub scale: (bool, i64),
    /// The magnitude in units of 2^-64 ulp.
    pub magnitude: BigUint,
    is_exact: bool,
}

impl Sample {
    /// Where the result lies between two neighbours in the format.
    pub fn fraction(&self) -> u64 {
        self.magnitude.iter_u64_digits().next().unwrap_or(0)
    }
}

/// Results of `function` within 2^-`depth` ulp of a boundary of `rounding`.
pub struct Target {
    pub function: TestFloatFunction,
    pub rounding: BinaryRoundingMode,
    pub depth: u32,
}

impl Target {
    pub fn format(&self) -> Format {
        self.function.format()
    }

    /// The fraction at which the rounding changes.
    pub fn boundary(&self) -> u64 {
        use BinaryRoundingMode::{TiesToAway, TiesToEven};
        u64::from(matches!(self.rounding, TiesToEven | TiesToAway)) << 63
    }

    /// The greatest distance of a case.
    pub fn reach(&self) -> u64 {
        1 << (64 - self.depth)
    }

    /// `None` outside the function's domain, and for results that overflow or vanish.
    pub fn sample(&self, point: Point) -> Option<Sample> {
        let precision = self.format().precision();
        let context = BinaryContext::unbounded(precision + 64, BinaryRoundingMode::TowardZero);
        let (value, flags) = self.evaluate(point, &context)?;
        if !value.is_finite() || value.is_zero() {
            return None;
        }
        let (coefficient, precision) = (value.coefficient(), i64::from(precision));
        let exponent = value.exponent2() + coefficient.bits() as i64 - 1;
        let (min, max) = self.format().context().exponent_limits()?.into_inner();
        (min - precision - 1..=max).contains(&exponent).then(|| {
            let last_place = exponent.max(min) - precision + 1;
            let shift = value.exponent2() - last_place + 64;
            Sample {
                scale: (value.is_sign_negative(), last_place),
                magnitude: shifted(coefficient, shift),
                is_exact: shift >= 0 && !flags.contains(BinaryFlags::INEXACT),
            }
        })
    }

    /// The row for `point`, if its result is within reach of a boundary but not on it.
    pub fn certify(&self, point: Point) -> Option<Case> {
        let sample = self.sample(point)?;
        // An inexact result lies strictly between the sample and the next unit up.
        let offset = sample.fraction().wrapping_sub(self.boundary());
        let distance = match offset.cast_signed() {
            0.. => offset + u64::from(!sample.is_exact),
            _ => offset.wrapping_neg(),
        };
        if !(1..=self.reach()).contains(&distance) {
            return None;
        }
        let (format, context) = (self.format(), self.format().context());
        let (result, _) = self.evaluate(point, &context)?;
        let arguments = &point[..self.function.operation().arity()];
        let row = HardCaseRow {
            input: InputRow::new("".into(), self.function, arguments)?,
            expected: result.to_interchange(format, &context).0.to_bits(),
        };
        Some(Case {
            distance,
            size: (point[0] << (129 - format.width()) >> 64) as u64,
            row: row.to_string(),
        })
    }

    fn evaluate(&self, point: Point, context: &BinaryContext) -> Option<(BinFloat, BinaryFlags)> {
        let x = |i: usize| BinaryInterchange::from_bits(self.format(), point[i]).to_bin_float();
        match self.function.operation().method() {
            Method::Unary(f) => f(&x(0), context).ok(),
            Method::Binary(f) => f(&x(0), &x(1), context).ok(),
            Method::Ternary(f) => f(&x(0), &x(1), &x(2), context).ok(),
            _ => None,
        }
    }
}

/// `number * 2^shift`, rounded down.
pub fn shifted(number: BigUint, shift: i64) -> BigUint {
    match shift {
        0.. => number << shift,
        _ => number >> -shift,
    }
}

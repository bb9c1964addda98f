//! What makes a case hard, and the proof that it is.

use bin_float::{BinaryInterchangeFormat as Format, BinaryRoundingMode};
use serde::{Deserialize, Serialize};

use crate::{HardCaseRow, InputRow, TestFloatFunction, ulp::Exact};

/// A certified row. The derived order puts the hardest first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Case {
    /// From the exact result to the boundary, in units of 2^-64 ulp.
    pub distance: u64,
    /// Grows with the magnitude of the first argument.
    pub size: u64,
    /// The arguments and the result to nearest, as a line of a `hard-cases` file.
    pub row: String,
}

/// Encoded arguments. The search varies the first; a function ignores those that it lacks.
pub type Point = [u128; 3];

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

    /// Every case is nearer than this, in units of 2^-64 ulp.
    pub fn reach(&self) -> u64 {
        1 << (64 - self.depth)
    }

    /// `None` outside the function's domain, and for results that overflow or vanish.
    pub fn sample(&self, point: Point) -> Option<Exact> {
        let exact = Exact::of(self.function, self.arguments(&point)).ok()??;
        (exact.floor > 0 || exact.fraction > 1 << 62).then_some(exact)
    }

    /// The row for `point`, if its result is within reach of a boundary but not on it.
    pub fn certify(&self, point: Point) -> Option<Case> {
        let exact = self.sample(point)?;
        let distance = exact.distance(self.rounding);
        if !(1..self.reach()).contains(&distance) {
            return None;
        }
        let row = HardCaseRow {
            input: InputRow::new("".into(), self.function, self.arguments(&point))?,
            expected: exact.rounded(self.format(), BinaryRoundingMode::TiesToEven),
        };
        Some(Case {
            distance,
            size: (point[0] << (129 - self.format().width()) >> 64) as u64,
            row: row.to_string(),
        })
    }

    fn arguments<'a>(&self, point: &'a Point) -> &'a [u128] {
        &point[..self.function.operation().arity()]
    }
}

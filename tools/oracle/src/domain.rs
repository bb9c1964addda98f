//! Where each function is real.

use corpus_tests::Operation::{self, *};
use rug::Float;

/// What the first operand may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// Any number.
    Any,
    /// Above 0.
    Positive,
    /// Above -1.
    AboveMinusOne,
    /// Above 1.
    AboveOne,
    /// Between -1 and 1.
    Unit,
}

impl Domain {
    /// Where an operation is real whatever its other operands are.
    pub fn of(operation: Operation) -> Self {
        match operation {
            Sqrt | Ln | Log2 | Log10 | Pow | Powr | Rootn | Rsqrt => Self::Positive,
            Log1p | Log2p1 | Log10p1 | Compound => Self::AboveMinusOne,
            Acosh => Self::AboveOne,
            Asin | Acos | Atanh | Asinpi | Acospi => Self::Unit,
            _ => Self::Any,
        }
    }

    /// The member, of the same precision, that stands for a number of either sign.
    pub fn image(self, x: Float) -> Float {
        match self {
            Self::Any => x,
            Self::Positive => x.abs(),
            Self::AboveMinusOne if x > -1 => x,
            Self::AboveMinusOne => x.recip(),
            Self::AboveOne => x.abs() + 1,
            Self::Unit => x.clone() / (x.abs() + 1),
        }
    }
}

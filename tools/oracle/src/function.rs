//! MPFR's function for each operation of the table.

use std::cmp::Ordering;

use corpus_tests::Operation;
use rug::Float;
use rug::float::Round;
use rug::ops::{AssignRound, Pow};

/// Takes the result's place, the operands, the integer operand and the mode. Returns how the
/// result compares with the exact one.
pub type Function = fn(&mut Float, &[&Float], i64, Round) -> Ordering;

/// The function of an operation that is one exact real result, rounded once. Comparisons and
/// roundings to an integer are not of that kind.
pub fn function(operation: Operation) -> Option<Function> {
    macro_rules! functions {
        (|$x:ident, $n:ident| $($variant:ident => $value:expr,)*) => {
            match operation {
                $(Operation::$variant => Some(|out, $x, #[allow(unused)] $n, round| out.assign_round($value, round)),)*
                _ => None,
            }
        };
    }
    functions! { |x, n|
        Add => x[0] + x[1],
        Sub => x[0] - x[1],
        Mul => x[0] * x[1],
        Div => x[0] / x[1],
        Sqrt => x[0].sqrt_ref(),
        MulAdd => x[0].mul_add_ref(x[1], x[2]),
        Rem => x[0].remainder_ref(x[1]),
        Round => x[0],
        Pown => x[0].pow(n),
    }
}

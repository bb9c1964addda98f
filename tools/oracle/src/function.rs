//! MPFR's function for each operation of the table.

use std::cmp::Ordering;

use corpus_tests::Operation;
use rug::Float;
use rug::float::Round;
use rug::ops::{AssignRound, Pow};

use crate::auxiliary::{extremum, logb, step, ulp};
use crate::exponent::{compound, powr, rootn};

/// Takes the result's place, the operands, the integer operand and the mode. Returns how the
/// result compares with the exact one.
pub type Function = fn(&mut Float, &[&Float], i64, Round) -> Ordering;

/// The function of an operation that is one exact real result, rounded once. Comparisons and
/// roundings to an integer are not of that kind.
pub fn function(operation: Operation) -> Option<Function> {
    macro_rules! functions {
        ([$($extremum:ident)*] |$x:ident, $n:ident| $($variant:ident => $value:expr,)*) => {
            match operation {
                $(Operation::$variant => Some(|out, $x, #[allow(unused)] $n, round| out.assign_round($value, round)),)*
                Operation::Rootn => Some(|out, x, n, round| rootn(out, x[0], n, round)),
                Operation::Compound => Some(|out, x, n, round| compound(out, x[0], n, round)),
                Operation::Powr => Some(|out, x, _, round| powr(out, x[0], x[1], round)),
                Operation::NextUp => Some(|out, x, _, _| step(out, x[0], Round::Up)),
                Operation::NextDown => Some(|out, x, _, _| step(out, x[0], Round::Down)),
                Operation::Ulp => Some(|out, x, _, _| ulp(out, x[0])),
                Operation::Logb => Some(|out, x, _, round| logb(out, x[0], round)),
                $(Operation::$extremum => Some(|out, x, _, round| extremum(Operation::$extremum, out, x, round)),)*
                _ => None,
            }
        };
    }
    functions! {
        [Minimum Maximum MinimumNumber MaximumNumber MinimumMagnitude MaximumMagnitude
         MinimumMagnitudeNumber MaximumMagnitudeNumber]
        |x, n|
        Add => x[0] + x[1],
        Sub => x[0] - x[1],
        Mul => x[0] * x[1],
        Div => x[0] / x[1],
        Sqrt => x[0].sqrt_ref(),
        MulAdd => x[0].mul_add_ref(x[1], x[2]),
        Rem => x[0].remainder_ref(x[1]),
        Round => x[0],
        Fmod => x[0] % x[1],
        Scaleb => x[0] << n as isize,
        Floor => x[0].floor_ref(),
        Ceil => x[0].ceil_ref(),
        Trunc => x[0].trunc_ref(),
        RoundTiesAway => x[0].round_ref(),
        Pown => x[0].pow(n),
        Pow => x[0].pow(x[1]),
        Hypot => x[0].hypot_ref(x[1]),
        Atan2 => x[0].atan2_ref(x[1]),
        Exp => x[0].exp_ref(),
        Exp2 => x[0].exp2_ref(),
        Exp10 => x[0].exp10_ref(),
        Expm1 => x[0].exp_m1_ref(),
        Ln => x[0].ln_ref(),
        Log2 => x[0].log2_ref(),
        Log10 => x[0].log10_ref(),
        Log1p => x[0].ln_1p_ref(),
        Cbrt => x[0].cbrt_ref(),
        Sin => x[0].sin_ref(),
        Cos => x[0].cos_ref(),
        Tan => x[0].tan_ref(),
        Sinpi => x[0].sin_pi_ref(),
        Cospi => x[0].cos_pi_ref(),
        Tanpi => x[0].tan_pi_ref(),
        Asin => x[0].asin_ref(),
        Acos => x[0].acos_ref(),
        Atan => x[0].atan_ref(),
        Sinh => x[0].sinh_ref(),
        Cosh => x[0].cosh_ref(),
        Tanh => x[0].tanh_ref(),
        Asinh => x[0].asinh_ref(),
        Acosh => x[0].acosh_ref(),
        Atanh => x[0].atanh_ref(),
        Exp2m1 => x[0].exp2_m1_ref(),
        Exp10m1 => x[0].exp10_m1_ref(),
        Log2p1 => x[0].log2_1p_ref(),
        Log10p1 => x[0].log10_1p_ref(),
        Rsqrt => x[0].recip_sqrt_ref(),
        Asinpi => x[0].asin_pi_ref(),
        Acospi => x[0].acos_pi_ref(),
        Atanpi => x[0].atan_pi_ref(),
        Atan2pi => x[0].atan2_pi_ref(x[1]),
    }
}

/// The operations of the table that must certify their results.
pub fn elementary_functions() -> impl Iterator<Item = Operation> {
    (Operation::ALL.iter().copied()).filter(|operation| operation.is_certified())
}

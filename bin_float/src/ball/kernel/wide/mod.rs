//! The kernels at any width: the choice between their methods.
//!
//! [`factored`] serves where there are [`factors`] of enough limbs, and the argument is not
//! tiny. Otherwise [`halving`] gives the exponential and the sine, with [`burst`] at the
//! greatest widths, and [`inverse`] the rest.

mod algebraic;
mod burst;
mod factored;
mod factors;
mod halving;
mod inverse;
mod series;
mod slices;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use super::{Constant, Kernels};
use crate::ball::{Ball, Fraction};
use factors::Table;

pub(crate) struct Wide;

type WideBall = Ball<Vec<u64>>;

/// An argument below this power of two is too small to gain from a table.
const TINY: i64 = -40;

/// The `table` with a limb more than `x`, unless `x` is tiny.
fn table_for(x: &WideBall, table: fn(usize) -> Option<Table>) -> Option<Table> {
    (x.exponent > TINY).then(|| table(x.count() + 1))?
}

impl Kernels<Vec<u64>> for Wide {
    const EXPM1_EXPONENT: i64 = -4;

    #[inline]
    fn power(x: &WideBall, n: u32) -> WideBall {
        algebraic::power(x, n)
    }

    #[inline]
    fn root(a: &WideBall, degree: impl Copy + Into<i64>, inverse: bool) -> Option<WideBall> {
        algebraic::root(a, degree.into().unsigned_abs() as u32, inverse)
    }

    fn exp2(x: Vec<u64>) -> Option<WideBall> {
        let count = x.len();
        let ln_2 = Constant::Ln2.ball(count);
        if let Some(logarithms) = Table::logarithms(count) {
            // 2^x = e^(x ln 2). The constant and the product each err by under 2 units: 4 in all.
            return factored::exp(x.mul(&ln_2.mantissa), 4, logarithms);
        }
        match (Ball {
            negative: false,
            exponent: 0,
            mantissa: x,
            error: 0,
        })
        .normalize()
        {
            Some(x) => halving::expm1(&x.mul(&ln_2))?.add_integer(1),
            None => Some(Ball::integer(1, count)),
        }
    }

    /// Takes any `|x| < 1/2`.
    fn expm1(x: &WideBall) -> Option<WideBall> {
        match table_for(x, Table::logarithms) {
            Some(logarithms) => factored::expm1(x, logarithms),
            None => halving::expm1(x),
        }
    }

    fn ln(x: &WideBall) -> Option<WideBall> {
        match Table::logarithms(x.count()) {
            Some(logarithms) => factored::ln(x, logarithms),
            None => inverse::ln(x),
        }
    }

    fn log1p(x: &WideBall) -> Option<WideBall> {
        match table_for(x, Table::logarithms) {
            Some(logarithms) => {
                // Forming 1 + x in a limb more loses under 2 of those finer units, which `ln`
                // absorbs. The slope 1 / (1 + x) is under 2, so the error of x counts twice.
                let sum = x.center::<Vec<u64>>(x.count() + 1).add_integer(1)?;
                factored::ln(&sum, logarithms)?.inflate(2 * x.error, x.exponent)
            }
            None => inverse::log1p(x),
        }
    }

    fn sin_cos(x: &WideBall) -> Option<[WideBall; 2]> {
        match table_for(x, Table::arctangents) {
            Some(arctangents) => factored::sin_cos(x, arctangents),
            None => halving::sin_cos(x),
        }
    }

    fn atan(x: &WideBall) -> Option<WideBall> {
        match table_for(x, Table::arctangents) {
            Some(arctangents) => factored::atan(x, arctangents),
            None => inverse::atan(x),
        }
    }
}

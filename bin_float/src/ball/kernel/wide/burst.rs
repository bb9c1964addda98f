//! `expm1` and the versine, `1 - cos x`, of a small argument, by Brent's bit-burst method.
//!
//! The argument is cut into pieces that have about as many bits as leading zeros. Each has an
//! exact series, and the addition formulas join them. What is left once few terms suffice, which
//! at most widths is all of it, goes to rectangular splitting. The balls carry the errors.

use super::WideBall;
use super::series::{self, Series};
use crate::ball::Ball;
use crate::ball::kernel::splitting;
use crate::round::round_integer;
use crate::{BinFloat, BinaryContext};

/// Pieces are cut off `count` limbs until the rest has this many leading zeros.
pub(super) fn depth(count: usize) -> u64 {
    if count < 400 { 0 } else { count as u64 / 6 }
}

/// For `|x| < 1/4`.
pub(super) fn expm1(x: &WideBall, depth: u64) -> Option<WideBall> {
    let Some((piece, rest)) = cut(x, depth) else {
        return Some(x.mul(&series::sum(x, Series::Exp)?));
    };
    let mut u = exact_series(&piece, Series::Exp, x.count());
    if let Some(rest) = rest {
        let v = expm1(&rest, depth)?;
        u = u.add(&u.mul(&v))?.add(&v)?;
    }
    // The pieces are those of the centre. The slope e^x is under 2, so the error of x counts twice.
    u.inflate(2 * x.error, x.exponent)
}

/// `1 - cos x`, for `|x| < 1/4`.
pub(super) fn versine(x: &WideBall, depth: u64) -> Option<WideBall> {
    let Some((piece, rest)) = cut(x, depth) else {
        let square = x.mul(x);
        let sum = series::sum(&square.clone().negate_if(true), Series::Versine)?;
        return Some(square.mul(&sum).scale(-1));
    };
    let minus_square = -piece.mul_ctx(&piece, &BinaryContext::EXACT).0;
    let mut u = exact_series(&minus_square, Series::Versine, x.count()).abs();
    if let Some(rest) = rest {
        // For angles a and b of one sign, with versines u and v, the versine of a + b is
        // u + v - u v + sin a sin b. The squares of the sines are u (2 - u) and v (2 - v), whose
        // product is w (4 - 2 (u + v) + w) for w = u v.
        let v = versine(&rest, depth)?;
        let (sum, w) = (u.add(&v)?, u.mul(&v));
        let factor = w
            .add(&sum.clone().scale(1).negate_if(true))?
            .add_integer(4)?;
        u = sum.add(&w.mul(&factor).sqrt())?.add(&w.negate_if(true))?;
    }
    // The slope is |sin x| <= |x|, which is under 2 * 2^x.exponent throughout the ball.
    u.inflate(2 * x.error, 2 * x.exponent)
}

/// The centre of `x` as its first piece and the rest, if there is one. `None` if it should stay whole.
fn cut(x: &WideBall, depth: u64) -> Option<(BinFloat, Option<WideBall>)> {
    let (count, zeros) = (x.count(), x.exponent.unsigned_abs());
    (zeros < depth).then_some(())?;
    let length = (zeros as usize / 64).max(1);
    let mut rest = Ball {
        error: 0,
        ..x.clone()
    };
    let limbs = &mut rest.mantissa[count - length..];
    let scale = x.exponent - 64 * length as i64;
    let (piece, _) = round_integer(x.negative, limbs, scale.into(), &BinaryContext::EXACT);
    limbs.fill(0);
    Some((piece, rest.normalize()))
}

/// `x / q(0)` times a series whose ratios are `1 / q(k)`, for `|x| < 1/4`.
///
/// By lemma Series tail (docs/lemmas.md), the terms left out total under `(1/2) / (1 - 1/4) = 2/3`
/// of a unit. The series exceeds 7/8, so that is under `2^(-64 count)` of it, as
/// [`splitting::power_series`] requires.
fn exact_series(x: &BinFloat, series: Series, count: usize) -> WideBall {
    let terms = series.terms((x.exponent + 1).unsigned_abs(), count);
    splitting::power_series(x, |k| series.ratio(k).1, terms, count)
}

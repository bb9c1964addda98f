//! `expm1` and the sine with no table: halve the argument, sum a series and double back.
//!
//! Ball arithmetic tracks the errors, except in [`double_back`].

use alloc::vec::Vec;

use super::{WideBall, burst};
use crate::ball::{Ball, Fraction};
use crate::limbs::{self, Shifted};

/// For `|x| < 1`.
pub(super) fn expm1(x: &WideBall) -> Option<WideBall> {
    let halvings = halvings(x);
    let small = x.clone().scale(-halvings);
    // With u = e^x - 1, doubling x gives e^(2x) - 1 = 2 (u + u^2 / 2).
    double_back(
        burst::expm1(&small, burst::depth(x.count()))?,
        halvings,
        1,
        x.negative,
    )
}

pub(super) fn sin_cos(x: &WideBall) -> Option<[WideBall; 2]> {
    // With the versine v = 1 - cos x, doubling x gives 4 (v - v^2 / 2), and sin^2 x = 2v - v^2.
    let sine_squared = |v: WideBall| v.mul(&v).negate_if(true).add(&v.scale(1));
    if x.exponent < -64 * x.count() as i64 {
        // sin x = x (1 - x^2 / 6 + ...) and cos x = 1 - x^2 / 2 + ..., and x^2 is far under 1 unit.
        let one = Ball::integer(1, x.count());
        return Some([
            Ball {
                error: x.error + 1,
                ..x.clone()
            },
            Ball { error: 1, ..one },
        ]);
    }
    let halvings = halvings(x);
    let versine = burst::versine(&x.clone().scale(-halvings), burst::depth(x.count()))?;
    let versine = double_back(versine, halvings, 2, true)?;
    let cos = versine.clone().negate_if(true).add_integer(1)?;
    Some([sine_squared(versine)?.sqrt().with_sign(x.negative), cos])
}

/// Replaces `|u|` by `2^growth (|u| ± u^2 / 2)`, `steps` times. The result is under 2.
///
/// The factor `2^growth` goes to the exponent, and the mantissa changes by a factor between 1/2 and
/// 2 in all. So it is halved once, which leaves an error of `error / 2 + 1` units, and needs no
/// normalising in the loop. A step adds under 2 units for the square and 1 for its shift. Later
/// steps multiply an error by at most the product of their `1 + |u|`, which is under
/// `e^(1/2 + 1/4 + ...) = e < 3`. The total is under `3 (error / 2 + 1 + 3 steps)`.
fn double_back(u: WideBall, steps: i64, growth: i64, subtract: bool) -> Option<WideBall> {
    if steps == 0 {
        return Some(u);
    }
    let (count, mut exponent) = (u.count(), u.exponent + 1);
    let mut mantissa = u.mantissa.shr(1);
    let mut square = Vec::zero(count);
    for _ in 0..steps {
        // The square is shifted down by 1 - exponent bits, so its lowest limbs are not needed.
        let skip = (((1 - exponent) / 64) as usize).min(count - 1);
        limbs::window(&mut square[skip..], &mantissa, &mantissa, count + skip);
        limbs::accumulate(
            &mut mantissa,
            Shifted::new(&square[skip..], 1 - exponent - 64 * skip as i64),
            subtract,
        );
        exponent += growth;
    }
    Ball {
        negative: u.negative,
        exponent,
        mantissa,
        error: 3 * (u.error / 2 + 1 + 3 * steps as u64),
    }
    .normalize()
}

/// How often to halve `x` before its series, to balance squarings against terms. The constants
/// affect only speed.
fn halvings(x: &WideBall) -> i64 {
    let count = x.count() as i64;
    let smallness = if count <= 128 {
        (16 * count).isqrt() - 2
    } else if burst::depth(x.count()) == 0 {
        32 + count.isqrt()
    } else {
        32
    };
    (smallness + x.exponent).max(0)
}

//! The kernels: exp2, expm1, ln, log1p, sine with cosine, atan, powers and roots, on balls.
//!
//! [`Tabled`] provides them at fixed widths and [`Wide`] at any width, each on a reduced domain.
//! The functions here extend them to all arguments.

mod cache;
mod constant;
mod root;
mod splitting;
mod tabled;
#[rustfmt::skip]
mod tables;
#[cfg(test)]
mod tests;
mod wide;

pub(crate) use constant::Constant;
pub(crate) use root::MAX_DEGREE;
pub(crate) use tabled::Tabled;
pub(crate) use wide::Wide;

use core::cmp::Ordering;

use crate::BinFloat;
use crate::ball::{Ball, Enclosure, Fraction, scale_error};

/// `log1p` takes magnitudes below this power of two. `ln` takes numbers that are
/// at least half of it from 1.
const NEAR_ONE: i64 = -15;

/// One way to evaluate the kernels. `None` asks for more limbs.
pub(crate) trait Kernels<F: Fraction> {
    /// `expm1` takes magnitudes below this power of two.
    const EXPM1_EXPONENT: i64;

    /// `2^x`.
    fn exp2(x: F) -> Option<Ball<F>>;
    fn expm1(x: &Ball<F>) -> Option<Ball<F>>;
    /// `ln |x|`, for `|x|` at least `2^-16` from 1. The extra limb absorbs the error of `x`.
    fn ln(x: &Ball<F::Wider>) -> Option<Ball<F>>;
    /// `ln(1 + x)`, for `|x| < 2^NEAR_ONE`.
    fn log1p(x: &Ball<F>) -> Option<Ball<F>>;
    /// For `|x| < 1`.
    fn sin_cos(x: &Ball<F>) -> Option<[Ball<F>; 2]>;
    /// For `|x| < 1`.
    fn atan(x: &Ball<F>) -> Option<Ball<F>>;
    /// `x^n` for `1 <= n <= 2^20`, of a ball with a small exponent and at most 8 units of error.
    fn power(x: &Ball<F>, n: u32) -> Ball<F>;
    /// `a^(1/n)`, or its inverse, for `2^-n <= a < 2^n` and `2 <= n = |degree| <= MAX_DEGREE`.
    fn root(a: &Ball<F>, degree: impl Copy + Into<i64>, inverse: bool) -> Option<Ball<F>>;
}

/// `2^x` in `count` limbs, from an `x` of as many or one more.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn exp2<F: Fraction, G: Fraction>(x: &Ball<G>, count: usize) -> Option<Enclosure<F>> {
    if x.exponent > 62 {
        // The centre is at least 2^62 in magnitude and errs by far under a quarter of that, so
        // |x| > 1.5 * 2^61, which is beyond the limit of `Tiny` and `Huge`.
        let negative = false;
        return Some(if x.negative {
            Enclosure::Tiny { negative }
        } else {
            Enclosure::Huge { negative }
        });
    }
    // Write x in two's complement: the top limb is floor(x), and the rest is a fraction f.
    // Truncating lowers |x| by under 1 unit. For x < 0 that raises x, and the complement lowers it
    // by 1. Either way f errs by at most 1 unit more than x.
    let fixed = F::Wider::leading(x.mantissa.as_ref(), count + 1)
        .shr((64 - x.exponent) as u64)
        .complement_if(x.negative);
    let error = scale_error(x.error, x.exponent - 64 * (x.count() - count) as i64)? + 1;
    let power = F::Kernels::exp2(F::leading(&fixed.as_ref()[..count], count))?;
    // The mantissa 2^f / 2 has a slope under ln 2 < 1, so the error of f counts at most once.
    Some(Enclosure::Within(Ball {
        error: power.error + error,
        ..power.scale(fixed.top() as i64)
    }))
}

/// `e^x`, from an `x` with one limb more.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn exp<F: Fraction>(x: &Ball<F::Wider>) -> Option<Enclosure<F>> {
    exp2(&x.mul(&Constant::Log2E.ball(x.count())), x.count() - 1)
}

/// `e^x - 1`, from an `x` with one limb more, for `|x| < 2^61`.
#[inline]
pub(crate) fn expm1<F: Fraction>(x: &Ball<F::Wider>) -> Option<Ball<F>> {
    if x.exponent <= F::Kernels::EXPM1_EXPONENT {
        F::Kernels::expm1(&x.narrow(x.count() - 1))
    } else {
        exp::<F>(x)?.ball()?.add_integer(-1)
    }
}

/// [`expm1`], for any `x > -2^61`.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn unbounded_expm1<F: Fraction>(x: &Ball<F::Wider>) -> Option<Enclosure<F>> {
    if x.exponent > 61 && !x.negative {
        // The centre is at least 2^61, so e^x > 2^(1.44 * 2^61), which is beyond the limit of
        // `Huge`.
        return Some(Enclosure::Huge { negative: false });
    }
    expm1(x).map(Enclosure::Within)
}

/// `ln |x|`, for a regular `x` other than ±1.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn ln<F: Fraction>(x: &BinFloat, count: usize) -> Option<Ball<F>> {
    // The leading 16 bits show whether |x| is in [1, 1 + 2^-15) or [1 - 2^-16, 1). There the
    // logarithm would cancel, so it is taken as log1p(|x| - 1).
    let leading = x.top() >> (63 + NEAR_ONE);
    let just_above = (x.exponent == 0) & (leading == 1 << -NEAR_ONE);
    let just_below = (x.exponent == -1) & (leading == (2 << -NEAR_ONE) - 1);
    if just_above | just_below {
        crate::cold_path();
        return F::Kernels::log1p(&Ball::<F::Wider>::minus_one(x, count + 1)?.narrow(count));
    }
    F::Kernels::ln(&Ball::new(x, count + 1).abs())
}

/// `ln(1 + x)`, for `x > -1`.
#[inline]
pub(crate) fn log1p<F: Fraction>(x: &Ball<F>) -> Option<Ball<F>> {
    if x.exponent <= NEAR_ONE {
        return F::Kernels::log1p(x);
    }
    let sum = x.center::<F::Wider>(x.count() + 1).add_integer(1)?;
    // The error of x is multiplied by the slope, 1 / sum <= 2^(1 - sum.exponent). `inflate` gives
    // up on a large product, so the slope's change across the ball adds under 1 unit.
    let log = F::Kernels::ln(&sum)?.inflate(x.error, x.exponent + 1 - sum.exponent)?;
    Some(Ball {
        error: log.error + 1,
        ..log
    })
}

/// The angle of the point `(x, y)`, in `(-pi, pi)`.
#[inline]
pub(crate) fn angle<F: Fraction>(y: &Ball<F>, x: &Ball<F>) -> Option<Ball<F>> {
    let count = x.count();
    let key = |x: &Ball<F>| i128::from(x.exponent) << 64 | i128::from(x.mantissa.top());
    let steep = match key(y).cmp(&key(x)) {
        Ordering::Equal => y
            .mantissa
            .as_ref()
            .iter()
            .rev()
            .gt(x.mantissa.as_ref().iter().rev()),
        order => order.is_gt(),
    };
    let (small, large) = if steep { (x, y) } else { (y, x) };
    let mut ratio = small.div(large).abs();
    if ratio.exponent > 0 {
        // The centres' ratio is at most 1, so the quotient exceeds 1 by at most F::ERROR. `atan`
        // needs a centre below 1. Moving it there halves the unit, which doubles both errors, and
        // the greatest fraction is 1 unit short of 1.
        let mantissa = F::zero(count).complement_if(true);
        ratio = Ball {
            negative: false,
            exponent: 0,
            mantissa,
            error: 2 * (ratio.error + F::ERROR) + 1,
        };
    }
    let inner = F::Kernels::atan(&ratio)?;
    if !steep && !x.negative {
        return Some(inner.with_sign(y.negative));
    }
    let turn = Constant::Pi.ball(count).scale(-i64::from(steep));
    Some(
        turn.add(&inner.with_sign(steep ^ x.negative))?
            .with_sign(y.negative),
    )
}

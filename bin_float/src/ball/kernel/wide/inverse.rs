//! Logarithms and the arctangent with no table. Each starts from a *seed*, its own value at a lower
//! precision. The inverse function at the seed gives a tiny residual, and a short series in that
//! gives the correction. This is Newton's method at a higher order. The identities hold for any
//! seed, so no bound rests on its accuracy.
//!
//! All errors but the series' own are carried by the balls.

use alloc::vec::Vec;

use super::series::{self, Series};
use super::{Wide, WideBall, halving};
use crate::ball::kernel::{self, Constant, Kernels, Tabled};
use crate::ball::{Ball, Fraction};

/// A seed has this many times fewer limbs than the result.
const SEED_RATIO: usize = 16;

/// `ln |x|` in a limb less, for an `|x|` at least `2^-16` from 1, or exact and not 1.
pub(super) fn ln(x: &WideBall) -> Option<WideBall> {
    // |x| = 2^e m, with m in [3/4, 3/2).
    let count = x.count() - 1;
    let e = x.exponent - i64::from(x.mantissa.top() < 3 << 62);
    let offset = x
        .clone()
        .abs()
        .scale(-e)
        .add_unnormalized(&Ball::integer(-1, count + 1));
    let multiple = || Constant::Ln2.ball(count).mul(&Ball::integer(e, count));
    // ln |x| = e ln 2 + log1p(offset), with offset = m - 1. The offset has a limb more than the
    // result, which exceeds 2^-17 unless x is exact. So a unit of the offset is at most 2^-46 of
    // the result's, and the 1 that is added below covers the offset's error.
    let log = match (Ball { error: 0, ..offset }).normalize() {
        None => multiple(),
        Some(offset) if e == 0 => log1p(&offset.narrow(count))?,
        Some(offset) => multiple().add(&log1p(&offset.narrow(count))?)?,
    };
    Some(Ball {
        error: log.error + 1,
        ..log
    })
}

/// Takes any `x` in `[-1/4, 1/2]`.
pub(super) fn log1p(x: &WideBall) -> Option<WideBall> {
    let series = |z: &WideBall| Some(z.mul(&series::sum(&z.clone().negate_if(true), Series::Log)?));
    if is_tiny(x) {
        return series(x);
    }
    // With v = e^-seed - 1, ln(1 + x) = seed + ln((1 + x) (1 + v)) = seed + log1p(x + x v + v).
    let seed = match seed_count(x) {
        None => kernel::log1p::<[u64; 5]>(&x.center(5))?.center(x.count()),
        Some(count) => kernel::log1p::<Vec<u64>>(&x.center(count))?.center(x.count()),
    };
    let v = halving::expm1(&seed.clone().negate_if(true))?;
    corrected(seed, x.add(&x.mul(&v))?.add_unnormalized(&v), series)
}

pub(super) fn atan(x: &WideBall) -> Option<WideBall> {
    let series = |z: &WideBall| {
        // Clamp the exponent, so that squaring cannot overflow an i64. With or without the clamp,
        // such a square is far under 1 unit of the series.
        let z_or_larger = Ball {
            exponent: z.exponent.max(-1 << 60),
            ..z.clone()
        };
        let square = z_or_larger.mul(&z_or_larger).negate_if(true);
        Some(z.mul(&series::sum(&square, Series::Atan)?))
    };
    if is_tiny(x) {
        return series(x);
    }
    let seed = match seed_count(x) {
        None => Tabled::atan(&x.center::<[u64; 5]>(5))?.center(x.count()),
        Some(count) => Wide::atan(&x.center(count))?.center(x.count()),
    };
    // atan x = seed + atan((x cos - sin) / (cos + x sin)), for the sine and cosine of the seed. The
    // divisor is about sqrt(1 + x^2) >= 1, so the slope in the dividend is under 2.
    let [sin, cos] = halving::sin_cos(&seed)?;
    let divisor = cos.add(&x.mul(&sin))?;
    corrected(
        seed,
        x.mul(&cos).add_unnormalized(&sin.negate_if(true)),
        |z| series(&z.div(&divisor)),
    )
}

/// Whether `x` is so small that the series is quick with no seed.
fn is_tiny(x: &WideBall) -> bool {
    x.exponent < -((64 * x.count() / (4 * SEED_RATIO)).max(16) as i64)
}

/// The limbs of a seed, if the tables have too few.
fn seed_count(x: &WideBall) -> Option<usize> {
    Some(x.count() / SEED_RATIO).filter(|&count| count > 5)
}

/// `seed + f(residual)`, for a tiny residual that is not normalised and an `f` with
/// `f(0) = 0` and a slope under 2.
fn corrected(
    seed: WideBall,
    residual: WideBall,
    f: impl Fn(&WideBall) -> Option<WideBall>,
) -> Option<WideBall> {
    // The residual may be no larger than its error, so f is taken at its centre. The error is added
    // last, doubled for the slope.
    let (error, exponent) = (residual.error, residual.exponent);
    let sum = match (Ball {
        error: 0,
        ..residual
    })
    .normalize()
    {
        Some(residual) => seed.add(&f(&residual)?)?,
        None => seed,
    };
    sum.inflate(error, exponent + 1)
}

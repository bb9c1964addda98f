//! The kernels at any width, without tables.
//!
//! `expm1` and the sine halve their argument, sum a series and double back. Their
//! inverses correct a narrower value of themselves. All errors but the series' own
//! are carried by the balls.

mod series;

use alloc::vec::Vec;

use super::{Constant, Kernels};
use crate::ball::{Ball, Fraction};
use crate::limbs::{self, Shifted};

pub(crate) struct Wide;

type WideBall = Ball<Vec<u64>>;

/// An inverse function starts from a value this many times narrower.
const SEED_RATIO: usize = 16;

impl Kernels<Vec<u64>> for Wide {
    const EXPM1_EXPONENT: i64 = 0;

    fn exp2(x: Vec<u64>) -> Option<WideBall> {
        let count = x.len();
        match (Ball {
            negative: false,
            exponent: 0,
            mantissa: x,
            error: 0,
        })
        .normalize()
        {
            Some(x) => Self::expm1(&x.mul(&Constant::Ln2.ball(count)))?.add_integer(1),
            None => Some(Ball::integer(1, count)),
        }
    }

    fn expm1(x: &WideBall) -> Option<WideBall> {
        let halvings = halvings(x);
        let small = x.clone().scale(-halvings);
        // e^2x - 1 = 2 (u + u^2 / 2).
        double_back(
            small.mul(&series::sum(&small, |k| (1, k + 1))?),
            halvings,
            1,
            x.negative,
        )
    }

    fn ln(x: &WideBall) -> Option<WideBall> {
        // |x| = 2^e m, with m in [3/4, 3/2).
        let count = x.count() - 1;
        let e = x.exponent - i64::from(x.mantissa.top() < 3 << 62);
        let offset = x
            .clone()
            .abs()
            .scale(-e)
            .add_unnormalized(&Ball::integer(-1, count + 1));
        let multiple = || Constant::Ln2.ball(count).mul(&Ball::integer(e, count));
        // The offset's error is far below one unit of a result of at least 2^-16.
        let log = match (Ball { error: 0, ..offset }).normalize() {
            None => multiple(),
            Some(offset) if e == 0 => Self::log1p(&offset.narrow(count))?,
            Some(offset) => multiple().add(&Self::log1p(&offset.narrow(count))?)?,
        };
        Some(Ball {
            error: log.error + 1,
            ..log
        })
    }

    /// Takes any `x` in `[-1/4, 1/2]`.
    fn log1p(x: &WideBall) -> Option<WideBall> {
        let series =
            |z: &WideBall| Some(z.mul(&series::sum(&z.clone().negate_if(true), |k| (k, k + 1))?));
        if is_tiny(x) {
            return series(x);
        }
        // With v = e^-seed - 1, what is left is ln((1 + x) (1 + v)).
        let seed = match seed_count(x) {
            None => super::log1p::<[u64; 5]>(&x.center(5))?.center(x.count()),
            Some(count) => Self::log1p(&x.center(count))?.center(x.count()),
        };
        let v = Self::expm1(&seed.clone().negate_if(true))?;
        corrected(seed, x.add(&x.mul(&v))?.add_unnormalized(&v), series)
    }

    fn sin_cos(x: &WideBall) -> Option<[WideBall; 2]> {
        // The versine v = 1 - cos doubles as 2 (2v - v^2), and sin^2 = 2v - v^2.
        let sine_squared = |v: WideBall| v.mul(&v).negate_if(true).add(&v.scale(1));
        if x.exponent < -64 * x.count() as i64 {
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
        let square = x.mul(x).scale(-2 * halvings);
        let ratio = |k| (1, (2 * k + 1) * (2 * k + 2));
        let versine = square
            .mul(&series::sum(&square.clone().negate_if(true), ratio)?)
            .scale(-1);
        let versine = double_back(versine, halvings, 2, true)?;
        let cos = versine.clone().negate_if(true).add_integer(1)?;
        Some([sine_squared(versine)?.sqrt().with_sign(x.negative), cos])
    }

    fn atan(x: &WideBall) -> Option<WideBall> {
        let series = |z: &WideBall| {
            // So far down, a square's exponent matters only in being far down.
            let z_or_larger = Ball {
                exponent: z.exponent.max(-1 << 60),
                ..z.clone()
            };
            let square = z_or_larger.mul(&z_or_larger).negate_if(true);
            Some(z.mul(&series::sum(&square, |k| (2 * k - 1, 2 * k + 1))?))
        };
        if is_tiny(x) {
            return series(x);
        }
        let seed = match seed_count(x) {
            None => super::Tabled::atan(&x.center::<[u64; 5]>(5))?.center(x.count()),
            Some(count) => Self::atan(&x.center(count))?.center(x.count()),
        };
        // What is left is atan((x cos - sin) / (cos + x sin)), whose divisor is about sqrt(1 + x^2).
        let [sin, cos] = Self::sin_cos(&seed)?;
        let divisor = cos.add(&x.mul(&sin))?;
        corrected(
            seed,
            x.mul(&cos).add_unnormalized(&sin.negate_if(true)),
            |z| series(&z.div(&divisor)),
        )
    }
}

/// Replaces `|u|` by `2^growth (|u| ± u^2 / 2)`, `steps` times. The result is under 2.
///
/// With a bit of headroom the mantissa needs no normalising, since it changes by a
/// factor between 1/2 and 2 in all. A step errs by under 3 units, and the steps after it
/// multiply that by at most the product of their `1 + |u|`, which is under e.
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

/// How often to halve `x` before its series, to balance squarings against terms.
fn halvings(x: &WideBall) -> i64 {
    let count = x.count() as i64;
    let smallness = if count <= 128 {
        (16 * count).isqrt() - 2
    } else {
        32 + count.isqrt()
    };
    (smallness + x.exponent).max(0)
}

/// Whether `x` is as small as a seed would leave it.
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

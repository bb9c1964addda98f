//! The kernels by short [factors](super::factors), which leave a series in a rest under `2^-58`.
//!
//! Numbers are fractions of one length, and bounds are in their units. A product is under 2 units
//! too low. All but `exp` work in a limb more than they return, so their errors need only be under
//! the `2^22` units that [`narrowed`] absorbs.

use alloc::vec::Vec;

use super::WideBall;
use super::factors::{TABLE_ERROR, Table};
use super::series::{self, Series};
use super::slices::{leading_ball, product, split};
use crate::ball::kernel::{Constant, Kernels, Tabled};
use crate::ball::{Ball, Fraction};
use crate::limbs::{self, Shifted, newton};

/// `e^x`, for a fraction within `error` units of a number from 0 to `ln 2`.
pub(super) fn exp(mut x: Vec<u64>, error: u64, logarithms: Table) -> Option<WideBall> {
    let count = x.len();
    scratch!(space, 2 * count);
    let (logs, growth) = space.split_at_mut(count);
    let quarter = logarithms.select(x.top(), logs).real_product();
    let negative = distance(&mut x, logs);
    times_series(growth, &x, &x, negative, Series::Exp)?;
    // e^x / 4 = quarter (1 ± growth). The rest, now in x, errs by error + TABLE_ERROR, and the
    // series adds 3. Both are multiplied by quarter < 0.51 < 33/64. Rounding that bound up adds 1,
    // truncating `quarter` 1, and the product 2: 4 in all.
    product(logs, &quarter, growth);
    limbs::shift_into(&mut x, &quarter, 64 * (quarter.len() as i64 - count as i64));
    limbs::accumulate(&mut x, Shifted::new(logs, 0), negative);
    let error = (error + TABLE_ERROR + 3) * 33 / 64 + 4;
    Ball {
        negative: false,
        exponent: 2,
        mantissa: x,
        error,
    }
    .normalize()
}

/// `e^x - 1`, for `2^-41 < |x| < 1/2`.
pub(super) fn expm1(x: &WideBall, logarithms: Table) -> Option<WideBall> {
    let count = x.count() + 1;
    let mut fixed = fixed_point(x, 0);
    if x.negative {
        // e^x = e^(ln 2 - |x|) / 2. The constant's 2 units are the argument's only error.
        fixed = Constant::Ln2.ball::<Vec<u64>>(count).mantissa.sub(&fixed);
    }
    let power = exp(fixed, 2, logarithms)?.scale(-i64::from(x.negative));
    let difference = power.add_unnormalized(&Ball::integer(-1, count));
    // The slope is e^x < e^(1/2) < 2, so the error of x counts twice.
    narrowed(
        difference.negative,
        &difference.mantissa,
        difference.exponent,
        x.count(),
    )?
    .inflate(2 * x.error, x.exponent)
}

/// `ln |x|` in a limb less, if that exceeds `2^-41`. If it is under `2^-17`, `x` has at most 2^16
/// units of error.
pub(super) fn ln(x: &WideBall, logarithms: Table) -> Option<WideBall> {
    let (count, m) = (x.count(), &x.mantissa);
    scratch!(space, 4 * count + 2);
    let (z, space) = space.split_at_mut(count);
    let (tail, space) = space.split_at_mut(count);
    let (minus_ln_m, total) = space.split_at_mut(count + 1);

    // Estimate -ln m in one limb, to choose the factors. `Tabled::ln` takes nothing near 1, so ask
    // it for -ln(m / 2), which lies from ln 2 to 2 ln 2, and subtract ln 2.
    let estimate = Tabled::ln(&Ball {
        exponent: -1,
        ..x.center::<[u64; 2]>(2).abs()
    })?;
    let estimate = u128::from(Fraction::top(&estimate.mantissa as &[u64; 1])) << estimate.exponent;
    let ln_2 = Constant::Ln2.ball::<Vec<u64>>(count).mantissa;
    let target = estimate.saturating_sub(ln_2.top().into()) as u64;
    let quarter = logarithms
        .select(target, &mut minus_ln_m[..count])
        .real_product();

    // With m times the factors as 1 ± z, -ln m is their logarithms minus ln(1 ± z). As z = |4 m
    // quarter - 1|, it errs by 4 * 2 = 8 for the product, plus 2.01 times the error of m. The
    // series adds 3 and the table 16, which makes 27 + 2.01 x.error.
    product(z, m, &quarter);
    let below = distance_from_one(z, 4);
    times_series(tail, z, z, !below, Series::Log)?;
    let carry = limbs::accumulate(&mut minus_ln_m[..count], Shifted::new(tail, 0), !below);
    minus_ln_m[count] = u64::from(carry).wrapping_neg();

    // With e the exponent, |e| ln 2 errs by 2 |e| units. For |e| > 1 the result exceeds |e| / 3, so
    // that is a relative error of under 6 units, however large e is.
    total[..count].copy_from_slice(&ln_2);
    limbs::mul_limb(total, x.exponent.unsigned_abs());
    limbs::accumulate(total, Shifted::new(minus_ln_m, 0), x.exponent > 0);
    narrowed(x.exponent <= 0, total, 64, count - 1)
}

/// For `2^-41 < |x| < 1`.
pub(super) fn sin_cos(x: &WideBall, arctangents: Table) -> Option<[WideBall; 2]> {
    let count = x.count() + 1;
    scratch!(space, 6 * count);
    let [sin, cos, p, q, norm, spare] = split(space);
    let mut rest = fixed_point(x, 1);
    let [a, b] = arctangents.select(rest.top(), spare).complex_product(96);
    let negative = distance(&mut rest, spare);

    // |x| / 2 is the angle of a + i b, plus or minus the rest. The rest errs by TABLE_ERROR = 16,
    // so its sine errs by 16 + 3 = 19. The sine is tiny, so 1 - sin^2 errs by little over 2 for the
    // product and 1 for the complement. The root halves that and adds newton::ERROR <= 16, so the
    // cosine errs by under 2 + 16 = 18.
    product(spare, &rest, &rest);
    times_series(sin, &rest, spare, true, Series::Sin)?;
    product(spare, sin, sin);
    spare.iter_mut().for_each(|limb| *limb = !*limb);
    newton::root(cos, spare, false);

    // p + i q = (a + i b) (cos ± i sin) has the angle |x| / 2, and its norm p^2 + q^2 = a^2 + b^2
    // lies from 0.56 to 0.72. So a, b < 0.85, and p and q each err by under
    // 0.85 (18 + 19) + 2 * 2 < 40. As a and b are exact, the norm errs by 2 * 2 = 4.
    combine(p, spare, [&a, cos], [&b, sin], !negative);
    combine(q, spare, [&b, cos], [&a, sin], negative);
    combine(norm, spare, [&a, &a], [&b, &b], false);

    // With r = p / (2 norm) < 0.67, the double-angle formulas give the sine as 4 r q and the cosine
    // as 4 r p - 1. By lemma Quotient (docs/lemmas.md), r errs by under
    // (40 / 2 + 0.67 * 4) / 0.56 + 16 < 57. So each result errs by under
    // 4 (0.85 * 57 + 0.67 * 40 + 2) < 2^9.
    newton::half_quotient(spare, p, norm);
    product(sin, spare, q);
    product(cos, spare, p);
    cos[count - 1] -= 1 << 62;
    // Neither slope exceeds 1, so the error of x counts once.
    let ball =
        |negative, limbs| narrowed(negative, limbs, 2, count - 1)?.inflate(x.error, x.exponent);
    Some([ball(x.negative, sin)?, ball(false, cos)?])
}

/// For `2^-41 < |x| < 1`.
pub(super) fn atan(x: &WideBall, arctangents: Table) -> Option<WideBall> {
    let count = x.count() + 1;
    scratch!(space, 5 * count);
    let [angle, along, both, z, spare] = split(space);
    let estimate = Tabled::atan(&x.center::<[u64; 1]>(1))?;
    let target = estimate.mantissa[0] >> -estimate.exponent;
    let [a, b] = arctangents.select(target, angle).complex_product(65);

    // (1 + i x) (a - i b) = along + i across, so atan x = angle + atan z for z = across / along.
    // The division needs a dividend of at least 1/2, so it forms (1 + z) / 2 = both / (2 along),
    // with both = along + across. `along` lies from 0.507 to 0.99, and errs by 2 for its product
    // and 1 for truncating a. `both` errs by 3 + 3 = 6. By lemma Quotient (docs/lemmas.md), z errs
    // by under 2 ((6 / 2 + 0.51 * 3) / 0.507 + 16) < 2^6, where 16 covers newton::ERROR.
    let fixed = fixed_point(x, 0);
    let leading = |limbs| Shifted::new(limbs, 64 * (a.len() as i64 - count as i64));
    product(along, &fixed, &b);
    limbs::accumulate(along, leading(&a), false);
    product(both, &fixed, &a);
    limbs::accumulate(both, leading(&b), true);
    limbs::add(both, along);
    newton::half_quotient(z, both, along);
    let negative = distance_from_one(z, 2);

    product(spare, z, z);
    times_series(both, z, spare, true, Series::Atan)?;
    limbs::accumulate(angle, Shifted::new(both, 0), negative);
    // The series adds 3 and the table 16. The slope is at most 1, so the error of x counts once.
    narrowed(x.negative, angle, 0, count - 1)?.inflate(x.error, x.exponent)
}

/// [`leading_ball`], or `None` if the value is below `2^-42`.
///
/// An error under `2^22` units of `2^(-64 (count + 1))` is then a relative error under
/// `2^(22 + 42 - 64 (count + 1)) = 2^(-64 count)`, as `leading_ball` requires. A larger value may
/// err by more, in proportion.
fn narrowed(negative: bool, limbs: &[u64], exponent: i64, count: usize) -> Option<WideBall> {
    let ball = (!limbs::trim_high(limbs).is_empty())
        .then(|| leading_ball(negative, limbs, exponent, count))?;
    (ball.exponent > -42).then_some(ball)
}

/// `|x| / 2^shift` in a limb more, exactly.
fn fixed_point(x: &WideBall, shift: i64) -> Vec<u64> {
    limbs::shifted(
        x.count() + 1,
        Shifted::new(&x.mantissa, shift - x.exponent - 64),
    )
    .into()
}

/// `out = factor * series(±x)`, for `x` equal to `factor` or its square. `None` unless
/// `factor < 2^-32`.
///
/// The series' error, with that of a squared `x`, is multiplied by `factor` and so counts for under
/// 1 unit. The product adds 2. So `out` errs by under 3 units, plus `1 + 2^-30` times the factor's
/// own error.
fn times_series(
    out: &mut [u64],
    factor: &[u64],
    x: &[u64],
    negative: bool,
    series: Series,
) -> Option<()> {
    let count = x.len();
    (factor[count - 1] >> 32 == 0).then_some(())?;
    let significant = limbs::trim_high(x);
    let length = significant
        .last()
        .map_or(0, |_| limbs::bit_length(significant));
    scratch!(total, count + 1);
    series::fixed_sum(total, x, 64 * count as u64 - length, negative, series);
    limbs::window(out, total, factor, count);
    Some(())
}

/// `out = x y ± u v`, modulo 1.
fn combine(
    out: &mut [u64],
    spare: &mut [u64],
    [x, y]: [&[u64]; 2],
    [u, v]: [&[u64]; 2],
    subtract: bool,
) {
    product(out, x, y);
    product(spare, u, v);
    limbs::accumulate(out, Shifted::new(spare, 0), subtract);
}

/// `x = |x - y|`. Returns whether `x` was the less.
fn distance(x: &mut [u64], y: &[u64]) -> bool {
    let less = limbs::sub(x, y);
    if less {
        limbs::negate(x);
    }
    less
}

/// `x = |factor x - 1|`, for a product under 2. Returns whether that was under 1.
fn distance_from_one(x: &mut [u64], factor: u64) -> bool {
    let less = limbs::mul_limb(x, factor) == 0;
    if less {
        limbs::negate(x);
    }
    less
}

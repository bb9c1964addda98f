//! Integer powers and roots, worked in a limb more so that few products need normalising.
//!
//! Errors are relative, and `u = 2^(-64 (count + 1))` is a unit of the working width. So
//! [`leading_ball`] absorbs any relative error under `2^64 u`.

use alloc::vec::Vec;
use core::mem::swap;

use super::WideBall;
use super::slices::{leading_ball, product, split};
use crate::ball::kernel::root::lower_inverse;
use crate::ball::{Ball, Fraction, scale_error};
use crate::limbs;

/// See [`Kernels::power`](crate::ball::kernel::Kernels::power).
#[inline]
pub(super) fn power(x: &WideBall, n: u32) -> WideBall {
    let count = x.count();
    scratch!(space, 2 * (count + 1));
    let (power, exponent) = raise(space, &x.mantissa, n);
    let negative = x.negative & (n & 1 != 0);
    let ball = leading_ball(negative, power, exponent + x.exponent * i64::from(n), count);
    // The products err by under 2^20 * 2^35 u, which `leading_ball` absorbs. By lemma Relative
    // error (docs/lemmas.md), the base's error counts 2 n times, as its mantissa is at least 1/2.
    // The last 1 covers the terms of second order.
    Ball {
        error: ball.error + 2 * x.error * u64::from(n) + 1,
        ..ball
    }
}

/// `base^n` as a fraction of at least `2^-34` in half of `space`, and its exponent, for
/// `base >= 1/2`. A product is under `2 u` too low, so its relative error is under
/// `2 u / 2^-34 = 2^35 u`. Squaring doubles earlier errors, so they count `n - 1` times in all.
#[cfg_attr(full_speed, inline(always))]
fn raise<'a>(space: &'a mut [u64], base: &'a [u64], n: u32) -> (&'a [u64], i64) {
    if n == 1 {
        return (base, 0);
    }
    let [mut power, mut next] = split(space);
    let (width, mut exponent) = (power.len(), 0);
    let mut length = width.min(2 * base.len());
    product(&mut power[..length], base, base);
    for bit in (0..n.ilog2()).rev() {
        if n >> bit & 1 != 0 {
            let longer = width.min(length + base.len());
            product(&mut next[..longer], &power[..length], base);
            swap(&mut power, &mut next);
            length = longer;
        }
        if bit == 0 {
            break;
        }
        // The power so far is base^(n >> bit) >= 2^-(n >> bit). Normalise it once that bound is
        // under 2^-16, so that its square times the base is at least 2^-33.
        if n >> bit > 16 {
            let zeros = i64::from(power[length - 1].leading_zeros());
            limbs::shift_into(&mut next[..length], &power[..length], -zeros);
            swap(&mut power, &mut next);
            exponent -= zeros;
        }
        let longer = width.min(2 * length);
        product(&mut next[..longer], &power[..length], &power[..length]);
        swap(&mut power, &mut next);
        (length, exponent) = (longer, 2 * exponent);
    }
    (&power[..length], exponent)
}

/// The method of [`root`](crate::ball::kernel::root), from an inverse root of about a third as many
/// limbs.
pub(super) fn root(a: &WideBall, n: u32, inverse: bool) -> Option<WideBall> {
    fn from<G: Fraction>(a: &WideBall, n: u32, inverse: bool, narrow: usize) -> Option<WideBall> {
        let z = lower_inverse::<_, G>(a, n, narrow)?;
        corrected(a, n, inverse, z.mantissa.as_ref(), z.exponent)
    }
    match a.count() {
        ..=8 => from::<[u64; 3]>(a, n, inverse, 3),
        9..=11 => from::<[u64; 4]>(a, n, inverse, 4),
        12..=14 => from::<[u64; 5]>(a, n, inverse, 5),
        15..=17 => from::<[u64; 6]>(a, n, inverse, 6),
        count => from::<Vec<u64>>(a, n, inverse, count / 3 + 1),
    }
}

/// The root or its inverse, from a `z` just below the inverse root.
///
/// The power errs by under `62 * 2^35 u`. The two products after it are at least `2^-36`, so each
/// adds at most `2^37 u`: under `2^42 u` in all. The correction errs by under 8 units of a base of
/// at least `2^-36`, which is `2^39 u`. [`leading_ball`] absorbs both.
fn corrected(a: &WideBall, n: u32, inverse: bool, z: &[u64], z_exponent: i64) -> Option<WideBall> {
    let (count, width) = (a.count(), a.count() + 1);
    scratch!(space, 4 * width + 1);
    let (space, sum) = space.split_at_mut(3 * width);
    let (space, near_one) = space.split_at_mut(2 * width);
    let (power, exponent) = raise(space, z, n - 1);
    let exponent = exponent + z_exponent * i64::from(n - 1) + a.exponent;
    product(&mut sum[..width], &a.mantissa, power);
    product(near_one, &sum[..width], z);
    let shift = exponent + z_exponent;
    (i64::from(near_one[count].leading_zeros()) == shift).then_some(())?;

    let [d, step] = split(space);
    limbs::shift_into(d, near_one, -shift);
    d.iter_mut().for_each(|limb| *limb = !*limb);
    let significant = limbs::trim_high(d);
    let zeros = 64 * width as u64
        - significant
            .last()
            .map_or(0, |_| limbs::bit_length(significant));
    // The series' rest is bounded as at a fixed width. `scale_error` checks that 3 zeros >= 64
    // count - 18, so the top limb of d is zero. That leaves room for the limb that `step` needs for
    // its integer factors.
    let rest = scale_error(3, 64 * count as i64 - 3 * zeros as i64)?;
    let length = significant.len() + 1;
    let (d, step) = (&d[..length], &mut step[..length]);

    let (n, k) = (u64::from(n), if inverse { 1 } else { u64::from(n - 1) });
    let base = if inverse {
        z
    } else {
        &sum[width - length..width]
    };
    limbs::window(step, base, d, base.len());
    let second = &mut near_one[..(2 * length).saturating_sub(width)];
    limbs::window(second, step, d, width);
    limbs::mul_limb(step, 2 * k * n);
    let (low, high) = step.split_at_mut(second.len());
    limbs::add_limb(high, limbs::add_product(low, second, k * (k + n)));
    limbs::div_limb(step, 2 * n * n);
    if inverse {
        limbs::shift_into(&mut sum[..width], z, 64 * (z.len() as i64 - width as i64));
    }
    limbs::add(sum, step);
    let root = leading_ball(
        false,
        sum,
        64 + if inverse { z_exponent } else { exponent },
        count,
    );
    // The mantissa of `a` is at least 1/2, so its relative error is at most 2 a.error. The root
    // divides that by n >= 2, and the last 1 covers the terms of second order.
    Some(Ball {
        error: root.error + rest + a.error + 1,
        ..root
    })
}

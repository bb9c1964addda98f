//! Fractions in borrowed limbs, for kernels that bound their errors in closed form.

use super::WideBall;
use crate::ball::Ball;
use crate::limbs::{self, Shifted};

/// The product of two fractions of any lengths, under 2 units too low.
#[inline(always)]
pub(super) fn product(out: &mut [u64], x: &[u64], y: &[u64]) {
    let whole = x.len() + y.len();
    let (below, out) = out.split_at_mut(out.len().saturating_sub(whole));
    below.iter_mut().for_each(|limb| *limb = 0);
    limbs::window(out, x, y, whole - out.len());
}

/// `±limbs * 2^exponent` in `count` limbs, for a fraction that is not zero and has a relative
/// error under `2^(-64 count)`. That is under 1 unit of the result, and cutting it adds 1.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn leading_ball(negative: bool, limbs: &[u64], exponent: i64, count: usize) -> WideBall {
    let length = limbs::bit_length(limbs::trim_high(limbs)) as i64;
    Ball {
        negative,
        exponent: exponent + length - 64 * limbs.len() as i64,
        mantissa: limbs::shifted(count, Shifted::new(limbs, length - 64 * count as i64)).into(),
        error: 2,
    }
}

/// Parts of equal length.
#[inline(always)]
pub(super) fn split<const N: usize>(space: &mut [u64]) -> [&mut [u64]; N] {
    let mut parts = space.chunks_exact_mut(space.len() / N);
    core::array::from_fn(|_| parts.next().unwrap_or_default())
}

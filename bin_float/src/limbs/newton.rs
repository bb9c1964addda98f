//! Approximate quotients and roots by Newton's method.
//!
//! Slices are read as fractions in `[0, 1)`, and a *unit* is the lowest bit of the result. Each
//! level starts from an estimate of just over half its limbs, and doubles the correct bits by lemma
//! Newton step (docs/lemmas.md).

use super::sqrt::DIGIT_BY_DIGIT;
use super::thresholds;
use super::x86::Ifma;
use super::{Shifted, accumulate, add, digits, div_rem, shift_into, sqrt_rem, sub_limb, window};

/// A result is within this many units of the true value. One of up to five limbs, from
/// operands no longer, is its floor.
pub(crate) const ERROR: u64 = 16;

/// An estimate is within `ERROR + 3 = 19` of its own units. Taking this off leaves it at least 1
/// too low, so that the residual is positive and needs no sign.
const MARGIN: u64 = 24;

/// The leading `count` limbs of `x`, or all of them.
fn leading(x: &[u64], count: usize) -> &[u64] {
    &x[x.len().saturating_sub(count)..]
}

/// `x / 2^shift` from the limb whose unit is that of `count` limbs.
fn in_units(x: &[u64], count: usize, shift: i64) -> Shifted<'_> {
    Shifted::new(x, 64 * (x.len() as i64 - count as i64) + shift)
}

/// Extends the estimate `v` in the top `inverse.len()` limbs of `value` to all of them, by
/// adding `inverse * (target - factor * v)`, twice if `twice`. `factor` defaults to `v`.
///
/// The residual `target - factor * v` is positive and under 2^8 of the estimate's units, so only
/// the limbs from there down are formed. In units of the result:
///
/// - Truncating the target loses under 1, the window adds under 2, and the complement and the
///   subtraction take off `1 + 2`. So the residual is 1 to 4 too low.
/// - Its product with `inverse <= 1` loses under 2 more, so the step is under `4 + 2 = 6` too low,
///   or 12 if it is doubled.
/// - The estimate has over half the limbs, so the square of its unit is at most `2^-64` units. The
///   terms of second order are therefore below `4 * (2^8)^2 * 2^-64 = 2^-46`.
///
/// The sum is less than [`ERROR`].
fn correct(
    value: &mut [u64],
    target: Option<Shifted>,
    factor: Option<&[u64]>,
    inverse: &[u64],
    twice: bool,
) {
    let (count, known) = (value.len(), inverse.len());
    let new = count - known;
    scratch!(space, 2 * new + 2);
    let (residual, step) = space.split_at_mut(new + 1);
    let estimate = &value[new..];
    let factor = factor.map_or(estimate, |factor| leading(factor, count + 1));
    let padding = new.saturating_sub(factor.len());
    window(
        &mut residual[padding..],
        factor,
        estimate,
        factor.len() + padding - new,
    );
    residual.iter_mut().for_each(|limb| *limb = !*limb);
    if let Some(target) = target {
        accumulate(residual, target, false);
    }
    sub_limb(residual, 2);
    window(step, inverse, residual, known);
    value[..new].fill(0);
    if twice {
        let carry = accumulate(&mut value[..=new], Shifted::new(step, -1), false);
        super::add_limb(&mut value[new + 1..], carry.into());
    } else {
        add(value, step);
    }
}

/// Extends `1 / 2d` from its top `known` limbs to all of `inverse`.
fn extend_inverse(inverse: &mut [u64], known: usize, d: &[u64]) {
    let new = inverse.len() - known;
    scratch!(estimate, known);
    sub_limb(&mut inverse[new..], MARGIN);
    estimate.copy_from_slice(&inverse[new..]);
    // The target 1/2 has no bits in the residual's limbs.
    correct(inverse, None, Some(d), estimate, true);
}

/// `1 / 2d` for `d >= 1/2`.
fn reciprocal(inverse: &mut [u64], d: &[u64]) {
    let count = inverse.len();
    if count < thresholds::newton_reciprocal() {
        scratch!(ones, count + 3);
        ones.fill(u64::MAX);
        return directly(inverse, ones, d);
    }
    let known = count / 2 + 1;
    reciprocal(&mut inverse[count - known..], d);
    extend_inverse(inverse, known, d);
}

/// `x / 2d`, without recursion.
#[cfg_attr(full_speed, inline(always))]
fn directly(quotient: &mut [u64], x: &[u64], d: &[u64]) {
    let in_vectors = quotient.len() >= thresholds::vector_quotient()
        && Ifma::detect().is_some_and(|ifma| ifma.half_quotient(quotient, x, d));
    if !in_vectors && !digits::half_quotient(quotient, x, d) {
        by_long_division(quotient, x, d);
    }
}

/// Cutting the divisor to the quotient's length lowers it by under 1 unit, which raises `x / 2d` by
/// under `x / 2d^2 < 2` units.
#[inline(never)]
fn by_long_division(quotient: &mut [u64], x: &[u64], d: &[u64]) {
    let d = leading(d, quotient.len());
    scratch!(dividend, quotient.len() + d.len());
    let x = in_units(x, dividend.len(), 1);
    shift_into(dividend, x.limbs, x.offset);
    div_rem(quotient, dividend, d);
}

/// `x / 2d`, for `d >= 1/2` and, beyond a few limbs, `x >= 1/2`. Then it is at least 1/4.
/// The last step is Karp and Markstein's: it corrects the quotient itself, so the reciprocal is
/// needed to only half the length.
pub(crate) fn half_quotient(quotient: &mut [u64], x: &[u64], d: &[u64]) {
    let (count, d) = (quotient.len(), super::trim_low(d));
    if count.min(d.len()) < thresholds::newton_quotient() {
        return directly(quotient, x, d);
    }
    let known = count / 2 + 1;
    scratch!(inverse, known);
    reciprocal(inverse, d);
    // The estimate is within ERROR + 1 + 2 of its units: ERROR from the reciprocal, 1 from cutting
    // x, and 2 from the window.
    let (head, estimate) = (leading(x, known), &mut quotient[count - known..]);
    window(estimate, head, inverse, head.len());
    sub_limb(estimate, MARGIN);
    correct(
        quotient,
        Some(in_units(x, count, 1)),
        Some(d),
        inverse,
        true,
    );
    at_least(quotient, 1 << 62);
}

/// The root of `x >= 1/2`, or of half of it.
pub(crate) fn root(root: &mut [u64], x: &[u64], halve: bool) {
    scratch!(inverse, root.len() / 2 + 1);
    root_with_inverse(root, inverse, x, halve);
}

/// Also leaves `1 / (2 root)` in the top limbs of `inverse`, and returns how many.
/// Each level extends both, so the inverse costs one step a level.
fn root_with_inverse(root: &mut [u64], inverse: &mut [u64], x: &[u64], halve: bool) -> usize {
    let count = root.len();
    if count < thresholds::newton_root() && count > 3 && digits::root(root, x, halve) {
        return 0;
    }
    if count <= DIGIT_BY_DIGIT {
        scratch!(radicand, 2 * count);
        let x = in_units(x, 2 * count, halve.into());
        shift_into(radicand, x.limbs, x.offset);
        sqrt_rem(root, radicand);
        return 0;
    }
    let known = count / 2 + 1;
    let top = inverse.len() - known;
    let (estimate, inverse) = (&mut root[count - known..], &mut inverse[top..]);
    match root_with_inverse(estimate, inverse, x, halve) {
        0 => reciprocal(inverse, estimate),
        // The inverse is that of an earlier root, which was under ERROR + MARGIN < 48 of the
        // shorter units away. As s >= 1/2, 1 / 2s moves at most twice as far as s: by 96 = 4
        // MARGIN. `extend_inverse` allows for the inverse's own error.
        shorter => {
            sub_limb(&mut inverse[known - shorter..], 4 * MARGIN);
            extend_inverse(inverse, shorter, estimate);
        }
    }
    sub_limb(estimate, MARGIN);
    let target = in_units(x, count, halve.into());
    correct(root, Some(target), None, inverse, false);
    at_least(root, 1 << 63);
    known
}

/// Raises a result to the least that the true value can be.
fn at_least(value: &mut [u64], top: u64) {
    if let [low @ .., high] = value
        && *high < top
    {
        low.fill(0);
        *high = top;
    }
}

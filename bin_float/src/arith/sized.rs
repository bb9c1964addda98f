//! Arithmetic on significands of `N` limbs, with every length a constant and nothing on the heap.
//!
//! A result has `WIDER = N + 1` limbs with the top bit set, and rounds as the exact one does at any
//! precision that `N` limbs hold.

use super::div::estimate_quotient;
use super::{cmp_product, is_certain, settle};
use crate::BinaryContext;
use crate::limbs::word::{Multi, Word, div_2_by_1};
use crate::limbs::{self, digits, newton};
use crate::round::{Unrounded, excludes_boundaries};

pub(crate) type Operand<const N: usize> = Unrounded<[u64; N]>;
pub(crate) type Wider<const WIDER: usize> = Unrounded<Multi<WIDER>>;

/// Up to this many limbs, a product is quickest written out.
const UNROLLED_PRODUCT: usize = 8;
/// Up to this many limbs, so are a quotient and a root.
const UNROLLED_DIGITS: usize = 4;

#[inline(always)]
pub(crate) fn widen<const N: usize, const M: usize>(x: Operand<N>) -> Wider<M> {
    x.with(Multi::leading(&x.significand))
}

/// `x + y`, or `None` if that is zero.
///
/// It branches on the signs, the order and the carry. In a program, where results feed each other,
/// that beats [`sum`](super::add::sum), which does the work of every case.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn add<const N: usize, const WIDER: usize>(
    x: Operand<N>,
    y: Operand<N>,
) -> Option<Wider<WIDER>> {
    let (large, small) = if x.exponent >= y.exponent {
        (x, y)
    } else {
        (y, x)
    };
    let (mut total, mut small) = (
        widen::<N, WIDER>(large),
        widen::<N, WIDER>(small).significand,
    );
    let gap = x.exponent.abs_diff(y.exponent);
    if gap < 64 {
        // The spare limb takes all that is shifted out.
        small = small >> gap as u32;
    } else {
        // At most one leading bit can cancel now, so a sticky bit may stand for what is lost.
        let gap = gap.min(64 * WIDER as u64 - 1) as u32;
        small = small >> gap | Multi::from(small.trailing_zeros() < gap);
    }
    let (limbs, mut carry) = (&mut total.significand.0, false);
    if x.negative == y.negative {
        for (limb, other) in limbs.iter_mut().zip(small.0) {
            (*limb, carry) = limb.carrying_add(other, carry);
        }
        if carry {
            total.significand =
                total.significand >> 1 | Multi::from(total.significand.0[0] & 1 != 0);
            total.significand.0[N] |= 1 << 63;
            total.exponent += 1;
        }
        return Some(total);
    }
    for (limb, other) in limbs.iter_mut().zip(small.0) {
        (*limb, carry) = limb.borrowing_sub(other, carry);
    }
    if carry {
        total.significand = total.significand.negate_if(true);
        total.negative = !total.negative;
    }
    let (significand, zeros) = total.significand.normalize()?;
    total.exponent -= i64::from(zeros);
    Some(total.with(significand))
}

/// `x * y`, for a context that `N` limbs hold.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn mul<const N: usize, const WIDER: usize>(
    x: Operand<N>,
    y: Operand<N>,
    ctx: &BinaryContext,
) -> Wider<WIDER> {
    if let Some(factor) = only_limb(y) {
        return by_limb(x, y.with(factor));
    }
    let mut product = if N <= UNROLLED_PRODUCT {
        short_product::<N, WIDER>(x, y)
    } else {
        // A window is under 2 units too low, which normalising may double.
        let mut leading = [0; WIDER];
        limbs::window(&mut leading, &x.significand, &y.significand, N - 1);
        of_factors(x, y, leading)
    };
    if excludes_boundaries(&product.significand.0, 0, 2 * WIDER as u64, ctx.precision) {
        product.significand.0[0] |= 1;
        product
    } else {
        whole_product(x, y)
    }
}

/// The product's leading limbs, under `2 M` units too low: under `M` by lemma Short product
/// (docs/lemmas.md), which normalising may double.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn short_product<const N: usize, const M: usize>(
    x: Operand<N>,
    y: Operand<N>,
) -> Wider<M> {
    let padded = |x| widen::<N, M>(x).significand.0;
    of_factors(x, y, limbs::short_product(&padded(x), &padded(y), 0))
}

/// The `leading` limbs of `x * y`, normalised, with their sign and exponent.
#[inline(always)]
fn of_factors<X, Y, const M: usize>(
    x: Unrounded<X>,
    y: Unrounded<Y>,
    leading: [u64; M],
) -> Wider<M> {
    Unrounded {
        negative: x.negative ^ y.negative,
        exponent: x.exponent + y.exponent + 1,
        significand: Multi(leading),
    }
    .normalize_once()
}

/// The top limb of `x`, if the others are zero, as they are for a small integer.
#[inline(always)]
pub(super) fn only_limb<const N: usize>(x: Operand<N>) -> Option<u64> {
    (x.significand[..N - 1].iter().all(|&limb| limb == 0)).then_some(x.significand[N - 1])
}

/// The exact product with one limb.
#[cfg_attr(full_speed, inline(always))]
fn by_limb<const N: usize, const WIDER: usize>(x: Operand<N>, y: Unrounded<u64>) -> Wider<WIDER> {
    let mut product = [0; WIDER];
    unrolled!(for i in 0..N => {
        let i = i % N;
        (product[i], product[i + 1]) = x.significand[i].carrying_mul(y.significand, product[i]);
    });
    of_factors(x, y, product)
}

#[cold]
#[inline(never)]
fn whole_product<const N: usize, const WIDER: usize>(x: Operand<N>, y: Operand<N>) -> Wider<WIDER> {
    let mut product = [[0; N]; 2];
    limbs::mul(product.as_flattened_mut(), &x.significand, &y.significand);
    let scale = x.exponent + y.exponent + 2 - 128 * N as i64;
    of_integer(x.negative ^ y.negative, product.as_flattened(), scale)
}

/// `±integer * 2^scale`, which is not zero, with a sticky bit for what does not fit.
pub(crate) fn of_integer<const M: usize>(negative: bool, integer: &[u64], scale: i64) -> Wider<M> {
    let (mut leading, length) = ([0; M], limbs::bit_length(limbs::trim_high(integer)) as i64);
    let is_cut = limbs::truncate_into(&mut leading, integer, length - 64 * M as i64);
    leading[0] |= u64::from(is_cut);
    Unrounded {
        negative,
        exponent: scale + length - 1,
        significand: Multi(leading),
    }
}

/// `x / y`, for a context that `N` limbs hold.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn div<const N: usize, const WIDER: usize>(
    x: Operand<N>,
    y: Operand<N>,
    ctx: &BinaryContext,
) -> Wider<WIDER> {
    if let Some(divisor) = only_limb(y) {
        over_limb(x, y.with(divisor))
    } else if N <= UNROLLED_DIGITS
        && let Some(quotient) = inexact_quotient(x, y)
    {
        quotient
    } else {
        any_quotient(x, y, ctx)
    }
}

/// The quotient by one limb. That by a power of two moves only the exponent.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn over_limb<const N: usize, const WIDER: usize>(
    x: Operand<N>,
    y: Unrounded<u64>,
) -> Wider<WIDER> {
    let mut quotient = Unrounded {
        negative: x.negative ^ y.negative,
        exponent: x.exponent - y.exponent,
        ..widen(x)
    };
    if y.significand == 1 << 63 {
        return quotient;
    }
    // Halving the dividend is exact, and puts the quotient between 1/4 and 1.
    let mut dividend = (quotient.significand >> 1).0;
    let mut rest = dividend[N];
    dividend.copy_within(..N, 1);
    dividend[0] = 0;
    for place in (0..WIDER).rev() {
        (quotient.significand.0[place], rest) = div_2_by_1(rest, dividend[place], y.significand);
    }
    quotient.significand.0[0] |= u64::from(rest != 0);
    quotient.normalize_once()
}

/// The quotient, unless it may be exact.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn inexact_quotient<const N: usize, const WIDER: usize>(
    x: Operand<N>,
    y: Operand<N>,
) -> Option<Wider<WIDER>> {
    let mut quotient = [0; WIDER];
    let divisor = widen::<N, WIDER>(y).significand.0;
    let inexact = digits::half_quotient(
        &mut quotient,
        &x.significand,
        &divisor[usize::from(N > 2)..],
    );
    quotient[0] |= 1;
    let (negative, exponent) = (x.negative ^ y.negative, x.exponent - y.exponent);
    inexact.then_some(
        Unrounded {
            negative,
            exponent,
            significand: Multi(quotient),
        }
        .normalize_once(),
    )
}

#[inline(never)]
fn any_quotient<const N: usize, const WIDER: usize>(
    x: Operand<N>,
    y: Operand<N>,
    ctx: &BinaryContext,
) -> Wider<WIDER> {
    let [x, y] = [&x, &y].map(|x| x.with(limbs::trim_low(&x.significand)));
    let mut leading = [0; WIDER];
    let estimate = estimate_quotient(&mut leading, x, y);
    of_estimate(estimate, ctx, |quotient| {
        cmp_product(x, (y.significand, y.scale()), quotient)
    })
}

/// The root of `|x|`, for a context that `N` limbs hold.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn sqrt<const N: usize, const WIDER: usize>(
    x: Operand<N>,
    ctx: &BinaryContext,
) -> Wider<WIDER> {
    match (N <= UNROLLED_DIGITS).then(|| inexact_root(x)).flatten() {
        Some(root) => root,
        None => any_root(x, ctx),
    }
}

/// The root of `|x|`, unless it may be exact or has under three limbs.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn inexact_root<const N: usize, const WIDER: usize>(
    x: Operand<N>,
) -> Option<Wider<WIDER>> {
    let mut root = [0; WIDER];
    let inexact = N > 2 && digits::root(&mut root, &x.significand, x.exponent & 1 == 0);
    root[0] |= 1;
    inexact.then_some(Unrounded {
        negative: false,
        exponent: x.exponent >> 1,
        significand: Multi(root),
    })
}

#[inline(never)]
fn any_root<const N: usize, const WIDER: usize>(
    x: Operand<N>,
    ctx: &BinaryContext,
) -> Wider<WIDER> {
    let (x, mut root) = (x.with(limbs::trim_low(&x.significand)), [0; WIDER]);
    newton::root(&mut root, x.significand, x.exponent & 1 == 0);
    let estimate = Unrounded {
        negative: false,
        exponent: x.exponent >> 1,
        significand: &root[..],
    };
    of_estimate(estimate, ctx, |root| cmp_product(x, root, root))
}

/// As `round_estimate`, but left for the caller to round.
#[cfg_attr(full_speed, inline(always))]
fn of_estimate<const M: usize>(
    estimate: Unrounded<&[u64]>,
    ctx: &BinaryContext,
    excess: impl FnOnce(super::Scaled) -> core::cmp::Ordering,
) -> Wider<M> {
    if !is_certain(estimate.significand, ctx) {
        return settle(estimate, excess, |integer, scale| {
            of_integer(estimate.negative, integer, scale)
        });
    }
    // The estimate's exponent is already that of its highest set bit.
    let mut leading = estimate
        .with(Multi(limbs::leading(estimate.significand)))
        .normalize_once();
    leading.significand.0[0] |= 1;
    estimate.with(leading.significand)
}

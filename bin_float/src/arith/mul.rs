//! Multiplication.

use alloc::boxed::Box;

use super::{GUARD_BITS, Path, narrow};
use crate::round::{Unrounded, excludes_boundaries, in_registers};
use crate::word::{Native, join, split};
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, limbs, nan};

impl BinFloat {
    /// `self * other`, rounded once.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let x = BinFloat::from(0.1);
    /// let (square, flags) = x.mul_ctx(&x, &BinaryContext::binary64());
    /// assert_eq!((square.to_f64(), flags), (0.1 * 0.1, BinaryFlags::INEXACT));
    /// ```
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mul_ctx(&self, other: &Self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        match Path::of([self.kind, other.kind, ctx.kind]) {
            Path::Single => mul_narrow::<u64>(self.word(), other.word(), ctx),
            Path::Double => mul_narrow::<u128>(self.word(), other.word(), ctx),
            Path::General => in_registers(mul_general(&self.lend(), &other.lend(), ctx)),
        }
    }
}

#[inline(always)]
fn mul_narrow<W: Native>(x: Unrounded<W>, y: Unrounded<W>, ctx: &BinaryContext) -> Flagged {
    narrow::<W>(product(x, y)).normalize_once().round(ctx)
}

/// The exact product, whose top bit may be one place short.
#[inline(always)]
pub(super) fn product<W: Native>(x: Unrounded<W>, y: Unrounded<W>) -> Unrounded<W::Double> {
    Unrounded {
        negative: x.negative != y.negative,
        exponent: x.exponent + y.exponent + 1,
        significand: x.significand.mul_wide(y.significand),
    }
}

#[inline(never)]
pub(super) fn mul_general(x: &BinFloat, y: &BinFloat, ctx: &BinaryContext) -> Flagged {
    let negative = x.negative != y.negative;
    if x.is_regular() && y.is_regular() {
        return mul_wide(x.unpack(), y.unpack(), ctx);
    }
    if let Some(nan) = nan::propagate([x, y], ctx) {
        return nan;
    }
    match (
        x.is_zero() || y.is_zero(),
        x.is_infinite() || y.is_infinite(),
    ) {
        (true, true) => BinFloat::invalid(ctx),
        (true, false) => BinFloat::exact_zero(negative, ctx),
        (false, _) => BinFloat::exact_infinity(negative, ctx),
    }
}

#[inline(always)]
fn mul_wide(x: Unrounded<&[u64]>, y: Unrounded<&[u64]>, ctx: &BinaryContext) -> Flagged {
    let (negative, whole) = (
        x.negative ^ y.negative,
        x.significand.len() + y.significand.len(),
    );
    let round = |product: &[u64]| {
        let exponent = x.exponent + y.exponent + (product[product.len() - 1] >> 63) as i64;
        Unrounded {
            negative,
            exponent,
            significand: product,
        }
        .round(ctx)
    };
    let kept = limbs::count(ctx.precision.into());
    let fixed = match kept {
        2 => mul_fixed::<2>(x, y, ctx),
        3 => mul_fixed::<3>(x, y, ctx),
        4 => mul_fixed::<4>(x, y, ctx),
        _ => None,
    };
    if let Some(result) = fixed {
        return result;
    }
    // Only the leading limbs are formed, unless they are too near a boundary to tell.
    let count = limbs::count(u64::from(ctx.precision) + GUARD_BITS);
    if whole > count.max(6) + 2 {
        scratch!(leading, count);
        limbs::window(leading, x.significand, y.significand, whole - count);
        let zeros = leading[count - 1].leading_zeros();
        if zeros < 2 && excludes_boundaries(leading, zeros, 2, ctx.precision) {
            return round(leading);
        }
    }
    scratch!(product, whole);
    exact_product(product, x.significand, y.significand);
    round(product)
}

/// The product of `N` limbs by `N` limbs into `N` limbs, far from the exponent limits.
#[inline(always)]
fn mul_fixed<const N: usize>(
    x: Unrounded<&[u64]>,
    y: Unrounded<&[u64]>,
    ctx: &BinaryContext,
) -> Option<Flagged> {
    let mut product = [0; 8];
    limbs::mul_fixed::<N>(
        &mut product,
        x.significand.try_into().ok()?,
        y.significand.try_into().ok()?,
    );
    let short = !product[2 * N - 1] >> 63;
    let exponent = x.exponent + y.exponent + 1 - short as i64;
    if !ctx.is_well_inside(exponent) {
        return None;
    }
    let limb = |i: usize| split(join(product[i], product[i - 1]) << short).0;
    let sticky = product[..N - 1].iter().fold(0, |any, limb| any | limb) != 0;
    let below = Unrounded {
        negative: x.negative ^ y.negative,
        exponent,
        significand: product[N - 1] << short | u64::from(sticky),
    };
    let (value, cut) = if N == 2 {
        below.keep_head([limb(2), limb(3)], ctx.precision, ctx)
    } else {
        below.keep_boxed(
            Box::new(core::array::from_fn::<_, N, _>(|i| limb(N + i))),
            ctx.precision,
            ctx,
        )
    };
    Some((value, BinaryFlags::INEXACT.when(cut.is_inexact())))
}

#[inline(always)]
pub(super) fn exact_product(product: &mut [u64], x: &[u64], y: &[u64]) {
    match (x, y) {
        (&[a, b], &[c, d]) => limbs::mul_fixed(product, &[a, b], &[c, d]),
        (&[a, b, c], &[d, e, f]) => limbs::mul_fixed(product, &[a, b, c], &[d, e, f]),
        (&[a, b, c, d], &[e, f, g, h]) => limbs::mul_fixed(product, &[a, b, c, d], &[e, f, g, h]),
        _ => limbs::mul(product, x, y),
    }
}

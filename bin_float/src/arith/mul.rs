//! Multiplication.

use super::{Path, estimate_limbs, fixed, narrow};
use crate::limbs::word::Native;
use crate::round::{Unrounded, excludes_boundaries, in_registers};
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
    #[cfg_attr(full_speed, inline(always))]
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
#[cfg_attr(full_speed, inline(always))]
pub(super) fn product<W: Native>(x: Unrounded<W>, y: Unrounded<W>) -> Unrounded<W::Double> {
    Unrounded {
        negative: x.negative != y.negative,
        exponent: x.exponent + y.exponent + 1,
        significand: x.significand.mul_wide(y.significand),
    }
}

#[inline(never)]
pub(super) fn mul_general(x: &BinFloat, y: &BinFloat, ctx: &BinaryContext) -> Flagged {
    if x.is_regular() && y.is_regular() {
        fixed::mul(x, y, ctx, |x, y, ctx| fixed::mul_short(x, y, ctx, mul_wide))
    } else {
        mul_special(x, y, ctx)
    }
}

#[inline(never)]
fn mul_special(x: &BinFloat, y: &BinFloat, ctx: &BinaryContext) -> Flagged {
    let negative = x.negative != y.negative;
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

#[inline(never)]
fn mul_wide(x: &BinFloat, y: &BinFloat, ctx: &BinaryContext) -> Flagged {
    let (x, y) = (x.unpack(), y.unpack());
    let whole = x.significand.len() + y.significand.len();
    if whole > estimate_limbs(ctx) {
        scratch!(leading, estimate_limbs(ctx));
        if let Some(product) = certain_product(leading, x, y, ctx) {
            return product.round_inexact(None, ctx);
        }
    }
    scratch!(product, whole);
    limbs::mul(product, x.significand, y.significand);
    of_factors(product, x, y).round_apart(ctx)
}

/// The product's `leading` limbs alone, unless they are too near a boundary to tell.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn certain_product<'a>(
    leading: &'a mut [u64],
    x: Unrounded<&[u64]>,
    y: Unrounded<&[u64]>,
    ctx: &BinaryContext,
) -> Option<Unrounded<&'a [u64]>> {
    let from = (x.significand.len() + y.significand.len()).checked_sub(leading.len())?;
    limbs::window(leading, x.significand, y.significand, from);
    let zeros = leading[leading.len() - 1].leading_zeros();
    (zeros < 2 && excludes_boundaries(leading, zeros, 2, ctx.precision))
        .then(|| of_factors(leading, x, y))
}

/// The `leading` limbs of `x * y` with their sign and exponent.
#[cfg_attr(full_speed, inline(always))]
fn of_factors<'a>(
    leading: &'a [u64],
    x: Unrounded<&[u64]>,
    y: Unrounded<&[u64]>,
) -> Unrounded<&'a [u64]> {
    Unrounded {
        negative: x.negative ^ y.negative,
        exponent: x.exponent + y.exponent + (leading[leading.len() - 1] >> 63) as i64,
        significand: leading,
    }
}

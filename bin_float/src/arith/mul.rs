//! Multiplication.

use super::{GUARD_BITS, Path, fixed, narrow};
use crate::round::{Unrounded, excludes_boundaries, in_registers};
use crate::word::Native;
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
        let (x, y) = (x.unpack(), y.unpack());
        return fixed::mul(x, y, ctx)
            .or_else(|| fixed::mul_short(x, y, ctx))
            .unwrap_or_else(|| mul_wide(x, y, ctx));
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

#[inline(never)]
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
    limbs::mul(product, x.significand, y.significand);
    round(product)
}

//! Multiplication.

use super::{Path, narrow};
use crate::round::{Unrounded, in_registers, round_integer};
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
        let (product, scale) = wide_product(x.unpack(), y.unpack());
        return round_integer(negative, &product, scale.into(), ctx);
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

/// The exact product's magnitude, as an integer and the exponent of its lowest bit.
#[inline(always)]
pub(super) fn wide_product(x: Unrounded<&[u64]>, y: Unrounded<&[u64]>) -> (limbs::Scratch, i64) {
    let mut product = limbs::zeros(x.significand.len() + y.significand.len());
    limbs::mul(&mut product, x.significand, y.significand);
    (product, x.scale() + y.scale())
}

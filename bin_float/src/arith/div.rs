//! Division.

use super::{Path, cmp_product, estimate_limbs, fixed, if_short_and_exact, round_estimate};
use crate::limbs::newton;
use crate::limbs::word::Native;
use crate::round::{Unrounded, in_registers, round_integer};
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, limbs, nan};

impl BinFloat {
    /// `self / divisor`, rounded once.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let (x, flags) = BinFloat::from(1).div_ctx(&BinFloat::from(-0.0), &BinaryContext::binary32());
    /// assert_eq!((x.to_f32(), flags), (f32::NEG_INFINITY, BinaryFlags::DIVISION_BY_ZERO));
    /// ```
    #[must_use]
    #[cfg_attr(full_speed, inline(always))]
    pub fn div_ctx(&self, divisor: &Self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        match Path::of([self.kind, divisor.kind, ctx.kind]) {
            Path::Single => div_narrow::<u64>(self.word(), divisor.word(), ctx),
            Path::Double => div_narrow::<u128>(self.word(), divisor.word(), ctx),
            Path::General => in_registers(div_general(&self.lend(), &divisor.lend(), ctx)),
        }
    }
}

#[cfg_attr(full_speed, inline(always))]
fn div_narrow<W: Native>(x: Unrounded<W>, y: Unrounded<W>, ctx: &BinaryContext) -> Flagged {
    // Halving is exact, and puts the quotient between 1/4 and 1.
    let significand = (x.significand >> 1).div(y.significand | W::TOP_BIT, ctx.precision);
    let quotient = Unrounded {
        negative: x.negative != y.negative,
        exponent: x.exponent - y.exponent,
        significand,
    };
    quotient.normalize_once().round(ctx)
}

#[inline(never)]
fn div_general(x: &BinFloat, y: &BinFloat, ctx: &BinaryContext) -> Flagged {
    if x.is_regular() && y.is_regular() {
        fixed::div(x, y, ctx, div_wide)
    } else {
        div_special(x, y, ctx)
    }
}

#[inline(never)]
fn div_special(x: &BinFloat, y: &BinFloat, ctx: &BinaryContext) -> Flagged {
    let negative = x.negative != y.negative;
    if let Some(nan) = nan::propagate([x, y], ctx) {
        return nan;
    }
    if x.kind == y.kind {
        BinFloat::invalid(ctx)
    } else if x.is_infinite() {
        BinFloat::exact_infinity(negative, ctx)
    } else if y.is_zero() {
        BinFloat::pole(negative, ctx)
    } else {
        BinFloat::exact_zero(negative, ctx)
    }
}

#[inline(never)]
fn div_wide(x: &BinFloat, y: &BinFloat, ctx: &BinaryContext) -> Flagged {
    // An exact quotient is no longer than `x`.
    let divide = |short: &_| Some(div_general(x, y, short));
    if let Some(exact) = if_short_and_exact(x.limbs().len(), ctx, divide) {
        return exact;
    }
    let (x, y) = (x.unpack(), y.unpack());
    // The quotient's top bit may be clear, and it needs a round and a sticky bit.
    let count = limbs::count(u64::from(ctx.precision) + 3);
    if count > 1 && y.significand.len() > 2 {
        scratch!(quotient, estimate_limbs(ctx));
        return round_estimate(estimate_quotient(quotient, x, y), ctx, |quotient| {
            cmp_product(x, (y.significand, y.scale()), quotient)
        });
    }
    scratch!(space, 2 * count + y.significand.len());
    let (quotient, dividend) = space.split_at_mut(count);
    let scale = x.exponent + 2 - 64 * dividend.len() as i64;
    let truncated = limbs::truncate_into(dividend, x.significand, scale - x.scale());
    limbs::div_rem(quotient, dividend, y.significand);
    quotient[0] |= u64::from(truncated || !limbs::is_zero(dividend));
    round_integer(
        x.negative ^ y.negative,
        quotient,
        (scale - y.scale()).into(),
        ctx,
    )
}

/// The `leading` limbs of `x / y`, within [`newton::ERROR`] units.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn estimate_quotient<'a>(
    leading: &'a mut [u64],
    x: Unrounded<&[u64]>,
    y: Unrounded<&[u64]>,
) -> Unrounded<&'a [u64]> {
    newton::half_quotient(leading, x.significand, y.significand);
    Unrounded {
        negative: x.negative ^ y.negative,
        exponent: x.exponent - y.exponent - i64::from(leading[leading.len() - 1].leading_zeros()),
        significand: leading,
    }
}

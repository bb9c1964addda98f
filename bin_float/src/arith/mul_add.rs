//! Fused multiply-add.

use super::add::{add, cancelled, sum};
use super::mul::{mul_general, product};
use super::{GUARD_BITS, Path, fixed, narrow, wide_sum};
use crate::limbs::Shifted;
use crate::limbs::word::Native;
use crate::round::{Unrounded, excludes_boundaries, in_registers};
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, NanPolicy, limbs, nan};

impl BinFloat {
    /// `self * factor + addend`, rounded once.
    ///
    /// Zero times infinity raises invalid even if the addend is a quiet NaN.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let [x, y, z] = [0.1, 10.0, -1.0].map(BinFloat::from);
    /// let (error, flags) = x.mul_add_ctx(&y, &z, &BinaryContext::binary64());
    /// assert_eq!(error.to_hex(), "0x1p-54");
    /// assert!(flags.is_empty());
    /// ```
    #[must_use]
    #[cfg_attr(full_speed, inline(always))]
    pub fn mul_add_ctx(
        &self,
        factor: &Self,
        addend: &Self,
        ctx: &BinaryContext,
    ) -> (Self, BinaryFlags) {
        match Path::of([self.kind, factor.kind, addend.kind, ctx.kind]) {
            Path::Single => {
                let short = self.precision.max(factor.precision) <= u64::MAX_PRECISION / 2;
                mul_add_narrow::<u64>(self.word(), factor.word(), addend.word(), short, ctx)
            }
            Path::Double => {
                mul_add_narrow::<u128>(self.word(), factor.word(), addend.word(), false, ctx)
            }
            Path::General => in_registers(mul_add_general(
                &self.lend(),
                &factor.lend(),
                &addend.lend(),
                ctx,
            )),
        }
    }
}

#[cfg_attr(full_speed, inline(always))]
fn mul_add_narrow<W: Native>(
    x: Unrounded<W>,
    y: Unrounded<W>,
    z: Unrounded<W>,
    fits_one_word: bool,
    ctx: &BinaryContext,
) -> Flagged {
    let product = product(x, y).normalize_once();
    let total = if fits_one_word {
        sum(narrow::<W>(product), z)
    } else {
        let z = Unrounded {
            negative: z.negative,
            exponent: z.exponent,
            significand: z.significand.widen(),
        };
        sum(product, z).map(narrow::<W>)
    };
    match total {
        Some(total) => total.round(ctx),
        None => cancelled(ctx),
    }
}

#[inline(never)]
fn mul_add_general(x: &BinFloat, y: &BinFloat, z: &BinFloat, ctx: &BinaryContext) -> Flagged {
    if x.is_regular() && y.is_regular() && z.is_regular() {
        fixed::mul_add(x, y, z, ctx, mul_add_wide)
    } else {
        mul_add_special(x, y, z, ctx)
    }
}

#[inline(never)]
fn mul_add_special(x: &BinFloat, y: &BinFloat, z: &BinFloat, ctx: &BinaryContext) -> Flagged {
    if !(x.is_regular() && y.is_regular()) {
        // The product is zero, infinite or NaN. Processors pass a NaN on to the sum.
        let exact = BinaryContext::EXACT.with_nan_policy(ctx.nan_policy());
        let (product, flags) = mul_general(x, y, &exact);
        let (result, more) = nan::propagate([x, y, z], ctx)
            .filter(|_| ctx.nan_policy() == NanPolicy::FirstOperand)
            .unwrap_or_else(|| add(&product, z, z.negative, ctx));
        return (result, flags | more);
    }
    if z.is_zero() {
        mul_general(x, y, ctx)
    } else {
        z.round_with_sign(z.negative, ctx)
    }
}

#[inline(never)]
fn mul_add_wide(x: &BinFloat, y: &BinFloat, z: &BinFloat, ctx: &BinaryContext) -> Flagged {
    let (x, y, z) = (x.unpack(), y.unpack(), z.unpack());
    let whole = x.significand.len() + y.significand.len();
    let count = limbs::count(u64::from(ctx.precision) + GUARD_BITS + 24);
    if whole > count {
        scratch!(sum, count + 1);
        if let Some(sum) = certain_sum(sum, x, y, z, ctx) {
            return sum.round_inexact(None, ctx);
        }
    }
    scratch!(product, whole);
    limbs::mul(product, x.significand, y.significand);
    let short = !product[whole - 1] >> 63;
    let mut carry = false;
    for limb in &mut *product {
        (*limb, carry) = limb.carrying_add(*limb & short.wrapping_neg(), carry);
    }
    let exponent = x.exponent + y.exponent + 1 - short as i64;
    let product = Unrounded {
        negative: x.negative ^ y.negative,
        exponent,
        significand: limbs::trim_low(product),
    };
    wide_sum::add_terms(product, z, ctx)
}

/// Forms only the limbs of the product that reach the `sum`. `None` if too much cancels or
/// the sum is too near a boundary.
#[cfg_attr(full_speed, inline(always))]
fn certain_sum<'a>(
    sum: &'a mut [u64],
    x: Unrounded<&[u64]>,
    y: Unrounded<&[u64]>,
    z: Unrounded<&[u64]>,
    ctx: &BinaryContext,
) -> Option<Unrounded<&'a [u64]>> {
    let count = sum.len() - 1;
    // The sum keeps the product's limb boundaries, with a limb above for its carry and sign.
    let (whole, product_scale) = (
        x.significand.len() + y.significand.len(),
        x.scale() + y.scale(),
    );
    let above = usize::try_from(((z.exponent - x.exponent - y.exponent).max(0) + 3) / 64)
        .ok()
        .filter(|&limbs| limbs < count)?;
    let from = whole + above - count;
    limbs::window(
        &mut sum[..count - above],
        x.significand,
        y.significand,
        from,
    );
    let scale = product_scale + 64 * from as i64;
    let addend = Shifted::new(z.significand, scale - z.scale());
    let flipped = limbs::accumulate(sum, addend, x.negative ^ y.negative ^ z.negative);
    if flipped {
        limbs::negate(sum);
    }
    // In units of the lowest limb, the window is under 2 too low and the truncated addend under 1.
    // Whatever their signs, the sum errs by under 2 + 1 = 3.
    let sum = limbs::trim_high(sum);
    let zeros = sum.last()?.leading_zeros();
    let certain = limbs::bit_length(sum) > u64::from(ctx.precision) + 8
        && excludes_boundaries(sum, zeros, 3, ctx.precision);
    certain.then(|| Unrounded {
        negative: x.negative ^ y.negative ^ flipped,
        exponent: scale + limbs::bit_length(sum) as i64 - 1,
        significand: sum,
    })
}

//! Fused multiply-add.

use super::add::{add, add_wide, cancelled, sum};
use super::mul::{mul_general, product, wide_product};
use super::{Path, narrow};
use crate::round::{Unrounded, in_registers};
use crate::word::Native;
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, limbs, nan};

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
    #[cfg_attr(not(debug_assertions), inline(always))]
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

#[inline(always)]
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
    if !(x.is_regular() && y.is_regular()) {
        // The product is zero, infinite or NaN, so rounding it changes nothing.
        let (product, flags) = mul_general(x, y, ctx);
        let (result, more) =
            nan::propagate([x, y, z], ctx).unwrap_or_else(|| add(&product, z, z.negative, ctx));
        return (result, flags | more);
    }
    if z.is_zero() {
        return x.mul_ctx(y, ctx);
    }
    if !z.is_regular() {
        return z.round_with_sign(z.negative, ctx);
    }
    let (product, scale) = wide_product(x.unpack(), y.unpack());
    let length = limbs::bit_length(&product) as i64;
    let mut normalized = limbs::zeros(product.len());
    limbs::shift_into(
        &mut normalized,
        &product,
        length - 64 * product.len() as i64,
    );
    let product = Unrounded {
        negative: x.negative != y.negative,
        exponent: scale + length - 1,
        significand: limbs::trim_low(&normalized),
    };
    add_wide(product, z.unpack(), ctx)
}

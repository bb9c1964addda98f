//! Square root.

use super::{Path, cmp_product, estimate_limbs, fixed, if_short_and_exact, round_estimate};
use crate::limbs::newton;
use crate::limbs::word::Native;
use crate::round::{Unrounded, in_registers};
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, limbs};

impl BinFloat {
    /// The square root, rounded once. That of `-0` is `-0`; of any other negative
    /// number, NaN with the invalid flag.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (root, _) = BinFloat::from(2).sqrt_ctx(&BinaryContext::binary64());
    /// assert_eq!(root.to_f64(), std::f64::consts::SQRT_2);
    /// ```
    #[must_use]
    #[cfg_attr(full_speed, inline(always))]
    pub fn sqrt_ctx(&self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        match Path::of([self.kind, ctx.kind]) {
            Path::Single if !self.negative => sqrt_narrow::<u64>(self.word(), ctx),
            Path::Double if !self.negative => sqrt_narrow::<u128>(self.word(), ctx),
            _ => in_registers(sqrt_general(&self.lend(), ctx)),
        }
    }
}

#[cfg_attr(full_speed, inline(always))]
fn sqrt_narrow<W: Native>(x: Unrounded<W>, ctx: &BinaryContext) -> Flagged {
    let significand = x.significand.sqrt(x.exponent & 1 != 0, ctx.precision);
    Unrounded {
        negative: false,
        exponent: x.exponent >> 1,
        significand,
    }
    .round(ctx)
}

#[inline(never)]
fn sqrt_general(x: &BinFloat, ctx: &BinaryContext) -> Flagged {
    if x.negative && !x.is_zero() && !x.is_nan() {
        return BinFloat::invalid(ctx);
    }
    if !x.is_regular() {
        return x.round_with_sign(x.negative, ctx);
    }
    fixed::sqrt(x, ctx, sqrt_wide)
}

#[inline(never)]
fn sqrt_wide(x: &BinFloat, ctx: &BinaryContext) -> Flagged {
    // An exact root is no longer than `x`.
    let root = |short: &_| Some(sqrt_general(x, short));
    if let Some(exact) = if_short_and_exact(x.limbs().len(), ctx, root) {
        return exact;
    }
    let x = x.unpack();
    let count = limbs::count(u64::from(ctx.precision) + 2);
    if count > 3 {
        scratch!(root, estimate_limbs(ctx));
        newton::root(root, x.significand, x.exponent & 1 == 0);
        let estimate = Unrounded {
            negative: false,
            exponent: x.exponent >> 1,
            significand: &*root,
        };
        return round_estimate(estimate, ctx, |root| cmp_product(x, root, root));
    }
    scratch!(space, 3 * count);
    let (root, radicand) = space.split_at_mut(count);
    let even_scale = (x.exponent | 1) + 1 - 128 * count as i64;
    let truncated = limbs::truncate_into(radicand, x.significand, even_scale - x.scale());
    limbs::sqrt_rem(root, radicand);
    root[0] |= u64::from(truncated || !limbs::is_zero(radicand));
    Unrounded {
        negative: false,
        exponent: x.exponent >> 1,
        significand: &*root,
    }
    .round(ctx)
}

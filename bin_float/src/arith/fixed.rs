//! Operands and results that need no heap, far from the exponent limits. With every
//! length a constant, these run the narrow algorithms on a wider word.

use alloc::boxed::Box;
use core::array::from_fn;

use super::add::sum;
use super::sized::{inexact_quotient, inexact_root, only_limb, over_limb, short_product, widen};
use crate::limbs;
use crate::limbs::word::Multi;
use crate::number::INLINE;
use crate::round::{Unrounded, excludes_boundaries};
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged};

/// Defines an operation on regular numbers, in the fewest limbs `N` that hold them and the
/// result. Where that has no value, `$otherwise` gives it.
macro_rules! operation {
    ($name:ident($($operand:ident),*; $($negative:ident)?; $ctx:ident) $body:block) => {
        #[cfg_attr(full_speed, inline(always))]
        pub(super) fn $name(
            $($operand: &BinFloat,)*
            $($negative: bool,)?
            ctx: &BinaryContext,
            otherwise: fn($(operation!(@type $operand &BinFloat),)* $(operation!(@type $negative bool),)? &BinaryContext) -> Flagged,
        ) -> Flagged {
            #[inline(never)]
            fn sized<const N: usize, const WIDER: usize, const TWICE: usize>(
                $($operand: &BinFloat,)*
                $($negative: bool,)?
                ctx: &BinaryContext,
                otherwise: fn($(operation!(@type $operand &BinFloat),)* $(operation!(@type $negative bool),)? &BinaryContext) -> Flagged,
            ) -> Flagged {
                let exact = {
                    #[allow(unused_variables)]
                    let $ctx = ctx;
                    $(let $operand = unpack::<N>($operand);)*
                    $body
                };
                match exact {
                    Some(exact) if ctx.is_well_inside(exact.exponent) => round::<N, _>(exact, ctx),
                    _ => otherwise($($operand,)* $($negative,)? ctx),
                }
            }
            let needs = |count: usize| (ctx.precision > 64 * count as u32) $(|| $operand.is_longer_than(count))*;
            if needs(INLINE) {
                otherwise($($operand,)* $($negative,)? ctx)
            } else if needs(3) {
                sized::<4, 5, 9>($($operand,)* $($negative,)? ctx, otherwise)
            } else if needs(2) {
                sized::<3, 4, 7>($($operand,)* $($negative,)? ctx, otherwise)
            } else {
                sized::<2, 3, 5>($($operand,)* $($negative,)? ctx, otherwise)
            }
        }
    };
    (@type $_:ident $type:ty) => { $type };
}

operation!(add(x, y; negative; ctx) { sum(widen::<N, WIDER>(x), widen(Unrounded { negative, ..y })) });

operation!(mul(x, y; ; ctx) { Some(product::<N, TWICE>(x, y)) });

operation!(mul_add(x, y, z; ; ctx) {
    // In units of the larger term's lowest bit, the product is under 2 WIDER too low. `sum` shifts
    // right to make room for a carry, which loses at most 1 of the larger term and under 2 of the
    // smaller. So the total errs by under 2 WIDER + 4, or by that times 2^(larger - total.exponent)
    // in its own units. If over 24 bits cancel, the exact product is used, so that this bound stays
    // far below a limb.
    let product = short_product::<N, WIDER>(x, y);
    let larger = product.exponent.max(z.exponent);
    let certain = |total: &Unrounded<Multi<WIDER>>| {
        let error = (2 * WIDER as u64 + 4) << (larger + 1 - total.exponent).min(25) >> 1;
        larger - total.exponent <= 24 && excludes_boundaries(&total.significand.0, 0, error, ctx.precision)
    };
    match sum(product, widen(z)).filter(certain) {
        Some(total) => Some(total.with(Multi::<TWICE>::leading(&total.significand.0))),
        None => {
            crate::cold_path();
            sum(self::product::<N, TWICE>(x, y), widen(z))
        }
    }
});

operation!(div(x, y; ; ctx) {
    match only_limb(y) {
        Some(divisor) => Some(over_limb::<N, WIDER>(x, y.with(divisor))),
        None => inexact_quotient::<N, WIDER>(x, y),
    }
});

operation!(sqrt(x; ; ctx) { inexact_root::<N, WIDER>(x) });

#[inline(always)]
fn unpack<const N: usize>(x: &BinFloat) -> Unrounded<[u64; N]> {
    x.word::<u64>().with(from_fn(|i| x.leading[INLINE - N + i]))
}

/// The product of five to eight limbs by as many, to as many, unless it is near a boundary.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn mul_short(
    x: &BinFloat,
    y: &BinFloat,
    ctx: &BinaryContext,
    otherwise: Binary,
) -> Flagged {
    #[inline(never)]
    fn sized<const N: usize, const WIDER: usize>(
        x: &BinFloat,
        y: &BinFloat,
        ctx: &BinaryContext,
        otherwise: Binary,
    ) -> Flagged {
        let unpack = |x: &BinFloat| {
            Some(
                x.word::<u64>()
                    .with(<[u64; N]>::try_from(x.heap.as_deref()?).ok()?),
            )
        };
        if let (Some(x), Some(y)) = (unpack(x), unpack(y))
            && let product = short_product::<N, WIDER>(x, y)
            && let limbs = product.significand.0
            && excludes_boundaries(&limbs, 0, 2 * WIDER as u64, ctx.precision)
            && ctx.is_well_inside(product.exponent)
        {
            let kept = Box::new(from_fn::<_, N, _>(|i| limbs[i + 1]));
            return (
                product
                    .with(limbs[0] | 1)
                    .keep_boxed(kept, ctx.precision, ctx)
                    .0,
                BinaryFlags::INEXACT,
            );
        }
        otherwise(x, y, ctx)
    }
    match limbs::count(ctx.precision.into()) {
        5 => sized::<5, 6>(x, y, ctx, otherwise),
        6 => sized::<6, 7>(x, y, ctx, otherwise),
        7 => sized::<7, 8>(x, y, ctx, otherwise),
        8 => sized::<8, 9>(x, y, ctx, otherwise),
        _ => otherwise(x, y, ctx),
    }
}

type Binary = fn(&BinFloat, &BinFloat, &BinaryContext) -> Flagged;

/// The exact product, above a spare limb.
#[cfg_attr(full_speed, inline(always))]
fn product<const N: usize, const M: usize>(
    x: Unrounded<[u64; N]>,
    y: Unrounded<[u64; N]>,
) -> Unrounded<Multi<M>> {
    let mut product = [0; M];
    limbs::mul_fixed(&mut product[1..], &x.significand, &y.significand);
    Unrounded {
        negative: x.negative ^ y.negative,
        exponent: x.exponent + y.exponent + 1,
        significand: Multi(product),
    }
    .normalize_once()
}

#[cfg_attr(full_speed, inline(always))]
fn round<const N: usize, const M: usize>(x: Unrounded<Multi<M>>, ctx: &BinaryContext) -> Flagged {
    let limbs = x.significand.0;
    let any = |lower: &[u64]| u64::from(lower.iter().fold(0, |any, limb| any | limb) != 0);
    let below = limbs[M - N - 1] | any(&limbs[..M - N - 1]);
    let kept: [u64; N] = from_fn(|i| limbs[M - N + i]);
    let (value, cut) = if ctx.precision > 64 * (N as u32 - 1) {
        x.with(below).keep_inline(kept, ctx.precision, ctx)
    } else {
        // The result has fewer limbs than an operand.
        let (lower, kept) = kept.split_at(N - limbs::count(ctx.precision.into()));
        let (last, lower) = (lower[lower.len() - 1], &lower[..lower.len() - 1]);
        x.with(last | any(lower) | u64::from(below != 0)).keep_few(
            kept.len(),
            |i| kept[i],
            ctx.precision,
            ctx,
        )
    };
    (value, BinaryFlags::INEXACT.when(cut.is_inexact()))
}

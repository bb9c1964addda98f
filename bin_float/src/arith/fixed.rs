//! Operands and results that all fill the same few limbs, far from the exponent
//! limits. With every length a constant, these run the narrow algorithms on a wider word.

use alloc::boxed::Box;
use core::array::from_fn;

use super::add::sum;

use crate::limbs::{self, digits, short_product};
use crate::round::{Unrounded, excludes_boundaries};
use crate::word::Multi;
use crate::{BinaryContext, BinaryFlags, Flagged};

type Operand<'a> = Unrounded<&'a [u64]>;

/// Calls `$function::<N, { N + 1 }, { 2 N + 1 }>` for the context's `N` limbs.
macro_rules! by_limbs {
    ($function:ident($($operand:ident),*; $ctx:ident)) => {
        match limbs::count($ctx.precision.into()) {
            2 => $function::<2, 3, 5>($($operand,)* $ctx),
            3 => $function::<3, 4, 7>($($operand,)* $ctx),
            4 => $function::<4, 5, 9>($($operand,)* $ctx),
            _ => None,
        }
    };
}

/// Defines an operation that returns `None` where it does not apply.
macro_rules! operation {
    ($name:ident($($operand:ident),*; $ctx:ident) $body:block) => {
        #[inline(always)]
        pub(super) fn $name($($operand: Operand,)* $ctx: &BinaryContext) -> Option<Flagged> {
            #[inline(always)]
            fn sized<const N: usize, const WIDER: usize, const TWICE: usize>($($operand: Operand,)* $ctx: &BinaryContext) -> Option<Flagged> {
                $(let $operand = with($operand, <&[u64; N]>::try_from($operand.significand).ok()?);)*
                round::<N, _>($body, $ctx)
            }
            by_limbs!(sized($($operand),*; $ctx))
        }
    };
}

operation!(add(x, y; ctx) { sum(widen::<N, WIDER>(x), widen(y))? });

operation!(mul(x, y; ctx) { product::<N, TWICE>(x, y) });

operation!(mul_add(x, y, z; ctx) { sum(product::<N, TWICE>(x, y), widen(z))? });

operation!(div(x, y; ctx) {
    let mut quotient = [0; WIDER];
    let divisor = Multi::<WIDER>::leading(y.significand).0;
    digits::half_quotient(&mut quotient, x.significand, &divisor[usize::from(N > 2)..]).then_some(())?;
    quotient[0] |= 1;
    Unrounded { negative: x.negative ^ y.negative, exponent: x.exponent - y.exponent, significand: Multi(quotient) }.normalize_once()
});

operation!(sqrt(x; ctx) {
    let mut root = [0; WIDER];
    (N > 2 && digits::root(&mut root, x.significand, x.exponent & 1 == 0)).then_some(())?;
    root[0] |= 1;
    Unrounded { negative: false, exponent: x.exponent >> 1, significand: Multi(root) }
});

/// The product of five to eight limbs, from the partial products that reach the result.
#[inline(always)]
pub(super) fn mul_short(x: Operand, y: Operand, ctx: &BinaryContext) -> Option<Flagged> {
    fn sized<const N: usize, const WIDER: usize>(
        x: Operand,
        y: Operand,
        ctx: &BinaryContext,
    ) -> Option<Flagged> {
        let padded =
            |x: Operand| Some(Multi::<WIDER>::leading::<N>(x.significand.try_into().ok()?).0);
        let significand = Multi(short_product(&padded(x)?, &padded(y)?, 0));
        let product = Unrounded {
            negative: x.negative ^ y.negative,
            exponent: x.exponent + y.exponent + 1,
            significand,
        }
        .normalize_once();
        excludes_boundaries(&product.significand.0, 0, 2 * WIDER as u64, ctx.precision)
            .then(|| round::<N, _>(product, ctx))?
    }
    match limbs::count(ctx.precision.into()) {
        5 => sized::<5, 6>(x, y, ctx),
        6 => sized::<6, 7>(x, y, ctx),
        7 => sized::<7, 8>(x, y, ctx),
        8 => sized::<8, 9>(x, y, ctx),
        _ => None,
    }
}

#[inline(always)]
fn with<S, T>(x: Unrounded<S>, significand: T) -> Unrounded<T> {
    Unrounded {
        negative: x.negative,
        exponent: x.exponent,
        significand,
    }
}

#[inline(always)]
fn widen<const N: usize, const M: usize>(x: Unrounded<&[u64; N]>) -> Unrounded<Multi<M>> {
    with(x, Multi::leading(x.significand))
}

/// The exact product, above a spare limb.
#[inline(always)]
fn product<const N: usize, const M: usize>(
    x: Unrounded<&[u64; N]>,
    y: Unrounded<&[u64; N]>,
) -> Unrounded<Multi<M>> {
    let mut product = [0; M];
    limbs::mul_fixed(&mut product[1..], x.significand, y.significand);
    Unrounded {
        negative: x.negative ^ y.negative,
        exponent: x.exponent + y.exponent + 1,
        significand: Multi(product),
    }
    .normalize_once()
}

#[inline(always)]
fn round<const N: usize, const M: usize>(
    x: Unrounded<Multi<M>>,
    ctx: &BinaryContext,
) -> Option<Flagged> {
    if !ctx.is_well_inside(x.exponent) {
        return None;
    }
    let limbs = x.significand.0;
    let sticky = limbs[..M - N - 1].iter().fold(0, |any, limb| any | limb) != 0;
    let below = with(x, limbs[M - N - 1] | u64::from(sticky));
    let (value, cut) = if N == 2 {
        below.keep_head([limbs[M - 2], limbs[M - 1]], ctx.precision, ctx)
    } else {
        below.keep_boxed(
            Box::new(from_fn::<_, N, _>(|i| limbs[M - N + i])),
            ctx.precision,
            ctx,
        )
    };
    Some((value, BinaryFlags::INEXACT.when(cut.is_inexact())))
}

//! Operators on five to eight limbs. The significands are on the heap, but are short enough for
//! [`sized`] to beat the loops that serve any length.

use alloc::boxed::Box;

use super::sized::{self, Operand, Wider};
use crate::{BinFloat, BinaryContext, limbs};

/// Defines `$name(x, y, negative, ctx)`, which replaces the regular number `x` by the result for
/// `±|y|`, in the storage of `x`, to nearest. It returns `None`, with nothing changed, for other lengths, for a
/// shorter result, and at the exponent limits.
macro_rules! in_place {
    ($name:ident, |$x:ident, $y:ident, $ctx:ident| $result:expr) => {
        #[inline(always)]
        pub(super) fn $name(
            x: &mut BinFloat,
            y: &BinFloat,
            negative: bool,
            ctx: &BinaryContext,
        ) -> Option<()> {
            #[inline(never)]
            fn sized<const N: usize, const WIDER: usize>(
                x: &mut BinFloat,
                y: &BinFloat,
                negative: bool,
                precision: u32,
            ) -> Option<()> {
                let $ctx = &BinaryContext::nearest(precision);
                let ($x, $y) = (
                    operand::<N>(x)?,
                    Operand {
                        negative,
                        ..operand::<N>(y)?
                    },
                );
                store::<N, WIDER>(x, $result, $ctx)
            }
            match limbs::count(ctx.precision.into()) {
                5 => sized::<5, 6>(x, y, negative, ctx.precision),
                6 => sized::<6, 7>(x, y, negative, ctx.precision),
                7 => sized::<7, 8>(x, y, negative, ctx.precision),
                8 => sized::<8, 9>(x, y, negative, ctx.precision),
                _ => None,
            }
        }
    };
}

in_place!(add, |x, y, ctx| sized::add(x, y)?);
in_place!(mul, |x, y, ctx| sized::mul(x, y, ctx));
in_place!(div, |x, y, ctx| sized::div(x, y, ctx));

/// A regular number that fills `N` limbs, or that needs no heap.
#[inline(always)]
fn operand<const N: usize>(x: &BinFloat) -> Option<Operand<N>> {
    let limbs = match x.heap.as_deref() {
        Some(limbs) => limbs.try_into().ok()?,
        None => limbs::word::Multi::leading(&x.leading).0,
    };
    Some(x.word::<u64>().with(limbs))
}

#[inline(always)]
fn store<const N: usize, const WIDER: usize>(
    x: &mut BinFloat,
    result: Wider<WIDER>,
    ctx: &BinaryContext,
) -> Option<()> {
    let mut kept = limbs::word::Multi::<N>::leading(&result.significand.0).0;
    let (exponent, _) =
        (result.with(result.significand.0[0])).keep_limbs(&mut kept, ctx.precision, ctx);
    // A number is stored without zero limbs at its low end.
    if !ctx.is_well_inside(result.exponent) || kept[0] == 0 {
        return None;
    }
    match x.heap.as_deref_mut() {
        Some(limbs) => limbs.copy_from_slice(&kept),
        None => x.heap = Some(Box::new(kept)),
    }
    x.leading = limbs::word::Multi::leading(&kept).0;
    (x.exponent, x.negative) = (exponent, result.negative);
    (x.precision, x.kind) = (ctx.precision, ctx.kind);
    Some(())
}

//! Arithmetic into the left operand, whose storage is kept if it is on the heap.

use super::div::estimate_quotient;
use super::mul::certain_product;
use super::{boxed, estimate_limbs, is_certain, wide_sum};
use crate::{BinFloat, BinaryContext};

/// Defines a method that works in place, to nearest at `precision`. If it cannot reuse the storage, it returns `None` and
/// changes nothing.
macro_rules! in_place {
    ($name:ident($x:ident, $y:ident, $ctx:ident) $short:ident($negative:expr) or $body:block) => {
        impl BinFloat {
            #[inline(always)]
            pub(crate) fn $name(&mut self, other: &Self, precision: u32) -> Option<()> {
                #[inline(never)]
                fn long($x: &mut BinFloat, $y: &BinFloat, $ctx: &BinaryContext) -> Option<()> $body
                #[inline(never)]
                fn wide($x: &mut BinFloat, $y: &BinFloat, precision: u32) -> Option<()> {
                    let $ctx = &BinaryContext::nearest(precision);
                    boxed::$short($x, $y, $negative, $ctx).or_else(|| long($x, $y, $ctx))
                }
                (self.heap.is_some() && self.is_regular() && other.is_regular()).then_some(())?;
                wide(self, &other.lend(), precision)
            }
        }
    };
}

in_place!(add_in_place(x, y, ctx) add(y.negative) or { wide_sum::add_in_place(x, y, y.negative, ctx) });

in_place!(sub_in_place(x, y, ctx) add(!y.negative) or { wide_sum::add_in_place(x, y, !y.negative, ctx) });

in_place!(mul_in_place(x, y, ctx) mul(y.negative) or {
    scratch!(leading, estimate_limbs(ctx));
    let product = certain_product(leading, x.unpack(), y.unpack(), ctx)?;
    *x = product.round_inexact(x.heap.take(), ctx).0;
    Some(())
});

in_place!(div_in_place(x, y, ctx) div(y.negative) or {
    scratch!(leading, estimate_limbs(ctx));
    let quotient = estimate_quotient(leading, x.unpack(), y.unpack());
    is_certain(quotient.significand, ctx).then(|| *x = quotient.round_inexact(x.heap.take(), ctx).0)
});

impl BinFloat {
    /// A remainder is never worked out in place.
    #[inline(always)]
    pub(crate) fn rem_in_place(&mut self, _: &Self, _: u32) -> Option<()> {
        None
    }
}

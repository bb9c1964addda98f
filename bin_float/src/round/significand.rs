//! Cutting a significand to length, for each way of holding one.

use alloc::boxed::Box;

use super::{Cut, Unrounded};
use crate::float::Kind;
use crate::word::{Native, join, split};
use crate::{BinFloat, BinaryContext, limbs};

/// A native word with its top bit set, or limbs with a nonzero top limb.
pub(crate) trait Significand: Copy {
    /// Rounds `x` to its leading `bits` bits, whatever its exponent. `bits` is at
    /// least 1, at most the context's precision and, in a word, less than its width.
    fn keep(x: Unrounded<Self>, bits: u32, ctx: &BinaryContext) -> (BinFloat, Cut);

    fn is_power_of_two(self) -> bool;
}

impl<W: Native> Significand for W {
    #[inline(always)]
    fn keep(x: Unrounded<W>, bits: u32, ctx: &BinaryContext) -> (BinFloat, Cut) {
        let (sum, carry, cut) = x
            .significand
            .add_and_truncate(bits, |odd| ctx.rounding.bias(x.negative, odd));
        let head = (sum | W::TOP_BIT).to_head();
        let exponent = x.exponent + i64::from(carry);
        (
            BinFloat::inline(ctx.kind, x.negative, exponent, head, ctx.precision),
            cut,
        )
    }

    #[inline(always)]
    fn is_power_of_two(self) -> bool {
        self == W::TOP_BIT
    }
}

impl Significand for &[u64] {
    #[inline(always)]
    fn keep(x: Unrounded<Self>, bits: u32, ctx: &BinaryContext) -> (BinFloat, Cut) {
        let source = x.significand;
        let count = limbs::count(bits.into());
        // The usual case: enough limbs, in place, of which those kept end in a nonzero one.
        if let Some(below) = source.len().checked_sub(count)
            && source[source.len() - 1] >> 63 != 0
            && count > 2
            && source[below] >> (bits.wrapping_neg() % 64) != 0
        {
            let (rest, kept) = source.split_at(below);
            return finish(x, kept.into(), rest, bits, ctx);
        }
        keep_any(x, bits, ctx)
    }

    fn is_power_of_two(self) -> bool {
        matches!(limbs::trim_low(self), [top] if top.is_power_of_two())
    }
}

/// [`Significand::keep`] for limbs in any position, and of any length.
#[inline(never)]
fn keep_any(x: Unrounded<&[u64]>, bits: u32, ctx: &BinaryContext) -> (BinFloat, Cut) {
    let source = limbs::trim_low(x.significand);
    let length = limbs::bit_length(source);
    let bits = u64::from(bits).min(length - u64::from(source[0].trailing_zeros())) as u32;
    let count = limbs::count(bits.into());
    let offset = length as i64 - 64 * count as i64;
    let mut rest = [0];
    let sticky = limbs::truncate_into(&mut rest, source, offset - 64);
    rest[0] |= u64::from(sticky);
    if count > 2 {
        let mut kept = alloc::vec![0; count].into_boxed_slice();
        limbs::shift_into(&mut kept, source, offset);
        return finish(x, kept, &rest, bits, ctx);
    }
    let mut head = [0; 2];
    limbs::shift_into(&mut head[2 - count..], source, offset);
    let (carry, cut) = round_in_place(&mut head[2 - count..], &rest, bits, x.negative, ctx);
    let (kind, exponent) = (Kind::holding(bits.into()), x.exponent + i64::from(carry));
    (
        BinFloat::inline(
            kind,
            x.negative,
            exponent,
            join(head[1], head[0]),
            ctx.precision,
        ),
        cut,
    )
}

/// Rounds `kept`, three or more limbs with `rest` below them, into a number.
#[inline(always)]
fn finish(
    x: Unrounded<&[u64]>,
    mut kept: Box<[u64]>,
    rest: &[u64],
    bits: u32,
    ctx: &BinaryContext,
) -> (BinFloat, Cut) {
    let (carry, cut) = round_in_place(&mut kept, rest, bits, x.negative, ctx);
    let head = join(kept[kept.len() - 1], kept[kept.len() - 2]);
    let heap = if kept[0] != 0 {
        Some(kept)
    } else {
        shorten(kept)
    };
    let value = BinFloat::inline(
        Kind::Wide,
        x.negative,
        x.exponent + i64::from(carry),
        head,
        ctx.precision,
    );
    (BinFloat { heap, ..value }, cut)
}

/// The limbs from the lowest nonzero one up, if they are more than two.
#[cold]
fn shorten(limbs: Box<[u64]>) -> Option<Box<[u64]>> {
    Some(limbs::trim_low(&limbs))
        .filter(|limbs| limbs.len() > 2)
        .map(Box::from)
}

/// Rounds to `bits` bits, which end in the lowest of the `kept` limbs. Also returns
/// whether that carried into the next binade.
#[inline(always)]
fn round_in_place(
    kept: &mut [u64],
    rest: &[u64],
    bits: u32,
    negative: bool,
    ctx: &BinaryContext,
) -> (bool, Cut) {
    let dropped = bits.wrapping_neg() % 64;
    let (next, lower) = rest
        .split_last()
        .map_or((0, rest), |(&next, lower)| (next, lower));
    let (cut, beyond) = split(join(kept[0], next) << (64 - dropped));
    let sticky = beyond != 0 || lower.iter().rev().any(|&limb| limb != 0);
    let cut = Cut(cut | u64::from(sticky));
    let truncated = kept[0] >> dropped;
    let up = ctx.rounding.increments(negative, truncated & 1 != 0, cut);
    kept[0] = truncated << dropped;
    let carry = limbs::add_limb(kept, u64::from(up) << dropped);
    if carry {
        kept[kept.len() - 1] = 1 << 63;
    }
    (carry, cut)
}

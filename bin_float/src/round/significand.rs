//! Cutting a significand to length, for each way of holding one.

use alloc::boxed::Box;

use super::{Cut, Unrounded};
use crate::float::Kind;
use crate::limbs::Shifted;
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
        // Limbs below the lowest set bit are never stored, however high the precision.
        let source = limbs::trim_low(x.significand);
        let length = limbs::bit_length(source);
        let bits = u64::from(bits).min(length - u64::from(source[0].trailing_zeros())) as u32;
        let count = limbs::count(bits.into());
        let kept = Shifted::new(source, length as i64 - 64 * count as i64);
        let below = kept.limb(-1) | u64::from(kept.any_below(-1));
        let x = Unrounded {
            negative: x.negative,
            exponent: x.exponent,
            significand: below,
        };
        if count > 2 {
            return x.keep_boxed(limbs::shifted(count, kept), bits, ctx);
        }
        x.keep_head(
            if count == 2 {
                [kept.limb(0), kept.limb(1)]
            } else {
                [0, kept.limb(0)]
            },
            bits,
            ctx,
        )
    }

    fn is_power_of_two(self) -> bool {
        matches!(limbs::trim_low(self), [top] if top.is_power_of_two())
    }
}

/// Here the significand is only the limb below those kept, with a sticky lowest bit.
impl Unrounded<u64> {
    /// Rounds one or two limbs, the last of which holds the last of `bits` bits.
    #[inline(always)]
    pub(crate) fn keep_head(
        self,
        mut head: [u64; 2],
        bits: u32,
        ctx: &BinaryContext,
    ) -> (BinFloat, Cut) {
        let (exponent, cut) = if bits > 64 {
            self.round_in_place(&mut head, bits, ctx)
        } else {
            self.round_in_place(&mut head[1..], bits, ctx)
        };
        let kind = Kind::holding(bits.into());
        (
            BinFloat::inline(
                kind,
                self.negative,
                exponent,
                join(head[1], head[0]),
                ctx.precision,
            ),
            cut,
        )
    }

    /// Rounds three or more limbs, the last of which holds the last of `bits` bits.
    #[inline(always)]
    pub(crate) fn keep_boxed(
        self,
        mut kept: Box<[u64]>,
        bits: u32,
        ctx: &BinaryContext,
    ) -> (BinFloat, Cut) {
        let (exponent, cut) = self.round_in_place(&mut kept, bits, ctx);
        let head = join(kept[kept.len() - 1], kept[kept.len() - 2]);
        let heap = if kept[0] != 0 {
            Some(kept)
        } else {
            shorten(kept)
        };
        let value = BinFloat::inline(Kind::Wide, self.negative, exponent, head, ctx.precision);
        (BinFloat { heap, ..value }, cut)
    }

    /// Returns the exponent after any carry.
    #[inline(always)]
    fn round_in_place(self, kept: &mut [u64], bits: u32, ctx: &BinaryContext) -> (i64, Cut) {
        let dropped = bits.wrapping_neg() % 64;
        let (cut, beyond) = split(join(kept[0], self.significand) << (64 - dropped));
        let cut = Cut(cut | u64::from(beyond != 0));
        let truncated = kept[0] >> dropped;
        let up = ctx
            .rounding
            .increments(self.negative, truncated & 1 != 0, cut);
        kept[0] = truncated.wrapping_add(up.into()) << dropped;
        if kept[0] == 0 {
            crate::cold_path();
            if up && limbs::add_limb(&mut kept[1..], 1) {
                kept[kept.len() - 1] = 1 << 63;
                return (self.exponent + 1, cut);
            }
        }
        (self.exponent, cut)
    }
}

/// The limbs from the lowest nonzero one up, if they are more than two.
#[cold]
fn shorten(limbs: Box<[u64]>) -> Option<Box<[u64]>> {
    Some(limbs::trim_low(&limbs))
        .filter(|limbs| limbs.len() > 2)
        .map(Box::from)
}

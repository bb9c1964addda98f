//! Cutting a significand to length, for each way of holding one.

use thin_vec::ThinVec;

use super::{Cut, Unrounded};
use crate::float::Kind;
use crate::heap::Heap;
use crate::word::{Native, join};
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
    fn keep(x: Unrounded<Self>, bits: u32, ctx: &BinaryContext) -> (BinFloat, Cut) {
        let source = limbs::trim_low(x.significand);
        let length = limbs::bit_length(source);
        let kept = u64::from(bits).min(length - u64::from(source[0].trailing_zeros()));
        let cut = match (length - kept).checked_sub(1) {
            Some(at) => Cut::new(limbs::bit(source, at), limbs::any_below(source, at)),
            None => Cut::NOTHING,
        };
        let mut exponent = x.exponent;
        let mut fill = |out: &mut [u64]| {
            let width = 64 * out.len() as u64;
            limbs::shift_into(out, source, length as i64 - width as i64);
            let unit = 1 << (width - kept);
            out[0] &= !(unit - 1);
            let up = ctx.rounding.increments(x.negative, out[0] & unit != 0, cut);
            if limbs::add_limb(out, unit * u64::from(up)) {
                out[out.len() - 1] = 1 << 63;
                exponent += 1;
            }
        };

        let mut head = [0; 2];
        let mut heap = Heap::NONE;
        match limbs::count(kept) {
            count @ ..=2 => fill(&mut head[2 - count..]),
            count => {
                let mut wide: ThinVec<u64> = core::iter::repeat_n(0, count).collect();
                fill(&mut wide);
                head = [wide[count - 2], wide[count - 1]];
                let zeros = count - limbs::trim_low(&wide).len();
                if count - zeros > 2 {
                    if zeros > 0 {
                        wide.drain(..zeros);
                    }
                    heap = Heap::new(wide);
                }
            }
        }
        let head = join(head[1], head[0]);
        let value = BinFloat::inline(
            Kind::holding(kept),
            x.negative,
            exponent,
            head,
            ctx.precision,
        );
        (BinFloat { heap, ..value }, cut)
    }

    fn is_power_of_two(self) -> bool {
        matches!(limbs::trim_low(self), [top] if top.is_power_of_two())
    }
}

//! Cutting a significand to length, for each way of holding one.

use alloc::boxed::Box;

use super::{Cut, Unrounded, in_registers};
use crate::limbs::Shifted;
use crate::limbs::word::{Multi, Native};
use crate::number::{INLINE, Kind};
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, limbs};

/// A native word with its top bit set, or limbs with a nonzero top limb.
pub(crate) trait Significand: Copy {
    /// Rounds `x` to its leading `bits` bits, whatever its exponent. `bits` is at
    /// least 1, at most the context's precision and, in a word, less than its width.
    fn keep(x: Unrounded<Self>, bits: u32, ctx: &BinaryContext) -> (BinFloat, Cut);

    fn is_power_of_two(self) -> bool;
}

impl<W: Native> Significand for W {
    #[cfg_attr(full_speed, inline(always))]
    fn keep(x: Unrounded<W>, bits: u32, ctx: &BinaryContext) -> (BinFloat, Cut) {
        let (sum, carry, cut) = x
            .significand
            .add_and_truncate(bits, |odd| ctx.rounding.bias(x.negative, odd));
        let head = (sum | W::TOP_BIT).to_head();
        let exponent = x.exponent + i64::from(carry);
        (
            BinFloat::inline(ctx.kind, x.negative, exponent, head, ctx.precision),
            Cut(cut),
        )
    }

    #[inline(always)]
    fn is_power_of_two(self) -> bool {
        self == W::TOP_BIT
    }
}

impl Significand for &[u64] {
    #[cfg_attr(full_speed, inline(always))]
    fn keep(x: Unrounded<Self>, bits: u32, ctx: &BinaryContext) -> (BinFloat, Cut) {
        // Limbs below the lowest set bit are never stored, however high the precision.
        let source = limbs::trim_low(x.significand);
        let length = limbs::bit_length(source);
        let bits = u64::from(bits).min(length - u64::from(source[0].trailing_zeros())) as u32;
        let count = limbs::count(bits.into());
        let kept = Shifted::new(source, length as i64 - 64 * count as i64);
        let x = x.with(kept.limb(-1) | u64::from(kept.any_below(-1)));
        if count > INLINE {
            x.keep_boxed(limbs::shifted(count, kept), bits, ctx)
        } else {
            x.keep_few(count, |i| kept.limb(i as i64), bits, ctx)
        }
    }

    fn is_power_of_two(self) -> bool {
        matches!(limbs::trim_low(self), [top] if top.is_power_of_two())
    }
}

/// Here the significand is only the limb below those kept, with a sticky lowest bit.
impl Unrounded<u64> {
    /// Rounds `N <= INLINE` limbs, the lowest of which holds the last of `bits` bits.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn keep_inline<const N: usize>(
        self,
        mut kept: [u64; N],
        bits: u32,
        ctx: &BinaryContext,
    ) -> (BinFloat, Cut) {
        const { assert!(N <= INLINE, "the lowest limbs would be lost") };
        let (exponent, cut) = self.keep_limbs(&mut kept, bits, ctx);
        let kind = if N > 2 {
            Kind::Wide
        } else {
            Kind::holding(bits.into())
        };
        let value = BinFloat {
            leading: Multi::leading(&kept).0,
            ..BinFloat::inline(kind, self.negative, exponent, 0, ctx.precision)
        };
        (value, cut)
    }

    /// Rounds `N` limbs where they lie, and returns their exponent.
    #[inline(always)]
    pub(crate) fn keep_limbs<const N: usize>(
        self,
        kept: &mut [u64; N],
        bits: u32,
        ctx: &BinaryContext,
    ) -> (i64, Cut) {
        let (mut carry, cut) = self.round_limb(&mut kept[0], bits, ctx);
        if carry {
            crate::cold_path();
            unrolled!(for i in 1..N => { (kept[i % N], carry) = kept[i % N].overflowing_add(carry.into()); });
            kept[N - 1] |= 1 << 63;
        }
        (self.exponent + i64::from(carry), cut)
    }

    /// [`keep_inline`](Self::keep_inline) for a `count` that is not a constant. It asks
    /// for each limb once, in order.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn keep_few(
        self,
        count: usize,
        mut limb: impl FnMut(usize) -> u64,
        bits: u32,
        ctx: &BinaryContext,
    ) -> (BinFloat, Cut) {
        let lowest = limb(0);
        match count {
            1 => self.keep_inline([lowest], bits, ctx),
            2 => self.keep_inline([lowest, limb(1)], bits, ctx),
            3 => self.keep_inline([lowest, limb(1), limb(2)], bits, ctx),
            _ => self.keep_inline([lowest, limb(1), limb(2), limb(3)], bits, ctx),
        }
    }

    /// The same for more than `INLINE` limbs.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn keep_boxed(
        self,
        mut kept: Box<[u64]>,
        bits: u32,
        ctx: &BinaryContext,
    ) -> (BinFloat, Cut) {
        let (carry, cut) = self.round_limb(&mut kept[0], bits, ctx);
        let value = BinFloat::inline(Kind::Wide, self.negative, self.exponent, 0, ctx.precision);
        match kept[..] {
            [1..=u64::MAX, .., a, b, c, d] => (
                BinFloat {
                    leading: [a, b, c, d],
                    heap: Some(kept),
                    ..value
                },
                cut,
            ),
            _ => in_registers((shorten(self.negative, self.exponent, kept, carry, ctx), cut)),
        }
    }

    /// Rounds the limb that holds the last of `bits` bits. Returns the carry out of it.
    #[cfg_attr(full_speed, inline(always))]
    fn round_limb(self, limb: &mut u64, bits: u32, ctx: &BinaryContext) -> (bool, Cut) {
        let dropped = bits.wrapping_neg() % 64;
        let cut = Cut(if dropped == 0 {
            self.significand
        } else {
            *limb << (64 - dropped) | u64::from(self.significand != 0)
        });
        let unit = 1 << dropped;
        let up = ctx
            .rounding
            .increments(self.negative, *limb & unit != 0, cut);
        let carry;
        (*limb, carry) = (*limb & unit.wrapping_neg()).overflowing_add(u64::from(up) << dropped);
        (carry, cut)
    }
}

impl Unrounded<&[u64]> {
    /// Rounds limbs whose interval of error [excludes the boundaries](super::excludes_boundaries),
    /// into the `spare` storage if that has the right size.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn round_inexact(self, spare: Option<Box<[u64]>>, ctx: &BinaryContext) -> Flagged {
        let count = limbs::count(ctx.precision.into());
        if count <= INLINE || !ctx.is_well_inside(self.exponent) {
            return self.round_apart(ctx);
        }
        let offset = limbs::bit_length(self.significand) as i64 - 64 * count as i64;
        let source = Shifted::new(self.significand, offset);
        let kept = match spare {
            Some(mut kept) if kept.len() == count => {
                limbs::shift_into(&mut kept, self.significand, offset);
                kept
            }
            _ => limbs::shifted(count, source),
        };
        let (value, _) = self
            .with(source.limb(-1) | 1)
            .keep_boxed(kept, ctx.precision, ctx);
        (value, BinaryFlags::INEXACT)
    }

    /// [`round`](Self::round), out of line.
    #[inline(never)]
    pub(crate) fn round_apart(self, ctx: &BinaryContext) -> Flagged {
        self.round(ctx)
    }
}

/// The number whose lowest limb was rounded to zero, with a `carry` or without.
#[cold]
fn shorten(
    negative: bool,
    mut exponent: i64,
    mut limbs: Box<[u64]>,
    carry: bool,
    ctx: &BinaryContext,
) -> BinFloat {
    if limbs::add_limb(&mut limbs[1..], carry.into()) {
        limbs[limbs.len() - 1] = 1 << 63;
        exponent += 1;
    }
    BinFloat::inline(Kind::Wide, negative, exponent, 0, ctx.precision)
        .with_limbs(limbs::trim_low(&limbs))
}

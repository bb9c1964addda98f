//! Patterns of 129 to 256 bits.

use core::array;

use super::BinaryInterchangeFormat;
use crate::limbs::Shifted;
use crate::limbs::word::{join, split};
use crate::number::Kind;
use crate::round::round_integer;
use crate::{BinFloat, BinaryContext, BinaryFlags};

/// The 256 bits of `limbs` from bit `lowest` up.
fn window(limbs: &[u64], lowest: i64) -> [u64; 4] {
    let shifted = Shifted::new(limbs, lowest);
    array::from_fn(|i| shifted.limb(i as _))
}

#[inline(never)]
pub(super) fn decode(format: BinaryInterchangeFormat, words: [u128; 2]) -> BinFloat {
    let (ctx, point) = (format.context(), i64::from(format.fraction_bits));
    let [(b, a), (d, c)] = words.map(split);
    let pattern = [a, b, c, d];
    let top = window(&pattern, point)[0];
    let (negative, field) = (top > format.special_field(), top & format.special_field());
    let fraction = window(&pattern, point - 256);
    if field != format.special_field() {
        let [a, b, c, d] = fraction;
        let significand = [a, b, c, d, u64::from(field != 0)];
        let scale = field.max(1) as i64 - format.bias() - 256;
        return round_integer(negative, &significand, scale.into(), &ctx).0;
    }
    let kind = match fraction {
        [0, 0, 0, 0] => Kind::Infinite,
        [.., top] if top >> 63 != 0 => Kind::QuietNan,
        _ => Kind::SignalingNan,
    };
    BinFloat::with_long_payload(kind, negative, &window(&fraction, -1), &ctx)
}

#[inline(never)]
pub(super) fn encode(
    format: BinaryInterchangeFormat,
    x: &BinFloat,
    ctx: &BinaryContext,
) -> ([u128; 2], BinaryFlags) {
    let pack = |field: u64, [a, b, c, d]: [u64; 4]| {
        let top = u64::from(x.negative) << format.exponent_bits | field;
        let [a, b, c, d] = window(&[a, b, c, d, top], 256 - i64::from(format.fraction_bits));
        [join(b, a), join(d, c)]
    };
    let infinity = pack(format.special_field(), [0; 4]);
    if x.is_nan() {
        let mut fraction = window(x.limbs(), 64 * x.limbs().len() as i64 - 255);
        fraction[3] |= u64::from(!x.is_signaling_nan()) << 63;
        let mut words = pack(format.special_field(), fraction);
        // A signaling NaN with no payload would read as infinity.
        words[0] |= u128::from(words == infinity);
        return (words, BinaryFlags::empty());
    }
    let ctx = format.context_like(ctx);
    let (x, flags) = x.round_ctx(&ctx);
    let words = match x.kind {
        Kind::Zero => pack(0, [0; 4]),
        Kind::Infinite => infinity,
        _ => {
            let lowest = x.exponent.max(ctx.min_exponent) - 256 - x.unpack().scale();
            let field = (x.exponent + format.bias()).max(0) as u64;
            pack(field, window(x.limbs(), lowest))
        }
    };
    (words, flags)
}

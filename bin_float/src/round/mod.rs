//! From an exact result to a rounded one. Overflow and underflow are decided only here.

mod decision;
mod limits;
mod parts;
mod significand;
#[cfg(test)]
mod tests;

pub(crate) use decision::Cut;
pub(crate) use significand::Significand;

use crate::number::Kind;
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, Tininess, limbs};

/// A nonzero result before rounding: `±1.f * 2^exponent`, where `1.f` is the
/// significand from its highest set bit down.
///
/// It is exact, or else it lies strictly between the same two numbers of `precision + 1` bits as
/// the exact result does. By lemma Boundaries (docs/lemmas.md), both then round the same. The usual
/// way is to truncate and to set the lowest bit if anything was lost (lemma Sticky bit).
#[derive(Clone, Copy)]
pub(crate) struct Unrounded<S> {
    pub(crate) negative: bool,
    pub(crate) exponent: i64,
    pub(crate) significand: S,
}

impl<S> Unrounded<S> {
    /// The same sign and exponent with another significand.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn with<T>(self, significand: T) -> Unrounded<T> {
        Unrounded {
            negative: self.negative,
            exponent: self.exponent,
            significand,
        }
    }
}

impl<S: Significand> Unrounded<S> {
    /// Rounds to the context's precision and exponent range.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn round(self, ctx: &BinaryContext) -> Flagged {
        if ctx.is_well_inside(self.exponent) {
            let (value, cut) = S::keep(self, ctx.precision, ctx);
            (value, BinaryFlags::INEXACT.when(cut.is_inexact()))
        } else {
            in_registers(round_at_limits(
                self.negative,
                self.exponent,
                self.significand,
                ctx,
            ))
        }
    }

    /// Rounds to a multiple of `2^place`. That must keep no more bits than the
    /// context's precision.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn round_at(self, place: i64, ctx: &BinaryContext) -> (BinFloat, Cut) {
        let kept = self.exponent - place + 1;
        if kept > 0 {
            return S::keep(self, kept as u32, ctx);
        }
        let cut = Cut::new(kept == 0, kept < 0 || !self.significand.is_power_of_two());
        let value = if ctx.rounding.increments(self.negative, false, cut) {
            BinFloat::inline(Kind::Single, self.negative, place, 1 << 127, ctx.precision)
        } else {
            BinFloat::special(Kind::Zero, self.negative, ctx)
        };
        (value, cut)
    }
}

/// Rounds a result that may overflow or be subnormal. It arrives in pieces so
/// that the caller need not store it.
#[cold]
#[inline(never)]
fn round_at_limits<S: Significand>(
    negative: bool,
    exponent: i64,
    significand: S,
    ctx: &BinaryContext,
) -> Flagged {
    let exact = Unrounded {
        negative,
        exponent,
        significand,
    };
    if exponent > ctx.max_exponent() {
        return overflow(negative, ctx);
    }
    let (value, cut) = exact.round_at(ctx.last_place(exponent), ctx);
    if ctx.is_exceeded_by(&value) {
        return overflow(negative, ctx);
    }
    let rounds_to_normal = || {
        exponent + 1 == ctx.min_exponent
            && S::keep(exact, ctx.precision, ctx).0.exponent == ctx.min_exponent
    };
    let tiny = exponent < ctx.min_exponent
        && (ctx.tininess == Tininess::BeforeRounding || !rounds_to_normal());
    (
        value,
        (BinaryFlags::INEXACT | BinaryFlags::UNDERFLOW.when(tiny)).when(cut.is_inexact()),
    )
}

/// Infinity, or the largest finite number if the mode never rounds up from it.
#[inline]
fn overflow(negative: bool, ctx: &BinaryContext) -> Flagged {
    let value = if ctx.rounding.increments(negative, true, Cut::ABOVE_HALF) {
        BinFloat::exact_infinity(negative, ctx).0
    } else {
        ctx.largest(negative)
    };
    (value, BinaryFlags::OVERFLOW | BinaryFlags::INEXACT)
}

/// Rounds `±integer * 2^scale`, which may be zero.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn round_integer(
    negative: bool,
    integer: &[u64],
    scale: i128,
    ctx: &BinaryContext,
) -> Flagged {
    let significand = limbs::trim_high(integer);
    if significand.is_empty() {
        return BinFloat::exact_zero(negative, ctx);
    }
    let exponent = saturate(scale + i128::from(limbs::bit_length(significand)) - 1);
    Unrounded {
        negative,
        exponent,
        significand,
    }
    .round(ctx)
}

/// Whether no number of `precision + 1` bits is within `error` units of `x`, whose top
/// `zeros` bits are clear. Then all of that interval rounds alike, and inexactly, in every mode and
/// range. This is Ziv's test: see lemma Rounding test (docs/lemmas.md). A unit is the lowest bit of
/// `x`.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn excludes_boundaries(x: &[u64], zeros: u32, error: u64, precision: u32) -> bool {
    // Those numbers are the multiples of 2^free. None is in [x - error, x + error] exactly if
    // (x + error) mod 2^free > 2 error. The lowest limb nearly always decides that.
    let free = 64 * x.len() as u64 - u64::from(zeros) - u64::from(precision) - 1;
    let (lowest, carry) = x[0].overflowing_add(error);
    if lowest & u64::MAX >> (64 - free.min(64)) > 2 * error {
        return true;
    }
    crate::cold_path();
    // Otherwise x + error needs a set bit between bit 64 and bit `free`. It has none if those bits
    // of x are all clear without a carry, or all set with one.
    let flip = u64::from(carry).wrapping_neg();
    let above = (64..free).step_by(64).zip(&x[1..]);
    above
        .into_iter()
        .any(|(at, limb)| (limb ^ flip) << (at + 64).saturating_sub(free) != 0)
}

/// The number of one bit more than the context's that is nearest to `x`, whatever its exponent.
#[cold]
pub(crate) fn nearest_boundary(x: Unrounded<&[u64]>, ctx: &BinaryContext) -> BinFloat {
    let bits = ctx.precision + 1;
    Significand::keep(x, bits, &BinaryContext::nearest(bits)).0
}

/// Clamps an exponent to `±2^62`, so that it fits an `i64`. That is so far outside the range of
/// every context, subnormals included, that the result overflows or underflows just the same.
#[inline(always)]
pub(crate) fn saturate(exponent: i128) -> i64 {
    const FAR: i128 = 2 * BinFloat::MAX_EXPONENT as i128;
    exponent.clamp(-FAR, FAR) as i64
}

/// Takes the result of an out-of-line call apart and puts it together again.
///
/// Otherwise the inlined path beside that call would share its return slot, and
/// each result would be stored in pieces and reloaded whole, which stalls.
#[inline(always)]
pub(crate) fn in_registers<T>((value, flags): (BinFloat, T)) -> (BinFloat, T) {
    let BinFloat {
        leading: [a, b, c, d],
        heap,
        exponent,
        precision,
        negative,
        kind,
    } = value;
    (
        BinFloat {
            leading: [a, b, c, d],
            heap,
            exponent,
            precision,
            negative,
            kind,
        },
        flags,
    )
}

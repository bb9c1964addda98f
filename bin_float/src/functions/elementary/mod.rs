//! The elementary functions.
//!
//! Each goes through the same cases in order: special values, exact results, results that *hug* a
//! simple number (lie so near it that only the side matters), and then a formula in balls, which
//! [`certify`](crate::certify) evaluates ever more precisely (Ziv's strategy).
//!
//! In the bounds here, `p` is the result's precision and `e` is the operand's exponent, so that
//! `2^e <= |x| < 2^(e + 1)`. A *boundary* is a number of `p + 1` bits: see lemma Boundaries
//! (docs/lemmas.md). A number is *dyadic* if it is an integer times a power of two.

mod constants;
mod exp;
mod hyperbolic;
mod inverse_half_turns;
mod inverse_hyperbolic;
mod inverse_trig;
mod log;
mod power;
mod reduce;
mod root;
mod shifted;
#[cfg(test)]
mod tests;
mod trig;

use core::cmp::Ordering;

use crate::number::Kind;
use crate::round::in_registers;
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, Flagged, nan};

/// What a function that must certify its result returns.
type Certified = Result<Flagged, Error>;

const ONE: BinFloat = BinFloat::power_of_two(false, 0);

/// The side of a number on which a result lies: toward zero, or away from it.
#[derive(Clone, Copy)]
enum Side {
    Inward,
    Outward,
}

impl Side {
    fn outward_if(condition: bool) -> Self {
        if condition {
            Self::Outward
        } else {
            Self::Inward
        }
    }
}

/// Rounds `base * (1 ± d)`, for some `0 < d < 2^bound`, if the size of `d` cannot matter.
///
/// Let `m` be the greater of the base's significant bits and `p + 2`. If `bound <= -m`, then by
/// lemma Hugging (docs/lemmas.md) the value rounds as the base moved by `2^(base.exponent - m)`
/// does. Otherwise this returns `None`. As `p >= 1`, a caller's bound need only be true when it is
/// at most -3.
#[cfg_attr(full_speed, inline(always))]
fn hugging(base: &BinFloat, side: Side, bound: i64, ctx: &BinaryContext) -> Option<Flagged> {
    #[cold]
    fn nudge(base: &BinFloat, side: Side, bound: i64, ctx: &BinaryContext) -> Option<Flagged> {
        let bits = base.significant_bits().max(u64::from(ctx.precision) + 2) as i64;
        let negative = base.negative ^ matches!(side, Side::Inward);
        let tiny = BinFloat::power_of_two(negative, base.exponent - bits);
        (bound <= -bits).then(|| base.add_ctx(&tiny, ctx))
    }
    if bound > -i64::from(ctx.precision) - 2 {
        None
    } else {
        nudge(base, side, bound, ctx).map(in_registers)
    }
}

/// The cases of a function `x (1 ± d)` with `0 < d < x^2 / 2` near 0: NaN, zero and tiny `x`.
///
/// Then `d < 2^(2e + 2) / 2 = 2^(2e + 1)`, which is used only for `|x| < 1/2`. The series of `d`
/// starts with `x^2 / 6` for sin, asin, sinh and asinh, and with `x^2 / 3` for tan, atan, tanh and
/// atanh. Each term is under `x^2 < 1/4` times the one before, so by lemma Series tail
/// (docs/lemmas.md), `d < (x^2 / 3) (4 / 3) < x^2 / 2`.
#[cfg_attr(full_speed, inline(always))]
fn near_identity(x: &BinFloat, side: Side, ctx: &BinaryContext) -> Option<Flagged> {
    if x.is_regular() {
        hugging(x, side, 2 * x.exponent + 1, ctx)
    } else if x.is_zero() {
        Some(BinFloat::exact_zero(x.negative, ctx))
    } else {
        nan::propagate([x], ctx).map(in_registers)
    }
}

/// The cases of a function `1 ± d` with `0 < d < 2^bound` near 0: NaN, zero and tiny `x`.
#[cfg_attr(full_speed, inline(always))]
fn near_one(x: &BinFloat, side: Side, bound: i64, ctx: &BinaryContext) -> Option<Flagged> {
    if x.is_regular() {
        hugging(&ONE, side, bound, ctx)
    } else if x.is_zero() {
        Some(one(false, ctx))
    } else {
        nan::propagate([x], ctx).map(in_registers)
    }
}

/// `±1`, rounded if the context's exponent range is too unusual to hold it.
#[cfg_attr(full_speed, inline(always))]
fn one(negative: bool, ctx: &BinaryContext) -> Flagged {
    if ctx.is_well_inside(0) {
        (
            BinFloat::inline(Kind::Single, negative, 0, 1 << 127, ctx.precision),
            BinaryFlags::empty(),
        )
    } else {
        ONE.round_with_sign(negative, ctx)
    }
}

impl BinFloat {
    #[inline(always)]
    fn is_power_of_two(&self) -> bool {
        self.is_regular() && self.head() == 1 << 127 && !self.is_longer_than(2)
    }

    /// Compares the magnitude of a number that is not a NaN with 1.
    #[cfg_attr(full_speed, inline(always))]
    fn cmp_one(&self) -> Ordering {
        match self.kind {
            Kind::Zero => Ordering::Less,
            Kind::Infinite => Ordering::Greater,
            _ if self.is_power_of_two() => self.exponent.cmp(&0),
            _ if self.exponent < 0 => Ordering::Less,
            _ => Ordering::Greater,
        }
    }

    /// A regular number as an `i64`, if it is one.
    #[cfg_attr(full_speed, inline(always))]
    fn as_integer(&self) -> Option<i64> {
        let magnitude = || (self.top() >> (63 - self.exponent)) as i64;
        (self.exponent2() >= 0 && self.exponent < 63).then(|| {
            if self.negative {
                -magnitude()
            } else {
                magnitude()
            }
        })
    }

    /// The integer part of a regular number's magnitude. From `2^41` up it is only a lower bound,
    /// of at least `2^40`: that exceeds every precision, and small multiples of it fit an `i64`.
    #[inline(always)]
    fn floor_of_magnitude(&self) -> i64 {
        (self.top() >> 1 >> (62 - self.exponent.clamp(-1, 40))) as i64
    }

    /// A lower bound `k` on `|self| log2 e`, for a regular number, so that `exp(-|self|) < 2^-k`.
    /// It uses `23 / 16 = 1.4375 < log2 e = 1.4426...`.
    #[inline(always)]
    fn bits_of_decay(&self) -> i64 {
        self.floor_of_magnitude() * 23 / 16
    }

    #[inline(always)]
    fn bits(&self) -> u64 {
        self.precision.into()
    }
}

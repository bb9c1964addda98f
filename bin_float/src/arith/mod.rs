//! The arithmetic operations, a file for each.
//!
//! Each has a narrow path, generic over the word and inlined into the caller, and
//! a general path out of line for special values and wide significands.
//!
//! Public methods are not forced inline where debug assertions are on, so that a
//! debug build can call an optimised copy of this crate.

mod accumulator;
mod add;
mod argument;
mod assign;
mod boxed;
mod calculation;
mod derived;
mod div;
mod exact_integer;
mod extremum;
mod fixed;
mod integer;
mod integer_part;
mod mul;
mod mul_add;
mod operators;
mod precision;
mod primitive;
mod ratio;
mod rem;
mod shift;
pub(crate) mod sized;
mod spacing;
mod sqrt;
mod sum;
mod wide_sum;

pub use argument::Argument;
pub use calculation::{Calculation, Tracked};
pub use primitive::Primitive;

use core::cmp::Ordering;

use crate::limbs::word::{Native, Word};
use crate::limbs::{self, newton};
use crate::number::Kind;
use crate::round::{Unrounded, excludes_boundaries, in_registers, round_integer};
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, nan};

/// The bits beyond the precision in an approximate wide result. Up to 2 of its leading bits may be
/// clear, so the numbers of `precision + 1` bits, where rounding changes, are at least
/// `2^(16 - 2 - 1) = 8192` units apart. More guard bits would only make the exact path rarer.
const GUARD_BITS: u64 = 16;

/// The limbs of an approximate wide result.
#[inline(always)]
fn estimate_limbs(ctx: &BinaryContext) -> usize {
    limbs::count(u64::from(ctx.precision) + GUARD_BITS)
}

/// The path that serves a set of operands and a context.
enum Path {
    Single,
    Double,
    General,
}

impl Path {
    #[cfg_attr(full_speed, inline(always))]
    fn of<const N: usize>(kinds: [Kind; N]) -> Self {
        let mut widest = 0;
        let mut i = 0;
        while i < N {
            widest |= kinds[i] as u8;
            i += 1;
        }
        if widest > Kind::Double as u8 {
            crate::cold_path();
            Self::General
        } else if widest == Kind::Double as u8 {
            Self::Double
        } else {
            Self::Single
        }
    }
}

impl BinFloat {
    /// This number, rounded to the context. A signaling NaN is quieted and raises invalid.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let (half, flags) = BinFloat::from(2049).round_ctx(&BinaryContext::binary16());
    /// assert_eq!((half.to_f64(), flags), (2048.0, BinaryFlags::INEXACT));
    /// ```
    #[must_use]
    #[cfg_attr(full_speed, inline(always))]
    pub fn round_ctx(&self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        self.round_inline(self.negative, ctx)
    }

    /// `±|self|`, rounded. A NaN keeps its own sign.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn round_with_sign(&self, negative: bool, ctx: &BinaryContext) -> Flagged {
        #[inline(never)]
        fn apart(x: &BinFloat, negative: bool, ctx: &BinaryContext) -> Flagged {
            x.round_inline(negative, ctx)
        }
        if self.is_zero() {
            Self::exact_zero(negative, ctx)
        } else {
            in_registers(apart(self, negative, ctx))
        }
    }

    #[cfg_attr(full_speed, inline(always))]
    fn round_inline(&self, negative: bool, ctx: &BinaryContext) -> Flagged {
        match Path::of([self.kind, ctx.kind]) {
            Path::Single => Unrounded {
                negative,
                ..self.word::<u64>()
            }
            .round(ctx),
            Path::Double => Unrounded {
                negative,
                ..self.word::<u128>()
            }
            .round(ctx),
            _ if self.heap.is_none() && self.fits(ctx) => {
                let same = Self {
                    heap: None,
                    precision: ctx.precision,
                    negative,
                    ..*self
                };
                (same, BinaryFlags::empty())
            }
            _ => in_registers(self.lend().round_general(negative, ctx)),
        }
    }

    #[inline(never)]
    fn round_general(&self, negative: bool, ctx: &BinaryContext) -> Flagged {
        match self.kind {
            _ if self.fits(ctx) => (
                Self {
                    precision: ctx.precision,
                    negative,
                    ..self.clone()
                },
                BinaryFlags::empty(),
            ),
            _ if self.is_regular() => Unrounded {
                negative,
                ..self.unpack()
            }
            .round_apart(ctx),
            Kind::Infinite => Self::exact_infinity(negative, ctx),
            _ => nan::propagate([self], ctx).unwrap_or(Self::exact_zero(negative, ctx)),
        }
    }

    /// Whether this is a regular number that the context plainly holds.
    #[inline(always)]
    fn fits(&self, ctx: &BinaryContext) -> bool {
        self.is_regular() && self.precision <= ctx.precision && ctx.is_well_inside(self.exponent)
    }

    /// A regular number whose significand fits `W`.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn word<W: Native>(&self) -> Unrounded<W> {
        let significand = W::from_head(self.head());
        Unrounded {
            negative: self.negative,
            exponent: self.exponent,
            significand,
        }
    }
}

impl<W: Word> Unrounded<W> {
    /// Moves the top bit into place, if it is one short.
    #[cfg_attr(full_speed, inline(always))]
    fn normalize_once(self) -> Self {
        let (significand, short) = self.significand.double_if_short();
        Self {
            negative: self.negative,
            exponent: self.exponent - i64::from(short),
            significand,
        }
    }
}

/// From this precision on, it pays to look for a short exact result first.
pub(crate) const LONG_PRECISION: u32 = 4096;

/// The result of `operation`, if it is exact within `limbs` limbs and the context is far wider.
/// Trying that length first makes `6 / 3` instant at any precision.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn if_short_and_exact(
    limbs: usize,
    ctx: &BinaryContext,
    operation: impl FnOnce(&BinaryContext) -> Option<Flagged>,
) -> Option<Flagged> {
    let bits = 64 * limbs as u64;
    if ctx.precision < LONG_PRECISION || 16 * bits > ctx.precision.into() {
        return None;
    }
    crate::cold_path();
    let (value, flags) = operation(&BinaryContext::nearest(bits as u32))?;
    flags
        .is_empty()
        .then(|| value.round_with_sign(value.negative, ctx))
}

/// An integer and the exponent of its lowest bit.
type Scaled<'a> = (&'a [u64], i64);

/// Rounds a result, given an `estimate` within [`newton::ERROR`] units. Next to a boundary,
/// `excess` says exactly how the result's magnitude compares with that boundary.
#[cfg_attr(full_speed, inline(always))]
fn round_estimate(
    estimate: Unrounded<&[u64]>,
    ctx: &BinaryContext,
    excess: impl FnOnce(Scaled) -> Ordering,
) -> Flagged {
    if is_certain(estimate.significand, ctx) {
        estimate.round_inexact(None, ctx)
    } else {
        settle(estimate, excess, |integer, scale| {
            round_integer(estimate.negative, integer, scale.into(), ctx)
        })
    }
}

/// Whether an estimate within [`newton::ERROR`] units rounds as the result does.
#[inline(always)]
fn is_certain(estimate: &[u64], ctx: &BinaryContext) -> bool {
    let zeros = estimate[estimate.len() - 1].leading_zeros();
    excludes_boundaries(estimate, zeros, newton::ERROR, ctx.precision)
}

/// Gives `finish` an integer and its scale that round as the result does, for an estimate that is
/// next to a boundary.
#[cold]
fn settle<R>(
    estimate: Unrounded<&[u64]>,
    excess: impl FnOnce(Scaled) -> Ordering,
    finish: impl FnOnce(&[u64], i64) -> R,
) -> R {
    let (limbs, length) = (
        estimate.significand,
        limbs::bit_length(estimate.significand),
    );
    // A boundary is within ERROR < 128 units, and the guard bits make it a multiple of 256. So
    // rounding the estimate to the nearest such multiple finds it.
    scratch!(boundary, limbs.len() + 1);
    boundary[..limbs.len()].copy_from_slice(limbs);
    limbs::add_limb(boundary, 128);
    boundary[0] &= !255;
    let scale = estimate.exponent + 1 - length as i64;
    match excess((boundary, scale)) {
        Ordering::Less => _ = limbs::sub_limb(boundary, 1),
        Ordering::Equal => {}
        Ordering::Greater => boundary[0] |= 1,
    }
    finish(boundary, scale)
}

/// Compares the magnitude of `x` with `y * z`, exactly.
fn cmp_product(x: Unrounded<&[u64]>, (y, y_scale): Scaled, (z, z_scale): Scaled) -> Ordering {
    let whole = y.len() + z.len();
    scratch!(space, 2 * whole);
    let (product, aligned) = space.split_at_mut(whole);
    limbs::mul(product, y, z);
    let length = limbs::bit_length(limbs::trim_high(product)) as i64;
    limbs::shift_into(aligned, product, length - 64 * whole as i64);
    let exponent = y_scale + z_scale + length - 1;
    x.cmp_magnitude(&Unrounded {
        negative: false,
        exponent,
        significand: limbs::trim_low(aligned),
    })
}

/// Drops the low half of a double word into the sticky bit.
#[inline(always)]
fn narrow<W: Native>(x: Unrounded<W::Double>) -> Unrounded<W> {
    let (high, low) = W::halves(x.significand);
    let significand = high | W::from(low != W::ZERO);
    Unrounded {
        negative: x.negative,
        exponent: x.exponent,
        significand,
    }
}

impl Unrounded<&[u64]> {
    /// The exponent of the lowest limb's lowest bit, if the top bit is set.
    #[inline]
    pub(crate) fn scale(&self) -> i64 {
        self.exponent + 1 - 64 * self.significand.len() as i64
    }
}

//! The arithmetic operations, a file for each.
//!
//! Each has a narrow path, generic over the word and inlined into the caller, and
//! a general path out of line for special values and wide significands.
//!
//! Public methods are not forced inline where debug assertions are on, so that a
//! debug build can call an optimised copy of this crate.

mod add;
mod div;
mod extremum;
mod fixed;
mod integer;
mod mul;
mod mul_add;
mod rem;
mod spacing;
mod sqrt;
mod sum;

use core::cmp::Ordering;

use crate::float::Kind;
use crate::limbs::{self, newton};
use crate::round::{Significand, Unrounded, excludes_boundaries, in_registers, nearest_boundary};
use crate::word::{Native, Word};
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, nan};

/// The bits beyond the precision in an approximate wide result. They affect only speed.
const GUARD_BITS: u64 = 16;

/// The path that serves a set of operands and a context.
enum Path {
    Single,
    Double,
    General,
}

impl Path {
    #[inline(always)]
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn round_ctx(&self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        match Path::of([self.kind, ctx.kind]) {
            Path::Single => self.word::<u64>().round(ctx),
            Path::Double => self.word::<u128>().round(ctx),
            Path::General => in_registers(self.lend().round_with_sign(self.negative, ctx)),
        }
    }

    /// `±|self|`, rounded. A NaN keeps its own sign.
    pub(crate) fn round_with_sign(&self, negative: bool, ctx: &BinaryContext) -> Flagged {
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
            _ if self.is_regular() => Unrounded {
                negative,
                ..self.unpack()
            }
            .round(ctx),
            _ if self.is_infinite() => Self::exact_infinity(negative, ctx),
            _ => nan::propagate([self], ctx).unwrap_or(Self::exact_zero(negative, ctx)),
        }
    }

    /// A regular number whose significand fits `W`.
    #[inline(always)]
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
    #[inline(always)]
    fn normalize_once(self) -> Self {
        let (significand, short) = self.significand.double_if_short();
        Self {
            negative: self.negative,
            exponent: self.exponent - i64::from(short),
            significand,
        }
    }
}

/// Rounds a result, given an `estimate` within [`newton::ERROR`] units. Next to a boundary,
/// `excess` says exactly how the result's magnitude compares with that of the boundary.
#[inline(always)]
fn round_estimate(
    estimate: Unrounded<&[u64]>,
    ctx: &BinaryContext,
    excess: impl FnOnce(&BinFloat) -> Ordering,
) -> Flagged {
    let zeros = estimate.significand[estimate.significand.len() - 1].leading_zeros();
    if excludes_boundaries(estimate.significand, zeros, newton::ERROR, ctx.precision) {
        return estimate.round(ctx);
    }
    let boundary = nearest_boundary(estimate, ctx);
    match excess(&boundary) {
        Ordering::Equal => boundary.round_ctx(ctx),
        side => {
            let exponent = boundary.exponent - i64::from(ctx.precision) - 4;
            boundary.add_ctx(
                &BinFloat::power_of_two(boundary.negative ^ side.is_lt(), exponent),
                ctx,
            )
        }
    }
}

/// Compares the magnitudes of `x` and `y * z`, exactly.
fn cmp_product(x: Unrounded<&[u64]>, y: Unrounded<&[u64]>, z: Unrounded<&[u64]>) -> Ordering {
    scratch!(product, y.significand.len() + z.significand.len());
    limbs::mul(product, y.significand, z.significand);
    let exponent = y.exponent + z.exponent + (product[product.len() - 1] >> 63) as i64;
    let product = Unrounded {
        negative: false,
        exponent,
        significand: &*product,
    };
    x.cmp_magnitude(
        &Significand::keep(product, u32::MAX, &BinaryContext::EXACT)
            .0
            .unpack(),
    )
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

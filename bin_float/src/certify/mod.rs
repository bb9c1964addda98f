//! The refinement driver, which follows Ziv's strategy: enclose the value in a ball, round it if
//! all of the ball rounds alike, and otherwise try again with more limbs.

#[cfg(test)]
mod tests;

use alloc::vec::Vec;

use crate::ball::kernel::Constant;
use crate::ball::{Ball, Enclosure, Fraction};
use crate::limbs::word::join;
use crate::number::Kind;
use crate::round::{Unrounded, excludes_boundaries, in_registers, nearest_boundary, saturate};
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, ErrorKind, Flagged, limbs};

/// The bits beyond the precision in a first attempt. They affect only speed.
const GUARD_BITS: u64 = 11;

/// The precision of a result must be below this.
pub(crate) const PRECISION_LIMIT: u32 = 1 << 28;

/// A function at given operands, with a finite, nonzero value.
pub(crate) trait Function {
    /// A ball around the value, in `count` limbs. `None` asks for more.
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>>;

    /// The value, if it is exactly the rounding `boundary` that lies within the ball. No number of
    /// limbs could settle that case. A function that has already ruled out exact results and ties
    /// keeps the default.
    fn exactly(&self, _boundary: impl FnOnce() -> BinFloat) -> Option<BinFloat> {
        None
    }
}

/// A function times a constant.
pub(crate) struct Times<T>(pub(crate) T, pub(crate) Constant);

impl<T: Function> Function for Times<T> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        Some(self.0.enclose::<F>(count)?.mul(&self.1.ball(count)))
    }
}

/// A [`Function`] whose value may be too large or too small for a ball.
pub(crate) trait Locate {
    /// Where the value lies, in `count` limbs. `None` asks for more.
    fn locate<F: Fraction>(&self, count: usize) -> Option<Enclosure<F>>;

    /// See [`Function::exactly`].
    fn on_boundary(&self, _boundary: impl FnOnce() -> BinFloat) -> Option<BinFloat> {
        None
    }
}

impl<T: Function> Locate for T {
    #[cfg_attr(full_speed, inline(always))]
    fn locate<F: Fraction>(&self, count: usize) -> Option<Enclosure<F>> {
        self.enclose(count).map(Enclosure::Within)
    }

    fn on_boundary(&self, boundary: impl FnOnce() -> BinFloat) -> Option<BinFloat> {
        self.exactly(boundary)
    }
}

/// Something to round: one function, or several that share their work.
pub(crate) trait Attempt {
    type Output;

    fn attempt<F: Fraction>(&self, count: usize, ctx: &BinaryContext) -> Option<Self::Output>;
}

impl<T: Locate> Attempt for T {
    type Output = Flagged;

    #[cfg_attr(full_speed, inline(always))]
    fn attempt<F: Fraction>(&self, count: usize, ctx: &BinaryContext) -> Option<Flagged> {
        let ball = match self.locate::<F>(count)? {
            Enclosure::Within(ball) => ball,
            Enclosure::Huge { negative } => {
                return Some(in_registers(round_far(negative, i128::MAX, ctx)));
            }
            Enclosure::Tiny { negative } => {
                return Some(in_registers(round_far(negative, i128::MIN, ctx)));
            }
        };
        if ball.excludes_boundaries(ctx.precision) {
            return Some(ball.round(ctx));
        }
        crate::cold_path();
        let (negative, exponent, mantissa) = (ball.negative, ball.exponent - 1, ball.mantissa);
        let boundary = || {
            nearest_boundary(
                Unrounded {
                    negative,
                    exponent,
                    significand: mantissa.as_ref(),
                },
                ctx,
            )
        };
        Some(self.on_boundary(boundary)?.round_ctx(ctx))
    }
}

/// Rounds `±2^exponent`. All numbers far beyond the same end of the range round alike.
#[cold]
fn round_far(negative: bool, exponent: i128, ctx: &BinaryContext) -> Flagged {
    Unrounded {
        negative,
        exponent: saturate(exponent),
        significand: 1u64 << 63,
    }
    .round(ctx)
}

/// The correctly rounded value of `function`, whose operands have `operand_bits` bits.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn certify<A: Attempt>(
    function: &A,
    operand_bits: u64,
    ctx: &BinaryContext,
) -> Result<A::Output, Error> {
    certify_losing(function, operand_bits, 0, ctx)
}

/// [`certify`], for a function that is expected to lose `lost_bits` bits.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn certify_losing<A: Attempt>(
    function: &A,
    operand_bits: u64,
    lost_bits: u32,
    ctx: &BinaryContext,
) -> Result<A::Output, Error> {
    let bits = u64::from(ctx.precision) + u64::from(lost_bits) + GUARD_BITS;
    if bits <= 64 {
        refine_inline::<A, [u64; 1]>(function, 1, operand_bits, ctx)
    } else {
        certify_wider(function, bits, operand_bits, ctx)
    }
}

/// Starts from at least `bits > 64` bits.
#[cfg_attr(full_speed, inline(always))]
fn certify_wider<A: Attempt>(
    function: &A,
    bits: u64,
    operand_bits: u64,
    ctx: &BinaryContext,
) -> Result<A::Output, Error> {
    match limbs::count(bits) {
        2 => refine::<A, [u64; 2]>(function, 2, operand_bits, ctx),
        3 => refine::<A, [u64; 3]>(function, 3, operand_bits, ctx),
        // Each width is another compiled copy of every formula, so 4 limbs share the copy for 5.
        4 | 5 => refine::<A, [u64; 5]>(function, 5, operand_bits, ctx),
        _ => {
            check_precision(ctx)?;
            refine::<A, Vec<u64>>(function, limbs::count(bits + GUARD_BITS), operand_bits, ctx)
        }
    }
}

pub(crate) const fn check_precision(ctx: &BinaryContext) -> Result<(), Error> {
    if ctx.precision >= PRECISION_LIMIT {
        Err(uncertified("the precision must be below 2^28 bits"))
    } else {
        Ok(())
    }
}

#[inline(never)]
fn refine<A: Attempt, F: Fraction>(
    function: &A,
    count: usize,
    operand_bits: u64,
    ctx: &BinaryContext,
) -> Result<A::Output, Error> {
    refine_inline::<A, F>(function, count, operand_bits, ctx)
}

#[cfg_attr(full_speed, inline(always))]
fn refine_inline<A: Attempt, F: Fraction>(
    function: &A,
    count: usize,
    operand_bits: u64,
    ctx: &BinaryContext,
) -> Result<A::Output, Error> {
    // For an array this is a constant, and so is every length derived from it.
    let count = F::LIMBS.unwrap_or(count);
    match function.attempt::<F>(count, ctx) {
        Some(output) => Ok(output),
        None => retry(function, count, operand_bits, ctx),
    }
}

/// Tries again with half as many limbs more than the `failed` count.
///
/// The budget, in bits, only turns an endless search into an error; no result rests on it. Hard
/// cases are expected to need about as many extra bits as the result and operands have.
#[cold]
#[inline(never)]
fn retry<A: Attempt>(
    function: &A,
    failed: usize,
    operand_bits: u64,
    ctx: &BinaryContext,
) -> Result<A::Output, Error> {
    let budget = 4096 + 8 * (u64::from(ctx.precision) + operand_bits);
    let next = failed + failed.div_ceil(2);
    if 64 * failed as u64 >= budget.min(4 * u64::from(PRECISION_LIMIT)) {
        return Err(uncertified(
            "the rounding could not be certified within the budget",
        ));
    }
    certify_wider(function, 64 * next as u64, operand_bits, ctx)
}

pub(crate) const fn uncertified(message: &'static str) -> Error {
    Error::new(ErrorKind::Uncertified, message)
}

impl<F: Fraction> Ball<F> {
    /// Whether all of the ball rounds alike, by lemma Rounding test (docs/lemmas.md).
    #[inline(always)]
    pub(crate) fn excludes_boundaries(&self, precision: u32) -> bool {
        excludes_boundaries(self.mantissa.as_ref(), 0, self.error, precision)
    }

    /// Rounds a ball that [`excludes_boundaries`](Self::excludes_boundaries).
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn round(&self, ctx: &BinaryContext) -> Flagged {
        // The value is on no boundary, so it is inexact. By lemma Sticky bit (docs/lemmas.md), one
        // set bit (the `| 1` below) can stand for all the limbs under the round bit.
        let (negative, exponent) = (self.negative, self.exponent - 1);
        match *self.mantissa.as_ref() {
            [significand] => Unrounded {
                negative,
                exponent,
                significand,
            }
            .round(ctx),
            [.., low, high] if self.count() == 2 || ctx.kind != Kind::Wide => Unrounded {
                negative,
                exponent,
                significand: join(high, low | 1),
            }
            .round(ctx),
            ref limbs if F::LIMBS.is_some() && ctx.is_well_inside(exponent) => {
                // The exponent is far from the ends of the range and the mantissa is normalised, so
                // its leading limbs are the result's, with no shift.
                let x = |below: u64| Unrounded {
                    negative,
                    exponent,
                    significand: below | 1,
                };
                let bits = ctx.precision;
                let (value, _) = match (limbs, limbs::count(bits.into())) {
                    (&[.., below, a, b], 2) => x(below).keep_inline([a, b], bits, ctx),
                    (&[a, b, c], 3) => x(0).keep_inline([a, b, c], bits, ctx),
                    (&[.., below, a, b, c], 3) => x(below).keep_inline([a, b, c], bits, ctx),
                    (&[.., below, a, b, c, d], 4) => x(below).keep_inline([a, b, c, d], bits, ctx),
                    _ => x(0).keep_boxed(limbs.into(), bits, ctx),
                };
                (value, BinaryFlags::INEXACT)
            }
            ref significand => in_registers(
                Unrounded {
                    negative,
                    exponent,
                    significand,
                }
                .round_inexact(None, ctx),
            ),
        }
    }
}

//! Floating-point numbers that carry a bound on their own error.
//!
//! This is ball (midpoint-radius) arithmetic. Every elementary function is a formula in balls and
//! kernels, so its error bound is computed with its value. A *kernel* is a basic function, such as
//! `exp2`, whose bound is derived by hand.

mod enclosure;
mod fraction;
pub(crate) mod kernel;
#[cfg(test)]
pub(crate) mod tests;

use core::hint::select_unpredictable;

pub(crate) use enclosure::Enclosure;
pub(crate) use fraction::Fraction;

use crate::number::INLINE;
use crate::{BinFloat, BinaryContext};

/// A sum or a kernel gives up past this many units of error. That leaves room for
/// a few products and quotients, whose bounds hold up to `2^28` units.
const MAX_ERROR: u64 = 1 << 20;

/// [`Ball::minus_one`] subtracts exactly if cancellation leaves more units of error than this. More
/// limbs would not lower that count until they held the whole operand, so it must be small enough
/// to stay under `MAX_ERROR` through the rest of any formula.
const MAX_OPERAND_ERROR: u64 = 1 << 10;

/// A number within `error` units of `±mantissa * 2^exponent`, where a unit is the
/// mantissa's lowest bit. The mantissa is at least 1/2, unless stated otherwise.
#[derive(Clone, Debug)]
pub(crate) struct Ball<F> {
    pub(crate) negative: bool,
    pub(crate) exponent: i64,
    pub(crate) mantissa: F,
    pub(crate) error: u64,
}

/// `error * 2^shift` rounded up, or `None` if scaling up takes it past the limit.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn scale_error(error: u64, shift: i64) -> Option<u64> {
    let by = shift.unsigned_abs().min(63);
    if shift < 0 {
        Some((error >> by) + u64::from(error != 0))
    } else {
        (error <= MAX_ERROR >> by).then(|| error << by)
    }
}

impl<F: Fraction> Ball<F> {
    /// A regular number, cut to `count` limbs.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn new(x: &BinFloat, count: usize) -> Self {
        let limbs = match &x.heap {
            Some(limbs) if count > INLINE => limbs,
            _ => &x.leading[..],
        };
        let mantissa = F::leading(limbs, count);
        Self {
            negative: x.negative,
            exponent: x.exponent + 1,
            mantissa,
            error: x.is_longer_than(count).into(),
        }
    }

    /// `|x| - 1`, for a regular `x`, however much cancels. `None` for zero.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn minus_one(x: &BinFloat, count: usize) -> Option<Self> {
        #[cold]
        fn exactly(x: &BinFloat) -> BinFloat {
            x.abs().sub_ctx(&1.into(), &BinaryContext::EXACT).0
        }
        let difference = Self::new(x, count).abs().add_integer(-1);
        let accurate = difference.filter(|ball| ball.error <= MAX_OPERAND_ERROR);
        accurate.or_else(|| {
            Some(exactly(x))
                .filter(BinFloat::is_regular)
                .map(|exact| Self::new(&exact, count))
        })
    }

    /// An integer other than 0.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn integer(n: i64, count: usize) -> Self {
        let zeros = n.unsigned_abs().leading_zeros();
        let mantissa = F::leading(&[n.unsigned_abs() << zeros], count);
        Self {
            negative: n < 0,
            exponent: 64 - i64::from(zeros),
            mantissa,
            error: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.mantissa.count()
    }

    #[inline(always)]
    pub(crate) fn with_sign(self, negative: bool) -> Self {
        Self { negative, ..self }
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        self.with_sign(false)
    }

    #[inline(always)]
    pub(crate) fn negate_if(self, condition: bool) -> Self {
        Self {
            negative: self.negative ^ condition,
            ..self
        }
    }

    /// `self * 2^shift`.
    #[inline(always)]
    pub(crate) fn scale(self, shift: i64) -> Self {
        Self {
            exponent: self.exponent + shift,
            ..self
        }
    }

    /// The centre alone, as an exact number, cut or padded to `count` limbs.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn center<G: Fraction>(&self, count: usize) -> Ball<G> {
        let mantissa = G::leading(self.mantissa.as_ref(), count);
        Ball {
            negative: self.negative,
            exponent: self.exponent,
            mantissa,
            error: 0,
        }
    }

    /// The same number in fewer limbs. The old error is under `2^64` old units, which is at most 1
    /// new unit, and truncating loses under 1 more.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn narrow<G: Fraction>(&self, count: usize) -> Ball<G> {
        assert!(count < self.count());
        Ball {
            error: 2,
            ..self.center(count)
        }
    }

    /// Adds the error of `units` units of a ball with the given exponent.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn inflate(self, units: u64, exponent: i64) -> Option<Self> {
        Some(Self {
            error: self.error + scale_error(units, exponent - self.exponent)?,
            ..self
        })
    }

    /// Brings any mantissa up to 1/2. `None` if too little of it is certain.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn normalize(self) -> Option<Self> {
        let zeros = self.mantissa.leading_zeros()?;
        Some(Self {
            negative: self.negative,
            exponent: self.exponent - zeros as i64,
            mantissa: if F::LIMBS.is_none() && zeros == 0 {
                self.mantissa
            } else {
                self.mantissa.shl(zeros)
            },
            error: scale_error(self.error, zeros as i64)?,
        })
    }

    /// Brings a mantissa of at least 1/4 up to 1/2.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn normalize_once(self) -> Self {
        let short = !self.mantissa.top() >> 63;
        Self {
            negative: self.negative,
            exponent: self.exponent - short as i64,
            mantissa: self.mantissa.double_if_short(),
            error: self.error << short,
        }
    }

    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn mul(&self, other: &Self) -> Self {
        // By lemma Product (docs/lemmas.md), mantissas a and b with errors da and db give an error
        // of da b + db a + da db 2^-w units, at w bits. Truncating adds F::ERROR.
        let mantissa = self.mantissa.mul(&other.mantissa);
        let error = cross_error([
            (self.error, other.mantissa.top()),
            (other.error, self.mantissa.top()),
        ]);
        Self {
            negative: self.negative ^ other.negative,
            exponent: self.exponent + other.exponent,
            mantissa,
            error: error + F::ERROR,
        }
        .normalize_once()
    }

    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn div(&self, divisor: &Self) -> Self {
        // For mantissas a and b with errors da and db, q = a / (2 b) lies in (1/4, 1). By lemma
        // Quotient (docs/lemmas.md) and b >= 1/2, to first order it errs by (da / 2 + q
        // db) / b <= da + 2 q db. The division itself adds F::ERROR.
        let mantissa = self.mantissa.half_quotient(&divisor.mantissa);
        let error = self.error + cross_error([(divisor.error, mantissa.top()); 2]) + F::ERROR;
        Self {
            negative: self.negative ^ divisor.negative,
            exponent: self.exponent - divisor.exponent + 1,
            mantissa,
            error,
        }
        .normalize_once()
    }

    /// The root of the magnitude.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn sqrt(&self) -> Self {
        // By lemma Root (docs/lemmas.md), the error shrinks by the slope. For m >= 1/2, that of
        // sqrt(m) is under 0.71, and that of sqrt(m / 2), for an odd exponent, is at most 1/2. Both
        // are under 3/4, and error - floor(error / 4) >= 3/4 error.
        Self {
            negative: false,
            exponent: (self.exponent + 1) >> 1,
            mantissa: self.mantissa.sqrt(self.exponent & 1 != 0),
            error: self.error - self.error / 4 + F::ERROR,
        }
    }

    /// `None` if the sum cancels to little more than its error.
    #[inline]
    pub(crate) fn add(&self, other: &Self) -> Option<Self> {
        self.add_unnormalized(other).normalize()
    }

    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn add_integer(&self, n: i64) -> Option<Self> {
        self.add(&Self::integer(n, self.count()))
    }

    /// The sum, with a mantissa that may be small or zero.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn add_unnormalized(&self, other: &Self) -> Self {
        let key = |x: &Self| i128::from(x.exponent) << 64 | i128::from(x.mantissa.top());
        let swap = key(other) > key(self);
        let large = select_unpredictable(swap, other, self);
        let small = select_unpredictable(swap, self, other);
        let gap = large.exponent.abs_diff(small.exponent);
        // By lemma Sum (docs/lemmas.md), the errors add, in units of the larger operand. The
        // smaller one's is rounded up, and grows by 1 if aligning may drop a set bit.
        let lost = u64::from(small.mantissa.as_ref()[0].trailing_zeros()) < gap;
        let error = (small.error >> gap.min(63)) + u64::from(small.error != 0) + u64::from(lost);
        large.offset(&small.mantissa, gap, self.negative ^ other.negative, error)
    }

    /// Adds `term / 2^shift` to the mantissa or subtracts it. The mantissa may become small or zero.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn offset(&self, term: &F, shift: u64, subtract: bool, term_error: u64) -> Self {
        let (mantissa, carry) = self.mantissa.offset(term, shift, subtract);
        let sum = Self {
            mantissa,
            error: self.error + term_error,
            ..*self
        };
        if !carry {
            return sum;
        }
        if subtract {
            crate::cold_path();
            let mantissa = F::zero(self.count()).sub(&sum.mantissa);
            return Self {
                negative: !sum.negative,
                mantissa,
                ..sum
            };
        }
        // The carry doubles the unit. The error halves, and the dropped bit adds at most 1/2:
        // error / 2 + 1/2 <= floor(error / 2) + 1.
        let mut mantissa = sum.mantissa.shr(1);
        *mantissa.top_mut() |= 1 << 63;
        Self {
            mantissa,
            exponent: sum.exponent + 1,
            error: sum.error / 2 + 1,
            ..sum
        }
    }

    /// `self^n` for `1 <= n <= 2^20`, of a ball with a small exponent and at most 8
    /// units of error.
    ///
    /// By lemma Relative error (docs/lemmas.md), in multiples of `2^-w` at `w` bits, the base (at
    /// least 1/2) has a relative error of at most `2 error`, and a product (at least 1/4) adds at
    /// most `4 F::ERROR`. The base counts `n` times and the products `n - 1` times in all. Their
    /// total times the result's mantissa is the error in units.
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn power(&self, n: u32) -> Self {
        let (mut mantissa, mut exponent) = (self.mantissa.clone(), self.exponent);
        let mut normalize = |product: F, factor_exponent: Option<i64>| {
            exponent += factor_exponent.unwrap_or(exponent) - (!product.top() >> 63) as i64;
            product.double_if_short()
        };
        for bit in (0..n.ilog2()).rev() {
            mantissa = normalize(mantissa.mul(&mantissa), None);
            if n >> bit & 1 != 0 {
                mantissa = normalize(mantissa.mul(&self.mantissa), Some(self.exponent));
            }
        }
        let relative = 2 * self.error * u64::from(n) + 4 * F::ERROR * u64::from(n - 1);
        let error = cross_error([(relative, mantissa.top()), (0, 0)]);
        Self {
            negative: self.negative & (n & 1 != 0),
            exponent,
            mantissa,
            error,
        }
    }
}

/// A bound on the sum of each error times the fraction with that top limb.
///
/// Only the top 32 bits of each fraction are used, which loses under `2 * 2^28 / 2^32 = 1/8`. The
/// `2^30` adds 1/4, which leaves 1/8 for the caller's terms of second order, such as
/// `a b 2^-64 < 2^-8`. The last 1 rounds up. An error of `2^28` or more is a fault in a formula,
/// and every build stops at it: to go on would certify what is not proved.
#[inline(always)]
fn cross_error([(a, x), (b, y)]: [(u64, u64); 2]) -> u64 {
    assert!(a | b < 1 << 28, "a formula let its error grow too far");
    ((a * (x >> 32) + b * (y >> 32) + (1 << 30)) >> 32) + 1
}

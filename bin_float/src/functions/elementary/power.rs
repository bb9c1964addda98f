//! Powers.

use core::cmp::Ordering;

use super::log::Ln;
use super::{Certified, ONE, Side, hugging, one};
use crate::ball::kernel::{self, Constant, Kernels};
use crate::ball::{Ball, Enclosure, Fraction};
use crate::certify::{Function, Locate, Times, certify, certify_losing, check_precision};
use crate::round::saturate;
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, Flagged, nan};

/// The greatest power that is found by repeated squaring, whose error grows in proportion to the
/// power. Greater ones go through the logarithm.
pub(super) const MAX_SQUARED_POWER: u64 = 1 << 20;

impl BinFloat {
    /// `self^n`, correctly rounded: IEEE's pown. Any number to the power 0 is 1,
    /// even a quiet NaN. No huge exact power is formed, whatever `n`.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (tiny, _) = BinFloat::from(10).pow_int_ctx(-300, &BinaryContext::binary64())?;
    /// assert_eq!(tiny.to_f64(), 1e-300);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    #[doc(alias = "pown")]
    pub fn pow_int_ctx(&self, n: i64, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        let negative = self.negative & (n & 1 != 0);
        if n == 0 || !self.is_regular() {
            return Ok(match nan::propagate([self], ctx) {
                _ if n == 0 && !self.is_signaling_nan() => one(false, ctx),
                Some(nan) => nan,
                None => power_of_zero_or_infinity(self, negative, n < 0, ctx),
            });
        }
        // If the odd coefficient has b > 1 bits, no negative power is dyadic, and the n-th power
        // has at least (b - 1) n + 1 bits. That is a boundary only if (b - 1) n <= p.
        let (bits, magnitude) = (self.significant_bits(), n.unsigned_abs());
        if bits == 1 || n > 0 && (bits - 1).saturating_mul(magnitude) <= ctx.precision.into() {
            return exact_power(self, n, negative, ctx);
        }
        if magnitude > MAX_SQUARED_POWER {
            return certify(
                &Pow {
                    x: self,
                    y: &n.into(),
                    negative,
                },
                self.bits() + 64,
                ctx,
            );
        }
        // Squaring loses about log2 |n| bits, and the usual guard bits absorb 3 of them. This
        // estimate affects only speed.
        certify_losing(
            &PowInt(self, n as i32),
            self.bits(),
            (magnitude / 8 + 1).ilog2(),
            ctx,
        )
    }

    /// `self^y`, correctly rounded, with the special values of IEEE's pow: `x^±0`
    /// and `1^y` are 1 even for a quiet NaN, and a negative base needs an integer `y`.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (x, y) = (BinFloat::from(2.25), BinFloat::from(1.5));
    /// let (power, flags) = x.pow_ctx(&y, &BinaryContext::binary64())?;
    /// assert_eq!(power.to_f64(), 3.375);
    /// assert!(flags.is_empty());
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    #[doc(alias = "powf")]
    pub fn pow_ctx(&self, y: &Self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        let last_place = y.exponent2();
        let negative = self.negative && y.is_regular() && last_place == 0;
        if !self.is_regular() || !y.is_regular() {
            return Ok(special_power(self, y, negative, ctx));
        }
        if self.negative && last_place < 0 {
            return Ok(Self::invalid(ctx));
        }
        if self.cmp_one().is_eq() {
            return Ok(one(negative, ctx));
        }
        if last_place > -64
            && let Some(result) = rational_power(self, y, last_place, ctx)
        {
            return result;
        }
        // Let L be the bit length of |e|, so that |ln x| < |e| + 1 <= 2^L. Then t = |y ln x| is
        // under 2^(y.exponent + 1 + L). For t < 1 the power is 1 ± d, with d <= exp(t) - 1 < 2 t <
        // 2^(y.exponent + 2 + L).
        let bound = y.exponent + 2 + i64::from(64 - self.exponent.unsigned_abs().leading_zeros());
        let hugged = hugging(
            &ONE,
            Side::outward_if((self.exponent < 0) == y.negative),
            bound,
            ctx,
        );
        hugged.map_or_else(
            || {
                certify(
                    &Pow {
                        x: self,
                        y,
                        negative,
                    },
                    self.bits() + y.bits(),
                    ctx,
                )
            },
            Ok,
        )
    }

    /// `exp(y ln self)`, correctly rounded: IEEE's powr. Unlike [`pow_ctx`](Self::pow_ctx) it is
    /// invalid for every negative base, `0^0`, `inf^0` and `1^inf`, and NaN for every NaN.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn powr_ctx(&self, y: &Self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if self.is_regular() && !self.negative && y.is_regular() {
            return self.pow_ctx(y, ctx);
        }
        if let Some(nan) = nan::propagate([self, y], ctx) {
            return Ok(nan);
        }
        let undefined = y.is_zero() && !self.is_regular() || y.is_infinite() && *self == ONE;
        if undefined || self.negative && !self.is_zero() {
            Ok(Self::invalid(ctx))
        } else {
            self.abs().pow_ctx(y, ctx)
        }
    }
}

pub(super) fn power_of_zero_or_infinity(
    x: &BinFloat,
    negative: bool,
    inverted: bool,
    ctx: &BinaryContext,
) -> Flagged {
    match (x.is_zero(), inverted) {
        (true, true) => BinFloat::pole(negative, ctx),
        (false, false) => BinFloat::exact_infinity(negative, ctx),
        _ => BinFloat::exact_zero(negative, ctx),
    }
}

/// `x^y` where one of them is zero, infinite or NaN.
#[cold]
fn special_power(x: &BinFloat, y: &BinFloat, negative: bool, ctx: &BinaryContext) -> Flagged {
    if (y.is_zero() || *x == ONE) && !x.is_signaling_nan() && !y.is_signaling_nan() {
        return one(false, ctx);
    }
    if let Some(nan) = nan::propagate([x, y], ctx) {
        return nan;
    }
    match x.cmp_one() {
        _ if !y.is_infinite() => power_of_zero_or_infinity(x, negative, y.negative, ctx),
        Ordering::Equal => one(false, ctx),
        order if order.is_lt() == y.negative => BinFloat::exact_infinity(false, ctx),
        _ => BinFloat::exact_zero(false, ctx),
    }
}

/// `±|x|^n`, for a power of two or a positive `n` whose exact power is short.
#[inline(never)]
fn exact_power(x: &BinFloat, n: i64, negative: bool, ctx: &BinaryContext) -> Certified {
    let base = x.with_exponent(0);
    // Square and multiply on the significand alone, so that no exponent overflows on the way.
    let mut power = base.clone();
    if !x.is_power_of_two() {
        let bits = u32::try_from(x.significant_bits() * n as u64).unwrap_or(u32::MAX);
        // Other functions call this with a wider context of their own. If their precision is within
        // the limit of 2^28 bits, their powers have under 2^29, and must not be refused.
        if bits >= 1 << 29 {
            check_precision(ctx)?;
        }
        let exact = BinaryContext::nearest(bits);
        for bit in (0..n.ilog2()).rev() {
            power = power.mul_ctx(&power, &exact).0;
            if n >> bit & 1 != 0 {
                power = power.mul_ctx(&base, &exact).0;
            }
        }
    }
    power.exponent = saturate(i128::from(power.exponent) + i128::from(x.exponent) * i128::from(n));
    Ok(power.round_with_sign(negative, ctx))
}

/// `x^y` if it is an integer power of an exact root, as it must be to lie on a boundary.
///
/// Write `y = m / 2^k` in lowest terms. The power is dyadic only if `x` has a dyadic `2^k`-th root.
/// That needs `k < 64`, because `x` is not 1, its exponent is under `2^62` and it has under `2^32`
/// bits. If `|m| >= 2^63`, the `m`-th power of that root is far out of range (for a power of two),
/// too long for a boundary, or not dyadic.
#[cfg_attr(full_speed, inline(always))]
fn rational_power(
    x: &BinFloat,
    y: &BinFloat,
    last_place: i64,
    ctx: &BinaryContext,
) -> Option<Certified> {
    let roots = (-last_place).max(0) as u32;
    // If x = c 2^j with c odd is a 2^k-th power, then 2^k divides j, and c is 1 or at least
    // 3^(2^k). The latter has over 2^k bits, which no number has for k > 32.
    let x_place = x.exponent2();
    if x_place.trailing_zeros() < roots || (roots > 32 && !x.is_power_of_two()) {
        return None;
    }
    let n = y
        .with_exponent(y.exponent + i64::from(roots))
        .as_integer()?;
    let mut root = x.clone();
    for _ in 0..roots {
        let flags;
        (root, flags) = root.sqrt_ctx(&BinaryContext::nearest(
            root.significant_bits().div_ceil(2) as u32
        ));
        if !flags.is_empty() {
            return None;
        }
    }
    Some(root.pow_int_ctx(n, ctx))
}

/// `x^n` by repeated squaring.
pub(super) struct PowInt<'a>(pub(super) &'a BinFloat, pub(super) i32);

impl Function for PowInt<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        let &Self(x, n) = self;
        let mut power =
            F::Kernels::power(&Ball::new(x, count).scale(-x.exponent), n.unsigned_abs());
        if n < 0 {
            power = Ball::integer(1, count).div(&power);
        }

        // |n| <= 2^20, so below 2^40 the product is under 2^60. Beyond, it is clamped to an
        // exponent that is still out of every range.
        let scale = if x.exponent.unsigned_abs() < 1 << 40 {
            x.exponent * i64::from(n)
        } else {
            crate::cold_path();
            saturate(i128::from(x.exponent) * i128::from(n))
        };
        Some(power.scale(scale))
    }
}

/// `±|x|^y = ±2^(y log2 |x|)`. The product has one limb more than the result, because its integer
/// part takes up to a limb and only its fraction gives the mantissa.
pub(super) struct Pow<'a> {
    pub(super) x: &'a BinFloat,
    pub(super) y: &'a BinFloat,
    pub(super) negative: bool,
}

impl Locate for Pow<'_> {
    #[cfg_attr(full_speed, inline(always))]
    fn locate<F: Fraction>(&self, count: usize) -> Option<Enclosure<F>> {
        let log = Times(Ln(self.x), Constant::Log2E).enclose::<F::Wider>(count + 1)?;
        Some(kernel::exp2(&log.mul(&Ball::new(self.y, count + 1)), count)?.with_sign(self.negative))
    }
}

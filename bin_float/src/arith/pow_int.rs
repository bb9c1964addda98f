//! Integer powers.

use crate::round::{Unrounded, saturate};
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, ErrorKind, limbs, nan};

impl BinFloat {
    /// `self^n`, rounded once: IEEE's pown. Any number to the power 0 is 1, even
    /// a quiet NaN. The cost grows with the logarithm of `n`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Uncertified`] if the result is too near a rounding boundary
    /// to be told from it within the budget. No such input is known.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (tiny, _) = BinFloat::from(10).pow_int_ctx(-300, &BinaryContext::binary64())?;
    /// assert_eq!(tiny.to_f64(), 1e-300);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn pow_int_ctx(&self, n: i64, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if n == 0 && !self.is_signaling_nan() {
            return Ok(Self::from(1).round_ctx(ctx));
        }
        if let Some(nan) = nan::propagate([self], ctx) {
            return Ok(nan);
        }
        let negative = self.negative && n & 1 != 0;
        match (self.is_zero(), self.is_infinite(), n < 0) {
            (true, _, true) => return Ok(Self::pole(negative, ctx)),
            (true, _, false) | (_, true, true) => return Ok(Self::exact_zero(negative, ctx)),
            (_, true, false) => return Ok(Self::exact_infinity(negative, ctx)),
            _ => {}
        }

        // Each of at most 3 |n| truncations, counted with the power it is raised to,
        // loses under 2^(1 - w) of the value, so the result is under 8 |n| units too low.
        let error_bits = u64::from(n.unsigned_abs().ilog2()) + 4;
        let decided_bits = u64::from(ctx.precision) + 1;
        let budget = 64 + 16 * limbs::count(decided_bits + self.significant_bits());
        let mut count = limbs::count(decided_bits + error_bits + 16);
        while count <= budget {
            let mut power = Truncated::power(self.unpack(), n, count);
            // Adding the error cannot carry past a clear bit. A truncated power is on
            // no boundary: its odd coefficient is too long, or it is not dyadic.
            let mut undecided = error_bits..64 * count as u64 - decided_bits;
            if !power.inexact || undecided.any(|at| !limbs::bit(&power.significand, at)) {
                power.significand[0] |= u64::from(power.inexact);
                let (exponent, significand) = (saturate(power.exponent), &power.significand[..]);
                return Ok(Unrounded {
                    negative,
                    exponent,
                    significand,
                }
                .round(ctx));
            }
            count *= 2;
        }
        Err(Error::new(
            ErrorKind::Uncertified,
            "the rounding could not be certified",
        ))
    }
}

/// A lower bound on a positive number, with its top bit set.
#[derive(Clone)]
struct Truncated {
    significand: limbs::Scratch,
    exponent: i128,
    inexact: bool,
}

impl Truncated {
    /// The leading `count` limbs of `integer * 2^scale`.
    fn new(integer: &[u64], scale: i128, inexact: bool, count: usize) -> Self {
        let length = limbs::bit_length(limbs::trim_high(integer)) as i64;
        let mut significand = limbs::zeros(count);
        let lost = limbs::truncate_into(&mut significand, integer, length - 64 * count as i64);
        Self {
            significand,
            exponent: scale + i128::from(length - 1),
            inexact: inexact || lost,
        }
    }

    fn times(&self, other: &Self) -> Self {
        let count = self.significand.len();
        let mut product = limbs::zeros(2 * count);
        limbs::mul(&mut product, &self.significand, &other.significand);
        // Past 2^100 every context overflows or underflows, and the sum cannot wrap.
        let scale = (self.exponent + other.exponent).clamp(-1 << 100, 1 << 100);
        Self::new(
            &product,
            scale + 2 - 128 * count as i128,
            self.inexact || other.inexact,
            count,
        )
    }

    fn power(x: Unrounded<&[u64]>, n: i64, count: usize) -> Self {
        let base = if n > 0 {
            Self::new(x.significand, x.scale().into(), false, count)
        } else {
            let mut quotient = limbs::zeros(count + 1);
            let mut dividend = limbs::zeros(count + 1 + x.significand.len());
            let top = dividend.len() - 1;
            dividend[top] = 1;
            limbs::div_rem(&mut quotient, &mut dividend, x.significand);
            let scale = -64 * top as i64 - x.scale();
            Self::new(&quotient, scale.into(), !limbs::is_zero(&dividend), count)
        };
        let n = n.unsigned_abs();
        (0..n.ilog2()).rev().fold(base.clone(), |power, bit| {
            let square = power.times(&power);
            if n >> bit & 1 != 0 {
                square.times(&base)
            } else {
                square
            }
        })
    }
}

//! asinpi, acospi, atanpi and atan2pi: inverse circular functions in half turns.
//!
//! By Niven's theorem, a result at dyadic operands is dyadic only if it is a multiple of 1/4.

use core::cmp::Ordering;

use super::inverse_trig::{Acos, Asin, Atan2, special_eighths};
use super::{ONE, Side, hugging};
use crate::ball::kernel::Constant::InversePi;
use crate::certify::{Times, certify};
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, Flagged, nan};

impl BinFloat {
    /// `asin(self) / pi`, correctly rounded. Beyond ±1 it is NaN with invalid.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn asinpi_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if self.is_nan() || self.is_zero() {
            return Ok(self.round_ctx(ctx));
        }
        match self.cmp_one() {
            Ordering::Less => certify(&Times(Asin(self), InversePi), self.bits(), ctx),
            Ordering::Equal => Ok(quarters(2, self.negative, ctx)),
            Ordering::Greater => Ok(Self::invalid(ctx)),
        }
    }

    /// `acos(self) / pi`, correctly rounded. Beyond ±1 it is NaN with invalid.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn acospi_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if let Some(nan) = nan::propagate([self], ctx) {
            return Ok(nan);
        }
        match self.cmp_one() {
            Ordering::Less if self.is_zero() => Ok(quarters(2, false, ctx)),
            // acos(x) / pi = 1/2 - asin(x) / pi = (1 ± d) / 2, with d = 2 asin |x| / pi < |x| <
            // 2^(e + 1).
            Ordering::Less => hugging(
                &Self::power_of_two(false, -1),
                Side::outward_if(self.negative),
                self.exponent + 1,
                ctx,
            )
            .map_or_else(
                || certify(&Times(Acos(self), InversePi), self.bits(), ctx),
                Ok,
            ),
            Ordering::Equal => Ok(quarters(if self.negative { 4 } else { 0 }, false, ctx)),
            Ordering::Greater => Ok(Self::invalid(ctx)),
        }
    }

    /// `atan(self) / pi`, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (quarter, flags) = BinFloat::from(-1).atanpi_ctx(&BinaryContext::binary64())?;
    /// assert_eq!(quarter.to_f64(), -0.25);
    /// assert!(flags.is_empty());
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn atanpi_ctx(&self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        self.atan2pi_ctx(&ONE, ctx)
    }

    /// [`atan2_ctx`](Self::atan2_ctx) in half turns: from -1 to 1, correctly rounded.
    ///
    /// # Errors
    ///
    /// Only [past the limits](crate#limits).
    pub fn atan2pi_ctx(&self, x: &Self, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        if !self.is_regular() || !x.is_regular() {
            return Ok(nan::propagate([self, x], ctx)
                .unwrap_or_else(|| quarters(special_eighths(self, x), self.negative, ctx)));
        }
        if self.cmp_magnitude(x).is_eq() {
            return Ok(quarters(if x.negative { 3 } else { 1 }, self.negative, ctx));
        }
        // Let r < 2^(1 - |gap|) be the smaller coordinate over the larger, in magnitude. Near the y
        // axis the result's magnitude is 1/2 ± atan(r) / pi, and near the negative x axis it is 1 -
        // atan(r) / pi. So it is 1/2 or 1 times 1 ± d, with d <= 2 atan(r) / pi < r. Near the
        // positive x axis it hugs no dyadic number, and a bound of 0 makes `hugging` decline.
        let gap = self.exponent - x.exponent;
        let axis = Self::power_of_two(self.negative, -i64::from(gap > 0));
        let bound = if gap > 0 || x.negative {
            1 - gap.abs()
        } else {
            0
        };
        hugging(&axis, Side::outward_if(gap > 0 && x.negative), bound, ctx).map_or_else(
            || {
                certify(
                    &Times(Atan2(self, x), InversePi),
                    self.bits() + x.bits(),
                    ctx,
                )
            },
            Ok,
        )
    }
}

/// `±count / 4`.
fn quarters(count: i64, negative: bool, ctx: &BinaryContext) -> Flagged {
    let mut value = BinFloat::from(count as u8);
    if count != 0 {
        value.exponent -= 2;
    }
    value.round_with_sign(negative, ctx)
}

//! Numbers taken apart, and built from their parts.

use core::cmp::Ordering;

use super::{Unrounded, round_integer};
use crate::{BinCoeff, BinFloat, BinaryContext, BinaryFlags};

impl BinFloat {
    /// `±coefficient * 2^exponent2`, rounded once.
    ///
    /// ```
    /// use bin_float::{BinCoeff, BinFloat, BinaryContext};
    ///
    /// let ctx = BinaryContext::binary64();
    /// let (x, flags) = BinFloat::from_parts(true, &BinCoeff::from(10u8), -2, &ctx);
    /// assert_eq!(x.to_f64(), -2.5);
    /// assert!(flags.is_empty());
    /// ```
    #[must_use]
    pub fn from_parts(
        negative: bool,
        coefficient: &BinCoeff,
        exponent2: i64,
        ctx: &BinaryContext,
    ) -> (Self, BinaryFlags) {
        let source = coefficient.iter_u64_digits();
        scratch!(digits, source.len());
        digits
            .iter_mut()
            .zip(source)
            .for_each(|(limb, digit)| *limb = digit);
        round_integer(negative, digits, exponent2.into(), ctx)
    }

    /// A regular number, ready for the limb layer.
    #[inline]
    pub(crate) fn unpack(&self) -> Unrounded<&[u64]> {
        Unrounded {
            negative: self.negative,
            exponent: self.exponent,
            significand: self.limbs(),
        }
    }
}

impl Unrounded<&[u64]> {
    /// Compares two significands with set top bits and no trailing zero limbs.
    #[inline]
    pub(crate) fn cmp_magnitude(&self, other: &Self) -> Ordering {
        let limbs = || {
            self.significand
                .iter()
                .rev()
                .cmp(other.significand.iter().rev())
        };
        self.exponent.cmp(&other.exponent).then_with(limbs)
    }
}

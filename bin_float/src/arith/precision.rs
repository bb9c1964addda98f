//! Numbers at a chosen precision.

use crate::{BinFloat, BinaryContext};

impl BinFloat {
    /// A primitive, a [`BigInt`](crate::BigInt) or another number, rounded once to nearest-even at
    /// `precision` bits.
    ///
    /// The literal `0.1` is an `f64`, with 53 good bits. For a decimal constant, use
    /// [`from_decimal`](Self::from_decimal).
    ///
    /// # Panics
    ///
    /// If `precision` is 0.
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// let third = BinFloat::with_val(200, 1) / 3;
    /// assert_eq!(format!("{third:.30}"), "0.333333333333333333333333333333");
    /// ```
    #[must_use]
    #[inline]
    #[track_caller]
    pub fn with_val(precision: u32, value: impl Into<Self>) -> Self {
        value.into().with_precision(precision)
    }

    /// This number at another precision: exact if that holds it, and else rounded to nearest-even.
    ///
    /// # Panics
    ///
    /// If `precision` is 0.
    ///
    /// ```
    /// assert_eq!(bin_float::BinFloat::pi(200).with_precision(5), 3.125);
    /// ```
    #[must_use]
    #[track_caller]
    #[doc(alias = "set_prec")]
    pub fn with_precision(&self, precision: u32) -> Self {
        self.round_ctx(&BinaryContext::nearest(precision)).0
    }

    /// This number exactly: at `precision` bits, or at as many more as it needs.
    pub(super) fn with_at_least(&self, precision: u32) -> Self {
        let needed = if self.is_regular() {
            self.significant_bits() as u32
        } else {
            1
        };
        self.with_precision(precision.max(needed))
    }
}

//! Comparisons and orderings.

use core::cmp::Ordering;

use crate::number::Kind;
use crate::{BinFloat, BinaryFlags};

macro_rules! predicates {
    ($($(#[$doc:meta])* $name:ident: $holds:ident, invalid if $signals:ident;)*) => {$(
        $(#[$doc])*
        #[must_use]
        #[inline]
        pub fn $name(&self, other: &Self) -> (bool, BinaryFlags) {
            let holds = self.partial_cmp(other).is_some_and(Ordering::$holds);
            (holds, BinaryFlags::INVALID.when(self.$signals() || other.$signals()))
        }
    )*};
}

impl BinFloat {
    predicates! {
        /// `self == other`; a signaling NaN raises invalid.
        eq_quiet: is_eq, invalid if is_signaling_nan;
        /// `self < other`; a signaling NaN raises invalid.
        lt_quiet: is_lt, invalid if is_signaling_nan;
        /// `self <= other`; a signaling NaN raises invalid.
        le_quiet: is_le, invalid if is_signaling_nan;
        /// `self == other`; any NaN raises invalid.
        eq_signaling: is_eq, invalid if is_nan;
        /// `self < other`; any NaN raises invalid.
        ///
        /// ```
        /// use bin_float::{BinFloat, BinaryFlags};
        ///
        /// let (one, nan) = (BinFloat::from(1), BinFloat::nan(53));
        /// assert_eq!(one.lt_signaling(&nan), (false, BinaryFlags::INVALID));
        /// assert_eq!(one.lt_quiet(&nan), (false, BinaryFlags::empty()));
        /// ```
        lt_signaling: is_lt, invalid if is_nan;
        /// `self <= other`; any NaN raises invalid.
        le_signaling: is_le, invalid if is_nan;
    }

    /// Numeric order, made total: `-0` equals `+0`, and all NaNs are equal and
    /// greater than every number.
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// assert!(BinFloat::from(-0.0).compare(&BinFloat::from(0.0)).is_eq());
    /// assert!(BinFloat::nan(24).compare(&-BinFloat::nan(53)).is_eq());
    /// ```
    #[must_use]
    #[inline]
    pub fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other)
            .unwrap_or_else(|| self.is_nan().cmp(&other.is_nan()))
    }

    /// IEEE's totalOrder, as [`f64::total_cmp`]: `-NaN < -inf < -0 < +0 < +inf < +NaN`.
    /// Of two positive NaNs the signaling one is less, then the one with the lesser
    /// payload. Precision plays no part.
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// assert!(BinFloat::from(-0.0).total_cmp(&BinFloat::from(0.0)).is_lt());
    /// ```
    #[must_use]
    #[inline]
    pub fn total_cmp(&self, other: &Self) -> Ordering {
        let magnitude = self.cmp_magnitude(other);
        let signed = if self.negative {
            magnitude.reverse()
        } else {
            magnitude
        };
        other.negative.cmp(&self.negative).then(signed)
    }

    /// Whether the two have the same sign, precision and value or, for NaNs, the
    /// same kind and payload.
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// assert!(BinFloat::nan(53).is_identical(&BinFloat::nan(53)));
    /// assert!(!BinFloat::from(1f32).is_identical(&BinFloat::from(1f64)));
    /// ```
    #[must_use]
    #[inline]
    pub fn is_identical(&self, other: &Self) -> bool {
        self.precision == other.precision && self.total_cmp(other).is_eq()
    }

    /// totalOrder of the absolute values.
    #[inline]
    pub(crate) fn cmp_magnitude(&self, other: &Self) -> Ordering {
        // Special values take exponents beyond those of regular numbers.
        let key = |x: &Self| match x.kind {
            Kind::Single | Kind::Double | Kind::Wide => (x.exponent, x.head()),
            Kind::Zero => (i64::MIN, 0),
            Kind::Infinite => (i64::MAX - 2, 0),
            Kind::SignalingNan => (i64::MAX - 1, x.head()),
            Kind::QuietNan => (i64::MAX, x.head()),
        };
        key(self).cmp(&key(other)).then_with(|| {
            if self.is_longer_than(2) | other.is_longer_than(2) {
                self.limbs().iter().rev().cmp(other.limbs().iter().rev())
            } else {
                Ordering::Equal
            }
        })
    }
}

impl PartialEq for BinFloat {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for BinFloat {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self.is_nan() || other.is_nan() {
            None
        } else if self.is_zero() && other.is_zero() {
            Some(Ordering::Equal)
        } else {
            Some(self.total_cmp(other))
        }
    }
}

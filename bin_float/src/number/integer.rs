//! Exact conversions from Rust's primitive integers.

use super::{BinFloat, Kind};

/// One of Rust's twelve integer types.
pub trait PrimitiveInteger: TryFrom<i128> + TryFrom<u128> + sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        /// The nearest `i64`.
        fn saturating_i64(self) -> i64;
    }
}

macro_rules! primitive_integers {
    ($precision:literal: $($integer:ty),*) => {$(
        impl sealed::Sealed for $integer {
            #[inline]
            fn saturating_i64(self) -> i64 {
                i64::try_from(self).unwrap_or(if self > 0 { i64::MAX } else { i64::MIN })
            }
        }

        impl PrimitiveInteger for $integer {}

        impl From<$integer> for BinFloat {
            #[doc = concat!("Exact, at a precision of ", $precision, " bits.")]
            #[inline]
            fn from(n: $integer) -> Self {
                Self::from_integer(n.min(0) != 0, n.abs_diff(0) as u128, $precision)
            }
        }
    )*};
}

// Small types get the precision of `f64`, so that operators on them do not round early.
primitive_integers!(53: i8, i16, i32, u8, u16, u32);
primitive_integers!(64: i64, isize, u64, usize);
primitive_integers!(128: i128, u128);

impl BinFloat {
    #[inline]
    fn from_integer(negative: bool, magnitude: u128, precision: u32) -> Self {
        let Some(exponent) = magnitude.checked_ilog2() else {
            return Self::zero(precision);
        };
        let kind = Kind::holding((exponent + 1 - magnitude.trailing_zeros()).into());
        Self::inline(
            kind,
            negative,
            exponent.into(),
            magnitude << (127 - exponent),
            precision,
        )
    }
}

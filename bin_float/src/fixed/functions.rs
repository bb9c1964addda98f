//! The table's functions and the constants, which [`BinFloat`] computes at `P` bits.

use super::Fixed;
use crate::{BinFloat, BinaryContext};

macro_rules! function {
    (Unary $plain:ident $in_context:ident) => {
        #[doc = concat!("As [`BinFloat::", stringify!($plain), "`].")]
        #[must_use]
        pub fn $plain(self) -> Self {
            Self::with_val(self.exact().$plain())
        }
    };
    (WithInteger $plain:ident $in_context:ident) => {
        #[doc = concat!("As [`BinFloat::", stringify!($plain), "`].")]
        #[must_use]
        pub fn $plain(self, n: i64) -> Self {
            Self::with_val(self.exact().$plain(n))
        }
    };
    (Binary $plain:ident $in_context:ident) => {
        #[doc = concat!("As [`BinFloat::", stringify!($plain), "`], rounded once to `P` bits.")]
        #[must_use]
        pub fn $plain(self, other: impl Into<BinFloat>) -> Self {
            let result = self
                .exact()
                .$in_context(&other.into(), &BinaryContext::nearest(P));
            result.map_or(Self::NAN, Self::from_rounded)
        }
    };
}

macro_rules! functions {
    (
        basic $basic:tt
        certified { $($variant:ident $name:literal $shape:ident($plain:ident, $in_context:ident) $($option:ident $value:tt)*;)* }
        pairs { $($pair:ident $pair_name:literal $results:tt ($both:ident, $both_in_context:ident) $($pair_option:ident $pair_value:tt)*;)* }
    ) => {
        $(function!($shape $plain $in_context);)*
        $(
            #[doc = concat!("As [`BinFloat::", stringify!($both), "`].")]
            #[must_use]
            pub fn $both(self) -> (Self, Self) {
                let (first, second) = self.exact().$both();
                (Self::with_val(first), Self::with_val(second))
            }
        )*
    };
}

macro_rules! constants {
    ($($name:ident $symbol:literal),*) => {$(
        #[doc = concat!($symbol, ", correctly rounded to `P` bits.")]
        #[must_use]
        pub fn $name() -> Self {
            Self::with_val(BinFloat::$name(P))
        }
    )*};
}

/// A second operand may be a number of any type and precision, and is taken exactly.
///
/// ```
/// type Real = bin_float::Float![100];
///
/// assert_eq!(Real::with_val(2).pow(0.5), Real::with_val(2).sqrt());
/// assert_eq!(Real::ONE.atan() * 4, Real::pi());
/// ```
impl<const P: u32, const N: usize, const W: usize> Fixed<P, N, W> {
    operation_table!(functions);
    constants!(pi "π", e "e", ln_2 "ln 2", ln_10 "ln 10");
}

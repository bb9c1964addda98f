//! `<<` and `>>`, which multiply and divide by a power of two.

use core::ops::{Shl, ShlAssign, Shr, ShrAssign};

use crate::{BinFloat, PrimitiveInteger};

macro_rules! shifts {
    ($($(#[$doc:meta])* $trait:ident::$method:ident, $assign:ident::$assign_method:ident, $sign:literal;)*) => {$(
        $(#[$doc])*
        impl<T: PrimitiveInteger> $trait<T> for &BinFloat {
            type Output = BinFloat;

            #[inline]
            fn $method(self, count: T) -> BinFloat {
                // A count that saturates is far past the exponent range either way.
                self.scaleb(count.saturating_i64().saturating_mul($sign))
            }
        }

        impl<T: PrimitiveInteger> $trait<T> for BinFloat {
            type Output = Self;

            #[inline]
            fn $method(self, count: T) -> Self {
                (&self).$method(count)
            }
        }

        impl<T: PrimitiveInteger> $assign<T> for BinFloat {
            #[inline]
            fn $assign_method(&mut self, count: T) {
                *self = (&*self).$method(count);
            }
        }
    )*};
}

shifts! {
    /// `self * 2^count`, as [`BinFloat::scaleb`]. The count may be negative.
    ///
    /// ```
    /// let x = bin_float::BinFloat::from(3);
    /// assert_eq!([&x << 2, &x >> 1, x << -1], [12.0, 1.5, 1.5]);
    /// ```
    Shl::shl, ShlAssign::shl_assign, 1;
    /// `self / 2^count`. No bits are dropped, as they are from an integer.
    Shr::shr, ShrAssign::shr_assign, -1;
}

//! Operators and comparisons between a [`BinFloat`] and a primitive number.

use core::cmp::Ordering;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Rem, RemAssign, Sub, SubAssign};

use crate::{BinFloat, BinaryContext};

/// `f32`, `f64` or an integer type: what may stand on either side of an arithmetic operator
/// with a [`BinFloat`], or on the right of a comparison. (On the left it would break type
/// inference in unrelated code, such as `a <= b.into()` between integers.)
///
/// The primitive is taken exactly. With an integer, the result has the `BinFloat`'s precision.
/// With `f32` or `f64` it has the larger of the two precisions, as between two `BinFloat`s.
///
/// ```
/// use bin_float::BinFloat;
///
/// let mut x = BinFloat::from(1f32);
/// x /= 3;
/// assert_eq!((x.precision(), (&x + 0.5f64).precision()), (24, 53));
/// assert!(x == 1f32 / 3.0 && x > 0);
/// ```
pub trait Primitive: Copy + Into<BinFloat> + sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        /// The least precision of a result.
        const PRECISION: u32;
    }
}

#[inline(always)]
fn context<T: Primitive>(x: &BinFloat) -> BinaryContext {
    BinaryContext::nearest(x.precision.max(T::PRECISION))
}

macro_rules! on_the_right {
    ($($trait:ident::$method:ident, $assign:ident::$assign_method:ident, $in_context:ident, $in_place:ident;)*) => {$(
        impl<T: Primitive> $trait<T> for &BinFloat {
            type Output = BinFloat;

            #[inline]
            fn $method(self, other: T) -> BinFloat {
                self.$in_context(&other.into(), &context::<T>(self)).0
            }
        }

        impl<T: Primitive> $trait<T> for BinFloat {
            type Output = BinFloat;

            #[inline]
            fn $method(self, other: T) -> BinFloat {
                match self.heap {
                    None => (&self).$method(other),
                    Some(_) => self.updated(|x| x.$assign_method(other)),
                }
            }
        }

        impl<T: Primitive> $assign<T> for BinFloat {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                if self.$in_place(&other.into(), context::<T>(self).precision).is_none() {
                    *self = (&*self).$method(other);
                }
            }
        }
    )*};
}

on_the_right! {
    Add::add, AddAssign::add_assign, add_ctx, add_in_place;
    Sub::sub, SubAssign::sub_assign, sub_ctx, sub_in_place;
    Mul::mul, MulAssign::mul_assign, mul_ctx, mul_in_place;
    Div::div, DivAssign::div_assign, div_ctx, div_in_place;
    Rem::rem, RemAssign::rem_assign, fmod_ctx, rem_in_place;
}

impl<T: Primitive> PartialEq<T> for BinFloat {
    #[inline]
    fn eq(&self, other: &T) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<T: Primitive> PartialOrd<T> for BinFloat {
    #[inline]
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        PartialOrd::<Self>::partial_cmp(self, &(*other).into())
    }
}

macro_rules! on_the_left {
    ($type:ty: $($trait:ident::$method:ident = $in_context:ident),*) => {$(
        impl $trait<&BinFloat> for $type {
            type Output = BinFloat;

            #[inline]
            fn $method(self, other: &BinFloat) -> BinFloat {
                BinFloat::from(self).$in_context(other, &context::<Self>(other)).0
            }
        }

        impl $trait<BinFloat> for $type {
            type Output = BinFloat;

            #[inline]
            fn $method(self, other: BinFloat) -> BinFloat {
                self.$method(&other)
            }
        }
    )*};
}

macro_rules! primitives {
    ($precision:expr => $($type:ty),*) => {$(
        impl Primitive for $type {}

        impl sealed::Sealed for $type {
            const PRECISION: u32 = $precision;
        }

        on_the_left!($type: Add::add = add_ctx, Sub::sub = sub_ctx, Mul::mul = mul_ctx,
            Div::div = div_ctx, Rem::rem = fmod_ctx);
    )*};
}

primitives!(1 => i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
primitives!(Self::MANTISSA_DIGITS => f32, f64);

//! Operators and comparisons, with values, references and primitive numbers.

use core::cmp::Ordering;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::Fixed;
use crate::{BinFloat, Primitive};

/// `impl $trait<$right> for $left`, with `$body` on two values.
macro_rules! implement {
    ($trait:ident::$method:ident, [$($generic:tt)*] $left:ty, $right:ty, |$x:pat_param, $y:pat_param| $body:expr) => {
        impl<$($generic)* const P: u32, const N: usize, const W: usize> $trait<$right> for $left {
            type Output = Fixed<P, N, W>;

            #[cfg_attr(full_speed, inline(always))]
            fn $method(self, other: $right) -> Fixed<P, N, W> {
                let ($x, $y) = (self, other);
                $body
            }
        }
    };
}

macro_rules! operator {
    ($trait:ident::$method:ident, $assign:ident::$assign_method:ident, $own:ident, $in_context:ident) => {
        implement!($trait::$method, [] Fixed<P, N, W>, Fixed<P, N, W>, |x, y| x.$own(y));
        implement!($trait::$method, [] Fixed<P, N, W>, &Fixed<P, N, W>, |x, &y| x.$own(y));
        implement!($trait::$method, [] &Fixed<P, N, W>, Fixed<P, N, W>, |&x, y| x.$own(y));
        implement!($trait::$method, [] &Fixed<P, N, W>, &Fixed<P, N, W>, |&x, &y| x.$own(y));
        implement!($trait::$method, [T: Primitive,] Fixed<P, N, W>, T, |x, y| {
            x.with_primitive(y.into(), Fixed::$own, BinFloat::$in_context)
        });
        implement!($trait::$method, [T: Primitive,] &Fixed<P, N, W>, T, |&x, y| x.$method(y));
        operator!(@left $trait::$method, $own, $in_context,
            i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);
        operator!(@assign $assign::$assign_method, $method, [] Self);
        operator!(@assign $assign::$assign_method, $method, [] &Self);
        operator!(@assign $assign::$assign_method, $method, [T: Primitive,] T);
    };
    (@left $trait:ident::$method:ident, $own:ident, $in_context:ident, $($primitive:ty)*) => {$(
        implement!($trait::$method, [] $primitive, Fixed<P, N, W>, |x, y| {
            y.with_primitive(x.into(), |y, x| x.$own(y), |y, x, ctx| x.$in_context(y, ctx))
        });
        implement!($trait::$method, [] $primitive, &Fixed<P, N, W>, |x, &y| x.$method(y));
    )*};
    (@assign $assign:ident::$assign_method:ident, $method:ident, [$($generic:tt)*] $right:ty) => {
        impl<$($generic)* const P: u32, const N: usize, const W: usize> $assign<$right> for Fixed<P, N, W> {
            #[cfg_attr(full_speed, inline(always))]
            fn $assign_method(&mut self, other: $right) {
                *self = (*self).$method(other);
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign, sum, add_ctx);
operator!(Sub::sub, SubAssign::sub_assign, difference, sub_ctx);
operator!(Mul::mul, MulAssign::mul_assign, product, mul_ctx);
operator!(Div::div, DivAssign::div_assign, quotient, div_ctx);

impl<const P: u32, const N: usize, const W: usize> Neg for Fixed<P, N, W> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        let negative = !self.negative;
        Self { negative, ..self }
    }
}

impl<const P: u32, const N: usize, const W: usize> Neg for &Fixed<P, N, W> {
    type Output = Fixed<P, N, W>;

    #[inline]
    fn neg(self) -> Fixed<P, N, W> {
        -*self
    }
}

/// IEEE's equality, as for `f64`.
impl<const P: u32, const N: usize, const W: usize> PartialEq for Fixed<P, N, W> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<const P: u32, const N: usize, const W: usize> PartialOrd for Fixed<P, N, W> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if !(self.is_regular() & other.is_regular()) {
            return self.shortened().partial_cmp(&other.shortened());
        }
        let by_limbs = || self.limbs.iter().rev().cmp(other.limbs.iter().rev());
        let magnitude = self.exponent.cmp(&other.exponent).then_with(by_limbs);
        let signed = if self.negative {
            magnitude.reverse()
        } else {
            magnitude
        };
        Some(other.negative.cmp(&self.negative).then(signed))
    }
}

impl<T: Primitive, const P: u32, const N: usize, const W: usize> PartialEq<T> for Fixed<P, N, W> {
    #[inline]
    fn eq(&self, other: &T) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<T: Primitive, const P: u32, const N: usize, const W: usize> PartialOrd<T> for Fixed<P, N, W> {
    #[inline]
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        let other: BinFloat = (*other).into();
        if P >= 128 || Self::holds(&other) {
            PartialOrd::<Self>::partial_cmp(self, &Self::holding(&other))
        } else {
            self.exact().partial_cmp(&other)
        }
    }
}

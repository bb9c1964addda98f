//! The plain methods of [`BinFloat`] that are neither basic arithmetic nor in the table's functions.

use core::cmp::Ordering;
use core::iter::{Product, Sum};
use core::ops::{Mul, Rem, RemAssign, Shl, ShlAssign, Shr, ShrAssign};

use super::Fixed;
use crate::{
    BigInt, BinCoeff, BinFloat, BinaryContext, Error, Flagged, Primitive, PrimitiveInteger,
};

/// Methods whose result is a number of the same precision.
macro_rules! numbers {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[doc = concat!("As [`BinFloat::", stringify!($name), "`].")]
        #[must_use]
        pub fn $name(self $(, $argument: $type)*) -> Self {
            Self::holding(&self.exact().$name($($argument),*))
        }
    )*};
}

/// Methods whose result is of another type.
macro_rules! queries {
    ($($(#[$attribute:meta])* $name:ident($($other:ident)?) -> $result:ty;)*) => {$(
        #[doc = concat!("As [`BinFloat::", stringify!($name), "`].")]
        $(#[$attribute])*
        pub fn $name(self $(, $other: &Self)?) -> $result {
            self.exact().$name($(&$other.exact())?)
        }
    )*};
}

/// Methods with further operands, which are taken exactly however precise they are.
macro_rules! rounded_once {
    ($($name:ident($($operand:ident),*) = $in_context:ident;)*) => {$(
        #[doc = concat!("As [`BinFloat::", stringify!($name), "`], rounded once to `P` bits.")]
        #[must_use]
        pub fn $name(self $(, $operand: impl Into<BinFloat>)*) -> Self {
            Self::from_rounded(self.exact().$in_context($(&$operand.into(),)* &BinaryContext::nearest(P)))
        }
    )*};
}

impl<const P: u32, const N: usize, const W: usize> Fixed<P, N, W> {
    numbers! {
        floor();
        ceil();
        trunc();
        round();
        round_ties_even();
        fract();
        signum();
        next_up();
        next_down();
        ulp();
        scaleb(n: i64);
        powi(n: i32);
    }

    rounded_once! {
        mul_add(factor, addend) = mul_add_ctx;
        min(other) = minimum_number_ctx;
        max(other) = maximum_number_ctx;
        minimum(other) = minimum_ctx;
        maximum(other) = maximum_ctx;
        fdim(other) = fdim_ctx;
    }

    queries! {
        #[must_use] to_f32() -> f32;
        #[must_use] to_f64() -> f64;
        to_bigint() -> Result<BigInt, Error>;
        #[must_use] coefficient() -> BinCoeff;
        #[must_use] exponent2() -> i64;
        #[must_use] ilogb() -> Option<i64>;
        #[must_use] is_integer() -> bool;
        #[must_use] is_sign_positive() -> bool;
        #[must_use] is_signaling_nan() -> bool;
        #[must_use] nan_payload() -> Option<u128>;
        #[must_use] is_identical(other) -> bool;
        #[must_use] compare(other) -> Ordering;
        #[must_use] total_cmp(other) -> Ordering;
        #[must_use] total_cmp_magnitude(other) -> Ordering;
    }

    /// `P`.
    #[must_use]
    pub const fn precision(self) -> u32 {
        P
    }

    /// As [`BinFloat::copysign`].
    #[must_use]
    pub fn copysign(self, sign: impl Into<BinFloat>) -> Self {
        let keeps_sign = self.is_sign_negative() == sign.into().is_sign_negative();
        if keeps_sign { self } else { -self }
    }

    /// `1 / self`.
    #[must_use]
    #[inline]
    pub fn recip(self) -> Self {
        Self::ONE / self
    }

    /// As [`BinFloat::from_ratio`] at `P` bits.
    #[must_use]
    pub fn from_ratio(numerator: impl Into<BinFloat>, denominator: impl Into<BinFloat>) -> Self {
        Self::holding(&BinFloat::from_ratio(numerator, denominator, P))
    }

    /// As [`BinFloat::clamp`], rounded once to `P` bits.
    ///
    /// # Panics
    ///
    /// If `min > max`, or either is a NaN.
    #[must_use]
    #[track_caller]
    pub fn clamp(self, min: impl Into<BinFloat>, max: impl Into<BinFloat>) -> Self {
        Self::with_val(self.exact().clamp(min.into(), max.into()))
    }

    /// As [`BinFloat::frexp`].
    #[must_use]
    pub fn frexp(self) -> (Self, i64) {
        let (fraction, exponent) = self.exact().frexp();
        (Self::holding(&fraction), exponent)
    }

    /// As [`BinFloat::modf`].
    #[must_use]
    pub fn modf(self) -> (Self, Self) {
        let (fraction, whole) = self.exact().modf();
        (Self::holding(&fraction), Self::holding(&whole))
    }

    /// As [`BinFloat::remquo`], with the remainder rounded once to `P` bits.
    #[must_use]
    pub fn remquo(self, divisor: impl Into<BinFloat>) -> (Self, i64) {
        let (rest, quotient) = self.exact().remquo(divisor.into());
        (Self::with_val(rest), quotient)
    }

    /// A result that was rounded to `P` bits, without its flags.
    pub(super) fn from_rounded((value, _): Flagged) -> Self {
        Self::holding(&value)
    }

    fn fmod(dividend: impl Into<BinFloat>, divisor: impl Into<BinFloat>) -> Self {
        let ctx = BinaryContext::nearest(P);
        Self::from_rounded(dividend.into().fmod_ctx(&divisor.into(), &ctx))
    }
}

macro_rules! remainder {
    ($([$($generic:tt)*] $left:ty, $right:ty;)*) => {$(
        impl<const P: u32, const N: usize, const W: usize, $($generic)*> Rem<$right> for $left {
            type Output = Fixed<P, N, W>;

            fn rem(self, divisor: $right) -> Self::Output {
                Fixed::fmod(self, divisor)
            }
        }
    )*};
    ($($primitive:ty),*) => {
        remainder! {$(
            [] $primitive, Fixed<P, N, W>;
            [] $primitive, &Fixed<P, N, W>;
        )*}
    };
}

remainder! {
    [] Fixed<P, N, W>, Fixed<P, N, W>;
    [] Fixed<P, N, W>, &Fixed<P, N, W>;
    [] &Fixed<P, N, W>, Fixed<P, N, W>;
    [] &Fixed<P, N, W>, &Fixed<P, N, W>;
    [T: Primitive] Fixed<P, N, W>, T;
    [T: Primitive] &Fixed<P, N, W>, T;
}
remainder!(
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, f32, f64
);

impl<const P: u32, const N: usize, const W: usize, T> RemAssign<T> for Fixed<P, N, W>
where
    Self: Rem<T, Output = Self>,
{
    fn rem_assign(&mut self, divisor: T) {
        *self = *self % divisor;
    }
}

macro_rules! shifts {
    ($($trait:ident::$method:ident, $assign:ident::$assign_method:ident;)*) => {$(
        shifts!($trait::$method for Fixed<P, N, W>, &Fixed<P, N, W>);

        impl<const P: u32, const N: usize, const W: usize, T: PrimitiveInteger> $assign<T> for Fixed<P, N, W> {
            fn $assign_method(&mut self, count: T) {
                *self = (*self).$method(count);
            }
        }
    )*};
    ($trait:ident::$method:ident for $($left:ty),*) => {$(
        /// Scales by a power of two, as for [`BinFloat`].
        impl<const P: u32, const N: usize, const W: usize, T: PrimitiveInteger> $trait<T> for $left {
            type Output = Fixed<P, N, W>;

            fn $method(self, count: T) -> Self::Output {
                Fixed::holding(&self.exact().$method(count))
            }
        }
    )*};
}

shifts! {
    Shl::shl, ShlAssign::shl_assign;
    Shr::shr, ShrAssign::shr_assign;
}

macro_rules! try_from {
    ($($integer:ty),*) => {$(
        /// Exact or an error, as from a [`BinFloat`].
        impl<const P: u32, const N: usize, const W: usize> TryFrom<Fixed<P, N, W>> for $integer {
            type Error = Error;

            fn try_from(x: Fixed<P, N, W>) -> Result<Self, Error> {
                x.exact().try_into()
            }
        }
    )*};
}

try_from!(
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, BigInt
);

/// The exact sum, rounded once, as for [`BinFloat`].
impl<const P: u32, const N: usize, const W: usize> Sum for Fixed<P, N, W> {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        Self::with_val(terms.map(Self::exact).sum::<BinFloat>())
    }
}

/// As for values.
impl<'a, const P: u32, const N: usize, const W: usize> Sum<&'a Self> for Fixed<P, N, W> {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.copied().sum()
    }
}

/// `*` from left to right, rounding at each step.
impl<const P: u32, const N: usize, const W: usize> Product for Fixed<P, N, W> {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.reduce(Mul::mul).unwrap_or(Self::ONE)
    }
}

/// As for values.
impl<'a, const P: u32, const N: usize, const W: usize> Product<&'a Self> for Fixed<P, N, W> {
    fn product<I: Iterator<Item = &'a Self>>(factors: I) -> Self {
        factors.copied().product()
    }
}

//! Operators and plain methods: nearest-even at the larger operand precision,
//! with an unbounded exponent and no flags.

use core::iter::Product;
use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use crate::round::in_registers;
use crate::{Argument, BinFloat, BinaryContext};

macro_rules! binary_operator {
    ($trait:ident::$method:ident, $assign:ident::$assign_method:ident, $in_context:ident, $in_place:ident) => {
        impl $trait<&BinFloat> for &BinFloat {
            type Output = BinFloat;

            #[cfg_attr(full_speed, inline(always))]
            fn $method(self, other: &BinFloat) -> BinFloat {
                self.$in_context(other, &self.common_context(other)).0
            }
        }

        impl $trait<BinFloat> for &BinFloat {
            type Output = BinFloat;

            #[cfg_attr(full_speed, inline(always))]
            fn $method(self, other: BinFloat) -> BinFloat {
                <&BinFloat as $trait<&BinFloat>>::$method(self, &other)
            }
        }

        binary_operator!(@assign $trait::$method, $assign::$assign_method, BinFloat, $in_place);
        binary_operator!(@assign $trait::$method, $assign::$assign_method, &BinFloat, $in_place);
    };
    (@assign $trait:ident::$method:ident, $assign:ident::$assign_method:ident, $right:ty, $in_place:ident) => {
        /// Reuses the left operand's storage.
        impl $trait<$right> for BinFloat {
            type Output = BinFloat;

            #[cfg_attr(full_speed, inline(always))]
            fn $method(self, other: $right) -> BinFloat {
                match self.heap {
                    None => <&BinFloat as $trait<&BinFloat>>::$method(&self, &other),
                    Some(_) => {
                        let other = other.lend();
                        self.updated(|x| x.$assign_method(&*other))
                    }
                }
            }
        }

        impl $assign<$right> for BinFloat {
            #[cfg_attr(full_speed, inline(always))]
            fn $assign_method(&mut self, other: $right) {
                if self.$in_place(&other, self.precision.max(other.precision)).is_none() {
                    *self = <&BinFloat as $trait<&BinFloat>>::$method(self, &other);
                }
            }
        }
    };
}

binary_operator!(Add::add, AddAssign::add_assign, add_ctx, add_in_place);
binary_operator!(Sub::sub, SubAssign::sub_assign, sub_ctx, sub_in_place);
binary_operator!(Mul::mul, MulAssign::mul_assign, mul_ctx, mul_in_place);
binary_operator!(Div::div, DivAssign::div_assign, div_ctx, div_in_place);
binary_operator!(Rem::rem, RemAssign::rem_assign, fmod_ctx, rem_in_place);

/// `*` from left to right, rounding at each step. The empty product is `BinFloat::from(1)`.
impl Product for BinFloat {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.reduce(Mul::mul).unwrap_or_else(|| 1.into())
    }
}

/// As for values.
impl<'a> Product<&'a Self> for BinFloat {
    fn product<I: Iterator<Item = &'a Self>>(factors: I) -> Self {
        factors.cloned().product()
    }
}

impl Neg for BinFloat {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self {
            negative: !self.negative,
            ..self
        }
    }
}

impl Neg for &BinFloat {
    type Output = BinFloat;

    #[inline]
    fn neg(self) -> BinFloat {
        -self.clone()
    }
}

impl BinFloat {
    /// The square root, to nearest-even at this number's precision.
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// assert_eq!(BinFloat::from(2f32).sqrt().to_f32(), 2f32.sqrt());
    /// ```
    #[must_use]
    #[inline]
    pub fn sqrt(&self) -> Self {
        self.sqrt_ctx(&self.own_context()).0
    }

    /// `self * factor + addend`, rounded once to nearest-even at the largest precision.
    #[must_use]
    #[inline]
    pub fn mul_add(&self, factor: impl Argument, addend: impl Argument) -> Self {
        let (factor, factor_precision) = factor.operand();
        let (addend, addend_precision) = addend.operand();
        let precision = self.precision.max(factor_precision).max(addend_precision);
        self.mul_add_ctx(&factor, &addend, &BinaryContext::nearest(precision))
            .0
    }

    /// This number after `update`. Only a copy is lent to it, so that a caller can keep a short
    /// number in registers on its other path.
    #[inline(always)]
    pub(super) fn updated(self, update: impl FnOnce(&mut Self)) -> Self {
        #[inline(never)]
        fn apart(x: &mut BinFloat, update: impl FnOnce(&mut BinFloat)) {
            update(x);
        }
        let mut copy = in_registers((self, ())).0;
        apart(&mut copy, update);
        in_registers((copy, ())).0
    }

    #[inline(always)]
    pub(crate) fn own_context(&self) -> BinaryContext {
        BinaryContext::nearest(self.precision)
    }

    #[inline(always)]
    pub(crate) fn common_context(&self, other: &Self) -> BinaryContext {
        BinaryContext::nearest(self.precision.max(other.precision))
    }
}

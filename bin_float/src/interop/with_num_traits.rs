//! `num-traits`. Numbers made from nothing have 53 bits, as `BinFloat::from(0)` has.
//!
//! There is no `FromPrimitive`: it cannot be told a precision, so `T::one() / T::from_u32(3)` would
//! silently have too few bits. Such code takes a `Float![P]`.

use num_traits::{Inv, MulAdd, Num, One, Pow, Signed, ToPrimitive, Zero};

use crate::{BinFloat, BinaryContext, BinaryRoundingMode, Error, ErrorKind};

const TRUNCATING: BinaryContext = BinaryContext::unbounded(1, BinaryRoundingMode::TowardZero);

impl Zero for BinFloat {
    fn zero() -> Self {
        0.into()
    }

    fn is_zero(&self) -> bool {
        Self::is_zero(self)
    }
}

impl One for BinFloat {
    fn one() -> Self {
        1.into()
    }
}

impl Num for BinFloat {
    type FromStrRadixErr = Error;

    /// Radix 10 as by [`str::parse`]; radix 16 exactly, at 53 bits or more. No other is read.
    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Error> {
        match radix {
            10 => text.parse(),
            16 => Self::from_hex_exact(text),
            _ => Err(Error::new(ErrorKind::Syntax, "the radix must be 10 or 16")),
        }
    }
}

/// As for `f64`: zeros and infinities count by their sign bit.
impl Signed for BinFloat {
    fn abs(&self) -> Self {
        Self::abs(self)
    }

    fn abs_sub(&self, other: &Self) -> Self {
        if self <= other {
            Self::zero(self.precision.max(other.precision))
        } else {
            self - other
        }
    }

    fn signum(&self) -> Self {
        Self::signum(self)
    }

    fn is_positive(&self) -> bool {
        self.is_sign_positive()
    }

    fn is_negative(&self) -> bool {
        self.is_sign_negative()
    }
}

impl Inv for BinFloat {
    type Output = Self;

    fn inv(self) -> Self {
        1 / self
    }
}

// For references alone: on values it would hide the inherent method.
impl Pow<Self> for &BinFloat {
    type Output = BinFloat;

    fn pow(self, exponent: Self) -> BinFloat {
        BinFloat::pow(self, exponent)
    }
}

impl MulAdd for &BinFloat {
    type Output = BinFloat;

    fn mul_add(self, factor: Self, addend: Self) -> BinFloat {
        BinFloat::mul_add(self, factor, addend)
    }
}

macro_rules! conversions {
    ([$($integer:ty, $to:ident;)*] [$($float:ty, $to_float:ident;)*]) => {
        /// Truncates to integers, and rounds once to the nearest `f32` or `f64`.
        impl ToPrimitive for BinFloat {
            $(fn $to(&self) -> Option<$integer> {
                self.to_int_ctx(&TRUNCATING).0
            })*
            $(fn $to_float(&self) -> Option<$float> {
                Some(Self::$to_float(self))
            })*
        }
    };
}

conversions! {
    [i32, to_i32; u32, to_u32; i64, to_i64;
     u64, to_u64; i128, to_i128; u128, to_u128;]
    [f32, to_f32; f64, to_f64;]
}

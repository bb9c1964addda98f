//! `num-traits`. Every default that would round twice, or pass through `f64`, is replaced.

use core::num::FpCategory;

use num_traits::float::{FloatCore, TotalOrder};
use num_traits::{
    Bounded, ConstOne, ConstZero, Float, FloatConst, FromPrimitive, Inv, MulAdd, MulAddAssign, Num,
    NumCast, One, Pow, Signed, ToPrimitive, Zero,
};

use super::Fixed;
use super::quotients::Quotient;
use crate::ball::kernel::Constant;
use crate::{BinFloat, BinaryContext, Error, ErrorKind};

/// What `Float` and `FloatCore` both have.
macro_rules! float_core {
    () => {
        values! {
            nan = Self::NAN;
            infinity = Self::INFINITY;
            neg_infinity = -Self::INFINITY;
            neg_zero = -Self::ZERO;
            min_value = <Self as Bounded>::min_value();
            max_value = <Self as Bounded>::max_value();
            min_positive_value = Self::ONE.scaleb(-BinFloat::MAX_EXPONENT);
            epsilon = Self::ONE.ulp();
        }

        inherent!(bool: is_nan(), is_infinite(), is_finite(), is_sign_positive(), is_sign_negative());
        inherent!(Self: floor(), ceil(), round(), trunc(), fract(), abs(), signum());
        inherent!(Self: recip(), min(other), max(other), clamp(min, max));

        fn is_normal(self) -> bool {
            self.category() == FpCategory::Normal
        }

        fn classify(self) -> FpCategory {
            self.category()
        }

        fn powi(self, n: i32) -> Self {
            Self::powi(self, n)
        }

        fn to_degrees(self) -> Self {
            self.convert_angle(Quotient::Degrees)
        }

        fn to_radians(self) -> Self {
            self.convert_angle(Quotient::Radians)
        }

        /// The nearest number that the result's types hold, so at most 64 bits. A NaN, or a
        /// magnitude that rounds to 2^32768 or more, gives the greatest mantissa and exponent.
        fn integer_decode(self) -> (u64, i16, i8) {
            integer_decode(&self.exact())
        }
    };
}

macro_rules! conversions {
    ($($type:ty: $from:ident, $to:ident;)*) => {
        implement! {
            /// Rounds once to nearest.
            impl FromPrimitive {
                $(fn $from(x: $type) -> Option<Self> {
                    Some(Self::with_val(x))
                })*
            }

            /// As for [`BinFloat`].
            impl ToPrimitive {
                $(fn $to(&self) -> Option<$type> {
                    ToPrimitive::$to(&self.exact())
                })*
            }
        }
    };
}

conversions! {
    i64: from_i64, to_i64;
    u64: from_u64, to_u64;
    i128: from_i128, to_i128;
    u128: from_u128, to_u128;
    f32: from_f32, to_f32;
    f64: from_f64, to_f64;
}

implement! {
    impl Zero {
        values! { zero = Self::ZERO; }

        fn is_zero(&self) -> bool {
            Self::is_zero(*self)
        }
    }

    impl One {
        values! { one = Self::ONE; }
    }

    impl ConstZero {
        const ZERO: Self = Self::ZERO;
    }

    impl ConstOne {
        const ONE: Self = Self::ONE;
    }

    impl Bounded {
        values! {
            min_value = (-Self::INFINITY).next_up();
            max_value = Self::INFINITY.next_down();
        }
    }

    impl Num {
        type FromStrRadixErr = Error;

        /// Radix 10 or 16, rounded once. No other is read.
        ///
        /// ```
        /// use num_traits::Num;
        ///
        /// type Real = bin_float::Float![100];
        /// assert_eq!(Real::from_str_radix("1.8p1", 16)?, 3);
        /// assert!(Real::from_str_radix("1p3000000000000000000", 16).is_err());
        /// # Ok::<(), bin_float::Error>(())
        /// ```
        fn from_str_radix(text: &str, radix: u32) -> Result<Self, Error> {
            match radix {
                10 => text.parse(),
                16 => Self::in_range(BinFloat::from_hex_ctx(text, &Self::CONTEXT)?),
                _ => Err(Error::new(ErrorKind::Syntax, "the radix must be 10 or 16")),
            }
        }
    }

    /// Every primitive is rounded once. A wider type, such as another `Float![P]`, gives `None`, since
    /// this trait shows only its nearest `f64` or its integer part. [`Fixed::with_val`] converts those.
    impl NumCast {
        fn from<T: ToPrimitive>(n: T) -> Option<Self> {
            let nearest = n.to_f64().filter(|_| size_of::<T>() <= size_of::<u128>())?;
            if nearest.abs() >= (1u64 << f64::MANTISSA_DIGITS) as f64 {
                // Here a primitive has no fraction, and an integer may have more bits than `nearest`.
                let signed = n.to_i128().map(Self::with_val);
                if let Some(integer) = signed.or_else(|| n.to_u128().map(Self::with_val)) {
                    return Some(integer);
                }
            }
            Some(Self::with_val(nearest))
        }
    }

    /// As for `f64`: zeros and infinities count by their sign bit.
    impl Signed {
        fn abs(&self) -> Self {
            Self::abs(*self)
        }

        fn abs_sub(&self, other: &Self) -> Self {
            self.fdim(other)
        }

        fn signum(&self) -> Self {
            Self::signum(*self)
        }

        fn is_positive(&self) -> bool {
            Self::is_sign_positive(*self)
        }

        fn is_negative(&self) -> bool {
            Self::is_sign_negative(*self)
        }
    }

    impl Inv {
        type Output = Self;

        inherent!(Self: inv() = recip);
    }

    impl MulAdd {
        type Output = Self;

        inherent!(Self: mul_add(factor, addend));
    }

    impl MulAddAssign {
        fn mul_add_assign(&mut self, factor: Self, addend: Self) {
            *self = Self::mul_add(*self, factor, addend);
        }
    }

    impl TotalOrder {
        fn total_cmp(&self, other: &Self) -> core::cmp::Ordering {
            Self::total_cmp(*self, other)
        }
    }

    impl FloatCore {
        float_core!();
    }

    /// Every function is correctly rounded to `P` bits, `log` and `to_degrees` included.
    impl Float {
        float_core!();

        inherent!(Self: sqrt(), cbrt(), hypot(other), mul_add(factor, addend), copysign(sign));
        inherent!(Self: exp(), exp2(), exp_m1() = expm1, powf(exponent) = pow);
        inherent!(Self: ln(), log2(), log10(), ln_1p() = log1p);
        inherent!(Self: sin(), cos(), tan(), asin(), acos(), atan(), atan2(other));
        inherent!(Self: sinh(), cosh(), tanh(), asinh(), acosh(), atanh());
        inherent!((Self, Self): sin_cos());

        fn abs_sub(self, other: Self) -> Self {
            Signed::abs_sub(&self, &other)
        }

        fn log(self, base: Self) -> Self {
            let has_regular_log = |x: Self| x.is_finite() && x > Self::ZERO && x != Self::ONE;
            if !(has_regular_log(self) && has_regular_log(base)) {
                // One logarithm is zero, infinite or NaN, and so is the quotient.
                return self.ln() / base.ln();
            }
            let (x, base) = (self.exact(), base.exact());
            Self::nearest_to(&Quotient::Log { x, base })
        }
    }

    /// Each is correctly rounded to `P` bits. Scaling by a power of two keeps it so.
    impl FloatConst {
        values! {
            E = Self::e();
            PI = Self::pi();
            TAU = Self::pi().scaleb(1);
            FRAC_PI_2 = Self::pi().scaleb(-1);
            FRAC_PI_4 = Self::pi().scaleb(-2);
            FRAC_PI_8 = Self::pi().scaleb(-3);
            FRAC_PI_3 = Self::with_val(0.5).acos();
            FRAC_PI_6 = Self::with_val(0.5).asin();
            FRAC_1_PI = Self::nearest_to(&Quotient::Known(Constant::InversePi));
            FRAC_2_PI = Self::FRAC_1_PI().scaleb(1);
            FRAC_2_SQRT_PI = Self::nearest_to(&Quotient::ReciprocalRootOfPi).scaleb(1);
            SQRT_2 = Self::with_val(2).sqrt();
            FRAC_1_SQRT_2 = Self::with_val(0.5).sqrt();
            LN_2 = Self::ln_2();
            LN_10 = Self::ln_10();
            LOG2_E = Self::nearest_to(&Quotient::Known(Constant::Log2E));
            LOG10_E = Self::nearest_to(&Quotient::Known(Constant::Log10E));
            LOG10_2 = Self::with_val(2).log10();
            LOG2_10 = Self::nearest_to(&Quotient::Known(Constant::Log2Of10));
        }
    }
}

impl<const P: u32, const N: usize, const W: usize, T: Into<BinFloat>> Pow<T> for Fixed<P, N, W> {
    type Output = Self;

    fn pow(self, exponent: T) -> Self {
        Self::pow(self, exponent)
    }
}

impl<const P: u32, const N: usize, const W: usize> Fixed<P, N, W> {
    fn nearest_to(quotient: &Quotient) -> Self {
        Self::with_val(quotient.nearest(P))
    }

    /// Zeros, infinities and NaNs are the same in any unit.
    fn convert_angle(self, conversion: fn(BinFloat) -> Quotient) -> Self {
        match self.ilogb() {
            Some(_) => Self::nearest_to(&conversion(self.exact())),
            None => self * Self::ONE,
        }
    }

    fn category(self) -> FpCategory {
        match self.ilogb() {
            Some(exponent) if exponent < -BinFloat::MAX_EXPONENT => FpCategory::Subnormal,
            Some(_) => FpCategory::Normal,
            None if self.is_nan() => FpCategory::Nan,
            None if self.is_infinite() => FpCategory::Infinite,
            None => FpCategory::Zero,
        }
    }
}

fn integer_decode(x: &BinFloat) -> (u64, i16, i8) {
    // In this context the lowest set bit of every finite number has an exponent that fits an i16.
    const DECODABLE: BinaryContext =
        BinaryContext::nearest(64).with_limits(i16::MIN as i64 + 63, i16::MAX as i64);
    let sign = if x.is_sign_negative() { -1 } else { 1 };
    let (x, _) = x.round_ctx(&DECODABLE);
    match x.coefficient().to_u64() {
        Some(mantissa) if x.is_finite() => (mantissa, x.exponent2() as i16, sign),
        _ => (u64::MAX, i16::MAX, sign),
    }
}

//! nalgebra's `RealField`, which the crates `simba` and `approx` define.

use approx::{AbsDiffEq, RelativeEq, UlpsEq};
use num_traits::{Bounded, Float, FloatConst};
use simba::scalar::{ComplexField, Field, RealField, SubsetOf};
use simba::simd::{PrimitiveSimdValue, SimdValue};

use super::Fixed;

/// Methods that are those of [`Float`].
macro_rules! as_float {
    ($($name:ident($($operand:ident),*)),*) => {$(
        fn $name(self $(, $operand: Self)*) -> Self {
            Float::$name(self $(, $operand)*)
        }
    )*};
}

implement! {
    impl Field {}

    impl PrimitiveSimdValue {}

    // The trait declares two methods unsafe. With one lane they have nothing to check.
    #[allow(unsafe_code)]
    impl SimdValue {
        const LANES: usize = 1;
        type Element = Self;
        type SimdBool = bool;

        fn splat(value: Self) -> Self {
            value
        }

        fn extract(&self, _lane: usize) -> Self {
            *self
        }

        unsafe fn extract_unchecked(&self, lane: usize) -> Self {
            self.extract(lane)
        }

        fn replace(&mut self, _lane: usize, value: Self) {
            *self = value;
        }

        unsafe fn replace_unchecked(&mut self, lane: usize, value: Self) {
            self.replace(lane, value);
        }

        fn select(self, condition: bool, other: Self) -> Self {
            if condition { self } else { other }
        }
    }

    impl AbsDiffEq {
        type Epsilon = Self;

        values! { default_epsilon = Self::epsilon(); }

        fn abs_diff_eq(&self, other: &Self, epsilon: Self) -> bool {
            (self - other).abs() <= epsilon
        }
    }

    impl RelativeEq {
        values! { default_max_relative = Self::epsilon(); }

        fn relative_eq(&self, other: &Self, epsilon: Self, max_relative: Self) -> bool {
            let larger = Self::abs(*self).max(Self::abs(*other));
            self.is_within(*other, epsilon.max(larger * max_relative))
        }
    }

    /// An ulp is that of the smaller magnitude.
    impl UlpsEq {
        fn default_max_ulps() -> u32 {
            4
        }

        fn ulps_eq(&self, other: &Self, epsilon: Self, max_ulps: u32) -> bool {
            let smaller = Self::abs(*self).min(Self::abs(*other));
            self.is_within(*other, epsilon.max(smaller.ulp() * max_ulps))
        }
    }

    impl ComplexField {
        type RealField = Self;

        as_float!(floor(), ceil(), round(), trunc(), fract(), abs(), signum(), recip());
        as_float!(mul_add(factor, addend), sqrt(), cbrt(), hypot(other), powf(exponent));
        as_float!(exp(), exp2(), exp_m1(), ln(), ln_1p(), log2(), log10(), log(base));
        as_float!(sin(), cos(), tan(), asin(), acos(), atan());
        as_float!(sinh(), cosh(), tanh(), asinh(), acosh(), atanh());
        inherent!(Self: modulus() = abs, norm1() = abs, modulus_squared() = square);
        inherent!(Self: powc(exponent) = pow);
        inherent!((Self, Self): sin_cos());

        fn from_real(real: Self) -> Self {
            real
        }

        fn real(self) -> Self {
            self
        }

        fn imaginary(self) -> Self {
            Self::ZERO
        }

        fn conjugate(self) -> Self {
            self
        }

        fn argument(self) -> Self {
            if self >= Self::ZERO { Self::ZERO } else { Self::pi() }
        }

        fn scale(self, factor: Self) -> Self {
            self * factor
        }

        fn unscale(self, divisor: Self) -> Self {
            self / divisor
        }

        fn powi(self, n: i32) -> Self {
            Float::powi(self, n)
        }

        fn is_finite(&self) -> bool {
            Self::is_finite(*self)
        }

        fn try_sqrt(self) -> Option<Self> {
            (self >= Self::ZERO).then(|| self.sqrt())
        }
    }

    impl RealField {
        as_float!(copysign(sign), min(other), max(other), atan2(other));

        /// As for `f64` here, no bounds make it panic.
        fn clamp(self, least: Self, greatest: Self) -> Self {
            if self < least {
                least
            } else if self > greatest {
                greatest
            } else {
                self
            }
        }

        values! {
            pi = Self::PI();
            two_pi = Self::TAU();
            frac_pi_2 = Self::FRAC_PI_2();
            frac_pi_3 = Self::FRAC_PI_3();
            frac_pi_4 = Self::FRAC_PI_4();
            frac_pi_6 = Self::FRAC_PI_6();
            frac_pi_8 = Self::FRAC_PI_8();
            frac_1_pi = Self::FRAC_1_PI();
            frac_2_pi = Self::FRAC_2_PI();
            frac_2_sqrt_pi = Self::FRAC_2_SQRT_PI();
            e = Self::E();
            log2_e = Self::LOG2_E();
            log10_e = Self::LOG10_E();
            ln_2 = Self::LN_2();
            ln_10 = Self::LN_10();
        }

        fn is_sign_positive(&self) -> bool {
            Self::is_sign_positive(*self)
        }

        fn is_sign_negative(&self) -> bool {
            Self::is_sign_negative(*self)
        }

        fn min_value() -> Option<Self> {
            Some(Bounded::min_value())
        }

        fn max_value() -> Option<Self> {
            Some(Bounded::max_value())
        }
    }
}

impl<const P: u32, const N: usize, const W: usize> Fixed<P, N, W> {
    /// An infinity is close only to itself, whatever the tolerance.
    fn is_within(self, other: Self, tolerance: Self) -> bool {
        self == other
            || self.is_finite() && other.is_finite() && self.abs_diff_eq(&other, tolerance)
    }
}

/// The conversions behind nalgebra's `convert` and `cast`. As between `f32` and `f64`, each type
/// counts as a subset of the other, and a conversion rounds to nearest.
macro_rules! subsets {
    ($([$($generic:tt)*] $subset:ty, $superset:ty, $widen:expr, $narrow:expr;)*) => {$(
        impl<const P: u32, const N: usize, const W: usize, $($generic)*> SubsetOf<$superset> for $subset {
            fn to_superset(&self) -> $superset {
                $widen(*self)
            }

            fn from_superset_unchecked(element: &$superset) -> Self {
                $narrow(*element)
            }

            fn is_in_subset(_: &$superset) -> bool {
                true
            }
        }
    )*};
}

subsets! {
    [] f32, Fixed<P, N, W>, Fixed::with_val, Fixed::to_f32;
    [] f64, Fixed<P, N, W>, Fixed::with_val, Fixed::to_f64;
    [] Fixed<P, N, W>, f32, Fixed::to_f32, Fixed::with_val;
    [] Fixed<P, N, W>, f64, Fixed::to_f64, Fixed::with_val;
    [const Q: u32, const M: usize, const V: usize]
        Fixed<P, N, W>, Fixed<Q, M, V>, Fixed::with_val, Fixed::with_val;
}

//! Rust functions of `f32` and `f64`, seen as functions of bits.

use bin_float::BinaryInterchangeFormat as Format;

use crate::Method;

/// `f32` or `f64`.
pub trait NativeFloat {
    const FORMAT: Format;
    fn decode(bits: u128) -> Self;
    fn encode(self) -> u128;
}

macro_rules! native_float {
    ($float:ty, $format:ident) => {
        impl NativeFloat for $float {
            const FORMAT: Format = Format::$format;
            fn decode(bits: u128) -> Self {
                Self::from_bits(bits as _)
            }
            fn encode(self) -> u128 {
                self.to_bits().into()
            }
        }
    };
}

native_float!(f32, BINARY32);
native_float!(f64, BINARY64);

/// A function or closure of one, two or three `f32` or `f64`, or of one and an `i32`.
///
/// `Arguments` only keeps these shapes apart, and is inferred.
pub trait NativeFunction<Arguments>: Sync + 'static {
    /// The format of the operands and the result.
    const FORMAT: Format;

    /// Whether it has the shape of `method`.
    fn fits(method: Method) -> bool;

    /// The encoded result, unless `integer` is too large for it.
    fn apply(&self, operands: &[u128], integer: i64) -> Option<u128>;
}

macro_rules! native_function {
    ($shape:ident($($argument:ty),+), |$f:ident, $x:ident, $n:pat_param| $result:expr) => {
        impl<T, F> NativeFunction<($($argument,)+)> for F
        where
            T: NativeFloat,
            F: Fn($($argument),+) -> T + Sync + 'static,
        {
            const FORMAT: Format = T::FORMAT;
            fn fits(method: Method) -> bool {
                matches!(method, Method::$shape(_))
            }
            fn apply(&self, operands: &[u128], $n: i64) -> Option<u128> {
                let ($f, $x) = (self, |index: usize| T::decode(operands[index]));
                Some($result.encode())
            }
        }
    };
}

native_function!(Unary(T), |f, x, _| f(x(0)));
native_function!(Binary(T, T), |f, x, _| f(x(0), x(1)));
native_function!(Ternary(T, T, T), |f, x, _| f(x(0), x(1), x(2)));
native_function!(WithInteger(T, i32), |f, x, n| f(x(0), n.try_into().ok()?));

//! The methods, text and traits of `Float![P]` give what a `BinFloat` of `P` bits gives.

use std::fmt::Debug;

use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode, Fixed};

use crate::check::for_all;
use crate::draw::Draw;

/// Runs a generic property on a limb boundary, and off one beyond `BinFloat`'s inline limbs.
macro_rules! at_each_precision {
    ($cases:expr, $property:ident) => {
        for_all($cases, |draw| {
            $property(number(draw) as bin_float::Float![64], draw);
            $property(number(draw) as bin_float::Float![300], draw);
        })
    };
}

const fn nearest(precision: u32) -> BinaryContext {
    BinaryContext::unbounded(precision, BinaryRoundingMode::TiesToEven)
}

/// A number of moderate size, or now and then a zero, an infinity or a NaN.
fn number<const P: u32, const N: usize, const W: usize>(draw: &mut Draw) -> Fixed<P, N, W> {
    let exponent = draw.around(0, 6);
    Fixed::with_val(draw.operand(&nearest(P), exponent).float)
}

#[track_caller]
fn assert_same(actual: impl Into<BinFloat>, expected: &BinFloat, case: impl Debug) {
    let actual = actual.into();
    let is_same = actual.is_identical(expected) || actual.is_nan() && expected.is_nan();
    assert!(is_same, "{case:?}: {actual:?}, expected {expected:?}");
}

fn functions<const P: u32, const N: usize, const W: usize>(x: Fixed<P, N, W>, draw: &mut Draw) {
    let (y, n): (Fixed<P, N, W>, _) = (number(draw), draw.rng.i64(-9..9));
    let (a, b) = (BinFloat::from(x), BinFloat::from(y));
    macro_rules! check {
        (Unary $f:ident) => { assert_same(x.$f(), &a.$f(), (stringify!($f), x)) };
        (Binary $f:ident) => { assert_same(x.$f(y), &a.$f(&b), (stringify!($f), x, y)) };
        (WithInteger $f:ident) => { assert_same(x.$f(n), &a.$f(n), (stringify!($f), x, n)) };
        ($shape:ident: $($f:ident)*) => { $(check!($shape $f);)* };
        (
            basic $basic:tt
            certified { $($variant:ident $name:literal $shape:ident($f:ident, $in_context:ident) $($option:ident $value:tt)*;)* }
            pairs $pairs:tt
        ) => { $(check!($shape $f);)* };
    }
    bin_float::operation_table!(check);
    check!(Unary: floor ceil trunc round round_ties_even fract signum next_up next_down ulp recip);
    check!(Binary: min max minimum maximum copysign fdim);
    check!(WithInteger: scaleb);
    assert_same(x.powi(n as i32), &a.pow_int(n), (x, n));
    assert_same(x << n, &a.scaleb(n), (x, n));
    assert_same(x >> n, &a.scaleb(-n), (x, n));
    assert_same(x.clamp(-1, 3), &a.clamp(-1, 3), x);
    assert_same(x.modf().0, &a.modf().0, x);
    assert_same(x.modf().1, &a.modf().1, x);
    assert_same(x.frexp().0, &a.frexp().0, x);
    assert_same(x.remquo(y).0, &a.remquo(&b).0, (x, y));
    assert_eq!((x.frexp().1, x.remquo(y).1), (a.frexp().1, a.remquo(&b).1));
    assert_same(
        Fixed::<P, N, W>::from_ratio(n, 7),
        &BinFloat::from_ratio(n, 7, P),
        n,
    );
    assert_eq!(i8::try_from(x).ok(), i8::try_from(&a).ok());
    assert_same(x.sin_cos().0, &a.sin(), x);
    assert_same(x.sin_cos().1, &a.cos(), x);
    assert_same(x.mul_add(y, x), &a.mul_add(&b, &a), (x, y));
    assert_same(x % y, &(&a % &b), (x, y));
    assert_same(x % n, &(&a % n), (x, n));
    assert_same(n % x, &(n % &a), (n, x));
    let (terms, exact) = ([x, y, x], [&a, &b, &a]);
    assert_same(
        terms.iter().sum::<Fixed<P, N, W>>(),
        &exact.into_iter().sum(),
        terms,
    );
    assert_same(
        terms.iter().product::<Fixed<P, N, W>>(),
        &exact.into_iter().product(),
        terms,
    );
    assert_eq!(x.total_cmp(&y), a.total_cmp(&b));
    assert_eq!(x.to_f64().to_bits(), a.to_f64().to_bits());
    assert_eq!(x.to_bigint().ok(), a.to_bigint().ok());
}

#[test]
fn methods_equal_those_of_bin_float() {
    at_each_precision!(150, functions);
}

#[test]
fn a_more_precise_operand_is_not_rounded_first() {
    type Real = bin_float::Float![64];
    // At 64 bits the addend would be -2^100, and the odd exponent would be even.
    let odd = (1i128 << 100) + 1;
    assert_eq!(Real::ONE.mul_add(1i128 << 100, -odd), -1);
    assert_eq!((-Real::ONE).pow(odd), -1);
    assert_eq!(odd % Real::with_val(2), 1);
}

fn text<const P: u32, const N: usize, const W: usize>(x: Fixed<P, N, W>, draw: &mut Draw) {
    let a = BinFloat::from(x);
    assert_eq!(
        format!("{x} {x:?} {x:+12.3} {x:e} {x:.5E} {x:x} {}", x.to_hex()),
        format!("{a} {a:?} {a:+12.3} {a:e} {a:.5E} {a:x} {}", a.to_hex())
    );
    let mode = draw.mode();
    assert_eq!(x.to_places(5, mode).ok(), a.to_places(5, mode).ok());
    assert_eq!(x.to_decimal(5, mode).ok(), a.to_decimal(5, mode).ok());
    let read = |text: &str| text.parse::<Fixed<P, N, W>>().unwrap();
    assert_same(read(&x.to_string()), &a, x);
    assert_same(read(&x.to_hex()), &a, x);
    // A decimal fraction is a quotient of integers, rounded once.
    let (digits, places) = (draw.rng.u128(..), draw.rng.u32(..38));
    let (quotient, _) = BinFloat::from(digits).div_ctx(&10u128.pow(places).into(), &nearest(P));
    assert_same(read(&format!("{digits}e-{places}")), &quotient, digits);
    #[cfg(feature = "serde")]
    {
        let stored = serde_json::to_string(&x).unwrap();
        assert_eq!(stored, serde_json::to_string(&a).unwrap());
        assert!(x.is_identical(&serde_json::from_str(&stored).unwrap()));
    }
}

#[test]
fn text_is_that_of_bin_float() {
    at_each_precision!(300, text);
    for bad in ["", "1.2.3", "--0x1", "ff", "1e9999999999999999999"] {
        assert!(bad.parse::<bin_float::Float![64]>().is_err(), "{bad}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_number_is_never_rounded() {
    let read = |x: BinFloat| {
        serde_json::from_str::<bin_float::Float![64]>(&serde_json::to_string(&x).unwrap())
    };
    assert_eq!(read(BinFloat::from(3u128 << 100)).unwrap(), 3u128 << 100);
    assert!(read(BinFloat::pi(100)).is_err());
}

#[cfg(feature = "num-traits")]
mod generic {
    use num_traits::{Float, FloatConst, FromPrimitive, NumCast};

    use super::*;

    /// So many more bits that rounding twice errs with a chance of about 2^-200.
    const WIDE: u32 = 512;

    fn constants<T: Float + FloatConst>() -> [T; 19] {
        [
            T::E(),
            T::PI(),
            T::TAU(),
            T::FRAC_PI_2(),
            T::FRAC_PI_3(),
            T::FRAC_PI_4(),
            T::FRAC_PI_6(),
            T::FRAC_PI_8(),
            T::FRAC_1_PI(),
            T::FRAC_2_PI(),
            T::FRAC_2_SQRT_PI(),
            T::SQRT_2(),
            T::FRAC_1_SQRT_2(),
            T::LN_2(),
            T::LN_10(),
            T::LOG2_E(),
            T::LOG10_E(),
            T::LOG10_2(),
            T::LOG2_10(),
        ]
    }

    #[test]
    fn constants_are_correctly_rounded() {
        assert_eq!(constants::<bin_float::Float![53]>(), constants::<f64>());

        let (pi, two, ten) = (
            &BinFloat::pi(WIDE),
            &BinFloat::ln_2(WIDE),
            &BinFloat::ln_10(WIDE),
        );
        let root = &(BinFloat::zero(WIDE) + 2u8).sqrt();
        let expected: [BinFloat; 19] = [
            BinFloat::e(WIDE),
            pi * 1,
            pi * 2,
            pi / 2,
            pi / 3,
            pi / 4,
            pi / 6,
            pi / 8,
            1 / pi,
            2 / pi,
            2 / pi.sqrt(),
            root * 1,
            1 / root,
            two * 1,
            ten * 1,
            1 / two,
            1 / ten,
            two / ten,
            ten / two,
        ];
        for (actual, wide) in constants::<bin_float::Float![300]>().iter().zip(expected) {
            assert_same(actual, &wide.round_ctx(&nearest(300)).0, &wide);
        }
    }

    fn quotients<const P: u32, const N: usize, const W: usize>(x: Fixed<P, N, W>, draw: &mut Draw) {
        let base: Fixed<P, N, W> = number(draw);
        // Operands next to 1 bring a logarithm within 2^-2P of a tie.
        let wide = nearest(WIDE + 2 * P);
        let [a, b] = [x, base].map(|x| BinFloat::from(x).round_ctx(&wide).0);
        let pi = BinFloat::pi(wide.precision());
        for (actual, expected) in [
            (x.to_degrees(), &a * 180u8 / &pi),
            (x.to_radians(), &a * &pi / 180u8),
            (x.log(base), a.ln() / b.ln()),
        ] {
            assert_same(actual, &expected.round_ctx(&nearest(P)).0, (x, base));
        }
    }

    #[test]
    fn quotients_are_rounded_once() {
        at_each_precision!(300, quotients);
        type Real = bin_float::Float![300];
        for (x, base, log) in [
            (125., 5., 3.),
            (27., 9., 1.5),
            (0.125, 4., -1.5),
            (7., 7., 1.),
        ] {
            assert_eq!(Real::with_val(x).log(Real::with_val(base)), log);
        }
        assert!(Real::max_value().to_degrees().is_infinite());
    }

    /// The standard library errs by a few ulps, but a method that is wired wrongly errs by far more.
    #[test]
    fn each_method_means_what_it_means_for_f64() {
        type Real = bin_float::Float![53];
        macro_rules! methods {
            ($($unary:ident)*; $($binary:ident)*) => {
                fn all<T: Float>(x: T, y: T) -> Vec<T> {
                    vec![$(x.$unary(),)* $(x.$binary(y),)* x.powi(-3), x.mul_add(y, x), T::epsilon()]
                }
            };
        }
        methods!(
            floor ceil round trunc fract abs signum recip sqrt cbrt exp exp2 exp_m1 ln log2 log10 ln_1p
            sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh to_degrees to_radians;
            min max abs_sub hypot powf log atan2 copysign
        );
        for (x, y) in [(0.3, 1.7), (2.5, 0.4), (-0.6, 2.0)] {
            let ours = all(Real::with_val(x), Real::with_val(y));
            for (index, (actual, expected)) in ours.into_iter().zip(all::<f64>(x, y)).enumerate() {
                let is_close = (actual - expected).abs() <= expected.abs() * 1e-14;
                assert!(
                    is_close || actual.is_nan() && expected.is_nan(),
                    "method {index} at {x}"
                );
            }
        }
    }

    #[test]
    fn conversions_and_limits_keep_every_bit() {
        type Real = bin_float::Float![300];
        assert_eq!(<Real as NumCast>::from(u128::MAX).unwrap(), u128::MAX);
        assert_eq!(<Real as NumCast>::from(i64::MIN + 1).unwrap(), i64::MIN + 1);
        assert_eq!(
            <Real as NumCast>::from((1u64 << 53) + 1).unwrap(),
            (1u64 << 53) + 1
        );
        assert_eq!(<Real as NumCast>::from(1e300).unwrap(), 1e300);
        assert_eq!(<Real as NumCast>::from(-0.1).unwrap(), -0.1);
        assert!(<Real as NumCast>::from(Real::PI()).is_none());
        assert!(<Real as NumCast>::from(<bin_float::Float![64]>::PI()).is_none());
        assert!(<Real as NumCast>::from(BinFloat::pi(200)).is_none());
        assert_eq!(Real::from_i128(i128::MAX).unwrap(), i128::MAX);
        assert_eq!(Real::ONE + Real::epsilon(), Real::ONE.next_up());
        assert!(Real::max_value().is_normal() && Real::max_value().next_up().is_infinite());
        assert!(Real::min_positive_value().is_normal());
        assert!(!Real::min_positive_value().next_down().is_normal());
        assert_eq!(Real::with_val(-0.75).integer_decode(), (3, -2, -1));
        assert_eq!(Real::with_val(u64::MAX).integer_decode(), (u64::MAX, 0, 1));
        assert_eq!(
            Real::ONE.scaleb(40_000).integer_decode(),
            (u64::MAX, i16::MAX, 1)
        );
    }
}

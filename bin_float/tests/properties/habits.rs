//! What `f64` also has, against `f64`; integers and sums against the model; optional traits.

use std::num::FpCategory;

use bin_float::{
    BigInt, BinFloat, BinaryClass, BinaryContext, BinaryFlags, BinaryRoundingMode, Calculation,
};
use num_bigint::Sign;

use crate::check::{assert_outcome, assert_value, for_all};
use crate::draw::Draw;
use crate::model::{self, Number};

const DOUBLE: BinaryContext = BinaryContext::binary64();

fn ordinary(draw: &mut Draw) -> f64 {
    let any = f64::from(draw.rng.i32(..) | 1) / f64::from(1 << draw.rng.u32(..31));
    let half = f64::from(draw.rng.i8(..) | 1) / 2.0;
    draw.pick(&[any, any / 3e9, half])
}

fn any_double(draw: &mut Draw) -> f64 {
    let edge = draw.pick(&[0.0, 5e-324, f64::MIN_POSITIVE, 1.0, f64::MAX, f64::INFINITY]);
    let choices = [
        edge,
        -edge,
        f64::from_bits(draw.rng.u64(..)),
        ordinary(draw),
    ];
    draw.pick(&choices)
}

#[track_caller]
fn assert_same(actual: BinFloat, expected: f64) {
    let same = actual.is_identical(&expected.into()) || (actual.is_nan() && expected.is_nan());
    assert!(same, "{actual:?} is not {expected:e}");
}

#[test]
fn next_down_crosses_into_the_subnormals() {
    let (x, flags) = BinFloat::from(f32::MIN_POSITIVE).next_down_ctx(&BinaryContext::binary32());
    assert_eq!(
        (x.to_f32().to_bits(), flags),
        (0x007F_FFFF, BinaryFlags::empty())
    );
}

#[test]
fn methods_agree_with_f64() {
    for_all(20_000, |draw| {
        let (a, b) = (any_double(draw), any_double(draw));
        let (x, y) = (BinFloat::from(a), BinFloat::from(b));
        assert_same(x.next_up_ctx(&DOUBLE).0, a.next_up());
        assert_same(x.next_down_ctx(&DOUBLE).0, a.next_down());
        assert_same(x.floor(), a.floor());
        assert_same(x.ceil(), a.ceil());
        assert_same(x.trunc(), a.trunc());
        assert_same(x.round(), a.round());
        assert_same(x.round_ties_even(), a.round_ties_even());
        assert_same(x.fract(), a.fract());
        assert_same(x.signum(), a.signum());
        assert_same(&x % &y, a % b);
        assert!(x.copysign(&y).is_identical(&a.copysign(b).into()));
        assert_eq!(x.is_integer(), a.fract() == 0.0);
        assert_eq!(x.total_cmp_magnitude(&y), a.abs().total_cmp(&b.abs()));
        assert_eq!(x.partial_cmp(&b), a.partial_cmp(&b));
        assert_eq!(x == b, a == b);
        if a < b {
            assert_eq!(
                [x.min(&y), y.minimum(&x), x.max(&y), y.maximum(&x)],
                [a, a, b, b]
            );
        }

        use BinaryClass::*;
        let by_sign = match a.classify() {
            FpCategory::Nan if a.to_bits() & 1 << 51 == 0 => [SignalingNan; 2],
            FpCategory::Nan => [QuietNan; 2],
            FpCategory::Infinite => [NegativeInfinity, PositiveInfinity],
            FpCategory::Zero => [NegativeZero, PositiveZero],
            FpCategory::Subnormal => [NegativeSubnormal, PositiveSubnormal],
            FpCategory::Normal => [NegativeNormal, PositiveNormal],
        };
        assert_eq!(x.class(&DOUBLE), by_sign[usize::from(a.is_sign_positive())]);
    });
}

#[test]
fn operators_with_primitives_agree_with_f64() {
    macro_rules! check {
        ($a:ident, $n:ident: $($operator:tt $assign:tt),*) => {$(
            let (mut x, b) = (BinFloat::from($a), f64::from($n));
            assert_same(&x $operator $n, $a $operator b);
            assert_same($n $operator &x, b $operator $a);
            assert_same($a $operator BinFloat::from($n as f32), $a $operator b);
            x $assign b;
            assert_same(x, $a $operator b);

            let calculation = Calculation::new(DOUBLE);
            let mut tracked = calculation.value($a);
            tracked $assign $n;
            assert_same((-&tracked).into(), -($a $operator b));
        )*};
    }
    for_all(2000, |draw| {
        let (a, n) = (ordinary(draw), draw.rng.i16(..));
        check!(a, n: + +=, - -=, * *=, / /=, % %=);
    });
}

#[test]
fn a_primitive_is_never_rounded_first() {
    let power = BinFloat::from(2f32.powi(100));
    assert!((&power - ((1u128 << 100) + 1)).is_identical(&BinFloat::from(-1f32)));
    assert!(power < (1u128 << 100) + 1);
}

#[test]
fn a_calculation_gathers_flags_until_they_are_taken() {
    let single = Calculation::new(BinaryContext::binary32());
    let infinite = single.value(0.1) / 0;
    assert_eq!(
        single.take_flags(),
        BinaryFlags::INEXACT | BinaryFlags::DIVISION_BY_ZERO
    );
    assert!((&infinite - &infinite).value().is_nan());
    assert_eq!(single.flags(), BinaryFlags::INVALID);
}

#[test]
fn integers_convert_as_the_model_does() {
    for_all(5000, |draw| {
        let (context, bits) = (draw.context(), draw.precision());
        let (negative, magnitude) = (draw.rng.bool(), draw.significand(bits));
        let number = Number::finite(negative, magnitude.clone(), 0);
        let n = BigInt::from_biguint(if negative { Sign::Minus } else { Sign::Plus }, magnitude);
        let expected = model::convert(&number, &context);
        if let Ok(n) = i128::try_from(&n) {
            assert_outcome(
                BinFloat::from_int_ctx(n, &context),
                expected.clone(),
                &context,
                &n,
            );
        }
        assert_outcome(
            BinFloat::from_bigint_ctx(&n, &context),
            expected,
            &context,
            &n,
        );
        assert_value(&BinFloat::from(&n), &number, bits.max(53), &n);

        let shift = draw.rng.u32(..bits + 3);
        let x = BinFloat::from(&n).scaleb(-i64::from(shift));
        let downward = context.with_rounding(BinaryRoundingMode::TowardNegative);
        let (floor, flags) = x.to_bigint_ctx(&downward).unwrap();
        assert_eq!(floor, &n >> shift);
        assert_eq!(flags.is_empty(), floor << shift == n);
        assert_eq!(x.to_bigint().unwrap(), n / (BigInt::from(1) << shift));
    });
    for text in ["nan", "-inf", "1p268435456", "1p1000000000000000"] {
        assert!(BinFloat::from_hex(text, 53).unwrap().to_bigint().is_err());
    }
}

#[test]
fn short_sums_are_additions_in_any_context() {
    for_all(20_000, |draw| {
        let context = draw.context();
        let [x, y, z] = [(); 3].map(|()| draw.any(&context));
        let sum = BinFloat::sum_ctx([&x.float, &y.float], &context);
        assert_outcome(
            sum,
            model::add(&x.number, &y.number, &context),
            &context,
            &(&x, &y),
        );
        if !z.number.is_nan() {
            let one = BinFloat::from(1);
            let dot = BinFloat::dot_ctx([(&x.float, &y.float), (&z.float, &one)], &context);
            let expected = model::mul_add(&x.number, &y.number, &z.number, &context);
            assert_outcome(dot, expected, &context, &(x, y, z));
        }
    });
}

/// Thousands of terms that cancel, in clusters near and far, leave the sum of two.
#[test]
fn long_sums_round_once() {
    for_all(60, |draw| {
        let context = draw.context();
        let [x, y] = [(); 2].map(|()| draw.any(&context));
        let (mut terms, spread) = (Vec::new(), draw.pick(&[6, 12, 20, 60]));
        for _ in 0..draw.rng.usize(2000..6000) {
            let exponent = draw.around(0, 1 << spread) as i64;
            let [a, b] = [(); 2].map(|()| draw.rng.i128(..) >> draw.rng.u32(1..128));
            terms.extend([a, b, -a - b].map(|n| BinFloat::from(n).scaleb(exponent)));
        }
        terms.extend([x.float.clone(), y.float.clone()]);
        draw.rng.shuffle(&mut terms);
        if x.float.is_nan() || y.float.is_nan() || x.float.is_zero() {
            return;
        }
        let one = BinFloat::from(1);
        for sum in [
            BinFloat::sum_ctx(&terms, &context),
            BinFloat::dot_ctx(terms.iter().map(|x| (x, &one)), &context),
        ] {
            let expected = model::add(&x.number, &y.number, &context);
            assert_outcome(sum, expected, &context, &(&x, &y));
        }
        let precision = x.float.precision().max(y.float.precision()).max(128);
        let nearest = BinaryContext::unbounded(precision, BinaryRoundingMode::TiesToEven);
        let (expected, _) = model::add(&x.number, &y.number, &nearest);
        assert_value(&terms.iter().sum(), &expected, precision, &(&x, &y));
        assert_value(&terms.into_iter().sum(), &expected, precision, &(&x, &y));
    });
}

/// Some count of terms cancels just as they are merged.
#[test]
fn a_cancelled_sum_is_signed_by_the_mode_at_any_length() {
    let [one, two, minus_two] = [1, 2, -2].map(BinFloat::from);
    let downward = DOUBLE.with_rounding(BinaryRoundingMode::TowardNegative);
    for pairs in 2040..2056 {
        let terms = [&two, &minus_two].into_iter().cycle().take(2 * pairs);
        let terms = terms.chain([&one, &one, &minus_two]);
        assert_same(BinFloat::sum_ctx(terms, &downward).0, -0.0);
    }
}

#[test]
fn iterators_sum_and_multiply() {
    let tenths = vec![BinFloat::from(0.1); 10];
    assert_same(tenths.iter().sum(), 1.0);
    assert_same(tenths.iter().product(), [0.1; 10].iter().product());
    assert_same(tenths[..0].iter().cloned().sum(), 0.0);
    assert_same(tenths[..0].iter().product(), 1.0);
    let with_nan = [BinFloat::nan(24), BinFloat::zero(100)];
    assert!(
        with_nan
            .iter()
            .sum::<BinFloat>()
            .is_identical(&BinFloat::nan(100))
    );
}

#[cfg(feature = "serde")]
#[test]
fn serde_loses_nothing_and_rounds_nothing() {
    for_all(5000, |draw| {
        let context = draw.context();
        let x = draw.any(&context).float;
        let read: BinFloat = serde_json::from_str(&serde_json::to_string(&x).unwrap()).unwrap();
        assert!(read.is_identical(&x), "{x:?}");
    });
    let read = |precision, hex| {
        serde_json::from_str::<BinFloat>(&format!(r#"{{"precision":{precision},"hex":"{hex}"}}"#))
    };
    assert_same(read(53, "-0x1bp-3").unwrap(), -3.375);
    assert!(read(4, "0x1bp0").is_err() && read(0, "0x1p0").is_err() && read(53, "x").is_err());
}

#[cfg(feature = "num-traits")]
#[test]
fn generic_code_gives_what_it_gives_on_f64() {
    use num_traits::{Inv, MulAdd, Num, Pow, Signed, ToPrimitive};

    fn generic<T: Signed + Inv<Output = T> + From<f64> + From<i32> + ToPrimitive>(
        a: f64,
    ) -> [Option<i64>; 4] {
        let x = T::from(a);
        let y = T::from(7).inv().abs_sub(&x) + x.signum() * x.abs() + T::one();
        let bits = (y - T::zero()).to_f64().map(|y| y.to_bits() as i64);
        [
            bits,
            x.to_i64(),
            x.to_u8().map(i64::from),
            Some(x.is_negative().into()),
        ]
    }
    for_all(2000, |draw| {
        let a = ordinary(draw);
        assert_eq!(generic::<BinFloat>(a), generic::<f64>(a), "{a}");
    });
    let [x, y] = [("2.5", 10), ("1.8", 16)]
        .map(|(text, radix)| BinFloat::from_str_radix(text, radix).unwrap());
    assert_eq!(
        [MulAdd::mul_add(&x, &y, &x), Pow::pow(&y, &x.floor())],
        [6.25, 2.25]
    );
    assert!(BinFloat::from_str_radix("1", 3).is_err());
}

//! `recip`, `square`, `powi`, `clamp`, shifts, `remquo`, `frexp`, `modf` and `fdim`.

use bin_float::{BinFloat, BinaryContext};
use num_bigint::BigInt;

use crate::check::{assert_outcome, assert_value, for_all};
use crate::model::{self, Number};

const DOUBLES: [f64; 12] = [
    0.0,
    -0.0,
    0.1,
    -0.75,
    1.0,
    -3.0,
    2.5,
    1e100,
    -1e-100,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];

#[track_caller]
fn same(actual: BinFloat, expected: f64) {
    let is_same = actual.is_identical(&expected.into()) || actual.is_nan() && expected.is_nan();
    assert!(is_same, "{actual:?} is not {expected:?}");
}

#[test]
fn doubles_give_what_std_gives() {
    for a in DOUBLES {
        let x = BinFloat::from(a);
        same(x.recip(), a.recip());
        same(x.square(), a * a);
        same(&x << 3u8, a * 8.0);
        same(&x >> 3usize, a / 8.0);
        let mut shifted = x.clone() >> -2;
        shifted <<= 5i128;
        shifted >>= 1;
        same(shifted, a * 64.0);

        let (fraction, whole) = x.modf();
        same(
            fraction,
            if a.is_infinite() {
                0f64.copysign(a)
            } else {
                a % 1.0
            },
        );
        same(whole, a.trunc());

        let (fraction, exponent) = x.frexp();
        if a.is_normal() {
            assert!((0.5..1.0).contains(&fraction.to_f64().abs()));
        } else {
            assert_eq!(exponent, 0);
        }
        same(fraction, a / 2f64.powi(exponent as i32));

        for b in DOUBLES {
            same(x.fdim(b), if a <= b { 0.0 } else { a - b });
            same(x.copysign(b), a.copysign(b));
            for c in DOUBLES.into_iter().filter(|&c| b <= c) {
                same(x.clamp(b, c), a.clamp(b, c));
            }
        }
    }
}

#[test]
#[should_panic = "min > max"]
fn clamp_refuses_an_empty_range() {
    _ = BinFloat::from(0).clamp(1, -1);
}

#[test]
fn a_huge_shift_overflows_or_underflows() {
    let one = BinFloat::from(1);
    for infinite in [&one << u128::MAX, &one >> i64::MIN, &one >> i128::MIN] {
        same(infinite, f64::INFINITY);
    }
    for zero in [&one >> u64::MAX, &one << i128::MIN] {
        same(zero, 0.0);
    }
}

#[test]
fn small_powers_round_once() {
    for_all(1000, |draw| {
        let context = BinaryContext::nearest(draw.precision());
        let (x, n) = (draw.operand(&context, 0), draw.rng.i32(-9..=9));
        let precision = x.float.precision();
        for (actual, n) in [
            (x.float.recip(), -1),
            (x.float.square(), 2),
            (x.float.powi(n), n),
        ] {
            let expected = model::pow_int(&x.number, n.into(), &BinaryContext::nearest(precision));
            assert_value(&actual, &expected.0, precision, &(&x, n));
        }
    });
}

#[test]
fn remquo_gives_the_low_bits_of_the_nearest_quotient() {
    for_all(3000, |draw| {
        // x = q y + r, where r is 0, half of y, or next to either.
        let (quotient_bits, divisor_bits) = (draw.rng.u32(1..200), draw.rng.u32(2..300));
        let q = BigInt::from(draw.significand(quotient_bits)) - 1;
        let half = BigInt::from(draw.significand(divisor_bits));
        let y = &half * 2;
        let r = draw.pick(&[&BigInt::from(1), &half]) + draw.rng.i32(-1..=1);
        let x: BigInt = &q * &y + &r;
        let q: BigInt = &q + u8::from(r > half || r == half && BigInt::bit(&q, 0));
        let rest: BigInt = &x - &q * &y;

        let (x_sign, y_sign) = (draw.pick(&[-1, 1]), draw.pick(&[-1, 1]));
        let scale = draw.pick(&[
            0,
            -100,
            BinFloat::MAX_EXPONENT - 502,
            -BinFloat::MAX_EXPONENT,
        ]);
        let float = |n: BigInt| BinFloat::from(n).scaleb(scale);
        let actual = float(&x * x_sign).remquo(float(&y * y_sign));
        let low = i64::try_from(q % (1u64 << 63)).unwrap();
        assert_eq!(
            actual,
            (float(rest * x_sign), low * x_sign * y_sign),
            "{x}, {y}"
        );
    });
}

#[test]
fn remquo_takes_special_and_distant_operands() {
    assert_eq!(BinFloat::from(29).remquo(3), (BinFloat::from(-1), 10));
    // 2^k = 3 q + 1 for an even k, and q is 0101...01 in binary.
    let top = BinFloat::from(1) << BinFloat::MAX_EXPONENT;
    assert_eq!(top.remquo(3), (BinFloat::from(1), 0x5555_5555_5555_5555));
    assert_eq!(top.remquo(&top), (BinFloat::from(0), 1));
    assert_eq!(top.recip().remquo(&top), (top.recip(), 0));
    for_all(1000, |draw| {
        let context = draw.context();
        let (x, y) = (draw.any(&context), draw.any(&context));
        let (rest, quotient, flags) = x.float.remquo_ctx(&y.float, &context);
        assert!(quotient == 0 || !Number::from(&rest).is_nan());
        let expected = model::rem(&x.number, &y.number, &context);
        assert_outcome((rest, flags), expected, &context, &(&x, &y));
    });
}

//! `TryFrom` for integers, ratios of integers, and the integers of num-bigint 0.4.

use bin_float::{BigInt, BinFloat, ErrorKind};

use crate::check::{assert_outcome, for_all};
use crate::draw::Draw;
use crate::model::{self, Number};

fn integer(draw: &mut Draw) -> BigInt {
    let bits = draw.precision();
    BigInt::from(draw.significand(bits)) * draw.rng.i8(-2..=2)
}

#[test]
fn an_integer_converts_exactly_if_it_fits() {
    macro_rules! check {
        ($n:ident: $($type:ty),*) => {$(
            assert_eq!(<$type>::try_from(BinFloat::from(&$n)).ok(), <$type>::try_from(&$n).ok());
        )*};
    }
    for power in 0..=130 {
        for (sign, offset) in [-1, 1]
            .into_iter()
            .flat_map(|sign| [-1, 0, 1].map(|n| (sign, n)))
        {
            let n: BigInt = (BigInt::from(sign) << power) + offset;
            check!(n: i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
            assert_eq!(BigInt::try_from(BinFloat::from(&n)), Ok(n));
        }
    }
    assert_eq!(u8::try_from(BinFloat::from(-0.0)), Ok(0));
}

#[test]
fn what_is_no_integer_is_refused() {
    for x in [0.5, -1.5, 1e-300, f64::INFINITY, f64::NAN].map(BinFloat::from) {
        assert_eq!(i64::try_from(&x).unwrap_err().kind(), ErrorKind::Range);
        assert_eq!(BigInt::try_from(&x).unwrap_err().kind(), ErrorKind::Range);
    }
    assert!(BigInt::try_from(BinFloat::from(1) << (1u64 << 60)).is_err());
}

#[test]
fn a_ratio_is_rounded_once() {
    for_all(2000, |draw| {
        let (n, d, context) = (integer(draw), integer(draw), draw.context());
        let is_negative = &n * &d < BigInt::ZERO || n < BigInt::ZERO && d == BigInt::ZERO;
        let numerator = Number::finite(is_negative, n.magnitude().clone(), 0);
        let denominator = Number::finite(false, d.magnitude().clone(), 0);
        let expected = model::div(&numerator, &denominator, &context);
        assert_outcome(
            BinFloat::from_ratio_ctx(&n, &d, &context),
            expected,
            &context,
            &(&n, &d),
        );
    });
    assert!(BinFloat::from_ratio(-1, 3u8, 24).is_identical(&(-1f32 / 3.0).into()));
}

#[cfg(feature = "num-bigint-04")]
#[test]
fn the_integers_of_num_bigint_04_convert_both_ways() {
    use num_bigint_04 as old;
    for_all(500, |draw| {
        let n = integer(draw);
        let (signed, x) = (
            n.to_string().parse::<old::BigInt>().unwrap(),
            BinFloat::from(&n),
        );
        assert!(BinFloat::from(signed.clone()).is_identical(&x));
        assert!(BinFloat::from(signed.magnitude().clone()).is_identical(&x.abs()));
        assert_eq!(old::BigUint::try_from(x.clone()).ok(), signed.to_biguint());
        assert_eq!(old::BigInt::try_from(x), Ok(signed));
    });
    assert!(old::BigInt::try_from(BinFloat::from(0.5)).is_err());
}

//! Choosing a precision, and primitives as the operands of plain methods.

use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode::TiesToEven};

use crate::check::{assert_value, for_all};
use crate::model::{self, Number};

#[test]
fn a_chosen_precision_rounds_once_to_nearest() {
    for_all(2000, |draw| {
        let precision = draw.precision();
        let context = BinaryContext::unbounded(precision, TiesToEven);
        assert_eq!(BinaryContext::nearest(precision), context);
        let x = draw.near_boundary(&context, 0);
        let expected = model::convert(&x.number, &context).0;
        assert_value(&x.float.with_precision(precision), &expected, precision, &x);
        assert_value(
            &BinFloat::with_val(precision, &x.float),
            &expected,
            precision,
            &x,
        );

        let n = draw.rng.i128(..);
        assert_eq!(BinFloat::with_val(24, n), n as f32);
    });
}

#[test]
fn a_primitive_is_taken_exactly_and_only_a_float_adds_precision() {
    for_all(2000, |draw| {
        let context = BinaryContext::nearest(draw.precision());
        let x = draw.operand(&context, 0);
        let (n, double) = (draw.rng.i64(..), draw.rng.f64());
        let integer = Number::finite(n < 0, n.unsigned_abs().into(), 0);
        let own = x.float.precision();
        for (actual, addend, precision) in [
            (x.float.mul_add(n, n), integer.clone(), own),
            (
                x.float.mul_add(n, double),
                Number::from(&BinFloat::from(double)),
                own.max(53),
            ),
        ] {
            let context = BinaryContext::nearest(precision);
            let expected = model::mul_add(&x.number, &integer, &addend, &context).0;
            assert_value(&actual, &expected, precision, &(&x, n, double));
        }
    });
    let two = BinFloat::from(2f32);
    assert!(two.pow(0.5).is_identical(&2f64.sqrt().into()));
    assert!(two.pow(0.5f32).is_identical(&2f32.sqrt().into()));
    assert!(two.pow(10).is_identical(&1024f32.into()));
    assert!(two.max(0).is_identical(&two));
    assert!(two.min(0).is_identical(&0f32.into()));
}

#[test]
fn a_chosen_integer_is_never_rounded() {
    let huge = BinFloat::from(1e30);
    for least in [
        huge.min(i64::MAX),
        huge.minimum(i64::MAX),
        huge.clamp(0, i64::MAX),
    ] {
        assert!(least == i64::MAX && least.precision() == 63);
    }
    assert!(huge.max(i64::MAX).is_identical(&huge));
    assert_eq!(BinFloat::with_val(2, 768).remquo(1001).0, -233);
}

#[test]
#[allow(
    clippy::needless_borrows_for_generic_args,
    clippy::unnecessary_mut_passed
)]
fn references_still_infer_their_type() -> Result<(), bin_float::Error> {
    let (x, mut y) = (BinFloat::from(3f32), BinFloat::from(2));
    let boxed = Box::new(y.clone());
    for nine in [
        x.pow(&y),
        x.pow(&mut y),
        x.pow(&*boxed),
        x.pow(&2.into()),
        x.pow(&2.0.into()),
        x.pow(&"2".parse()?),
        x.pow(&[y.clone()].into_iter().sum()),
        x.max(&9.into()),
        x.mul_add(&2.into(), &3.into()),
    ] {
        assert!(nine.is_identical(&9.into()));
    }
    Ok(())
}

//! Functions, comparisons and printing within a calculation.

use bin_float::{BinFloat, BinaryContext, BinaryFlags, Calculation, Tracked};

use crate::check::{assert_outcome, for_all};
use crate::model::{self, Number};

#[test]
fn functions_round_in_the_context_and_raise_their_flags() {
    for_all(1000, |draw| {
        let context = draw.context();
        let [x, y, z] = [(); 3].map(|()| draw.operand(&context, 0));
        let (a, b, c) = (&x.number, &y.number, &z.number);
        let calculation = Calculation::new(context);
        let tracked = calculation.record((x.float.clone(), BinaryFlags::empty()));
        let check = |actual: Tracked, expected| {
            let actual = (actual.into(), calculation.take_flags());
            assert_outcome(actual, expected, &context, &(&x, &y, &z));
        };
        let one = Number::finite(false, 1u8.into(), 0);
        check(tracked.sqrt(), model::sqrt(a, &context));
        check(tracked.square(), model::mul(a, a, &context));
        check(tracked.recip(), model::div(&one, a, &context));
        check(
            tracked.mul_add(&y.float, &z.float),
            model::mul_add(a, b, c, &context),
        );
        check(tracked.powi(3), model::pow_int(a, 3, &context));
        check(tracked.pow_int(-2), model::pow_int(a, -2, &context));
    });
}

#[test]
fn functions_give_what_std_gives() {
    let double = Calculation::new(BinaryContext::binary64());
    for a in [-2.5f64, -0.25, 3.5] {
        let x = double.value(a);
        assert_eq!(
            [
                x.floor(),
                x.ceil(),
                x.trunc(),
                x.round(),
                x.round_ties_even(),
                x.abs()
            ],
            [
                a.floor(),
                a.ceil(),
                a.trunc(),
                a.round(),
                a.round_ties_even(),
                a.abs()
            ]
        );
        assert_eq!(
            [
                x.min(1),
                x.max(1),
                x.minimum(1),
                x.maximum(1),
                x.fdim(1),
                x.scaleb(2),
                x.pow(2)
            ],
            [
                a.min(1.0),
                a.max(1.0),
                a.min(1.0),
                a.max(1.0),
                (a - 1.0).max(0.0),
                a * 4.0,
                a * a
            ]
        );
        assert_eq!([x.next_up(), x.next_down()], [a.next_up(), a.next_down()]);
        assert_eq!(
            format!("{x} {x:+08.2} {x:e} {x:E}"),
            format!("{a} {a:+08.2} {a:e} {a:E}")
        );
    }
    assert_eq!(double.value(0).sin_cos().1, 1);
    assert!(double.flags().is_empty());
    assert_eq!(double.value(1).exp(), std::f64::consts::E);
    assert_eq!(double.take_flags(), BinaryFlags::INEXACT);
    assert_eq!(double.value(0).ln(), f64::NEG_INFINITY);
    assert_eq!(double.take_flags(), BinaryFlags::DIVISION_BY_ZERO);
}

#[test]
fn a_refused_function_is_an_invalid_nan() {
    let calculation = Calculation::new(BinaryContext::nearest(53));
    let angle = calculation.value(1).scaleb(1 << 40);
    assert!(angle.sin().value().is_nan());
    assert_eq!(calculation.take_flags(), BinaryFlags::INVALID);
    assert!(angle.sin_cos().1.value().is_nan());
    assert_eq!(calculation.take_flags(), BinaryFlags::INVALID);
}

#[test]
fn equality_is_quiet_and_order_signals() {
    let double = Calculation::new(BinaryContext::binary64());
    let raised = |holds: bool| (holds, double.take_flags() == BinaryFlags::INVALID);
    for a in [-1.0, 0.0, 2.0, f64::NAN] {
        for b in [-0.0, 2.0, f64::NAN] {
            let (x, y, unordered) = (double.value(a), double.value(b), a.is_nan() || b.is_nan());
            assert_eq!(raised(x == y), (a == b, false));
            assert_eq!(raised(x != b), (a != b, false));
            assert_eq!(raised(x < y), (a < b, unordered));
            assert_eq!(raised(x >= b), (a >= b, unordered));
            assert_eq!(raised(x > *y.value()), (a > b, unordered));
        }
    }
    let signaling = BinFloat::signaling_nan(1, 53);
    assert_eq!(raised(double.value(1) == signaling), (false, true));
}

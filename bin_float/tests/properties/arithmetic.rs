//! Each operation on random operands, and on operands solved for so that the result is on or next
//! to a rounding boundary.

use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode};

use crate::check::{self, ADD, DIV, MUL, Operand, REM, SUB, assert_value, for_all};
use crate::draw::Draw;
use crate::model::{self, Layout, Number};

const CASES: u64 = 50_000;

/// A context, the exponent of a result, and a rounding boundary there.
fn aim(draw: &mut Draw) -> (BinaryContext, i128, Number) {
    let context = draw.context();
    let exponent = draw.exponent(&context);
    (context, exponent, draw.boundary(&context, exponent))
}

/// An operand at a telling distance from `2^exponent`.
fn apart(draw: &mut Draw, context: &BinaryContext, exponent: i128) -> Operand {
    let gap = draw.gap(context);
    draw.operand(context, exponent + gap)
}

#[test]
fn add_and_sub() {
    for_all(CASES, |draw| {
        let (context, exponent, boundary) = aim(draw);
        let x = apart(draw, &context, exponent);
        // Where x is far above the boundary, the solved operand cancels most of it.
        let solved = draw.solved(&context, |at| model::sub(&boundary, &x.number, at));
        for y in [draw.operand(&context, exponent), solved] {
            for operation in [ADD, SUB] {
                operation.check(&x, &y, &context);
                operation.check(&y, &x, &context);
            }
        }
    });
}

/// They work in the storage of a wide left side, so they have paths of their own.
#[test]
fn assigning_operators() {
    macro_rules! check {
        ($x:ident, $y:ident, $context:ident: $($assign:tt $model:ident),*) => {$(
            let mut result = $x.float.clone();
            result $assign &$y.float;
            let expected = model::$model(&$x.number, &$y.number, &$context);
            assert_value(&result, &expected.0, $context.precision(), &(stringify!($assign), &$x, &$y));
        )*};
    }
    for_all(CASES / 5, |draw| {
        let precision = 200 + draw.precision() * draw.pick(&[1, 1, 4]);
        let wide = BinaryContext::unbounded(precision, BinaryRoundingMode::TiesToEven);
        let exponent = draw.exponent(&wide);
        let (x, y) = (draw.operand(&wide, exponent), apart(draw, &wide, exponent));
        let precision = x.float.precision().max(y.float.precision());
        let context = BinaryContext::unbounded(precision, BinaryRoundingMode::TiesToEven);
        check!(x, y, context: += add, -= sub, *= mul, /= div);
    });
}

#[test]
fn mul() {
    for_all(CASES, |draw| {
        let (context, exponent, boundary) = aim(draw);
        let share = draw.gap(&context) + draw.pick(&[0, exponent / 2, exponent]);
        let x = draw.operand(&context, share);
        MUL.check(&x, &draw.operand(&context, exponent - share), &context);
        MUL.check(
            &x,
            &draw.solved(&context, |at| model::div(&boundary, &x.number, at)),
            &context,
        );
        MUL.check(&x, &x, &context);
    });
}

#[test]
fn div() {
    for_all(CASES, |draw| {
        let (context, exponent, boundary) = aim(draw);
        let share = draw.gap(&context) - draw.pick(&[0, exponent / 2, exponent]);
        let y = draw.operand(&context, share);
        DIV.check(&draw.operand(&context, exponent + share), &y, &context);
        DIV.check(
            &draw.solved(&context, |at| model::mul(&boundary, &y.number, at)),
            &y,
            &context,
        );
        DIV.check(&draw.any(&context), &y, &context);
    });
}

#[test]
fn sqrt() {
    for_all(CASES, |draw| {
        let (context, exponent, boundary) = aim(draw);
        let exponent = draw.around(2 * exponent, 1);
        check::sqrt(&draw.operand(&context, exponent), &context);
        check::sqrt(
            &draw.solved(&context, |at| model::mul(&boundary, &boundary, at)),
            &context,
        );
    });
}

#[test]
fn mul_add() {
    for_all(CASES, |draw| {
        let (context, exponent, boundary) = aim(draw);
        let (share, gap) = (draw.gap(&context) + exponent / 2, draw.gap(&context));
        let (x, y) = (
            draw.operand(&context, share),
            draw.operand(&context, exponent + gap - share),
        );
        let minus_x = -x.number.clone();
        let addends = [
            draw.operand(&context, exponent),
            apart(draw, &context, exponent + gap),
            draw.solved(&context, |at| {
                model::mul_add(&minus_x, &y.number, &boundary, at)
            }),
            draw.solved(&context, |at| model::mul(&minus_x, &y.number, at)),
        ];
        for z in addends {
            check::mul_add(&x, &y, &z, &context);
        }
    });
}

#[test]
fn rem() {
    for_all(CASES / 2, |draw| {
        let (context, exponent, _) = aim(draw);
        let y = draw.operand(&context, exponent);
        REM.check(&apart(draw, &context, exponent), &y, &context);
        REM.check(&draw.any(&context), &y, &context);
        let bits = draw.rng.u32(1..70);
        let halves = Number::finite(draw.rng.bool(), draw.significand(bits), -1);
        REM.check(
            &draw.solved(&context, |at| model::mul(&halves, &y.number, at)),
            &y,
            &context,
        );
    });
}

#[test]
fn round() {
    for_all(CASES, |draw| {
        let (context, exponent, _) = aim(draw);
        check::round(&draw.operand(&context, exponent), &context);
        check::round(&draw.near_boundary(&context, exponent), &context);
    });
}

#[test]
fn round_to_int() {
    for_all(CASES, |draw| {
        let context = draw.context();
        check::round_to_int(&apart(draw, &context, 0), &context);
        check::round_to_int(&draw.any(&context), &context);
        // The boundaries of this context are the integers of its size and the ties between them.
        let integers =
            BinaryContext::unbounded(draw.rng.u32(1..context.precision() + 3), context.rounding());
        check::round_to_int(
            &draw.near_boundary(&integers, i128::from(integers.precision()) - 1),
            &context,
        );
    });
}

#[test]
fn operators_round_to_nearest_at_the_larger_precision() {
    for_all(CASES / 5, |draw| {
        let (context, exponent, _) = aim(draw);
        let (x, y) = (
            draw.operand(&context, exponent),
            apart(draw, &context, exponent),
        );
        let (a, b) = (&x.float, &y.float);
        let precision = a.precision().max(b.precision());
        let context = BinaryContext::unbounded(precision, BinaryRoundingMode::TiesToEven);
        macro_rules! check {
            ($operator:tt, $model:path) => {
                let (expected, _) = $model(&x.number, &y.number, &context);
                let (c, d) = (|| a.clone(), || b.clone());
                for actual in [a $operator b, c() $operator b, a $operator d(), c() $operator d()] {
                    assert_value(&actual, &expected, precision, &(&x, stringify!($operator), &y));
                }
            };
        }
        check!(+, model::add);
        check!(-, model::sub);
        check!(*, model::mul);
        check!(/, model::div);
        assert_value(&-a, &-x.number.clone(), a.precision(), &("neg", &x));
        assert_value(
            &BinFloat::abs(a),
            &Number::new(false, x.number.kind.clone()),
            a.precision(),
            &("abs", &x),
        );
    });
}

/// The model is only as good as its own check.
#[test]
fn the_model_agrees_with_the_processor() {
    let context = Layout::BINARY64.context(BinaryRoundingMode::TiesToEven);
    let decode = |x: f64| Layout::BINARY64.decode(x.to_bits().into());
    for_all(CASES / 2, |draw| {
        let [a, b, c] = [(); 3].map(|()| {
            let field = draw.pick(&[0, 1, 2, 511, 970, 1022, 1023, 1024, 1076, 1535, 2046, 2047]);
            let fraction = u64::try_from(draw.significand(53)).unwrap() % (1 << 52);
            f64::from_bits(u64::from(draw.rng.bool()) << 63 | field << 52 | fraction)
        });
        let [x, y, z] = [a, b, c].map(decode);
        let results = [
            (a + b, model::add(&x, &y, &context)),
            (a - b, model::sub(&x, &y, &context)),
            (a * b, model::mul(&x, &y, &context)),
            (a / b, model::div(&x, &y, &context)),
            (a.sqrt(), model::sqrt(&x, &context)),
            (a.mul_add(b, c), model::mul_add(&x, &y, &z, &context)),
            (
                a.round_ties_even(),
                model::round_to_int(&x, false, &context),
            ),
        ];
        for (hardware, (modelled, _)) in results {
            let agree = decode(hardware) == modelled || (hardware.is_nan() && modelled.is_nan());
            assert!(agree, "{x}, {y}, {z}: {hardware:e} is not {modelled}");
        }
        assert_eq!(a.partial_cmp(&b), x.compare(&y), "{x}, {y}");
    });
}

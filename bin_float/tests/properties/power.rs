//! Integer powers.

use bin_float::{BinaryContext, BinaryRoundingMode};
use num_bigint::BigUint;

use crate::check::{self, Operand, for_all};
use crate::draw::Draw;
use crate::model::{self, Number};

fn huge_exponent(draw: &mut Draw) -> i64 {
    let any = draw.rng.i64(..) >> draw.rng.u32(..56);
    draw.pick(&[
        any,
        any,
        any,
        i64::MIN,
        i64::MIN + 1,
        i64::MAX - 1,
        i64::MAX,
    ])
}

#[test]
fn small_exponents() {
    for_all(20_000, |draw| {
        let context = draw.context();
        let n = draw.rng.i64(-100..=100) / draw.pick(&[1, 5, 25]);
        let exponent = draw.exponent(&context).checked_div(n.into()).unwrap_or(0);
        check::pow_int(&draw.operand(&context, exponent), n, &context);
    });
}

#[test]
fn exact_powers_and_ties() {
    for_all(10_000, |draw| {
        let (bits, n) = (draw.rng.u32(1..40), draw.rng.u32(1..20));
        let base = draw.significand(bits) | BigUint::from(1u8);
        let length = u32::try_from(base.pow(n).bits()).unwrap();
        let context = BinaryContext::unbounded(
            (length + 1).saturating_sub(draw.rng.u32(..4)).max(1),
            draw.mode(),
        );
        let x = Operand::new(
            Number::finite(draw.rng.bool(), base, draw.around(0, 50)),
            bits + draw.rng.u32(..100),
        );
        check::pow_int(&x, n.into(), &context);
    });
}

#[test]
fn powers_next_to_a_boundary() {
    for_all(5000, |draw| {
        let context = draw.context();
        let exponent = draw.exponent(&context);
        let boundary = Number::new(false, draw.boundary(&context, exponent).kind);
        let one = Number::finite(false, 1u8.into(), 0);
        check::pow_int(
            &draw.solved(&context, |at| model::sqrt(&boundary, at)),
            2,
            &context,
        );
        check::pow_int(
            &draw.solved(&context, |at| model::div(&one, &boundary, at)),
            -1,
            &context,
        );
    });
}

#[test]
fn huge_exponents() {
    for_all(1500, |draw| {
        let (context, n) = (draw.context(), huge_exponent(draw));
        check::pow_int(&draw.any(&context), n, &context);
        let power_of_two = Number::finite(draw.rng.bool(), 1u8.into(), draw.around(0, 2));
        check::pow_int(&Operand::new(power_of_two, draw.precision()), n, &context);
        // So near to 1 that the power may still be of ordinary size, or itself next to 1.
        let distance = draw.rng.u32(1..200);
        let at = BinaryContext::unbounded(distance + 64, BinaryRoundingMode::TiesToEven);
        let step = Number::finite(
            draw.rng.bool(),
            draw.significand(32),
            -i128::from(distance) - 32,
        );
        let (near_one, _) = model::add(&Number::finite(draw.rng.bool(), 1u8.into(), 0), &step, &at);
        check::pow_int(&Operand::new(near_one, at.precision()), n, &context);
    });
}

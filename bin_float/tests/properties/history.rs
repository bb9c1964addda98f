//! A value computes alike however it was made, though the library may store it differently.

use bin_float::{BinFloat, BinaryContext, BinaryInterchangeFormat};

use crate::check::{self, ADD, DIV, MUL, Operand, REM, SUB, for_all};
use crate::comparison;
use crate::draw::Draw;
use crate::model::Number;

/// A value from any constructor or operation. Other tests check that it is the right one.
fn made(draw: &mut Draw, context: &BinaryContext) -> Operand {
    let (exponent, other) = (draw.around(0, 70), draw.context());
    let at = draw.pick(&[context, &other]);
    let [x, y] = [(); 2].map(|()| draw.operand(at, exponent).float);
    let float = match draw.rng.u32(..14) {
        0 => BinFloat::from(draw.rng.u64(..) >> draw.rng.u32(..8)),
        1 => BinFloat::from(draw.rng.i128(..) >> draw.rng.u32(..128)),
        2 => BinFloat::from(x.to_f64()),
        3 => x
            .to_interchange(BinaryInterchangeFormat::BINARY128, at)
            .0
            .to_bin_float(),
        4 => BinFloat::from_hex_exact(&x.to_hex()).unwrap(),
        5 => x.round_ctx(at).0,
        6 => x.round_to_int_ctx(at).0,
        7 => x.add_ctx(&y, at).0,
        8 => x.mul_ctx(&y, at).0,
        9 => x.div_ctx(&y, at).0,
        10 => x.rem_ctx(&y, at).0,
        11 => x.abs().sqrt_ctx(at).0,
        12 => x.mul_add_ctx(&y, &x, at).0,
        _ => x.pow_int_ctx(draw.rng.i64(-3..=3), at).unwrap().0,
    };
    Operand {
        number: Number::from(&float),
        float,
    }
}

#[test]
fn results_serve_as_operands() {
    for_all(30_000, |draw| {
        let context = draw.context();
        let [x, y, z] = [(); 3].map(|()| made(draw, &context));
        for operation in [ADD, SUB, MUL, DIV, REM] {
            operation.check(&x, &y, &context);
        }
        check::mul_add(&x, &y, &z, &context);
        check::sqrt(&x, &context);
        check::round(&x, &context);
        comparison::check(&x, &y);
        comparison::check(&x, &Operand::new(x.number.clone(), x.float.precision()));
    });
}

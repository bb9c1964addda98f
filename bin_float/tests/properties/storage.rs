//! Operators that reuse the left operand's storage.

use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode::TiesToEven};

use crate::check::for_all;

#[test]
fn an_owned_operand_gives_the_result_of_a_borrowed_one() {
    for_all(3000, |draw| {
        let precision = 64 * draw.rng.u32(4..11) + draw.pick(&[0, 0, 1, 30, 63]);
        let context = &BinaryContext::unbounded(precision, TiesToEven);
        let exponent = draw.exponent(context);
        let nearby = exponent + draw.gap(context);
        let [x, y] = [exponent, nearby].map(|exponent| draw.operand(context, exponent).float);
        let y = &if draw.one_in(4) {
            y
        } else {
            y.round_ctx(context).0
        };
        let target = draw.near_boundary(context, 0).float;
        let x = &match draw.rng.u8(..6) {
            0 => target.div_ctx(y, context).0,
            1 => target.mul_ctx(y, context).0,
            2 => y.next_up(),
            _ => x.round_ctx(context).0,
        };
        let n = draw.rng.i128(..) >> draw.rng.u8(..128);
        macro_rules! check {
            ($($operator:tt)*) => {$(
                assert!((x.clone() $operator y).is_identical(&(x $operator y)), "{x:#x} and {y:#x}");
                assert!((x.clone() $operator n).is_identical(&(x $operator n)), "{x:#x} and {n}");
            )*};
        }
        check!(+ - * /);
    });
}

#[test]
fn an_owned_operand_allocates_nothing() {
    for precision in [320, 1024] {
        let context = &BinaryContext::unbounded(precision, TiesToEven);
        let [x, c] = [2, 3].map(|n| BinFloat::from(n).sqrt_ctx(context).0);
        let (mut sum, mut copy) = (Some(c.clone()), c.clone());
        let memory = allocation_counter::measure(|| {
            let mut next = sum.take().unwrap() * &x + &c;
            next += 1;
            copy.clone_from(&(next / &x));
        });
        assert_eq!(memory.count_total, 0, "{precision}");
        assert!(copy > 3 && copy < 4);
    }
}

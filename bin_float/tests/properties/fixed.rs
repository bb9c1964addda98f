//! The arithmetic of `Float![P]` against that of `BinFloat`, which the model checks.

use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode::TiesToEven, Fixed, Float};

use crate::check::for_all;
use crate::draw::Draw;

type InContext = fn(&BinFloat, &BinFloat, &BinaryContext) -> (BinFloat, bin_float::BinaryFlags);

/// Two numbers of the context. Their sum may cancel, and their product or quotient may be next to a
/// rounding boundary, or on one.
fn operands(draw: &mut Draw, context: &BinaryContext) -> [BinFloat; 2] {
    let exponent = draw.exponent(context);
    let nearby = exponent + draw.gap(context);
    let [x, y] = [exponent, nearby].map(|exponent| match draw.rng.u8(..12) {
        0 => draw.any(context).float,
        1 => draw.rng.i16(..).into(),
        _ => draw.operand(context, exponent).float,
    });
    let y = y.round_ctx(context).0;
    let target = draw.near_boundary(context, 0).float;
    let x = match draw.rng.u8(..10) {
        0 => target.div_ctx(&y, context).0,
        1 => target.mul_ctx(&y, context).0,
        2 => target.mul_ctx(&target, context).0,
        3 => y.mul_ctx(&y, context).0,
        4 => y.next_up(),
        _ => x,
    };
    [x.round_ctx(context).0, y]
}

fn check<const P: u32, const N: usize, const W: usize>(_: Fixed<P, N, W>) {
    let context = &BinaryContext::unbounded(P, TiesToEven);
    let of = Fixed::<P, N, W>::with_val;
    // A NaN keeps as much of its payload as the limbs hold.
    let cut = |x: BinFloat| if x.is_nan() { of(x).into() } else { x };
    for_all(1500, |draw| {
        let [x, y] = &operands(draw, context).map(cut);
        let (a, b) = (of(x.clone()), of(y.clone()));
        let same =
            |name, ours: Fixed<P, N, W>, operation: InContext, x: &BinFloat, y: &BinFloat| {
                let (ours, expected) = (BinFloat::from(ours), operation(x, y, context).0);
                assert!(
                    ours.is_identical(&expected),
                    "{name} of {x:#x} and {y:#x} at {P} bits: {ours:#x}"
                );
            };
        same("sum", a + b, BinFloat::add_ctx, x, y);
        same("difference", a - b, BinFloat::sub_ctx, x, y);
        same("product", a * b, BinFloat::mul_ctx, x, y);
        same("quotient", a / b, BinFloat::div_ctx, x, y);
        same("root", a.sqrt(), |x, _, context| x.sqrt_ctx(context), x, y);
        assert_eq!(a.partial_cmp(&b), x.partial_cmp(y), "{x:#x} and {y:#x}");

        let n = draw.rng.i128(..) >> draw.rng.u8(..128);
        same("product", a * n, BinFloat::mul_ctx, x, &n.into());
        same("quotient", a / n, BinFloat::div_ctx, x, &n.into());
        same("difference", n - a, BinFloat::sub_ctx, &n.into(), x);
        assert_eq!(a.partial_cmp(&n), x.partial_cmp(&n), "{x:#x} and {n}");

        let any = cut(draw.any(context).float);
        same(
            "rounding",
            of(any.clone()),
            |x, _, context| x.round_ctx(context),
            &any,
            y,
        );
    });
}

macro_rules! at_precisions {
    ($($name:ident $precision:literal)*) => {$(
        #[test]
        fn $name() {
            check(<Float![$precision]>::ZERO);
        }
    )*};
}

at_precisions! {
    one_short_word 24
    one_whole_limb 64
    two_whole_limbs 128
    four_limbs 200
    five_limbs_but_a_bit 319
    sixteen_whole_limbs 1024
}

#[test]
fn arithmetic_allocates_nothing() {
    let [zero, three, root] = [0, 3, 1024].map(<Float![1024]>::with_val);
    let memory = allocation_counter::measure(|| {
        let third = 1u8 / three;
        let inexact = (third.sqrt() * third + zero) / third.square() - third;
        assert!(inexact > 1 && inexact < 2);
        assert!(third / third * 32 == root.sqrt() && third - third == third * zero);
    });
    assert_eq!(memory.count_total, 0);
}

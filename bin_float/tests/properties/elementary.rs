//! The elementary functions: their plain forms, limits, and results that hug a simple number.

use bin_float::BinaryRoundingMode::{AwayFromZero, TiesToEven, ToOdd, TowardZero};
use bin_float::{
    BinCoeff, BinFloat, BinaryContext, BinaryFlags, Error, ErrorKind, Method, Operation, Pair,
};

use crate::check::for_all;
use crate::draw::Draw;

type Certified = Result<(BinFloat, BinaryFlags), Error>;

/// A function in context and as a plain method. Each ignores the operands that it does not take.
#[derive(Clone, Copy)]
struct Function {
    name: &'static str,
    in_context: fn(&Operands, &BinaryContext) -> Certified,
    plain: fn(&Operands) -> BinFloat,
}

#[derive(Debug)]
struct Operands {
    x: BinFloat,
    y: BinFloat,
    n: i64,
}

/// Calls a method with the operands that its shape takes, and then any others.
macro_rules! call {
    (Unary $of:ident.$method:ident($($more:expr)?)) => { $of.x.$method($($more)?) };
    (Binary $of:ident.$method:ident($($more:expr)?)) => { $of.x.$method(&$of.y, $($more)?) };
    (WithInteger $of:ident.$method:ident($($more:expr)?)) => { $of.x.$method($of.n, $($more)?) };
}

macro_rules! functions {
    (
        basic $basic:tt
        certified { $($variant:ident $name:literal $shape:ident($plain:ident, $in_context:ident) $($option:ident $value:tt)*;)* }
        pairs $pairs:tt
    ) => {
        [$(Function {
            name: stringify!($plain),
            in_context: |of, context| call!($shape of.$in_context(context)),
            plain: |of| call!($shape of.$plain()),
        }),*]
    };
}

const FUNCTIONS: &[Function] = &bin_float::operation_table!(functions);

fn hex(text: &str) -> BinFloat {
    BinFloat::from_hex(text, 53).unwrap()
}

fn nearest(precision: u32) -> BinaryContext {
    BinaryContext::unbounded(precision, TiesToEven)
}

/// Ordinary, extreme, or about where a result starts to hug a simple number.
fn operand(draw: &mut Draw, context: &BinaryContext) -> BinFloat {
    let precision = i128::from(context.precision());
    let exponent = match draw.rng.u8(..4) {
        0 => -precision / draw.pick(&[1, 2]) + draw.around(-2, 5),
        1 => draw.around(precision.ilog2().into(), 2),
        2 => draw.around(61, 3) * draw.pick(&[1, 0, 0]),
        _ => draw.exponent(context),
    };
    draw.operand(context, exponent).float
}

fn operands(draw: &mut Draw, context: &BinaryContext) -> Operands {
    let (small, any) = (draw.rng.i64(-9..=9), draw.rng.i64(..) >> draw.rng.u32(..64));
    Operands {
        x: operand(draw, context),
        y: operand(draw, context),
        n: draw.pick(&[small, small, any, i64::MIN, i64::MAX]),
    }
}

fn is_beyond_reduction(x: &BinFloat) -> bool {
    x.is_finite() && x.abs() >= hex("0x1p16777216")
}

fn assert_same(
    actual: &(BinFloat, BinaryFlags),
    expected: &(BinFloat, BinaryFlags),
    case: &dyn std::fmt::Debug,
) {
    assert!(
        actual.0.is_identical(&expected.0) && actual.1 == expected.1,
        "{actual:?} is not {expected:?} for {case:?}"
    );
}

/// The wider result comes from other kernels, and takes its short cuts at other thresholds.
#[test]
fn results_are_certified_and_agree_with_wider_ones() {
    for_all(600, |draw| {
        let context = draw.context();
        let operands = operands(draw, &context);
        let wider = BinaryContext::unbounded(context.precision() + draw.rng.u32(20..200), ToOdd);
        for Function {
            name, in_context, ..
        } in FUNCTIONS.iter().copied()
        {
            let case = (name, &operands, context);
            let result = in_context(&operands, &context);
            let refused = ["sin", "cos", "tan"].contains(&name) && is_beyond_reduction(&operands.x);
            assert_eq!(result.is_err(), refused, "{result:?} for {case:?}");
            if let (Ok(result), Ok((wide, flags))) = (result, in_context(&operands, &wider))
                && !wide.is_nan()
                && (flags - BinaryFlags::INEXACT).is_empty()
            {
                assert_same(&result, &wide.round_ctx(&context), &case);
            }
        }
    });
}

#[test]
fn plain_methods_round_to_nearest_at_the_larger_precision() {
    for_all(100, |draw| {
        let context = draw.context();
        let operands = operands(draw, &context);
        for Function {
            name,
            in_context,
            plain,
        } in FUNCTIONS.iter().copied()
        {
            let mut precision = operands.x.precision();
            if name.parse().map(Operation::arity) == Ok(2) {
                precision = precision.max(operands.y.precision());
            }
            let value = plain(&operands);
            let expected = in_context(&operands, &nearest(precision));
            let agrees = expected.map_or(value.is_nan(), |(expected, _)| {
                value.is_identical(&expected)
            });
            assert!(
                agrees && value.precision() == precision,
                "{name} is {value:?} for {operands:?}"
            );
        }
    });
}

#[test]
fn a_pair_gives_the_results_of_its_operations() {
    for_all(1000, |draw| {
        let context = draw.context();
        let x = operand(draw, &context);
        let (sin, cos) = x.sin_cos();
        assert!(
            sin.is_identical(&x.sin()) && cos.is_identical(&x.cos()),
            "{x:?}"
        );
        for pair in Pair::ALL {
            let Ok(both) = pair.method()(&x, &context) else {
                assert!(is_beyond_reduction(&x), "{x:?}");
                continue;
            };
            for (result, operation) in both.iter().zip(pair.results()) {
                let Method::Unary(alone) = operation.method() else {
                    panic!("{operation} is not of one operand");
                };
                assert_same(result, &alone(&x, &context).unwrap(), &(&x, context));
            }
        }
    });
}

/// The sum of `2^bits / divisor(k)`, each term truncated, until they vanish.
fn series(bits: u32, divisor: impl FnMut(u32) -> BinCoeff) -> BinCoeff {
    let one = BinCoeff::from(1u8) << bits;
    (0..)
        .map(divisor)
        .map(|divisor| &one / divisor)
        .take_while(|term| *term != BinCoeff::ZERO)
        .sum()
}

#[test]
fn constants_match_their_series() {
    const BITS: u32 = 5400;
    // Every other term of 1/n + 1/(3 n^3) + 1/(5 n^5) + ...
    let alternate = |n: u32, first: u32| {
        series(BITS, |k| {
            BinCoeff::from(n).pow(4 * k + first) * (4 * k + first)
        })
    };
    let acot = |n| alternate(n, 1) - alternate(n, 3);
    let acoth = |n| alternate(n, 1) + alternate(n, 3);
    let mut factorial = BinCoeff::from(1u8);
    let e = series(BITS, |k| {
        factorial *= k.max(1);
        factorial.clone()
    });
    type Forms = (fn(&BinaryContext) -> Certified, fn(u32) -> BinFloat);
    let constants: [(Forms, BinCoeff); 4] = [
        (
            (BinFloat::pi_ctx, BinFloat::pi),
            acot(5) * 16u8 - acot(239) * 4u8,
        ),
        ((BinFloat::e_ctx, BinFloat::e), e),
        ((BinFloat::ln_2_ctx, BinFloat::ln_2), acoth(3) * 2u8),
        (
            (BinFloat::ln_10_ctx, BinFloat::ln_10),
            acoth(3) * 6u8 + acoth(9) * 2u8,
        ),
    ];
    for_all(1000, |draw| {
        let context = draw.context();
        for ((in_context, plain), scaled) in &constants {
            let rounded = |context| BinFloat::from_parts(false, scaled, -i64::from(BITS), context);
            let at_nearest = nearest(context.precision());
            assert_same(&in_context(&context).unwrap(), &rounded(&context), &context);
            assert!(plain(context.precision()).is_identical(&rounded(&at_nearest).0));
        }
    });
}

#[test]
fn work_past_the_limits_is_refused() {
    let (x, y) = (hex("0x1.4p-1"), hex("0x1.cp-2"));
    let (operands, vast) = (Operands { x, y, n: -3 }, nearest(1 << 28));
    let mut results = vec![
        BinFloat::pi_ctx(&vast),
        BinFloat::e_ctx(&vast),
        hex("0x3p0").acosh_ctx(&vast),
    ];
    let defined = FUNCTIONS.iter().filter(|function| function.name != "acosh");
    results.extend(defined.map(|function| (function.in_context)(&operands, &vast)));
    for angle in [hex("0x1p16777216"), hex("-0x1p2305843009213693952")] {
        let context = BinaryContext::binary64();
        results.extend([
            angle.sin_ctx(&context),
            angle.cos_ctx(&context),
            angle.tan_ctx(&context),
        ]);
        assert!(angle.sin().is_nan());
    }
    for (index, result) in results.into_iter().enumerate() {
        assert_eq!(
            result.err().map(|error| error.kind()),
            Some(ErrorKind::Uncertified),
            "case {index}"
        );
    }
}

/// Checks an inexact result at 53 bits: toward zero, to nearest and away from zero.
#[track_caller]
fn assert_roundings(function: impl Fn(&BinaryContext) -> Certified, expected: [&str; 3]) {
    for (mode, expected) in [TowardZero, TiesToEven, AwayFromZero]
        .into_iter()
        .zip(expected)
    {
        let result = function(&BinaryContext::unbounded(53, mode)).unwrap();
        assert_same(&result, &(hex(expected), BinaryFlags::INEXACT), &mode);
    }
}

#[test]
fn results_that_hug_a_simple_number() {
    const BELOW_ONE: [&str; 3] = ["0x1.fffffffffffffp-1", "0x1p0", "0x1p0"];
    const ABOVE_ONE: [&str; 3] = ["0x1p0", "0x1p0", "0x1.0000000000001p0"];
    let (tiny, billion) = (hex("0x1p-1000000000"), BinFloat::from(1_000_000_000));
    assert_roundings(|context| tiny.cos_ctx(context), BELOW_ONE);
    assert_roundings(|context| tiny.cospi_ctx(context), BELOW_ONE);
    assert_roundings(|context| billion.tanh_ctx(context), BELOW_ONE);
    assert_roundings(|context| tiny.exp_ctx(context), ABOVE_ONE);
    assert_roundings(|context| billion.pow_ctx(&tiny, context), ABOVE_ONE);
    assert_roundings(|context| hex("0x1p0").hypot_ctx(&tiny, context), ABOVE_ONE);
    assert_roundings(
        |context| (-&billion).expm1_ctx(context),
        ["-0x1.fffffffffffffp-1", "-0x1p0", "-0x1p0"],
    );
    // The ratio is exactly 3 * 2^-1000000000.
    assert_roundings(
        |context| hex("0xfp-1000000000").atan2_ctx(&hex("0x5p0"), context),
        [
            "0x2.ffffffffffffep-1000000000",
            "0x3p-1000000000",
            "0x3p-1000000000",
        ],
    );
}

/// The expected values are MPFR's.
#[test]
fn a_huge_angle_is_reduced() {
    let expected = (hex("-0xf.ff85b5a38edbp-4"), hex("-0x3.e8df47bc86b54p-8"));
    assert_eq!(hex("0x1p60000").sin_cos(), expected);
}

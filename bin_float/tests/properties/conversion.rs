//! Conversions from and to integers, `f32`, `f64` and the interchange formats.

use bin_float::{
    BinFloat, BinaryContext, BinaryFlags, BinaryInterchange, BinaryInterchangeFormat,
    BinaryRoundingMode,
};
use num_bigint::{BigInt, Sign};

use crate::check::{Operand, assert_outcome, assert_value, for_all};
use crate::draw::Draw;
use crate::model::{self, Layout, Number};

const FORMATS: [(BinaryInterchangeFormat, Layout); 4] = [
    (BinaryInterchangeFormat::BINARY16, Layout::BINARY16),
    (BinaryInterchangeFormat::BINARY32, Layout::BINARY32),
    (BinaryInterchangeFormat::BINARY64, Layout::BINARY64),
    (BinaryInterchangeFormat::BINARY128, Layout::BINARY128),
];

macro_rules! integer_conversions {
    ($($integer:ident),*) => {$(
        #[test]
        fn $integer() {
            for_all(4000, |draw| {
                let context = draw.context();
                let limit = $integer::BITS;
                let any = draw.rng.u32(1..=limit);
                let bits = draw.pick(&[1, any, limit - 1, limit, limit + 1]);
                let integers = BinaryContext::unbounded(bits, context.rounding());
                let exponent = draw.pick(&[-2, -1, i128::from(bits) - 1]);
                let near_tie = draw.near_boundary(&integers, i128::from(bits) - 1);
                for x in [near_tie, draw.operand(&context, exponent), draw.any(&context)] {
                    let expected = model::to_int::<$integer>(&x.number, context.rounding());
                    let (value, flags) = match expected {
                        None => (None, BinaryFlags::INVALID),
                        Some((value, true)) => (Some(value), BinaryFlags::INEXACT),
                        Some((value, false)) => (Some(value), BinaryFlags::empty()),
                    };
                    let case = (&x, &context);
                    assert_eq!(x.float.to_int_exact_ctx(&context), (value, flags), "{case:?}");
                    assert_eq!(x.float.to_int_ctx(&context), (value, flags - BinaryFlags::INEXACT), "{case:?}");
                }
                let any = draw.rng.$integer(..) >> draw.rng.u32(..limit);
                let n = draw.pick(&[any, any, 0, $integer::MIN, $integer::MAX]);
                let (sign, magnitude) = BigInt::from(n).into_parts();
                assert_eq!(Number::from(&BinFloat::from(n)), Number::finite(sign == Sign::Minus, magnitude, 0));
            });
        }
    )*};
}

integer_conversions!(
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize
);

#[test]
fn from_parts_rounds_once() {
    for_all(30_000, |draw| {
        let context = draw.context();
        let (negative, bits) = (draw.rng.bool(), draw.precision());
        let coefficient = if draw.one_in(50) {
            0u8.into()
        } else {
            draw.significand(bits)
        };
        let usual = i64::try_from(draw.exponent(&context)).unwrap() - i64::from(bits) + 1;
        let exponent = if draw.one_in(20) {
            draw.pick(&[i64::MIN, i64::MAX])
        } else {
            usual
        };
        let exact = Number::finite(negative, coefficient.clone(), exponent.into());
        let actual = BinFloat::from_parts(negative, &coefficient, exponent, &context);
        assert_outcome(
            actual,
            model::convert(&exact, &context),
            &context,
            &exact.to_string(),
        );
    });
}

#[test]
fn formats_have_the_standard_parameters() {
    let contexts = [
        BinaryContext::binary16(),
        BinaryContext::binary32(),
        BinaryContext::binary64(),
        BinaryContext::binary128(),
    ];
    for ((format, layout), named) in FORMATS.into_iter().zip(contexts) {
        let sizes = (format.width(), format.precision(), format.exponent_bits());
        assert_eq!(
            sizes,
            (layout.width(), layout.precision, layout.exponent_bits)
        );
        let expected = layout.context(BinaryRoundingMode::TiesToEven);
        assert_eq!([format.context(), named], [expected; 2]);
    }
}

/// An encoding whose exponent field is often that of subnormals, infinities or NaNs.
fn encoding(draw: &mut Draw, layout: Layout) -> u128 {
    let top = (1 << layout.exponent_bits) - 1;
    let any = draw.rng.u128(..=top);
    let field = draw.pick(&[0, 1, any, any, top - 1, top]);
    let leading_bit = 1 << (layout.precision - 1);
    let fraction = u128::try_from(draw.significand(layout.precision)).unwrap() - leading_bit;
    (u128::from(draw.rng.bool()) << (layout.width() - 1)) + field * leading_bit + fraction
}

#[test]
fn encodings_decode_and_come_back_unchanged() {
    for_all(10_000, |draw| {
        for (format, layout) in FORMATS {
            let bits = encoding(draw, layout);
            let excess = draw.rng.u128(..).unbounded_shl(layout.width());
            let encoded = BinaryInterchange::from_bits(format, bits | excess);
            assert_eq!((encoded.format(), encoded.to_bits()), (format, bits));
            let x = encoded.to_bin_float();
            assert_value(&x, &layout.decode(bits), layout.precision, &encoded);
            assert_eq!(
                x.to_interchange(format, &draw.context()),
                (encoded, BinaryFlags::empty())
            );
        }
    });
}

#[test]
fn f32_and_f64_come_back_unchanged() {
    for_all(10_000, |draw| {
        let bits = encoding(draw, Layout::BINARY32);
        let x = BinFloat::from(f32::from_bits(bits.try_into().unwrap()));
        assert_value(&x, &Layout::BINARY32.decode(bits), 24, &bits);
        assert_eq!(u128::from(x.to_f32().to_bits()), bits);
        let bits = encoding(draw, Layout::BINARY64);
        let x = BinFloat::from(f64::from_bits(bits.try_into().unwrap()));
        assert_value(&x, &Layout::BINARY64.decode(bits), 53, &bits);
        assert_eq!(u128::from(x.to_f64().to_bits()), bits);
    });
}

/// Of `context`, only the rounding and the tininess count.
fn check_narrowed(
    x: &Operand,
    layout: Layout,
    context: &BinaryContext,
    bits: u128,
    flags: Option<BinaryFlags>,
) {
    let actual = layout.decode(bits);
    let case = (x, layout.width(), context);
    let expected_flags = if x.number.is_nan() {
        // A payload may not fit, but the sign and the kind of NaN always do.
        let class = |x: &Number| (x.is_nan(), x.is_signaling(), x.negative);
        assert_eq!(class(&actual), class(&x.number), "{case:?}");
        BinaryFlags::empty()
    } else {
        let target = layout
            .context(context.rounding())
            .with_tininess(context.tininess());
        let (expected, flags) = model::convert(&x.number, &target);
        assert!(
            actual == expected,
            "{case:?}\n  actual {actual}\nexpected {expected}"
        );
        flags
    };
    assert!(
        flags.is_none_or(|flags| flags == expected_flags),
        "{case:?} raises {flags:?}, not {expected_flags}"
    );
}

/// Operands on and off the rounding boundaries of a layout.
fn narrowing_operands(draw: &mut Draw, layout: Layout) -> [Operand; 2] {
    let (target, other) = (layout.context(draw.mode()), draw.context());
    let exponent = draw.exponent(&target);
    [
        draw.near_boundary(&target, exponent),
        draw.operand(&other, exponent),
    ]
}

#[test]
fn to_interchange_rounds_once() {
    for_all(40_000, |draw| {
        let ((format, layout), context) = (draw.pick(&FORMATS), draw.context());
        for x in narrowing_operands(draw, layout) {
            let (encoded, flags) = x.float.to_interchange(format, &context);
            check_narrowed(&x, layout, &context, encoded.to_bits(), Some(flags));
        }
    });
}

#[test]
fn to_f32_and_to_f64_round_once() {
    let nearest = BinaryContext::binary64();
    for_all(10_000, |draw| {
        let context = draw.context();
        for x in narrowing_operands(draw, Layout::BINARY32) {
            let (value, flags) = x.float.to_f32_ctx(&context);
            if !x.float.is_nan() {
                check_narrowed(
                    &x,
                    Layout::BINARY32,
                    &context,
                    value.to_bits().into(),
                    Some(flags),
                );
            }
            check_narrowed(
                &x,
                Layout::BINARY32,
                &nearest,
                x.float.to_f32().to_bits().into(),
                None,
            );
        }
        for x in narrowing_operands(draw, Layout::BINARY64) {
            let (value, flags) = x.float.to_f64_ctx(&context);
            if !x.float.is_nan() {
                check_narrowed(
                    &x,
                    Layout::BINARY64,
                    &context,
                    value.to_bits().into(),
                    Some(flags),
                );
            }
            check_narrowed(
                &x,
                Layout::BINARY64,
                &nearest,
                x.float.to_f64().to_bits().into(),
                None,
            );
        }
    });
}

#[test]
fn conversions_in_a_context_follow_its_nan_policy() {
    use bin_float::NanPolicy;

    for &policy in NanPolicy::ALL {
        let context = BinaryContext::binary16().with_nan_policy(policy);
        let (single, double) = match policy {
            NanPolicy::RiscV => (0x7fc0_0000, 0x7ff8_0000_0000_0000),
            _ => (0xffc0_0001, 0xfff8_0000_2000_0000),
        };
        let quiet = (0xffc0_0001u32, BinaryFlags::empty());
        for (bits, raised) in [quiet, (0xff80_0001, BinaryFlags::INVALID)] {
            let x = BinFloat::from(f32::from_bits(bits));
            let (value, flags) = x.to_f32_ctx(&context);
            assert_eq!((value.to_bits(), flags), (single, raised));
            let (value, flags) = x.to_f64_ctx(&context);
            assert_eq!((value.to_bits(), flags), (double, raised));
            let mut values = [0f64];
            let flags =
                BinaryInterchangeFormat::BINARY32.decode_slice(&[bits], &mut values, &context);
            assert_eq!((values[0].to_bits(), flags), (double, raised));
            assert_eq!(x.to_f32().to_bits(), bits);
        }
    }
}

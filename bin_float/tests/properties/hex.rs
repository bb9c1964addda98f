//! Hexadecimal text.

use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode, ErrorKind};
use num_bigint::BigUint;

use crate::check::{assert_outcome, assert_value, for_all};
use crate::draw::Draw;
use crate::model::{self, Kind, Number};

#[test]
fn printed_text_reads_back() {
    for_all(20_000, |draw| {
        let context = draw.context();
        let x = draw.any(&context);
        let (text, precision) = (x.float.to_hex(), x.float.precision());
        assert_eq!(text, x.number.to_string());
        assert_value(
            &BinFloat::from_hex(&text, precision).unwrap(),
            &x.number,
            precision,
            &text,
        );
        let bits: u32 = match &x.number.kind {
            Kind::Finite(coefficient, _) => coefficient.bits().try_into().unwrap(),
            _ => 1,
        };
        assert_value(
            &BinFloat::from_hex_exact(&text).unwrap(),
            &x.number,
            bits.max(53),
            &text,
        );
    });
}

/// Any of the ways to write `±coefficient * 2^exponent`.
fn spell(draw: &mut Draw, negative: bool, coefficient: &BigUint, exponent: i128) -> String {
    let (leading, trailing) = (draw.pick(&[0, 0, 1, 40]), draw.pick(&[0, 0, 1, 40]));
    let mut digits = format!(
        "{}{coefficient:x}{}",
        "0".repeat(leading),
        "0".repeat(trailing)
    );
    let fraction = draw.rng.usize(..digits.len());
    if fraction > 0 {
        digits.insert(digits.len() - fraction, '.');
    }
    let power = match exponent + 4 * (fraction as i128 - trailing as i128) {
        0 if draw.rng.bool() => String::new(),
        power if draw.rng.bool() => format!("p{power:+}"),
        power => format!("p{power}"),
    };
    let sign = if negative { "-" } else { draw.pick(&["", "+"]) };
    let text = format!("{sign}{}{digits}{power}", draw.pick(&["0x", "0x", ""]));
    if draw.one_in(4) {
        text.to_uppercase()
    } else {
        text
    }
}

#[test]
fn text_is_rounded_once() {
    for_all(20_000, |draw| {
        let context = draw.context();
        let (negative, any) = (draw.rng.bool(), draw.precision());
        let bits = draw.pick(&[any, context.precision() + 1]);
        let coefficient = if draw.one_in(50) {
            BigUint::ZERO
        } else {
            draw.significand(bits)
        };
        let far = if draw.one_in(20) {
            draw.rng.i128(..) >> draw.rng.u32(4..70)
        } else {
            0
        };
        let exponent = draw.exponent(&context) - i128::from(bits) + 1 + far;
        let text = spell(draw, negative, &coefficient, exponent);
        let exact = Number::finite(negative, coefficient, exponent);
        let actual = BinFloat::from_hex_ctx(&text, &context)
            .unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_outcome(actual, model::convert(&exact, &context), &context, &text);
        let precision = context.precision();
        let (nearest, _) = model::convert(
            &exact,
            &BinaryContext::unbounded(precision, BinaryRoundingMode::TiesToEven),
        );
        assert_value(
            &BinFloat::from_hex(&text, precision).unwrap(),
            &nearest,
            precision,
            &text,
        );
    });
}

#[test]
fn malformed_text_is_a_syntax_error() {
    let malformed = [
        "",
        "-",
        "0x",
        ".",
        "0x.p0",
        "p1",
        "1p",
        "1p+",
        "1p1.5",
        "1pa",
        "1..2",
        "1.2.3",
        "--1",
        "+-1",
        "0x-1",
        "0x+1",
        "1.+1",
        "1p--1",
        "0x0x1",
        "1g",
        "1_0",
        "1 2",
        "１",
        "infinit",
        "nan(",
        "nan()",
        "nan(0x.g)",
        "nan(0x.1)1",
        "nan(0x1)",
        "nan(0x.)",
    ];
    for text in malformed {
        let kind = BinFloat::from_hex(text, 53).map_err(|error| error.kind());
        assert_eq!(kind.err(), Some(ErrorKind::Syntax), "{text:?}");
    }
}

#[test]
fn exact_reading_refuses_what_no_number_holds() {
    for text in [
        "0x1p4000000000000000000",
        "0x1p-4000000000000000000",
        "0x3p99999999999999999999999",
    ] {
        assert!(BinFloat::from_hex_exact(text).is_err(), "{text}");
    }
}

#[test]
fn short_text_does_not_make_operators_round_early() {
    for text in ["0x1p0", "0x1.8p1", "0x0p0", "-0x0p0"] {
        for x in [BinFloat::from_hex_exact(text), text.parse()].map(Result::unwrap) {
            assert_eq!(&x + 5, x.to_f64() + 5.0);
            assert_eq!(&x / 7, x.to_f64() / 7.0);
        }
    }
}

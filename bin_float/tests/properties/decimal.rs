//! Decimal text against the standard library, and inputs that other libraries got wrong.

use bin_float::BinaryRoundingMode::TiesToEven;
use bin_float::{BinFloat, BinaryContext, BinaryFlags, BinaryInterchangeFormat, ErrorKind};

use crate::check::for_all;
use crate::draw::Draw;

/// Any pattern, one with a short fraction, or the nearest to a short decimal.
fn double(draw: &mut Draw) -> f64 {
    match draw.rng.u8(..4) {
        0 => f64::from_bits(draw.rng.u64(..) & u64::MAX << draw.rng.u32(..=52)),
        1 => format!(
            "{}e{}",
            draw.rng.u32(..) >> draw.rng.u32(..32),
            draw.rng.i32(-330..310)
        )
        .parse()
        .unwrap(),
        _ => f64::from_bits(draw.rng.u64(..)),
    }
}

/// `BIN_FLOAT_SOAK=100` makes this ten million of each format.
#[test]
fn shortest_digits_are_those_of_std() {
    for_all(100_000, |draw| {
        let x = double(draw);
        assert_eq!(
            BinFloat::from(x).to_shortest(&BinaryContext::binary64()),
            format!("{x:?}")
        );
        let x = f32::from_bits(draw.rng.u32(..));
        assert_eq!(
            BinFloat::from(x).to_shortest(&BinaryContext::binary32()),
            format!("{x:?}")
        );
    });
}

#[test]
fn formatting_is_that_of_f64() {
    for_all(10_000, |draw| {
        let x = double(draw);
        let ours = BinFloat::from(x);
        let (width, decimals) = (draw.rng.usize(..30), draw.rng.usize(..25));
        macro_rules! same {
            ($($pattern:literal)*) => {$(
                assert_eq!(format!($pattern, ours, w = width, d = decimals), format!($pattern, x, w = width, d = decimals));
            )*};
        }
        same!("{:w$.d$}" "{:+0w$.d$}" "{:*<w$.d$e}" "{:^+w$.d$E}");
        // A subnormal `f64` has fewer bits than its `BinFloat`, and so fewer digits.
        if !x.is_subnormal() {
            assert_eq!(format!("{ours} {ours:e}"), format!("{x} {x:e}"));
        }
    });
}

#[test]
fn shortest_text_reads_back_at_any_precision() {
    for_all(20_000, |draw| {
        let context = draw.context().with_rounding(TiesToEven);
        let x = draw.any(&context).float.round_ctx(&context).0;
        let text = x.to_shortest(&context);
        let (back, _) = BinFloat::from_decimal_ctx(&text, &context).unwrap();
        assert!(
            x.is_nan() && back.is_nan() || x.is_identical(&back),
            "{text} of {} in {context:?}",
            x.to_hex()
        );
    });
}

#[test]
fn parsing_loses_no_typed_digit() {
    for_all(5_000, |draw| {
        let middle: String = (0..draw.rng.usize(..150))
            .map(|_| draw.rng.digit(10))
            .collect();
        let exponent = draw.rng.i64(..) >> draw.rng.u32(6..64);
        let text = format!(
            "{}.{middle}{}e{exponent}",
            draw.rng.u8(1..10),
            draw.rng.u8(1..10)
        );
        assert_eq!(format!("{:e}", text.parse::<BinFloat>().unwrap()), text);
    });
}

/// The digits from the first to the last that is not zero.
fn significant_digits(text: &str) -> String {
    let significand = text.split('e').next().unwrap();
    significand.replace(['-', '.'], "").trim_matches('0').into()
}

/// `parse` against those of `f64` and `f32`, and against the text.
fn check_parsed(text: &str) {
    let (x, double): (BinFloat, f64) = (text.parse().unwrap(), text.parse().unwrap());
    assert_eq!(x.to_f64().to_bits(), double.to_bits(), "{text}");
    let digits = significant_digits(text);
    assert_eq!(significant_digits(&format!("{x:e}")), digits, "{text}");
    // What an `f64` prints must read as that, even if it is a tie between two `f32`s.
    if digits != significant_digits(&format!("{double:e}")) {
        let single: f32 = text.parse().unwrap();
        assert_eq!(x.to_f32().to_bits(), single.to_bits(), "{text}");
    }
}

/// A finite `f64`, often a subnormal one or at an end of the range.
fn finite_double(draw: &mut Draw) -> f64 {
    let subnormal = f64::from_bits(draw.rng.u64(..) >> draw.rng.u32(11..64));
    let edge = draw.pick(&[0.0, f64::MIN_POSITIVE.next_down(), f64::MAX, 1e23]);
    let any = Some(double(draw)).filter(|x| x.is_finite()).unwrap_or(edge);
    draw.pick(&[any, any, any, any, subnormal, -subnormal, edge])
}

#[test]
fn every_double_prints_and_parses_back() {
    for_all(30_000, |draw| {
        let double = finite_double(draw);
        let x = BinFloat::from(double);
        for text in [format!("{x}"), format!("{x:e}")] {
            assert!(text.parse::<BinFloat>().unwrap().is_identical(&x), "{text}");
        }
        let decimals = draw.rng.usize(13..20);
        check_parsed(&format!("{double}"));
        check_parsed(&format!("{double:?}"));
        check_parsed(&format!("{double:.decimals$e}"));
    });
}

#[test]
fn text_next_to_a_tie_is_not_rounded_twice() {
    for_all(20_000, |draw| {
        let single = f32::from_bits(draw.rng.u32(..=f32::MAX.to_bits()));
        let single = draw.pick(&[single, single, single, 0.0, 1e-40, f32::MAX]);
        let (x, format) = match draw.one_in(3) {
            true => (BinFloat::from(single), BinaryContext::binary32()),
            false => (finite_double(draw).into(), BinaryContext::binary64()),
        };
        let half = x.ulp_ctx(&format).0.scaleb(-1).copysign(&x);
        let (tie, _) = x.add_ctx(&half, &BinaryContext::unbounded(54, TiesToEven));
        let most = draw.pick(&[20, 20, 60, 800]);
        let (text, _) = tie
            .to_decimal(draw.rng.usize(1..most), draw.mode())
            .unwrap();
        check_parsed(&text);
        if text.contains('.') {
            check_parsed(&text.replace('e', "0001e"));
        }
    });
}

#[test]
fn printed_text_is_parsed_with_one_rounding() {
    let pi = BinFloat::from(std::f64::consts::PI);
    assert_eq!(pi.to_string().parse::<BinFloat>().unwrap(), pi);
    for (text, bits) in [
        ("4.333692551518356", 0x4011_55b3_800e_c2b3),
        ("2.225e-308", 0x000f_ffdd_31a0_0c6d),
    ] {
        assert_eq!(text.parse::<BinFloat>().unwrap().to_f64().to_bits(), bits);
    }
}

#[test]
fn debug_follows_its_flags() {
    let x = BinFloat::from(1234.5678);
    assert_eq!(format!("{x:.2?}"), "1234.57 (53 bits)");
    assert_eq!(format!("{x:+?}"), "+1234.5678 (53 bits)");
    assert_eq!(format!("{x:*<17.0?}"), "1235 (53 bits)***");
    assert_eq!(format!("{:017.0?}", -&x), "-001235 (53 bits)");
    assert_eq!(
        format!("{:.1?}", [BinFloat::from(-0f32)]),
        "[-0.0 (24 bits)]"
    );
    assert_eq!(format!("{:.1?}", -BinFloat::nan(8)), "-nan (8 bits)");
    let half = bin_float::Calculation::new(BinaryContext::binary16());
    assert_eq!(format!("{:+.1?}", half.value(x)), "+1235.0 (11 bits)");
    assert_eq!(format!("{:>9}", half.flags()), "  inexact");
}

#[test]
fn inputs_that_other_libraries_got_wrong() {
    let bits = |text, format: BinaryInterchangeFormat| {
        let (x, flags) = BinFloat::from_decimal_ctx(text, &format.context()).unwrap();
        (
            x.to_interchange(format, &format.context()).0.to_bits(),
            flags.contains(BinaryFlags::INEXACT),
        )
    };
    let (half, double) = (
        BinaryInterchangeFormat::BINARY16,
        BinaryInterchangeFormat::BINARY64,
    );
    assert_eq!(
        bits(
            "1.4901162082026128889687591176485489397376143775948511e-07",
            half
        ),
        (0x0003, true)
    );
    assert_eq!(
        bits("10384593717069655257060992658440193.0", double),
        (0x4700_0000_0000_0000, true)
    );
    assert_eq!(
        bits("88888888888888888", double),
        (0x4373_bcbf_936b_38e4, true)
    );

    let sum = BinFloat::from(-2) - BinFloat::from_decimal("1e-64", 1024).unwrap();
    assert_eq!(format!("{sum:.64e}"), format!("-2.{}1e0", "0".repeat(63)));
}

#[test]
fn cost_does_not_follow_the_exponent() {
    let unbounded = BinaryContext::unbounded(53, TiesToEven);
    let read = |text| BinFloat::from_decimal_ctx(text, &unbounded).unwrap();
    assert_eq!(
        read("1e-9223372036854775808"),
        (
            BinFloat::zero(53),
            BinaryFlags::UNDERFLOW | BinaryFlags::INEXACT
        )
    );
    assert!(read("1e99999999999999999999999999").0.is_infinite());
    // 10^15 log10(2) = 301029995663981.19521...
    let huge = BinFloat::from_hex("0x1p1000000000000000", 53)
        .unwrap()
        .to_string();
    assert!(
        huge.starts_with("1.5675") && huge.ends_with("e301029995663981"),
        "{huge}"
    );
    assert!(
        BinFloat::from(1)
            .to_decimal(usize::MAX, TiesToEven)
            .is_err()
    );
}

#[test]
fn text_past_a_limit_is_shortened_or_refused() {
    let printed = |text| str::parse::<BinFloat>(text).unwrap().to_string();
    assert_eq!(printed("1e5000"), format!("1{}", "0".repeat(5000)));
    assert_eq!(printed("1e5001"), "1e5001");
    assert_eq!(printed("1e-5002"), "1e-5002");
    // 2^22 log10(2) = 1262611.3149...
    let least_with_exponent = BinFloat::from_hex("0x1p4194304", 53).unwrap();
    assert_eq!(format!("{least_with_exponent:.2}"), "2.07e1262611");

    let digits = BinFloat::from(1).to_decimal(BinFloat::MAX_DECIMAL_DIGITS + 1, TiesToEven);
    assert_eq!(digits.unwrap_err().kind(), ErrorKind::Range);
    // 2^61 log10(2) = 6.94... * 10^17
    for text in ["1e700000000000000000", "1e-700000000000000000"] {
        let error = str::parse::<BinFloat>(text).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Range);
    }
}

#[test]
fn malformed_text_is_a_syntax_error() {
    for text in [
        "", "-", ".", "e5", "1e", "1e+", "1.2.3", "--1", "1 ", " 1", "1_0", "1f", "0x1", "１",
        "in", "nanx",
    ] {
        let kind = BinFloat::from_decimal(text, 53).map_err(|error| error.kind());
        assert_eq!(kind.err(), Some(ErrorKind::Syntax), "{text:?}");
    }
}

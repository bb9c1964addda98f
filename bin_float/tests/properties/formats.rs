//! Formats beyond the four of IEEE 754 that TestFloat covers, and NaN policies.

use bin_float::{
    BinCoeff, BinFloat, BinaryContext, BinaryFlags, BinaryInterchange,
    BinaryInterchangeFormat as Format, BinaryRoundingMode as Mode, NanPolicy,
};

fn decode(format: Format, bits: u128) -> BinFloat {
    BinaryInterchange::from_bits(format, bits).to_bin_float()
}

fn encode(format: Format, x: &BinFloat) -> u128 {
    x.to_interchange(format, &format.context()).0.to_bits()
}

fn is_same(x: &BinFloat, y: &BinFloat) -> bool {
    x.total_cmp(y).is_eq() || x.is_nan() && y.is_nan()
}

/// The ten contexts of the table's columns.
fn contexts(format: Format) -> impl Iterator<Item = BinaryContext> {
    [false, true].into_iter().flat_map(move |saturates| {
        let ctx = format.context().with_saturation(saturates);
        Mode::ALL[..5]
            .iter()
            .map(move |&mode| ctx.with_rounding(mode))
    })
}

#[test]
fn small_formats_decode_and_round_as_gfloat_does() {
    let number = |text: &str| text.parse::<f64>().unwrap();
    let pattern = |text| u8::from_str_radix(text, 16).ok();
    let mut decoded = 0;
    for line in include_str!("../data/small_formats.txt").lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["decode", format, bits, value] => {
                let (format, bits) = (format.parse().unwrap(), pattern(bits).unwrap());
                let x = decode(format, bits.into());
                assert!(is_same(&x, &number(value).into()), "{line}");
                assert_eq!(encode(format, &x), bits.into(), "{line}");
                let mut values = [0f32];
                format.decode_slice(&[bits], &mut values, &format.context());
                assert!(is_same(&values[0].into(), &x), "{line}");
                decoded += 1;
            }
            ["round", format, value, ref expected @ ..] => {
                let (format, value) = (format.parse().unwrap(), number(value));
                assert_eq!(expected.len(), 10);
                for (ctx, expected) in contexts(format).zip(expected) {
                    let (actual, flags) = BinFloat::from(value).to_interchange(format, &ctx);
                    let (x, bits) = (actual.to_bin_float(), actual.to_bits() as u8);
                    assert_eq!(
                        (!x.is_nan()).then_some(bits),
                        pattern(expected),
                        "{line}, {ctx:?}"
                    );
                    assert_eq!(flags.is_empty(), x.to_f64() == value, "{line}, {ctx:?}");
                    let (mut bytes, mut values) = ([0u8], [value]);
                    assert_eq!(format.encode_slice(&values, &mut bytes, &ctx), flags);
                    assert_eq!(ctx.round_slice(&mut values), flags);
                    assert!(bytes == [bits] && is_same(&values[0].into(), &x), "{line}");
                }
            }
            _ => assert!(line.starts_with('#'), "{line}"),
        }
    }
    assert_eq!(decoded, 2 * 256 + 2 * 64 + 16);
}

/// A result rounded to odd at 53 bits rounds as the exact one does.
#[test]
fn operations_in_a_small_format_give_its_results() {
    type Operation = fn(&BinFloat, &BinFloat, &BinaryContext) -> (BinFloat, BinaryFlags);
    let operations: [Operation; 12] = [
        BinFloat::add_ctx,
        BinFloat::mul_ctx,
        BinFloat::div_ctx,
        BinFloat::rem_ctx,
        |x, y, c| x.mul_add_ctx(y, &-x, c),
        |x, _, c| x.sqrt_ctx(c),
        |x, y, c| x.pow_ctx(y, c).unwrap(),
        |x, y, c| x.hypot_ctx(y, c).unwrap(),
        |x, _, c| x.exp_ctx(c).unwrap(),
        |x, _, c| x.ln_ctx(c).unwrap(),
        |x, _, c| x.sinh_ctx(c).unwrap(),
        |x, _, c| x.tanpi_ctx(c).unwrap(),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for format in [
        Format::FP8_E4M3,
        Format::FP8_E5M2,
        Format::FP6_E3M2,
        Format::FP4_E2M1,
    ] {
        for (ctx, bits) in contexts(format).flat_map(|ctx| (0..256).map(move |bits| (ctx, bits))) {
            let (x, y) = (
                decode(Format::FP8_E5M2, bits),
                decode(format, random.u128(..)),
            );
            for (index, operation) in operations.iter().enumerate() {
                let (fine, flags) = operation(&x, &y, &BinaryContext::unbounded(53, Mode::ToOdd));
                let (expected, more) = fine.round_ctx(&ctx);
                let actual = operation(&x, &y, &ctx);
                // The sign of a sum that cancels depends on the mode.
                let agrees = is_same(&actual.0, &expected) || fine.is_zero() && actual.0.is_zero();
                assert!(
                    agrees && actual.1 == flags | more,
                    "{index}: {x:?}, {y:?}, {ctx:?}"
                );
            }
        }
    }
}

#[test]
fn what_a_format_lacks_is_flagged() {
    let (one, zero) = (BinFloat::from(1), BinFloat::from(0));
    let overflow = BinaryFlags::OVERFLOW | BinaryFlags::INEXACT;
    let (nan, flags) = one.div_ctx(&zero, &Format::FP8_E4M3.context());
    assert!(nan.is_nan() && flags == overflow | BinaryFlags::DIVISION_BY_ZERO);
    let (largest, flags) = BinFloat::from_hex_ctx("-inf", &Format::FP4_E2M1.context()).unwrap();
    assert_eq!((largest.to_f64(), flags), (-6.0, overflow));
    let toward_zero = Format::FP8_E4M3.context().with_rounding(Mode::TowardZero);
    for (x, flags) in [(479, BinaryFlags::INEXACT), (480, overflow)] {
        assert_eq!(
            BinFloat::from(x).round_ctx(&toward_zero),
            (448.into(), flags)
        );
    }
    let (pattern, flags) = nan.to_interchange(Format::FP4_E2M1, &toward_zero);
    assert_eq!((pattern.to_bits(), flags), (0, BinaryFlags::INVALID));
}

/// Inputs from bug reports against ml_dtypes and gfloat.
#[test]
fn narrowing_rounds_once() {
    let narrow = |x: BinFloat, format: Format, mode| {
        let (pattern, _) = x.to_interchange(format, &format.context().with_rounding(mode));
        pattern.to_bin_float().to_f64()
    };
    let (bfloat16, even) = (Format::BFLOAT16, Mode::TiesToEven);
    assert_eq!(
        narrow((-431.99999999999994).into(), Format::FP8_E4M3, even),
        -416.0
    );
    let above_tie = BinFloat::from_hex("0x1.0100000001p0", 53).unwrap();
    assert_eq!(narrow(above_tie, bfloat16, even), 1.0078125);
    assert_eq!(narrow(16_973_823.into(), bfloat16, even), 16_908_288.0);
    let below_power = 6.646_139_978_924_576_4e35.into();
    assert_eq!(
        narrow(below_power, bfloat16, Mode::TowardZero),
        6.620_178_494_631_905e35
    );
}

#[test]
fn bfloat16_and_tf32_are_the_upper_bits_of_binary32() {
    for format in [Format::BFLOAT16, Format::TF32] {
        for bits in 0..1u32 << format.width() {
            let x = decode(format, bits.into());
            assert_eq!(x.to_f32().to_bits(), bits << (32 - format.width()));
            assert_eq!(encode(format, &x), bits.into());
        }
    }
}

/// The first case is from a bug report against Berkeley SoftFloat.
#[test]
fn unusual_x87_patterns_are_read_as_by_the_80387() {
    let x87 = Format::X87_EXTENDED;
    let ctx = x87.context().with_nan_policy(NanPolicy::X87);
    let (sum, flags) = decode(x87, 1).add_ctx(&decode(x87, u64::MAX.into()), &ctx);
    assert_eq!(
        (&*sum.to_hex(), flags),
        ("0x1p-16381", BinaryFlags::empty())
    );
    assert_eq!(
        encode(x87, &decode(x87, 1 << 63)),
        0x0001_8000_0000_0000_0000
    );
    // An unnormal, a pseudo-zero, a pseudo-infinity and a pseudo-NaN.
    for bits in [
        0x3fff << 64 | 1 << 62,
        0x3fff << 64,
        0x7fff << 64,
        0x7fff << 64 | 1 << 62,
    ] {
        let (sum, flags) = decode(x87, bits).add_ctx(&1.into(), &ctx);
        assert_eq!(
            (encode(x87, &sum), flags),
            (0xffff_c000 << 48, BinaryFlags::INVALID)
        );
    }
}

#[test]
fn patterns_of_any_widths_have_their_value_and_survive() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let e = random.u32(2..=60);
        let widths = [
            (19, 236),
            (e, random.u32(1..=255 - e)),
            (e, random.u32(126..=128) - e),
        ];
        let (e, m) = widths[random.usize(..3)];
        let format = Format::new(e, m).unwrap();
        assert_eq!(format.to_string().parse(), Ok(format));
        let (top, negative) = ((1u64 << e) - 1, random.bool());
        let field = [0, 1, top - 1, top, random.u64(..top)][random.usize(..5)];
        let bytes: Vec<u8> = (0..32).map(|_| random.u8(..)).collect();
        let fraction = BinCoeff::from_bytes_le(&bytes) >> (256 - m + random.u32(..=m));
        let bits = (BinCoeff::from(u64::from(negative) << e | field) << m) + &fraction;
        let word = |shift: u32| u128::try_from(&bits >> shift & BinCoeff::from(u128::MAX)).unwrap();
        let pattern = BinaryInterchange::from_words(format, [word(0), word(128)]);
        let digits = format.width().div_ceil(4) as usize;
        assert_eq!(format!("{pattern:x}"), format!("{bits:0digits$x}"));

        let (x, ctx) = (pattern.to_bin_float(), format.context());
        assert_eq!(
            x.to_interchange(format, &ctx),
            (pattern, BinaryFlags::empty())
        );
        if field == top {
            assert!(
                BinFloat::from_hex(&x.to_hex(), m + 1)
                    .unwrap()
                    .is_identical(&x)
            );
            assert_eq!(x.is_infinite(), fraction == BinCoeff::ZERO);
            let quiet = BinCoeff::from(u8::from(x.is_nan())) << (m - 1);
            let (converted, _) = pattern.convert(format, &ctx);
            assert_eq!(
                format!("{converted:x}"),
                format!("{:0digits$x}", &bits | quiet)
            );
        } else {
            let coefficient = (BinCoeff::from(u8::from(field != 0)) << m) + fraction;
            let exponent = field.max(1) as i64 - (top / 2) as i64 - i64::from(m);
            let exact = BinaryContext::unbounded(m + 1, Mode::TiesToEven);
            let (expected, _) = BinFloat::from_parts(negative, &coefficient, exponent, &exact);
            assert!(x.is_identical(&expected), "{format} {pattern:x}");
        }
    }
}

#[test]
fn names_are_read_and_bad_widths_refused() {
    for &(name, format) in Format::NAMED {
        assert_eq!(name.to_uppercase().parse(), Ok(format));
    }
    assert_eq!("nan-e4m3".parse(), Ok(Format::FP8_E4M3));
    for bad in [
        "",
        "e6m9",
        "ieee-e1m9",
        "ieee-e8m0",
        "ieee-e8m4294967295",
        "nan-e19m236",
    ] {
        assert!(bad.parse::<Format>().is_err(), "{bad}");
    }
}

/// Columns: x86 SSE, x87, Arm, RISC-V.
#[test]
fn each_policy_picks_its_processors_nan() {
    const DEFAULT: u32 = 0x7fc0_0000;
    for (x, y, expected) in [
        (
            0x7f80_0000,
            0xff80_0000,
            [0xffc0_0000, 0xffc0_0000, DEFAULT, DEFAULT],
        ),
        (
            0x7fc0_0001,
            0xffc0_0002,
            [0x7fc0_0001, 0xffc0_0002, 0x7fc0_0001, DEFAULT],
        ),
        (
            0x7fc0_0001,
            0xff80_0002,
            [0x7fc0_0001, 0x7fc0_0001, 0xffc0_0002, DEFAULT],
        ),
        (
            0x7f80_0002,
            0xffc0_0001,
            [0x7fc0_0002, 0xffc0_0001, 0x7fc0_0002, DEFAULT],
        ),
        (
            0xffc0_0001,
            0x7fc0_0001,
            [0xffc0_0001, 0x7fc0_0001, 0xffc0_0001, DEFAULT],
        ),
    ] {
        let [x, y] = [x, y].map(|bits| decode(Format::BINARY32, bits));
        for (&policy, expected) in NanPolicy::ALL[1..].iter().zip(expected) {
            assert_eq!(policy.to_string().parse(), Ok(policy));
            let (sum, _) = x.add_ctx(&y, &BinaryContext::binary32().with_nan_policy(policy));
            assert_eq!(encode(Format::BINARY32, &sum), expected.into(), "{policy}");
        }
    }
}

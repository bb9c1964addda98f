//! The edge of each pass rule: what just passes, and what just fails.

use std::sync::Mutex;

use bin_float::{
    BinFloat, BinaryContext, BinaryFlags,
    BinaryRoundingMode::{self, *},
    NanPolicy,
};
use corpus_tests::{
    Answer, BinFloatSubject, Call, Functions, Operation, ReadOptions, Refusal, Row, Subject,
    Summary, Verdict, read_rows,
};

use crate::{
    judging::{Says, mask, passes},
    support::row,
};

/// Binary16 results, as text and as bits.
const RESULTS: [(&str, u128); 9] = [
    ("0x0p0", 0x0000),
    ("-0x0p0", 0x8000),
    ("-0x1p0", 0xbc00),
    ("0x7ffp5", 0x7bff),
    ("inf", 0x7c00),
    ("-inf", 0xfc00),
    ("snan(0x.008)", 0x7c01),
    ("nan", 0x7e00),
    ("-nan", 0xfe00),
];

fn is_nan(bits: u128) -> bool {
    bits & 0x7c00 == 0x7c00 && bits & 0x3ff != 0
}

/// Tries every sign, exponent and quiet bit, and a bit too many, each with a few payloads.
#[track_caller]
fn assert_takes(row: &Row, expected: u128, any_quiet_nan: bool) {
    for bits in (0..0x100).flat_map(|high| [0, 1, 0x1ff].map(|low| high << 9 | low)) {
        let is_right = if any_quiet_nan {
            bits <= 0xffff && bits & 0x7e00 == 0x7e00
        } else {
            bits == expected
        };
        let passed = row.judge(&Says(Some(bits), None)) == Verdict::Passed;
        assert_eq!(passed, is_right, "{bits:X} for {expected:X}");
    }
}

#[test]
fn a_hard_case_takes_its_own_bits_or_any_quiet_nan_for_a_nan() {
    for (text, bits) in RESULTS {
        let row = row("-", &format!("# hard-cases-v1 binary16 tan\n0x1p0 {text}"));
        assert_takes(&row, bits, is_nan(bits));
    }
}

#[test]
fn a_testfloat_row_does_too_unless_there_is_a_nan_policy() {
    for nan_policy in [None, Some(NanPolicy::default())] {
        let options = ReadOptions {
            nan_policy,
            ..ReadOptions::default()
        };
        for (_, bits) in RESULTS {
            let text = format!("3C00 {bits:04X} 00");
            let rows = read_rows("f16_sqrt", text.as_bytes(), &options).unwrap();
            assert_takes(&rows[0].row, bits, is_nan(bits) && nan_policy.is_none());
        }
    }
}

/// Right, but at one bit more than was asked for.
struct Widens;

impl Subject for Widens {
    fn compute(&self, call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        let Answer { value, flags } = BinFloatSubject.compute(call)?;
        let wider = BinaryContext::unbounded(value.precision() + 1, TiesToEven);
        let value = value.round_ctx(&wider).0;
        Ok(Answer { value, flags })
    }
}

#[test]
fn only_data_and_pow_rows_check_the_precision() {
    assert!(!passes("sqrt", "53 53 n 0x9p0 0x3p0", Widens));
    assert!(!passes("rows", "53 n 3 0 0 1 3 0 0 0", Widens));
    assert!(passes("rows", "sqrt 53 n 0x9p0 - 0 0x3p0 0 0 0", Widens));
}

#[test]
fn a_version_1_header_excuses_only_the_sign_of_zero() {
    let text = "# mpfr-elementary-v1\nsqrt 53 n 0x9p0 - 0 0x3p0 0 0 0";
    for value in ["0x3", "-0x3", "0x0", "0x6"] {
        assert_eq!(passes("rows", text, Says(value, mask(0))), value == "0x3");
    }
}

/// Right, and notes the precision and mode of each call.
#[derive(Default)]
struct Listens(Mutex<Vec<(u32, BinaryRoundingMode)>>);

impl Subject for Listens {
    fn compute(&self, call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        let mut asked = self.0.lock().unwrap();
        asked.push((call.context.precision(), call.context.rounding()));
        BinFloatSubject.compute(call)
    }
}

#[test]
fn a_truncated_row_asks_for_every_mode() {
    for bits in 1..30 {
        let (root, scale) = ((2u64 << (2 * bits - 2)).isqrt(), bits - 1);
        let text = format!("2 {bits} Z 0x2 {root:#x}p-{scale}");
        let subject = Listens::default();
        assert_eq!(
            row("sqrt", &text).judge(&subject),
            Verdict::Passed,
            "{text}"
        );
        let asked = subject.0.into_inner().unwrap();
        for mode in BinaryRoundingMode::ALL {
            let bits = bits - u32::from(matches!(mode, TiesToEven | TiesToAway));
            assert_eq!(asked.contains(&(bits, mode)), bits > 0, "{text}, {mode:?}");
        }
    }
}

/// The reader refuses such a row, but a program can make one.
#[test]
fn a_truncated_zero_or_infinity_implies_no_other_mode() {
    for value in ["0x0p0", "inf"] {
        let Row::MpfrData(mut data) = row("exp", "2 4 Z 0x2 0x7") else {
            panic!("not a data row");
        };
        data.expected = BinFloat::from_hex(value, 4).unwrap();
        let row = Row::MpfrData(data);
        assert_eq!(row.judge(&Says(value, mask(1))), Verdict::Passed);
        assert_ne!(row.judge(&Says("0x1p-4", mask(1))), Verdict::Passed);
    }
}

#[test]
fn only_a_truncated_row_blames_its_capital() {
    for letter in ["Z", "z", "n", "*"] {
        let row = row("sqrt", &format!("2 4 {letter} 0x2 0xbp-3"));
        let Verdict::Failed(failure) = row.judge(&Says("0x1", None)) else {
            panic!("the root of 2 is not 1");
        };
        assert_eq!(failure.operation.contains("`Z`"), letter == "Z");
    }
}

#[test]
fn a_limit_excuses_no_nan_or_infinity_out_of_place() {
    let signaling = f64::from_bits(0x7ff0_0000_0000_0001);
    for (text, result) in [
        ("4.0 2.0", f64::NAN),
        ("4.0 2.0", f64::INFINITY),
        ("inf inf", f64::MAX),
        ("-4.0 nan", signaling),
    ] {
        let subject = Functions::new().with("sqrt", move |_: f64| result);
        let subject = subject.max_ulp("sqrt", 1e300);
        assert!(!passes("hard_sqrt.txt", text, subject), "{text}");
    }
}

/// Gives one answer, and may err by an ulp in binary64.
struct WithinOne(Says<&'static str>);

impl Subject for WithinOne {
    fn compute(&self, call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        self.0.compute(call)
    }

    fn ulp_limit(&self, _: Operation, precision: u32) -> Option<f64> {
        (precision == 53).then_some(1.0)
    }
}

#[test]
fn a_limit_holds_on_both_sides_in_its_own_format_and_excuses_no_flag() {
    let passes = |text, value, flags| passes("rows", text, WithinOne(Says(value, Some(flags))));
    let (text, none) = ("sqrt 53 n 0x9p0 - 0 0x3p0 0 0 0", BinaryFlags::empty());
    assert!(passes(text, "0x1.8000000000001p1", none));
    assert!(passes(text, "0x1.7ffffffffffffp1", none));
    assert!(!passes(text, "0x1.8000000000002p1", none));
    assert!(!passes(text, "0x1.7fffffffffffep1", none));
    assert!(!passes(text, "0x1.8000000000001p1", BinaryFlags::INEXACT));
    let single = "sqrt 24 n 0x9p0 - 0 0x3p0 0 0 0";
    assert!(!passes(single, "0x1.800002p1", none));
}

#[test]
fn summaries_add_up_column_by_column() {
    let summary = |[passed, failed, unsupported, diagnostics]: [u64; 4]| Summary {
        passed,
        failed,
        unsupported,
        diagnostics,
    };
    let mut sum = summary([3, 4, 5, 6]);
    sum += summary([10, 20, 30, 40]);
    assert_eq!(sum, summary([13, 24, 35, 46]));
    assert_eq!(sum.total(), 37);
}

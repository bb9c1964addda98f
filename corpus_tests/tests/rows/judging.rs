//! The framework can fail: each kind of wrong answer is caught.

use bin_float::{BinFloat, BinaryFlags, BinaryRoundingMode};
use corpus_tests::{
    Answer, BinFloatSubject, Call, Refusal, Subject, TestFloatSpec, Verdict,
    engine::{Engine, Input},
};

use crate::support::{RIGHT, Record, row};

/// Gives one answer, whatever it is asked.
pub struct Says<T>(pub T, pub Option<BinaryFlags>);

impl Subject for Says<Option<u128>> {
    fn compute_bits(&self, _: &TestFloatSpec, _: &[u128]) -> Result<Answer<Option<u128>>, Refusal> {
        Ok(Answer {
            value: self.0,
            flags: self.1,
        })
    }
}

impl Subject for Says<&str> {
    fn compute(&self, call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        let value = BinFloat::from_hex(self.0, call.context.precision())?;
        Ok(Answer {
            value,
            flags: self.1,
        })
    }
}

pub fn mask(bits: u8) -> Option<BinaryFlags> {
    Some(BinaryFlags::from_testfloat_bits(bits).unwrap())
}

#[track_caller]
pub fn passes(file_name: &str, text: &str, subject: impl Subject) -> bool {
    let verdict = row(file_name, text).judge(&subject);
    assert_ne!(verdict, Verdict::Unsupported);
    verdict == Verdict::Passed
}

#[test]
fn every_flipped_result_bit_and_flag_is_caught() {
    let (one, two) = (0x3fff_u128 << 112, 0x4000_u128 << 112);
    let text = &format!("{one:032X} {one:032X} {two:032X} 00\n");
    assert!(passes("f128_add", text, Says(Some(two), mask(0))));
    assert!(!passes("f128_add", text, Says(None, mask(0))));
    for bit in 0..128 {
        assert!(!passes(
            "f128_add",
            text,
            Says(Some(two ^ 1 << bit), mask(0))
        ));
    }
    for flags in 1..32 {
        assert!(!passes("f128_add", text, Says(Some(two), mask(flags))));
    }
}

#[test]
fn an_expected_nan_takes_exactly_the_quiet_nans() {
    let row = row("f16_sqrt", "BC00 FE00 10");
    for bits in 0..=0x1ffff {
        let is_quiet_nan = bits <= 0xffff && bits & 0x7e00 == 0x7e00;
        let verdict = row.judge(&Says(Some(bits), mask(0x10)));
        assert_eq!(verdict == Verdict::Passed, is_quiet_nan, "{bits:X}");
    }
    assert!(!passes(
        "f16_sqrt",
        "7C01 7C01 10",
        Says(Some(0x7c01), mask(0x10))
    ));
    assert!(!passes(
        "f16_sqrt",
        "7C00 7C00 00",
        Says(Some(0x7e00), mask(0))
    ));
    let text = "sqrt 53 n -0x1p0 - 0 nan 0 1 0";
    assert!(passes("rows", text, Says("-nan(0x.5)", mask(0x10))));
    assert!(!passes("rows", text, Says("snan(0x.5)", mask(0x10))));
    assert!(!passes("rows", text, Says("inf", mask(0x10))));
}

#[test]
fn a_wrong_zero_sign_is_caught_except_under_a_version_1_header() {
    let elementary = "sub 53 n 0x1p0 0x1p0 0 -0x0p0 0 0 0";
    assert!(!passes("f16_sub", "3C00 3C00 8000 00", BinFloatSubject));
    assert!(!passes("sqrt", "53 53 n 0x0p0 -0x0p0", BinFloatSubject));
    assert!(!passes("rows", "53 n 0 0 1 3 0 0 0 0", BinFloatSubject));
    assert!(!passes("rows", elementary, BinFloatSubject));
    assert!(!passes(
        "rows",
        &format!("# mpfr-elementary-v2\n{elementary}"),
        BinFloatSubject
    ));
    let version_1 = &format!("# mpfr-elementary-v1\n{elementary}");
    assert!(passes("rows", version_1, BinFloatSubject));
    assert!(!passes("rows", version_1, Says("0x1p-9999", mask(0))));
}

#[test]
fn a_conversion_gives_no_integer_exactly_when_invalid() {
    let (invalid, minus_one) = ("7C00 80000000 10", "BC00 FFFFFFFF 00");
    assert!(passes("f16_to_i32", invalid, Says(None, mask(0x10))));
    assert!(!passes(
        "f16_to_i32",
        invalid,
        Says(Some(0x8000_0000), mask(0x10))
    ));
    assert!(passes("f16_to_i32", minus_one, BinFloatSubject));
    assert!(!passes("f16_to_i32", minus_one, Says(None, mask(0))));
    assert!(!passes(
        "f16_lt",
        "7E00 3C00 0 10",
        Says(Some(1), mask(0x10))
    ));
}

#[test]
fn mpfr_rows_check_the_value_and_every_flag() {
    for text in ["2 n 3 0 0 2 1 3 0 1", "pown 2 n 0x3p0 - 2 0x1p3 1 0 0"] {
        for flags in 0..32 {
            assert_eq!(passes("rows", text, Says("0x8", mask(flags))), flags == 1);
        }
        for value in ["0xc", "0x10", "-0x8", "0", "inf", "nan"] {
            assert!(!passes("rows", text, Says(value, mask(1))));
        }
    }
    // An expected value that is too long is never rounded into agreement.
    assert!(!passes(
        "sqrt",
        "53 53 n 0x1p0 0x1.00000000000000001p0",
        BinFloatSubject
    ));
}

/// Right, except that it truncates in one mode.
struct TruncatesIn(BinaryRoundingMode);

impl Subject for TruncatesIn {
    fn compute(&self, call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        let mut call = call.clone();
        if call.context.rounding() == self.0 {
            call.context = call.context.with_rounding(BinaryRoundingMode::TowardZero);
        }
        BinFloatSubject.compute(&call)
    }
}

#[test]
fn starred_and_truncated_rows_test_all_that_they_imply() {
    use BinaryRoundingMode::*;
    // The root of 2 is 1.0110101... in binary.
    for mode in [TiesToEven, TiesToAway, TowardPositive, AwayFromZero] {
        assert!(!passes("sqrt", "2 4 Z 0x2 0xbp-3", TruncatesIn(mode)));
    }
    assert!(!passes("sqrt", "2 5 Z 0x2 0x16p-4", TruncatesIn(ToOdd)));
    assert!(passes("round", "8 4 Z -0xb5 -0xb0", BinFloatSubject));
    assert!(!passes(
        "round",
        "8 4 Z -0xb5 -0xb0",
        TruncatesIn(TowardNegative)
    ));
    assert!(!passes("sqrt", "2 4 * 0x2 0xbp-3", BinFloatSubject));
    assert!(!passes("sqrt", "2 4 * 0x4 0x2", Says("0x2", mask(1))));
    assert!(!passes("sqrt", "2 4 Z 0x4 0x2", BinFloatSubject));
}

#[test]
fn a_subject_may_lack_flags_and_operations() {
    assert!(passes(
        "f16_add",
        "3C00 0001 3C00 01",
        Says(Some(0x3c00), None)
    ));
    assert!(!passes(
        "f16_add",
        "3C00 0001 3C00 01",
        Says(Some(0x3c01), None)
    ));
    let input = Input::reader("f16_add", RIGHT.as_bytes());
    let record = Record::default().run(Engine::new(&Says("0x1", None)), input);
    assert_eq!(
        record.summary.to_string(),
        "0 passed, 0 failed, 1 unsupported"
    );
}

struct PanicsOnZero;

impl Subject for PanicsOnZero {
    fn compute_bits(
        &self,
        spec: &TestFloatSpec,
        operands: &[u128],
    ) -> Result<Answer<Option<u128>>, Refusal> {
        assert!(operands[0] != 0, "a zero operand");
        BinFloatSubject.compute_bits(spec, operands)
    }

    fn compute(&self, call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        assert!(
            !call.operands[0].is_zero(),
            "a zero {}",
            "operand".to_owned()
        );
        BinFloatSubject.compute(call)
    }
}

#[test]
fn a_panic_fails_its_row_alone() {
    for (name, fine, zero) in [
        ("f16_add", RIGHT, "0000 0000 0000 00\n"),
        ("sqrt", "1 1 n 4 2\n", "1 1 n 0 0\n"),
    ] {
        let text = [fine, zero, fine].concat();
        let record = Record::default().run(
            Engine::new(&PanicsOnZero),
            Input::reader(name, text.as_bytes()),
        );
        assert_eq!(record.summary.to_string(), "2 passed, 1 failed");
        assert!(
            matches!(&record.rows[..], [(name, Verdict::Failed(failure))]
            if name.line == 2 && failure.actual == "no result: panicked: a zero operand")
        );
    }
}

#[test]
fn a_failure_shows_all_that_is_needed_to_follow_it_up() {
    let Verdict::Failed(failure) =
        row("rows", "pown 2 u 0x3p0 - 2 0x1p3 0 0 0").judge(&BinFloatSubject)
    else {
        panic!("the row is wrong");
    };
    let expected = "\
FAILED name
  operation: pown at 2 bits, toward-positive
  operands:  0x3p0, 2
  expected:  0x1p3, flags: none
  actual:    0x3p2, flags: inexact
  rerun:     command";
    assert_eq!(failure.report("name", "command"), expected);
}

#[test]
fn a_result_that_is_not_certified_fails_its_row_with_the_reason() {
    let huge = "0x1p1125899906842624";
    let context = bin_float::BinaryContext::binary64();
    let error = BinFloat::from_hex_exact(huge)
        .unwrap()
        .sin_ctx(&context)
        .unwrap_err();
    assert_eq!(error.kind(), bin_float::ErrorKind::Uncertified);

    let text = format!("sin 53 n {huge} - 0 0x1p-1 1 0 0\nsin 53 n 0 - 0 0 0 0 0\n");
    let record = crate::support::check("rows", text);
    assert_eq!(record.summary.to_string(), "1 passed, 1 failed");
    let Verdict::Failed(failure) = &record.rows[0].1 else {
        panic!("only failures are recorded");
    };
    assert_eq!(failure.actual, format!("no result: {error}"));
}

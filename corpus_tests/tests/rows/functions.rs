//! Subjects made of closures, on every row format.

use bin_float::{BinaryFlags, BinaryRoundingMode};
use corpus_tests::{Functions, ReadOptions, Subject, Verdict, read_rows};

fn judge(subject: &Functions, file: &str, row: &str) -> Verdict {
    let rows = read_rows(file, row.as_bytes(), &ReadOptions::default()).unwrap();
    rows[0].row.judge(subject)
}

/// In every format, a row whose result is the binary64 number 3.
const THREES: [(&str, &str); 6] = [
    ("f64_sqrt.testfloat", "4022000000000000 4008000000000000 00"),
    ("sqrt", "53 53 n 0x9p0 0x3p0"),
    ("pow.txt", "53 n 3 0 0 1 3 0 0 0"),
    ("mixed.txt", "sqrt 53 n 0x9p0 - 0 0x3p0 0 0 0"),
    ("hard_sqrt.txt", "9.0 3.0"),
    ("sqrt.wc", "0x9p0"),
];

fn off_by(ulps: u64) -> Functions {
    let spoil = move |x: f64| f64::from_bits(x.to_bits() + ulps);
    Functions::new()
        .with("sqrt", move |x: f64| spoil(x.sqrt()))
        .with("pown", move |x: f64, n: i32| spoil(x.powi(n)))
}

#[test]
fn closures_and_limits_work_in_every_format() {
    let within_one = |subject: Functions| subject.max_ulp("f64_sqrt", 1.0).max_ulp("pown", 1.0);
    for (file, row) in THREES {
        let judge = |subject| judge(&subject, file, row);
        assert_eq!(judge(off_by(0)), Verdict::Passed, "{file}");
        assert_eq!(judge(Functions::new()), Verdict::Unsupported, "{file}");
        assert!(matches!(judge(off_by(1)), Verdict::Failed(_)), "{file}");
        assert_eq!(judge(within_one(off_by(1))), Verdict::Passed, "{file}");
        let Verdict::Failed(failure) = judge(within_one(off_by(2))) else {
            panic!("{file}: two ulps are within one");
        };
        assert!(
            failure
                .actual
                .ends_with("+2.000000 ulp, and the limit is 1")
        );
    }
}

#[test]
fn a_limit_excuses_no_special_value_and_no_wrong_row() {
    let subject = Functions::new().with("sqrt", |x: f64| x.abs().sqrt());
    let subject = subject.max_ulp("sqrt", 1e300);
    for row in ["-0.0 -0.0", "-4.0 nan", "4.0 3.0"] {
        let verdict = judge(&subject, "hard_sqrt.txt", row);
        assert!(matches!(verdict, Verdict::Failed(_)), "{row}");
    }
}

#[test]
fn rows_beyond_a_closure_are_unsupported() {
    let subject = Functions::new()
        .with("exp", f64::exp)
        .with("sqrt", f64::sqrt);
    for (file, row) in [
        ("sqrt", "53 53 z 0x9p0 0x3p0"),
        ("sqrt", "53 54 n 0x9p0 0x3p0"),
        ("sqrt", "53 53 n 0x1p4000 0x1p2000"),
        ("exp", "53 53 n 0x1p10 0x1p1477"),
        ("f32_sqrt.testfloat", "41100000 40400000 00"),
    ] {
        assert_eq!(judge(&subject, file, row), Verdict::Unsupported, "{row}");
    }
}

#[test]
fn a_soft_float_gets_the_mode_and_is_judged_on_its_flags() {
    let subject = Functions::new().with_soft("f16_sqrt", |x, context| {
        let is_downward = context.rounding() == BinaryRoundingMode::TowardNegative;
        is_downward.then_some((x[0], BinaryFlags::empty()))
    });
    let judge = |file, row| judge(&subject, file, row);
    assert_eq!(judge("f16_sqrt_rmin", "3C00 3C00 00"), Verdict::Passed);
    assert_eq!(judge("f16_sqrt_rmax", "3C00 3C00 00"), Verdict::Unsupported);
    assert!(matches!(
        judge("f16_sqrt_rmin", "3C00 3C00 01"),
        Verdict::Failed(_)
    ));
}

#[test]
fn a_function_is_reached_by_a_row_that_it_answers_or_panics_on() {
    let subject = Functions::new()
        .with("sqrt", f32::sqrt)
        .with("sqrt", |_: f64| -> f64 { panic!("unwritten") })
        .with_soft("f16_sqrt", |_, _| None);
    assert_eq!(subject.unreached_functions().len(), 3);
    assert_eq!(
        judge(&subject, "f16_sqrt", "3C00 3C00 00"),
        Verdict::Unsupported
    );
    assert!(matches!(
        judge(&subject, "hard_sqrt", "9.0 3.0"),
        Verdict::Failed(_)
    ));
    assert_eq!(
        subject.unreached_functions(),
        ["`sqrt` in binary32", "`f16_sqrt`"]
    );
}

//! A row that asks for too much is refused, unless its answer is cheap.

use corpus_tests::{
    Verdict,
    limits::{MAX_LINE_BYTES, MAX_PRECISION},
    read_rows,
};

use crate::support::check;

/// 2^(2^50).
const HUGE: &str = "0x1p1125899906842624";

#[test]
fn a_precision_past_the_limit_is_refused() {
    for row in [
        "add P n 1 1 0 2 0 0 0",
        "P 53 n 4 2",
        "53 P * 4 2",
        "P n 3 0 0 2 9 0 0 0",
    ] {
        let at = |bits: u64| check("sqrt", row.replace('P', &bits.to_string()));
        let limit = u64::from(MAX_PRECISION);
        assert_eq!(at(limit).summary.passed, 1, "{row}");
        for bits in [limit + 1, 4_000_000_000, 1 << 32, u64::MAX] {
            let cause = format!("sqrt:1: expected a precision from 1 to {limit}, found `{bits}`");
            assert_eq!(at(bits).diagnostics, [cause]);
        }
    }
}

#[test]
fn an_angle_past_the_limit_fails_its_row_with_the_cause() {
    let record = check("rows", format!("sin 53 n {HUGE} - 0 1 1 0 0"));
    let [(_, Verdict::Failed(failure))] = &record.rows[..] else {
        panic!("{record:?}");
    };
    assert!(failure.actual.contains("too large"), "{failure:?}");
}

#[test]
fn cheap_answers_are_given() {
    let zeros = "0".repeat(2_000_000);
    for row in [
        // An even power of two is one more than a multiple of three.
        format!("rem 53 n {HUGE} 3 0 1 0 0 0"),
        format!("fmod 53 n {HUGE} 3 0 1 0 0 0"),
        format!("add 53 n {HUGE} 1 0 {HUGE} 1 0 0"),
        format!("pown 53 n 2 - 1125899906842624 {HUGE} 0 0 0"),
        format!("pown 53 n -1 - {} -1 0 0 0", i64::MAX),
        format!("pown 11 n 3 - {} inf 1 0 0 -14 15 after 1 0", i64::MAX),
        format!("pown 11 n 3 - {} 0 1 0 0 -14 15 after 0 1", i64::MIN),
        format!("round 53 n 0x1.{zeros}1p0 - 0 1 1 0 0"),
        "7C00 7F800000 7FF0000000000000 1e999999999999".into(),
        "0000 00000000 0000000000000000 1e-99999999999999999999999999999999999999999".into(),
        // 1 + 2^-11 is a tie in binary16, which only the last digit breaks.
        format!("3C01 3F801000 3FF0020000000000 1.00048828125{zeros}1"),
        format!("1{zeros}.0 inf"),
    ] {
        let summary = check("hard_exp", &row).summary;
        assert_eq!(summary.to_string(), "1 passed, 0 failed", "{row:.80}");
    }
}

#[test]
fn a_number_past_the_limits_is_refused() {
    for (row, cause) in [
        (
            "add 53 n 0x1p2305843009213693953 1 0 2 0 0 0",
            "within 2^61",
        ),
        ("pown 53 n 1 - 9223372036854775808 1 0 0 0", "64-bit"),
        (
            "round 53 n 340282366920938463463374607431768211456 - 0 0x1p128 0 0 0",
            "hexadecimal",
        ),
    ] {
        let message = &check("rows", row).diagnostics[0];
        assert!(
            message.starts_with("rows:1: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_line_past_the_limit_is_refused_in_a_whole_file() {
    let read = |length: usize| {
        let text = format!("4.0 2.0\n4.0 2.{}\n", "0".repeat(length - "4.0 2.".len()));
        read_rows("hard_sqrt", text.as_bytes(), &Default::default())
    };
    assert_eq!(read(MAX_LINE_BYTES).unwrap().len(), 2);
    let message = read(MAX_LINE_BYTES + 1).unwrap_err()[0].to_string();
    assert_eq!(message, "hard_sqrt:2: the line is longer than 8 MiB");
}

#[test]
fn a_long_failure_shows_its_ends_and_where_the_results_differ() {
    let ones = "1".repeat(5000);
    let row = format!("round 50000 n 0x{ones}a{ones}p0 - 0 0x{ones}b{ones}p0 0 0 0");
    let [(_, Verdict::Failed(failure))] = &check("rows", row).rows[..] else {
        panic!("the row fails");
    };
    let shown = |digit| {
        let (start, before, after, end) = (&ones[..78], &ones[..80], &ones[..79], &ones[..65]);
        let middle = format!("[4842 characters]{before}{digit}{after}[4856 characters]");
        format!("0x{start}{middle}{end}p0, flags: none")
    };
    assert_eq!(
        [&failure.actual, &failure.expected],
        [&shown('a'), &shown('b')]
    );
    assert!(failure.operands[0].contains("[9845 characters]"));
}

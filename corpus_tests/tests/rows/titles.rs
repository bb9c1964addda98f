//! A title is passed over, and a damaged first row never is.

use corpus_tests::{Shard, engine::Input};

use crate::support::{RIGHT, Record, check, engine};

#[test]
fn every_format_takes_one_title() {
    for (name, title, row) in [
        ("f16_add", "a b result flags", RIGHT),
        ("sqrt", "xprec yprec rnd x f(x)", "53 53 n 0x9p0 0x3p0"),
        ("powers", "Powers", "11 n 3 -1 0 3 6c0 -9 0 0"),
        (
            "rows",
            "operation,precision,rounding,left",
            "add 9 n 1 1 0 2 0 0 0",
        ),
        ("hard_pow", "x  y   expected x^y", "2.0 3.0 8.0"),
        ("hard_exp10", "exp10", "2.0 100.0"),
        ("hard_sqrt", "sqrt", "4.0 2.0"),
        ("hard_sqrt", "\"x\";\"expected\"", "4.0 2.0"),
        (
            "f16_add",
            "Vectors from TestFloat 3e, written on 2024-05-17",
            RIGHT,
        ),
        (
            "tens",
            "half single double text",
            "4900 41200000 4024000000000000 10",
        ),
        ("hard_exp10", "x1 exp10(x) 10^x", "2.0 100.0"),
    ] {
        let gap = "# A licence.\n".repeat(1000);
        let record = check(name, format!("\n{title}\n{gap}{row}"));
        assert_eq!((record.summary.passed, record.diagnostics), (1, vec![]));
        let twice = check(name, format!("{title}\n{title}\n{row}"));
        assert!(twice.diagnostics[0].starts_with(&format!("{name}:2: ")));
    }
}

#[test]
fn a_damaged_first_row_is_reported() {
    for (name, damaged, row) in [
        ("f16_add", "FFFF FFFF FFFF", RIGHT),
        ("f16_add", "3COO 3COO 4OOO OO", RIGHT),
        ("hard_sin", "O.5 O.479", "0.0 0.0"),
        ("hard_sin", "0.5:0.479", "0.0 0.0"),
        ("hard_sin", "imf nan", "0.0 0.0"),
        ("hard_sin", "nan|nan", "0.0 0.0"),
        ("hard_sin", "tan", "0.0 0.0"),
        ("hard_sin", "\u{2212}inf", "0.0 0.0"),
        ("hard_exp", "∞ ∞", "0.0 1.0"),
        ("hard_exp", "Infinty Infinty", "0.0 1.0"),
        (
            "hard_sin",
            "O.5 O.479 with a remark that lacks its mark",
            "0.0 0.0",
        ),
        (
            "rows",
            "add 9 n 1 1 0 2 0 0 0 with a remark that lacks its mark",
            "add 9 n 1 1 0 2 0 0 0",
        ),
        ("hard_sin", "-imf", "0.0 0.0"),
        ("rows", "add p n inf inf", "add 9 n 1 1 0 2 0 0 0"),
    ] {
        let record = check(name, format!("{damaged}\n{row}"));
        assert_eq!(record.diagnostics.len(), 1, "{damaged}");
        assert!(record.diagnostics[0].starts_with(&format!("{name}:1: ")));
    }
}

#[test]
fn a_title_is_in_no_shard() {
    let text = format!("x expected\n{}", "4.0 3.0\n".repeat(2000));
    let shard: Shard = "0/2".parse().unwrap();
    let input = Input::reader("hard_sqrt", text.as_bytes());
    let record = Record::default().run(engine().with_shard(shard), input);
    assert_eq!(record.lines(), Vec::from_iter((2..2002).step_by(2)));
}

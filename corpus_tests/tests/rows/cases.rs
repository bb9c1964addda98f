//! The `hard-cases` and `inputs` formats.

use corpus_tests::{BinFloatSubject, Row, Verdict};

use crate::support::{check, row};

#[test]
fn the_file_names_the_function_and_the_tests() {
    for (file, text, function, family) in [
        ("a/hard_sin_wide.txt", "0.0 0.0", "f64_sin", "hard_sin_wide"),
        ("hard_pow_y_10.txt.xz", "2 3 8", "f64_pow", "hard_pow_y_10"),
        ("hard_exp_2_4.txt", "0.0 1.0", "f64_exp", "hard_exp_2_4"),
        (
            "hard-to-round log.txt",
            "1.0 0.0",
            "f64_log",
            "hard-to-round_log",
        ),
        ("f32_cos.txt", "0.0 1.0", "f32_cos", "f32_cos"),
        ("hypotf.wc", "+1,-0", "f32_hypot", "hypotf"),
        ("expf128.wc", "0x1p0", "f128_exp", "expf128"),
        ("-", "# hard-cases-v1 binary16 tan\n0 0", "f16_tan", "tan"),
    ] {
        let row = row(file, text);
        assert_eq!(row.family().to_string(), family);
        let input = match row {
            Row::HardCase(row) => row.input,
            Row::Input(row) => row,
            other => panic!("taken for {other:?}"),
        };
        assert_eq!(Ok(input.function()), function.parse(), "{file}");
    }
}

#[test]
fn rows_are_written_back() {
    for (file, text) in [
        ("pow", "0.1 -1e22 5e-324"),
        ("pow", "-0.0 -inf 1.7976931348623157e308"),
        ("pow", "nan snan(0x.8) -nan"),
        ("sinf128", "0x1p-16494 -0x3p0"),
    ] {
        let Row::HardCase(row) = row(file, text) else {
            panic!("{text} is not a hard case");
        };
        assert_eq!(row.to_string(), text);
    }
}

#[test]
fn one_wrong_bit_fails_a_hard_case() {
    let text = "x expected sqrt(x)\n\
                2.0 1.4142135623730951\n\
                0x1p1 0x1.6a09e667f3bcdp+0\n\
                -1.0 -nan\n\
                2.0 1.414213562373095\n\
                -0.0 0.0\n\
                4.0 nan\n";
    let record = check("hard_sqrt.txt", text);
    assert_eq!(record.summary.to_string(), "3 passed, 3 failed");
    assert_eq!(record.lines(), [5, 6, 7]);
    assert_eq!(record.rows[0].0.to_string(), "hard_sqrt:5");
}

#[test]
fn inputs_are_read_as_c_reads_them() {
    for (text, bits) in [
        ("+1,-0", [0x3f80_0000, 0x8000_0000]),
        ("+0x1p-1022,0x1.fffffep-127 # rounded", [0, 0x0080_0000]),
        ("-inf,0.5, ERANGE", [0xff80_0000, 0x3f00_0000]),
        ("+snan,-nan", [0x7f80_0001, 0xffc0_0000]),
    ] {
        let Row::Input(row) = row("hypotf.wc", text) else {
            panic!("{text} is not an input");
        };
        assert_eq!(row.arguments(), bits, "{text}");
    }
}

#[test]
fn inputs_never_pass() {
    assert_eq!(
        row("sin.wc", "0").judge(&BinFloatSubject),
        Verdict::Unsupported
    );
    for (file, text) in [("sin.wc", "0x1p0\n"), ("pow.txt", "x y\n0.5 2\n")] {
        let record = check(file, text);
        assert_eq!(record.summary.passed, 0);
        assert!(record.diagnostics[0].ends_with("no results to check"));
    }
}

//! `binfloat eval` and `binfloat completions`, run as a user runs them.

use std::process::{Command, Output};

use corpus_tests::Operation;

fn binfloat<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_binfloat"));
    command.args(arguments).output().unwrap()
}

/// The output, or else the message of bad input.
fn eval(expression: &str, options: &str) -> Result<String, String> {
    let output = binfloat(
        ["eval", expression]
            .into_iter()
            .chain(options.split_whitespace()),
    );
    let text = |bytes| String::from_utf8(bytes).unwrap();
    match output.status.code() {
        Some(0) => Ok(text(output.stdout)),
        Some(2) if output.stdout.is_empty() => Err(text(output.stderr)),
        _ => panic!("{expression}: {output:?}"),
    }
}

#[test]
fn binary64_agrees_with_the_processor() {
    for (expression, expected) in [
        ("0.1 + 0.2", 0.1 + 0.2),
        (
            "1 - 2 - 3e-1 * 7 / 3 % .3",
            1.0 - 2.0 - 3e-1 * 7.0 / 3.0 % 0.3,
        ),
        ("-2^2 + 2**3^2 + 2^-1", 508.5),
        ("(1e16 + 1) - 1E+16", 0.0),
        ("0x1e+1 - -0X1.8P-1", 31.75),
        ("fma(0.1, 10, -1)", 0.1f64.mul_add(10.0, -1.0)),
        ("SQRT(2) * Pi", 2f64.sqrt() * std::f64::consts::PI),
        ("-hypot(3, 4) + abs(-1) + copysign(2, -0)", -6.0),
        ("round(2.5) + min(nan, 1) + pown(2, -2)", 4.25),
        ("next_up(0)", 5e-324),
    ] {
        let output = eval(expression, "").unwrap();
        assert_eq!(
            output.lines().next().unwrap().parse(),
            Ok(expected),
            "{expression}"
        );
    }
}

#[test]
fn options_choose_the_context_and_the_notation() {
    for (expression, options, value, flags) in [
        ("sin(1e22)", "", "-0.8522008497671888", "inexact"),
        (
            "1/3",
            "--precision 12 --rounding rmax --output hex",
            "0xaabp-13",
            "inexact",
        ),
        (
            "-0.1",
            "--format binary32 --rounding up --output bits",
            "BDCCCCCC",
            "inexact",
        ),
        (
            "-(0.1)",
            "--format binary32 --rounding up --output bits",
            "BDCCCCCD",
            "inexact",
        ),
        ("2^-24", "--format binary16 --output bits", "0001", "none"),
        (
            "1 / 1e5",
            "--format binary16 --output bits",
            "0000",
            "inexact, overflow",
        ),
        ("-1/0", "", "-inf", "division by zero"),
        ("snan + 1", "--output hex", "nan", "invalid"),
        (
            "scaleb(1, 17)",
            "--precision 1 --output hex",
            "0x1p17",
            "none",
        ),
    ] {
        assert_eq!(
            eval(expression, options),
            Ok(format!("{value}\nflags: {flags}\n"))
        );
    }
    for options in [
        "-p 0",
        "-p 9 -f binary16",
        "-p 9 --output bits",
        "-f decimal64",
    ] {
        assert!(eval("1", options).is_err(), "{options}");
    }
}

#[test]
fn every_function_of_the_table_can_be_called() {
    let help = String::from_utf8(binfloat(["eval", "--help"]).stdout).unwrap();
    for operation in Operation::ALL {
        let count = operation.arity() + usize::from(operation.takes_integer());
        let call = format!("{operation}({})", vec!["1"; count].join(", "));
        assert_eq!(eval(&call, "").is_ok(), operation.returns_float(), "{call}");
        let first = if operation.name().starts_with("atan2") {
            "y"
        } else {
            "x"
        };
        assert_eq!(
            help.contains(&format!(" {operation}({first}")),
            operation.returns_float()
        );
    }
}

#[test]
fn errors_point_at_the_place() {
    let expected = "binfloat: column 12: expected `,`, as in atan2(y, x)\n  1 + atan2(1) * 2\n             ^\n";
    assert_eq!(eval("1 + atan2(1) * 2", ""), Err(expected.into()));
    for (expression, column) in [
        ("", 1),
        ("1 +", 4),
        ("(1", 3),
        ("1 2", 3),
        ("1,5", 2),
        ("2 × 3", 3),
        ("1 + 1.2.3", 5),
        ("2 * sine(1)", 5),
        ("rootn(8, 1.5)", 10),
    ] {
        let message = eval(expression, "").unwrap_err();
        assert!(
            message.starts_with(&format!("binfloat: column {column}: ")),
            "{message}"
        );
        assert!(message.len() < 300);
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    // Windows takes no longer command line.
    let length = if cfg!(windows) { 30_000 } else { 100_000 };
    for opening in ["(", "-", "+", "1^", "abs("] {
        let deep = format!(" {}1", opening.repeat(length / opening.len()));
        let message = eval(&deep, "").unwrap_err();
        assert!(message.contains("nested more than 200 deep"), "{message}");
        assert!(message.len() < 300);
    }
    for (expression, options, cause) in [
        ("1", "-p 4194305", "1..=4194304"),
        ("1", "-p 4000000000", "1..=4194304"),
        ("1", "-f ieee-e8m4000000000", "at most 256 bits"),
        (
            "1 + sin(2^(2^50))",
            "-p 53",
            "column 5: the angle is too large",
        ),
        ("pown(1, 9223372036854775808)", "", "up to 64 bits"),
    ] {
        let message = eval(expression, options).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn cheap_answers_are_given() {
    let nested = format!("{}1{}", "(".repeat(200), ")".repeat(200));
    let chained = ["1"; 15_000].join("+");
    for (expression, options, value) in [
        (&*nested, "", "1.0"),
        (&*chained, "", "15000.0"),
        ("1 + 1", "-p 4194304 --output hex", "0x1p1"),
        ("2^(2^50) % 3", "-p 53", "1.0"),
        // 10 to the fraction of 2^50 log10(2), from Python's `decimal`, is 8.59692786661409988.
        ("2^(2^50)", "-p 53", "8.5969278666141e338929644074911"),
        ("1e999999999999", "-p 53", "1e999999999999"),
        ("1e999999999999", "", "inf"),
        ("pown(-1, 9223372036854775807)", "", "-1.0"),
        ("pown(3, -9223372036854775808)", "-p 53", "0.0"),
    ] {
        let output = eval(expression, options).unwrap();
        assert_eq!(output.lines().next(), Some(value), "{expression:.80}");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = String::from_utf8(binfloat(["completions", shell]).stdout).unwrap();
        assert!(
            script.contains("eval") && script.contains("precision"),
            "{shell}"
        );
    }
}

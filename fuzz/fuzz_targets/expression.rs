//! The expressions of `binfloat eval`. An input is a line with a format's name or two bytes that
//! choose a context, then the expression.

#![no_main]

// The command is no library, and its help is not needed here.
#[allow(dead_code, unused_imports)]
#[path = "../../tools/cli/src/eval/expression/mod.rs"]
mod expression;

use bin_float::{BinaryContext, BinaryInterchangeFormat, BinaryRoundingMode};
use expression::evaluate;
use fuzz::assert_same;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((choice, text)) = input.split_once('\n') else {
        return;
    };
    let context = match (choice.parse::<BinaryInterchangeFormat>(), choice.as_bytes()) {
        (Ok(format), _) => format.context(),
        (_, &[precision, choices]) => fuzz::context([precision, choices]),
        _ => return,
    };
    if may_reduce_a_long_angle(text, &context) {
        return;
    }
    let double = in_hardware(text);
    let (value, flags) = match evaluate(text, &context) {
        Ok(result) => result,
        Err(fault) => {
            let message = fault.located_in(text);
            assert!(message.lines().count() == 3 && message.len() < 1000);
            assert!(double.is_none());
            return;
        }
    };
    let value_of = |text: &str, context| evaluate(text, &context).ok().unwrap().0;
    if let Some(double) = double {
        let value = value_of(text, BinaryContext::binary64()).to_f64();
        assert!(value.to_bits() == double.to_bits() || (value.is_nan() && double.is_nan()));
    }
    if text.len() < SHALLOW {
        let (negated, same_flags) = evaluate(&format!("-( {text}\t)"), &context).ok().unwrap();
        assert_same(&negated, &-&value);
        assert_eq!(same_flags, flags);
    }
    // What the command prints is an expression for the same value.
    let nearest = context.with_rounding(BinaryRoundingMode::TiesToEven);
    let shortest = value.to_shortest(&nearest);
    if value.is_finite() {
        assert_eq!(value_of(&shortest, nearest), value);
        assert_eq!(value_of(&value.to_hex(), context), value);
    }
});

/// No text this short nests too deeply.
const SHALLOW: usize = 190;

/// An angle near 2^(2^24) is within the limit, but takes seconds.
fn may_reduce_a_long_angle(text: &str, context: &BinaryContext) -> bool {
    let text = text.to_ascii_lowercase().replace('_', "");
    let mut names = text.split(|c: char| !c.is_ascii_alphanumeric());
    (context.exponent_limits()).is_none_or(|limits| *limits.end() > 20_000)
        && names.any(|name| ["sin", "cos", "tan"].contains(&name))
}

/// The processor's value of plain arithmetic, found by splitting at the last loosest operator.
fn in_hardware(text: &str) -> Option<f64> {
    let text = text.trim();
    if text.len() >= SHALLOW || !text.chars().all(|c| "0123456789.+-*/%() ".contains(c)) {
        return None;
    }
    for operators in ["+-", "*/%"] {
        let mut depth = 0;
        for (place, symbol) in text.char_indices().rev() {
            depth += i32::from(symbol == ')') - i32::from(symbol == '(');
            let left = text[..place].trim_end();
            let follows_operand = left.ends_with(|c: char| c.is_ascii_digit() || ".)".contains(c));
            if depth == 0 && operators.contains(symbol) && follows_operand {
                let (x, y) = (in_hardware(left)?, in_hardware(&text[place + 1..])?);
                return Some(match symbol {
                    '+' => x + y,
                    '-' => x - y,
                    '*' => x * y,
                    '/' => x / y,
                    _ => x % y,
                });
            }
        }
    }
    match text.split_at_checked(1)? {
        ("+", rest) => in_hardware(rest),
        ("-", rest) => Some(-in_hardware(rest)?),
        ("(", rest) => in_hardware(rest.strip_suffix(')')?),
        _ => text.parse().ok(),
    }
}

//! Decimal conversion by MPFR.

use bin_float::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode};
use rug::Float;
use rug::float::Round;
use rug::ops::AssignRound;

use crate::answer::{Solution, stand_in};
use crate::exponent::widen_range;
use crate::{mpfr_rounding, to_mpfr};

/// The value and flags of nonzero decimal text in any context.
pub fn parse_decimal(text: &str, context: &BinaryContext) -> (BinFloat, BinaryFlags) {
    widen_range();
    let read = |out: &mut Float, round| {
        out.assign_round(Float::parse(text).expect("a decimal number"), round)
    };
    Solution::Number(stand_in(read, context.precision())).rounded(context)
}

/// `count` digits of a regular number as `{:e}` lays them out, and whether they are inexact.
pub fn print_decimal(x: &BinFloat, count: usize, mode: BinaryRoundingMode) -> (String, bool) {
    let x = to_mpfr(x);
    let digits = |count, round| x.to_sign_string_exp_round(10, Some(count), round);
    let is_exact = |count| digits(count, Round::Zero) == digits(count, Round::AwayZero);
    let last_digit = |count| digits(count, Round::Zero).1.as_bytes()[count - 1] - b'0';
    let round = mpfr_rounding(mode).unwrap_or_else(|| {
        let away = match mode {
            BinaryRoundingMode::TiesToAway => last_digit(count + 1) >= 5,
            _ => last_digit(count) % 2 == 0,
        };
        if away { Round::AwayZero } else { Round::Zero }
    });
    let (negative, mut text, exponent) = digits(count, round);
    if count > 1 {
        text.insert(1, '.');
    }
    let (sign, exponent) = (
        if negative { "-" } else { "" },
        exponent.expect("a regular number") - 1,
    );
    (format!("{sign}{text}e{exponent}"), !is_exact(count))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Draw;
    use crate::from_mpfr;

    /// Mostly narrow, and now and then wide enough to be converted by halves.
    fn precision(draw: &mut Draw) -> u32 {
        if draw.rng.u8(..100) == 0 {
            draw.rng.u32(1000..40_000)
        } else {
            draw.rng.u32(1..=400)
        }
    }

    fn number(draw: &mut Draw, bits: u32) -> Float {
        let reach = draw.pick(&[8, 100, 2200, 1 << 29]);
        draw.between(bits, -reach, reach)
    }

    #[test]
    fn parsing_equals_mpfr_in_every_mode() {
        let mut draw = Draw::new(1);
        for _ in 0..30_000 {
            // Digits of a boundary: cut short, next to it on either side, or exact.
            let bits = precision(&mut draw);
            let context = draw.context_at(bits);
            let extra = draw.rng.u32(..2);
            let boundary = number(&mut draw, bits + extra);
            let any = draw.rng.usize(1..=bits as usize);
            let count = draw.pick(&[any, bits as usize / 3 + 3, 2 * bits as usize + 120]);
            let text = boundary.to_string_radix_round(
                10,
                Some(count),
                draw.pick(&[Round::Zero, Round::AwayZero]),
            );
            let (value, flags) = BinFloat::from_decimal_ctx(&text, &context).unwrap();
            let (expected, expected_flags) = parse_decimal(&text, &context);
            assert!(
                value.is_identical(&expected) && flags == expected_flags,
                "{text} in {context:?}"
            );
        }
    }

    #[test]
    fn printing_equals_mpfr_in_every_mode() {
        let mut draw = Draw::new(2);
        for _ in 0..30_000 {
            let bits = precision(&mut draw);
            let x = from_mpfr(&number(&mut draw, bits));
            let any = draw.rng.usize(1..=bits as usize + 8);
            let (count, mode) = (
                draw.pick(&[any, bits as usize / 3 + 1]),
                draw.pick(&BinaryRoundingMode::ALL),
            );
            let (text, flags) = x.to_decimal(count, mode).unwrap();
            assert_eq!(
                (text, !flags.is_empty()),
                print_decimal(&x, count, mode),
                "{} {mode:?}",
                x.to_hex()
            );
        }
    }
}

//! Ranges of arguments, as the user writes them.

use std::{fmt, ops::Range, str::FromStr};

use bin_float::{BinFloat, BinaryInterchangeFormat as Format, BinaryRoundingMode};

use crate::ParseError;

/// `LOW..HIGH`, which holds `LOW` but not `HIGH`, or a single number. It is made by parsing:
/// `"-1..0x1p10".parse()`.
#[derive(Clone, Debug, PartialEq)]
pub struct Interval {
    low: f64,
    high: f64,
}

impl Interval {
    pub(super) const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    pub(super) fn is_finite(&self) -> bool {
        self.low.is_finite() && self.high.is_finite()
    }

    /// The encodings of its finite numbers, split where the sign or the exponent changes.
    pub(super) fn binades(&self, format: Format) -> Vec<Range<u128>> {
        let sign = 1 << (format.width() - 1);
        // For either sign, the first magnitude on the far side of `bound` from zero.
        let edge = |bound: f64, negative: bool| {
            let context = (format.context()).with_rounding(BinaryRoundingMode::TowardPositive);
            let ceiling = BinFloat::from(bound).to_interchange(format, &context).0;
            match (ceiling.to_bits(), negative) {
                (bits, false) if bits < sign => bits,
                (bits, true) if bits >= sign => bits - sign + 1,
                _ => 0,
            }
        };
        let size = 1 << (format.precision() - 1);
        let sides = [
            (sign, edge(self.high, true), edge(self.low, true)),
            (0, edge(self.low, false), edge(self.high, false)),
        ];
        let mut binades = Vec::new();
        for (sign_bit, mut start, end) in sides {
            while start < end.min(sign - size) {
                let next = end.min((start / size + 1) * size);
                binades.push(sign_bit + start..sign_bit + next);
                start = next;
            }
        }
        binades
    }

    /// The encoding of a number drawn uniformly from a finite interval.
    pub(super) fn draw(&self, format: Format, random: &mut fastrand::Rng) -> u128 {
        let (low, high) = (BinFloat::from(self.low), BinFloat::from(self.high));
        let wide = Format::BINARY128.context();
        let share = BinFloat::from(random.u128(..)) / BinFloat::from(u128::MAX);
        let (number, _) = (high.sub_ctx(&low, &wide).0).mul_add_ctx(&share, &low, &wide);
        let (encoded, _) = number.to_interchange(format, &format.context());
        encoded.to_bits()
    }
}

impl FromStr for Interval {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number = |word: &str| {
            let word = word.trim();
            let hex = || BinFloat::from_hex_exact(word).ok().map(|x| x.to_f64());
            let number = match word.contains(['x', 'X']) {
                true => hex(),
                false => word.parse().ok(),
            };
            number.ok_or_else(|| ParseError::expected("a number or LOW..HIGH", word))
        };
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        let (low, high) = (number(low)?, number(high)?);
        (low <= high)
            .then_some(Self { low, high })
            .ok_or_else(|| ParseError::new("expected numbers, the lower one first"))
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.low == self.high {
            true => write!(f, "{:?}", self.low),
            false => write!(f, "{:?}..{:?}", self.low, self.high),
        }
    }
}

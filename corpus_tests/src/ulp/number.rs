//! An encoded number as reports show and store it.

use bin_float::{BinCoeff, BinFloat, BinaryInterchange, BinaryInterchangeFormat as Format};
use serde::{Deserialize, Serialize};

/// A number of an interchange format. It is stored as `decimal`, `hex` and `bits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Spelled", try_from = "Spelled")]
pub struct Number(pub BinaryInterchange);

impl Number {
    /// The number that `bits` encode.
    pub fn new(format: Format, bits: u128) -> Self {
        Self(BinaryInterchange::from_bits(format, bits))
    }

    /// The number nearest to `text`. Outside binary32 and binary64, a decimal is first rounded
    /// to binary64.
    ///
    /// # Errors
    ///
    /// If it is neither decimal nor hexadecimal.
    pub fn parse(format: Format, text: &str) -> Result<Self, crate::ParseError> {
        match (crate::cases::nearest(format, text), text.parse::<f64>()) {
            (Ok((bits, _)), _) => Ok(Self::new(format, bits)),
            (_, Ok(x)) => Ok(Self(
                BinFloat::from(x)
                    .to_interchange(format, &format.context())
                    .0,
            )),
            (Err(error), _) => Err(error),
        }
    }

    /// A decimal that reads back as the same number.
    pub fn decimal(self) -> String {
        let value = self.0.to_bin_float();
        match self.0.format().width() {
            ..=32 => format!("{:?}", value.to_f32()),
            128 if value.is_finite() && !value.is_zero() => digits(&value),
            _ => format!("{:?}", value.to_f64()),
        }
    }

    /// The exact value, such as `0x1.8p-3`.
    pub fn hex(self) -> String {
        self.0.to_bin_float().to_hex()
    }

    /// The encoding in hexadecimal, with all its digits.
    pub fn bits(self) -> String {
        let digits = self.0.format().width() as usize / 4;
        format!("{:0digits$X}", self.0.to_bits())
    }
}

/// The first 37 digits, which tell any two binary128 numbers apart.
fn digits(value: &BinFloat) -> String {
    let (coefficient, exponent) = (value.coefficient(), value.exponent2());
    let all = match exponent {
        0.. => coefficient << exponent,
        _ => coefficient * BinCoeff::from(5u8).pow(-exponent as u32),
    };
    let all = all.to_string();
    let sign = if value.is_sign_negative() { "-" } else { "" };
    let power = all.len() as i64 - 1 + exponent.min(0);
    let rest = all[1..all.len().min(37)].trim_end_matches('0');
    format!("{sign}{}.{rest:0<1}e{power}", &all[..1])
}

#[derive(Serialize, Deserialize)]
struct Spelled {
    decimal: String,
    hex: String,
    bits: String,
}

impl From<Number> for Spelled {
    fn from(number: Number) -> Self {
        Self {
            decimal: number.decimal(),
            hex: number.hex(),
            bits: number.bits(),
        }
    }
}

impl TryFrom<Spelled> for Number {
    type Error = &'static str;

    fn try_from(Spelled { bits, .. }: Spelled) -> Result<Self, Self::Error> {
        use Format as F;
        let format = [F::BINARY16, F::BINARY32, F::BINARY64, F::BINARY128]
            .into_iter()
            .find(|format| format.width() as usize == 4 * bits.len());
        (format.zip(u128::from_str_radix(&bits, 16).ok()))
            .map(|(format, bits)| Self::new(format, bits))
            .ok_or("expected 4, 8, 16 or 32 hexadecimal digits")
    }
}

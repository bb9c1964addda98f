//! An encoded number as reports show and store it.

use bin_float::{BinCoeff, BinFloat, BinaryInterchange, BinaryInterchangeFormat as Format};
use serde::{Deserialize, Serialize};

use crate::spec::{
    FORMATS,
    encoding::{infinity, is_within, sign_bit},
};

/// A number of an interchange format. It is stored as `decimal`, `hex` and `bits`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Spelled", try_from = "Spelled")]
pub struct Number(pub BinaryInterchange);

impl Number {
    /// The number that `bits` encode.
    pub fn new(format: Format, bits: u128) -> Self {
        Self(BinaryInterchange::from_bits(format, bits))
    }

    /// The number nearest to `text`.
    ///
    /// # Errors
    ///
    /// If it is neither decimal nor hexadecimal.
    pub fn parse(format: Format, text: &str) -> Result<Self, crate::ParseError> {
        let context = format.context();
        match BinFloat::from_decimal_ctx(text, &context) {
            Ok((value, _)) => Ok(Self(value.to_interchange(format, &context).0)),
            Err(_) => Ok(Self::new(
                format,
                crate::text::number::nearest(format, text)?.0,
            )),
        }
    }

    /// Whether it is a zero of either sign.
    pub fn is_zero(self) -> bool {
        self.magnitude() == 0
    }

    /// Whether it is neither an infinity nor a NaN.
    pub fn is_finite(self) -> bool {
        self.magnitude() < infinity(self.0.format())
    }

    fn magnitude(self) -> u128 {
        self.0.to_bits() & !sign_bit(self.0.format())
    }

    /// A decimal that reads back as the same number.
    pub fn decimal(self) -> String {
        let value = self.0.to_bin_float();
        match self.0.format() {
            format if is_within(format, Format::BINARY32) => format!("{:?}", value.to_f32()),
            format
                if !is_within(format, Format::BINARY64)
                    && value.is_finite()
                    && !value.is_zero() =>
            {
                digits(&value)
            }
            _ => format!("{:?}", value.to_f64()),
        }
    }

    /// The exact value in the form of C's `%a`, which C, Python and row files read.
    ///
    /// ```
    /// use bin_float::BinaryInterchangeFormat as Format;
    /// use corpus_tests::ulp::Number;
    ///
    /// let show = |x: f64| Number::new(Format::BINARY64, x.to_bits().into()).hex_float();
    /// assert_eq!([-0.1875, 1024.0, 0.0].map(show), ["-0x1.8p-3", "0x1p+10", "0x0p+0"]);
    /// ```
    pub fn hex_float(self) -> String {
        let value = self.0.to_bin_float();
        let sign = if value.is_sign_negative() { "-" } else { "" };
        match value.ilogb() {
            Some(exponent) => {
                let coefficient = value.coefficient();
                // Align the leading bit with the foot of a digit.
                let digits = format!(
                    "{:x}",
                    &coefficient << ((4 - (coefficient.bits() - 1) % 4) % 4)
                );
                let point = if digits.len() > 1 { "." } else { "" };
                format!("{sign}0x1{point}{}p{exponent:+}", &digits[1..])
            }
            None if value.is_zero() => format!("{sign}0x0p+0"),
            None if value.is_signaling_nan() => format!("{sign}snan"),
            None if value.is_nan() => format!("{sign}nan"),
            None => format!("{sign}inf"),
        }
    }

    /// The exact value as an integer times a power of two, such as `0x3p-4`.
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
        // A stored number does not name its format, and reports hold only these four.
        let format = FORMATS
            .into_iter()
            .find(|format| format.width() as usize == 4 * bits.len());
        (format.zip(u128::from_str_radix(&bits, 16).ok()))
            .map(|(format, bits)| Self::new(format, bits))
            .ok_or("expected 4, 8, 16 or 32 hexadecimal digits")
    }
}

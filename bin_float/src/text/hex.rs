//! Hexadecimal text.

use alloc::format;
use alloc::string::String;

use crate::number::{DEFAULT_PRECISION, Kind};
use crate::round::round_integer;
use crate::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode, Error, ErrorKind, limbs};

impl BinFloat {
    /// Reads hexadecimal text, rounded to nearest-even at `precision` bits.
    ///
    /// The form is `[+-][0x]digits[.digits][p[+-]decimal]`, at any length and in either
    /// case. The digits are hexadecimal even without `0x`. Special values are `inf`,
    /// `infinity`, `nan` and `snan`, with an optional sign. A NaN may have its
    /// [payload](Self::quiet_nan) as a fraction: `nan(0x.2a)`.
    ///
    /// # Errors
    ///
    /// If the text has another form, or `precision` is 0.
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// assert_eq!(BinFloat::from_hex("0x1.8p-1", 53)?.to_f64(), 0.75);
    /// assert_eq!(BinFloat::from_hex("0xff", 4)?.to_f64(), 256.0);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn from_hex(text: &str, precision: u32) -> Result<Self, Error> {
        let ctx = BinaryContext::new(precision, BinaryRoundingMode::TiesToEven, None)?;
        Ok(Self::from_hex_ctx(text, &ctx)?.0)
    }

    /// Reads the text of [`from_hex`](Self::from_hex), rounded once in a context.
    ///
    /// # Errors
    ///
    /// If the text is not a hexadecimal number.
    pub fn from_hex_ctx(text: &str, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        let (negative, text) = split_sign(text);
        if let Some(special) = parse_special(text, ctx)? {
            if special.is_infinite() {
                return Ok(Self::exact_infinity(negative, ctx));
            }
            return Ok((
                Self {
                    negative,
                    ..special
                },
                BinaryFlags::empty(),
            ));
        }
        let text = strip_prefix(text, "0x").unwrap_or(text);
        let (digits, exponent) = match text.split_once(['p', 'P']) {
            Some((digits, exponent)) => (digits, parse_exponent(exponent)?),
            None => (text, 0),
        };
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let scale = exponent - 4 * fraction.len() as i128;
        Ok(round_integer(
            negative,
            &parse_digits(whole, fraction)?,
            scale,
            ctx,
        ))
    }

    /// Reads the text of [`from_hex`](Self::from_hex) exactly, at 53 bits or at as many more as
    /// it needs.
    ///
    /// # Errors
    ///
    /// If the text is not a hexadecimal number, or its exponent is beyond
    /// ±[`MAX_EXPONENT`](Self::MAX_EXPONENT).
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// assert_eq!(BinFloat::from_hex_exact("0x1p0")? + 5, 6);
    /// assert_eq!(BinFloat::from_hex_exact("0x1.000000000000000100p7")?.precision(), 65);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn from_hex_exact(text: &str) -> Result<Self, Error> {
        let (x, flags) = Self::from_hex_ctx(text, &BinaryContext::EXACT)?;
        if !flags.is_empty() {
            return Err(Error::new(ErrorKind::Range, "the exponent is beyond ±2^61"));
        }
        let precision = if x.is_regular() {
            DEFAULT_PRECISION.max(x.significant_bits() as u32)
        } else {
            DEFAULT_PRECISION
        };
        Ok(Self { precision, ..x })
    }

    /// The exact value as text that [`from_hex`](Self::from_hex) reads: the odd
    /// coefficient and the power of two.
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// assert_eq!(BinFloat::from(-3.375).to_hex(), "-0x1bp-3");
    /// assert_eq!(BinFloat::from(f64::INFINITY).to_hex(), "inf");
    /// assert_eq!(BinFloat::signaling_nan(0x2a << 120, 53).to_hex(), "snan(0x.2a)");
    /// ```
    #[must_use]
    pub fn to_hex(&self) -> String {
        let sign = if self.negative { "-" } else { "" };
        let name = match self.kind {
            Kind::Infinite => "inf",
            Kind::QuietNan => "nan",
            Kind::SignalingNan => "snan",
            _ => return format!("{sign}{:#x}p{}", self.coefficient(), self.exponent2()),
        };
        let limbs = self.limbs().iter().rev();
        let digits: String = limbs.map(|limb| format!("{limb:016x}")).collect();
        match digits.trim_end_matches('0') {
            "" => format!("{sign}{name}"),
            payload => format!("{sign}{name}(0x.{payload})"),
        }
    }
}

pub(crate) const fn syntax(message: &'static str) -> Error {
    Error::new(ErrorKind::Syntax, message)
}

pub(crate) fn split_sign(text: &str) -> (bool, &str) {
    (
        text.starts_with('-'),
        text.strip_prefix(['+', '-']).unwrap_or(text),
    )
}

/// [`str::strip_prefix`] in either case.
pub(crate) fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// An unsigned infinity or NaN, or `None` if the text names neither.
fn parse_special(text: &str, ctx: &BinaryContext) -> Result<Option<BinFloat>, Error> {
    if text.eq_ignore_ascii_case("inf") || text.eq_ignore_ascii_case("infinity") {
        return Ok(Some(BinFloat::special(Kind::Infinite, false, ctx)));
    }
    let (kind, rest) = match (strip_prefix(text, "nan"), strip_prefix(text, "snan")) {
        (Some(rest), _) => (Kind::QuietNan, rest),
        (_, Some(rest)) => (Kind::SignalingNan, rest),
        _ => return Ok(None),
    };
    let payload = match strip_prefix(rest, "(0x.").and_then(|rest| rest.strip_suffix(')')) {
        Some(digits) if (1..=64).contains(&digits.len()) => Some(digits),
        _ => rest.is_empty().then_some(""),
    };
    let payload = payload.and_then(|digits| parse_digits("", &format!("{digits:0<64}")).ok());
    let payload = payload.ok_or(syntax(
        "expected a payload of up to 256 bits, as in nan(0x.2a)",
    ))?;
    Ok(Some(BinFloat::with_long_payload(
        kind, false, &payload, ctx,
    )))
}

/// A signed decimal exponent, clamped to `±2^100` so that it cannot overflow. A text has under
/// `2^64` digits, which is too few to bring such an exponent back into any range.
pub(crate) fn parse_exponent(text: &str) -> Result<i128, Error> {
    let (negative, digits) = split_sign(text);
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(syntax("expected a decimal exponent"));
    }
    let magnitude = digits.bytes().fold(0, |n, digit| {
        (10 * n + i128::from(digit - b'0')).min(1 << 100)
    });
    Ok(if negative { -magnitude } else { magnitude })
}

/// The integer that the digits before and after the point spell together.
fn parse_digits(whole: &str, fraction: &str) -> Result<limbs::Scratch, Error> {
    const NO_DIGIT: Error = syntax("expected a hexadecimal digit");
    let mut integer = limbs::zeros((whole.len() + fraction.len()).div_ceil(16));
    if integer.is_empty() {
        return Err(NO_DIGIT);
    }
    for (i, digit) in whole.bytes().chain(fraction.bytes()).rev().enumerate() {
        let digit = char::from(digit).to_digit(16).ok_or(NO_DIGIT)?;
        integer[i / 16] |= u64::from(digit) << (i % 16 * 4);
    }
    Ok(integer)
}

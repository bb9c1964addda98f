//! Numbers as C's `strtod` and MPFR read them.

use bin_float::{BinFloat, BinaryFlags, BinaryInterchange, BinaryInterchangeFormat as Format};

use crate::ParseError;

/// Whether `field` is a decimal or hexadecimal number, an infinity or a NaN.
pub(crate) fn is_number(field: &str) -> bool {
    field.parse::<f64>().is_ok() || unrounded(field).is_ok()
}

/// The encoding nearest to `field`, and whether that changed a number which was written exactly.
/// A decimal is not such a number: it only names the nearest one.
pub(crate) fn nearest(format: Format, field: &str) -> Result<(u128, bool), ParseError> {
    let decimal = match format {
        Format::BINARY64 => field.parse().ok().map(|x| f64::to_bits(x).into()),
        Format::BINARY32 => field.parse().ok().map(|x| f32::to_bits(x).into()),
        _ => None,
    };
    if let Some(bits) = decimal {
        return Ok((bits, false));
    }
    let exact = unrounded(field).map_err(|_| {
        let wanted = match format {
            Format::BINARY64 | Format::BINARY32 => "a decimal or hexadecimal number",
            _ => "a hexadecimal number such as 0x1.8p-3",
        };
        ParseError::expected(wanted, field)
    })?;
    let (encoded, flags) = exact.to_interchange(format, &format.context());
    if exact.is_signaling_nan() {
        return Ok((signaling(format, encoded.to_bits()), false));
    }
    Ok((encoded.to_bits(), flags.contains(BinaryFlags::INEXACT)))
}

/// The signaling twin of a NaN. It needs a payload, or it would be an infinity.
fn signaling(format: Format, nan: u128) -> u128 {
    let quiet_bit = 1 << (format.precision() - 2);
    let has_payload = nan & (quiet_bit - 1) != 0;
    nan & !quiet_bit | u128::from(!has_payload)
}

/// As [`nearest`], but a hexadecimal number must fit the format.
pub(crate) fn exact(format: Format, field: &str) -> Result<u128, ParseError> {
    match nearest(format, field)? {
        (bits, false) => Ok(bits),
        (_, true) => Err(misfit(format, field)),
    }
}

/// The end of a range: as [`exact`], with decimals in every format. `None` if it is no number.
#[cfg(feature = "accuracy")]
pub(crate) fn bound(format: Format, field: &str) -> Option<Result<u128, ParseError>> {
    match BinFloat::from_decimal_ctx(field, &format.context()) {
        Ok((value, _)) => Some(Ok(value
            .to_interchange(format, &format.context())
            .0
            .to_bits())),
        Err(_) => is_number(field).then(|| exact(format, field)),
    }
}

/// Whether `field` is a `double` that `format` misses in range alone, not in precision.
pub(crate) fn is_short_double(format: Format, field: &str) -> bool {
    unrounded(field).is_ok_and(|number| {
        holds(Format::BINARY64, &number) && number.coefficient().bits() <= format.precision().into()
    })
}

fn holds(format: Format, number: &BinFloat) -> bool {
    let (_, flags) = number.to_interchange(format, &format.context());
    !flags.contains(BinaryFlags::INEXACT)
}

/// The error for a hexadecimal number that `format` would round. It names a format that would not.
pub(crate) fn misfit(format: Format, field: &str) -> ParseError {
    const WIDER: [(Format, &str); 4] = [
        (Format::BINARY32, "binary32 holds it"),
        (Format::BINARY64, "binary64 holds it"),
        (
            Format::X87_EXTENDED,
            "x87 extended precision holds it, and so does binary128",
        ),
        (Format::BINARY128, "binary128 holds it"),
    ];
    let number = unrounded(field).ok();
    let fit = (WIDER.iter()).find(|(wider, _)| number.as_ref().is_some_and(|it| holds(*wider, it)));
    let advice = fit.map_or("not even binary128 holds it", |(_, advice)| advice);
    let wanted = format_args!("a number that {format} holds exactly");
    ParseError::new(format!("{}; {advice}", ParseError::expected(wanted, field)))
}

pub(crate) fn decode(format: Format, bits: u128) -> BinFloat {
    BinaryInterchange::from_bits(format, bits).to_bin_float()
}

/// The shortest decimal that reads back as the same binary64 number, or else hexadecimal.
pub(crate) fn write(format: Format, bits: u128) -> String {
    match f64::from_bits(bits as u64) {
        x if format == Format::BINARY64 && !x.is_nan() => format!("{x:?}"),
        _ => decode(format, bits).to_hex(),
    }
}

/// A number and its encoding, as a failure shows them.
pub(crate) fn with_bits(format: Format, bits: u128) -> String {
    let digits = format.width() as usize / 4;
    format!("{} ({bits:0digits$X})", write(format, bits))
}

/// A number, read exactly.
pub(crate) fn unrounded(field: &str) -> Result<BinFloat, ParseError> {
    let hex = as_hex(&field.to_ascii_lowercase());
    hex.and_then(|hex| BinFloat::from_hex_exact(&hex).ok())
        .ok_or_else(|| {
            let wanted = "a hexadecimal number such as 0x1.8p-3, with an exponent within 2^61";
            ParseError::expected(wanted, field)
        })
}

/// Rewrites MPFR's spellings as the library's. As in MPFR, digits without `0x` are decimal;
/// of those only integers are taken, since a decimal fraction is seldom exact in binary.
fn as_hex(text: &str) -> Option<String> {
    let (sign, magnitude) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    if magnitude.starts_with("0x") {
        match text.split_once('@') {
            Some((digits, power_of_16)) => Some(format!(
                "{digits}p{}",
                power_of_16.parse::<i64>().ok()?.checked_mul(4)?
            )),
            None => Some(text.into()),
        }
    } else if magnitude.bytes().all(|byte| byte.is_ascii_digit()) {
        Some(format!("{sign}0x{:x}", magnitude.parse::<u128>().ok()?))
    } else {
        let word = magnitude.trim_matches('@');
        let is_special = ["inf", "nan", "snan"]
            .iter()
            .any(|name| word.starts_with(name));
        is_special.then(|| format!("{sign}{word}"))
    }
}

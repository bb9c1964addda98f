//! Numbers as C's `strtod` reads them.

use bin_float::{BinFloat, BinaryFlags, BinaryInterchange, BinaryInterchangeFormat as Format};

use crate::{ParseError, mpfr::field};

/// Whether `field` is a decimal or hexadecimal number, an infinity or a NaN.
pub(crate) fn is_number(field: &str) -> bool {
    field.parse::<f64>().is_ok() || field::number(field).is_ok()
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
    let exact = field::number(field).map_err(|_| {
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
pub(super) fn exact(format: Format, field: &str) -> Result<u128, ParseError> {
    match nearest(format, field)? {
        (bits, false) => Ok(bits),
        (_, true) => Err(ParseError::expected(
            format_args!("a number that binary{} holds exactly", format.width()),
            field,
        )),
    }
}

pub(super) fn decode(format: Format, bits: u128) -> BinFloat {
    BinaryInterchange::from_bits(format, bits).to_bin_float()
}

/// The shortest decimal that reads back as the same binary64 number, or else hexadecimal.
pub(super) fn write(format: Format, bits: u128) -> String {
    match f64::from_bits(bits as u64) {
        x if format == Format::BINARY64 && !x.is_nan() => format!("{x:?}"),
        _ => decode(format, bits).to_hex(),
    }
}

/// A number and its encoding, as a failure shows them.
pub(super) fn with_bits(format: Format, bits: u128) -> String {
    let digits = format.width() as usize / 4;
    format!("{} ({bits:0digits$X})", write(format, bits))
}

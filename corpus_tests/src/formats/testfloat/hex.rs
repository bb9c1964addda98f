//! Fixed-width hexadecimal fields.

/// The value of a field of 1 to 8, 16 to 24, or 32 digits in either case.
#[inline(always)]
pub(super) fn parse(field: &[u8]) -> Option<u128> {
    match field.as_chunks() {
        ([], short) if short.len() <= 8 => parse_short(short).map(u128::from),
        ([word], []) => parse_sixteen(word).map(u128::from),
        ([high], low) if low.len() <= 8 => Some(
            u128::from(parse_sixteen(high)?) << (4 * low.len()) | u128::from(parse_short(low)?),
        ),
        ([high, low], []) => {
            Some(u128::from(parse_sixteen(high)?) << 64 | u128::from(parse_sixteen(low)?))
        }
        _ => None,
    }
}

#[inline(always)]
fn parse_short(digits: &[u8]) -> Option<u32> {
    /// Any other byte is -1, which leaves the whole field negative.
    const VALUES: [i8; 256] = {
        let (mut values, mut byte) = ([-1; 256], 0);
        while byte < values.len() {
            if let Some(value) = (byte as u8 as char).to_digit(16) {
                values[byte] = value as i8;
            }
            byte += 1;
        }
        values
    };
    let append = |high: i64, &byte: &u8| high << 4 | i64::from(VALUES[usize::from(byte)]);
    digits.iter().fold(0, append).try_into().ok()
}

/// The check compiles to a few vector instructions, and the digits are packed eight at a time.
#[inline(always)]
fn parse_sixteen(digits: &[u8; 16]) -> Option<u64> {
    let pack = |digits: &[u8; 8]| {
        let word = u64::from_be_bytes(*digits);
        // Of the digits, only letters have bit 6 set.
        let nibbles = (word & 0x0f0f_0f0f_0f0f_0f0f) + (word >> 6 & 0x0101_0101_0101_0101) * 9;
        let bytes = (nibbles | nibbles >> 4) & 0x00ff_00ff_00ff_00ff;
        let halves = (bytes | bytes >> 8) & 0x0000_ffff_0000_ffff;
        (halves | halves >> 16) & 0xffff_ffff
    };
    let all_digits = digits.iter().fold(true, |all, &byte| all & is_digit(byte));
    let halves = digits.as_chunks().0;
    all_digits.then(|| pack(&halves[0]) << 32 | pack(&halves[1]))
}

/// `is_ascii_hexdigit`, in a form that vectorises.
#[inline(always)]
fn is_digit(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 6) | (byte.wrapping_sub(b'0') < 10)
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_standard_library_on_every_byte_in_every_place() {
        for width in [1, 2, 4, 8, 16, 20, 32] {
            for (place, byte) in (0..width).flat_map(|place| (0..=255).map(move |b| (place, b))) {
                let mut field = b"09afAF1827364554e3D2c1B0fF00a9A9"[..width].to_vec();
                field[place] = byte;
                let expected = (byte.is_ascii_hexdigit())
                    .then(|| u128::from_str_radix(str::from_utf8(&field).unwrap(), 16).unwrap());
                assert_eq!(super::parse(&field), expected, "{field:?}");
            }
        }
    }
}

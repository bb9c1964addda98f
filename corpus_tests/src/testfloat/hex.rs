//! Fixed-width hexadecimal fields, eight digits at a time.

/// The value of a field of 1, 2, 4, 8, 16 or 32 digits in either case.
#[inline(always)]
pub(super) fn parse(field: &[u8]) -> Option<u128> {
    let (words, short) = field.as_chunks::<8>();
    if words.is_empty() {
        let mut word = [b'0'; 8];
        word[8 - short.len()..].copy_from_slice(short);
        return parse_word(word).map(u128::from);
    }
    debug_assert!(short.is_empty());
    (words.iter()).try_fold(0, |high, &word| {
        Some(high << 32 | u128::from(parse_word(word)?))
    })
}

#[inline(always)]
fn parse_word(digits: [u8; 8]) -> Option<u32> {
    const fn each(byte: u8) -> u64 {
        u64::from_ne_bytes([byte; 8])
    }
    /// Sets the top bit of each byte from `low` to `high`. ASCII bytes never carry.
    const fn within(word: u64, low: u8, high: u8) -> u64 {
        word.wrapping_add(each(0x80 - low)) & !word.wrapping_add(each(0x7f - high)) & each(0x80)
    }

    let word = u64::from_be_bytes(digits);
    let letters = within(word | each(0x20), b'a', b'f');
    if (within(word, b'0', b'9') | letters) & !word != each(0x80) {
        return None;
    }
    let nibbles = (word & each(0x0f)) + (letters >> 7) * 9;
    let bytes = (nibbles | nibbles >> 4) & 0x00ff_00ff_00ff_00ff;
    let halves = (bytes | bytes >> 8) & 0x0000_ffff_0000_ffff;
    Some((halves | halves >> 16) as u32)
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_the_standard_library_on_every_byte_in_every_place() {
        for width in [1, 2, 4, 8, 16, 32] {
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

//! Hexadecimal text. An input is two bytes that choose a context, then the text.

#![no_main]

use bin_float::{BinFloat, ErrorKind};
use fuzz::{assert_same, context_and_text};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((context, text)) = context_and_text(input) else {
        return;
    };
    let rounded = BinFloat::from_hex_ctx(text, &context);
    let exact = BinFloat::from_hex_exact(text);
    let spelled = spelled_number(text);
    let Ok((rounded, flags)) = rounded else {
        assert!(spelled.is_none());
        assert_eq!(exact.unwrap_err().kind(), ErrorKind::Syntax);
        return;
    };
    let Ok(exact) = exact else {
        assert_eq!(exact.unwrap_err().kind(), ErrorKind::Range);
        return;
    };
    let read_back = BinFloat::from_hex_exact(&exact.to_hex()).unwrap();
    assert!(read_back.is_identical(&exact));
    let capitals = BinFloat::from_hex_exact(&text.to_ascii_uppercase()).unwrap();
    assert!(capitals.is_identical(&exact));

    assert_eq!(exact.is_finite(), spelled.is_some());
    let Some((digits, scale)) = spelled else {
        return;
    };
    assert_eq!(exact.is_sign_negative(), text.starts_with('-'));
    assert_eq!(exact.is_zero(), digits.is_empty());
    if !exact.is_zero() {
        let shift = i128::from(exact.exponent2()) - scale;
        assert_eq!(format!("{:x}", exact.coefficient() << shift), digits);
    }
    let (rounded_later, later_flags) = exact.round_ctx(&context);
    assert_same(&rounded, &rounded_later);
    assert_eq!(flags, later_flags);
    assert_same(&format!("{exact:#x}").parse().unwrap(), &exact);
});

/// The significant digits and the power of two of a finite number, read without the library.
fn spelled_number(text: &str) -> Option<(String, i128)> {
    let text = text.to_ascii_lowercase();
    let text = text.strip_prefix(['+', '-']).unwrap_or(&text);
    let text = text.strip_prefix("0x").unwrap_or(text);
    let (significand, exponent) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = significand.split_once('.').unwrap_or((significand, ""));
    let digits = [whole, fraction].concat();
    let made_of = |text: &str, radix| !text.is_empty() && text.chars().all(|c| c.is_digit(radix));
    let power = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    (made_of(&digits, 16) && made_of(power, 10)).then(|| {
        // Only a zero can be held with an exponent beyond 64 bits.
        let exponent = exponent.parse::<i64>().unwrap_or(0);
        let scale = i128::from(exponent) - 4 * fraction.len() as i128;
        (digits.trim_start_matches('0').into(), scale)
    })
}

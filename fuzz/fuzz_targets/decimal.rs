//! Decimal text. An input is two bytes that choose a context, then the text.

#![no_main]

use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode};
use fuzz::{assert_same, context_and_text, is_well_within_range};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((context, text)) = context_and_text(input) else {
        return;
    };
    let read = |text: &str, context| BinFloat::from_decimal_ctx(text, &context);
    let parsed = text.parse::<BinFloat>();
    let Ok(double) = text.parse::<f64>() else {
        // The library's only other spellings are those of NaNs.
        assert!(read(text, context).ok().is_none_or(|(x, _)| x.is_nan()));
        return;
    };
    let (rounded, flags) = read(text, context).unwrap();
    if double.is_nan() {
        assert!(rounded.is_nan());
        return;
    }
    assert_same(
        &read(text, BinaryContext::binary64()).unwrap().0,
        &double.into(),
    );
    let single = text.parse::<f32>().unwrap();
    assert_same(
        &read(text, BinaryContext::binary32()).unwrap().0,
        &single.into(),
    );

    // A number rounded to odd with two more bits rounds on as the exact one does.
    let wider = BinaryContext::unbounded(context.precision() + 70, BinaryRoundingMode::ToOdd);
    let (wide, _) = read(text, wider).unwrap();
    if is_well_within_range(&wide) {
        let (rounded_twice, later_flags) = wide.round_ctx(&context);
        assert_same(&rounded, &rounded_twice);
        assert_eq!(flags, later_flags);
        let parsed = parsed.unwrap();
        let printed = format!("{parsed:e}");
        assert_eq!(significant_digits(&printed), significant_digits(text));
    }

    let nearest = context.with_rounding(BinaryRoundingMode::TiesToEven);
    let shortest = rounded.to_shortest(&nearest);
    assert_same(&read(&shortest, nearest).unwrap().0, &rounded);
});

fn significant_digits(text: &str) -> String {
    let significand = text.split(['e', 'E']).next().unwrap();
    let digits = String::from_iter(significand.chars().filter(char::is_ascii_digit));
    digits.trim_matches('0').into()
}

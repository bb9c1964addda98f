//! The `decimal` format.

use bin_float::BinaryInterchangeFormat as Format;
use corpus_tests::{Refusal, Subject, Unjudged, Verdict};

use crate::support::{check, row};

#[test]
fn one_wrong_bit_in_any_format_fails_a_row() {
    // The first row ends like a TestFloat row.
    let text = "4900 41200000 4024000000000000 10\n\
                4901 41200000 4024000000000000 10\n\
                4900 41200001 4024000000000000 10\n\
                4900 41200000 4024000000000001 10\n\
                0000 00000000 0000000000000000 -0\n";
    let record = check("data/tens.txt", text);
    assert_eq!(record.summary.to_string(), "1 passed, 4 failed");
    assert_eq!(record.lines(), [2, 3, 4, 5]);
    assert_eq!(record.rows[0].0.to_string(), "tens:2");
}

#[test]
fn a_missing_format_neither_passes_a_row_nor_hides_a_failure() {
    struct OnlySingle;

    impl Subject for OnlySingle {
        fn parse_decimal(&self, text: &str, format: Format) -> Result<u128, Refusal> {
            let bits = text.parse::<f32>().unwrap().to_bits().into();
            (format == Format::BINARY32)
                .then_some(bits)
                .ok_or(Refusal::Unsupported)
        }
    }

    let right = row("-", "3C00 3F800000 3FF0000000000000 1");
    assert_eq!(right.judge(&Unjudged), Verdict::Unsupported);
    assert_eq!(right.judge(&OnlySingle), Verdict::Unsupported);
    let wrong = row("-", "3C00 3F800001 3FF0000000000000 1");
    let Verdict::Failed(failure) = wrong.judge(&OnlySingle) else {
        panic!("a wrong bit did not fail");
    };
    assert_eq!(failure.operation, "decimal to binary32");
    assert_eq!(failure.actual, "0x1p0 (3F800000)");
}

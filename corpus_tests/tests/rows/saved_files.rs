//! Files as people save them give the same rows, through both ways of reading.

use corpus_tests::{ReadOptions, read_rows};

use crate::support::check;

/// In each, the first row passes and the second fails.
const CLEAN: [(&str, &str); 5] = [
    ("hard_sqrt", "9.0 0x3p0\n1e2 11.0\n"),
    ("f16_add", "3C00 3C00 4000 00\n3C00 3C00 4001 00\n"),
    ("sqrt", "53 53 n 0x9p0 0x3p0\n53 53 n 0x9p0 0xap0\n"),
    (
        "powers",
        "11 n 3 -1 0 3 6c0 -9 0 0\n11 n 3 -1 0 3 6c1 -9 0 0\n",
    ),
    (
        "rows",
        "# mpfr-elementary-v1\nmul 9 n -0x0p0 0xap0 0 0x0p0 0 0 0\nadd 9 n inf inf 0 nan 0 0 0\n",
    ),
];

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(to_bytes)
        .collect()
}

#[test]
fn harmless_differences_change_nothing() {
    for (name, text) in CLEAN {
        let clean = check(name, text);
        assert_eq!(clean.summary.to_string(), "1 passed, 1 failed");
        let variants: [Vec<u8>; _] = [
            text.replace('\n', "\r\n").into(),
            format!("\u{feff}{text}").into(),
            utf16(text, u16::to_le_bytes),
            utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
            text.replace(' ', "\t").into(),
            text.replace(' ', ",").replace('\n', ",,\n").into(),
            format!("  {}", text.replace(' ', " ,  ")).into(),
            text.replace('\n', " # a remark\n").into(),
            text.to_uppercase().into(),
            text.to_lowercase().into(),
            text.trim_end().into(),
            [text.as_bytes(), b"\n \n,,,\n# Latin-1: \xe9\n"].concat(),
        ];
        for bytes in variants {
            assert_eq!(check(name, &bytes), clean, "{}", bytes.escape_ascii());
            assert_eq!(
                read_rows(name, &bytes, &ReadOptions::default())
                    .unwrap()
                    .len(),
                2
            );
        }
    }
}

#[test]
fn blank_lines_and_long_preambles_only_move_the_line_numbers() {
    for (name, text) in CLEAN {
        let record = check(name, "# A licence.\n\n".repeat(1000) + text);
        assert_eq!(record.summary, check(name, text).summary);
        assert_eq!(record.lines(), [2000 + text.lines().count() as u64]);
    }
}

#[test]
fn a_carriage_return_never_hides_a_row_in_a_comment() {
    let record = check("f16_add", "3C00 3C00 4000 00\n# next\r3C00 3C00 4001 00\n");
    assert!(record.diagnostics[0].starts_with("f16_add:2: a carriage return"));
}

#[test]
fn any_damaged_byte_gives_a_row_or_a_diagnostic() {
    for (name, text) in CLEAN {
        for place in 0..text.len() {
            for byte in *b"\0\xff-@.9xp " {
                let mut bytes = text.as_bytes().to_vec();
                bytes[place] = byte;
                let outcome = read_rows(name, &bytes, &ReadOptions::default());
                let joins_lines = text.as_bytes()[place] == b'\n';
                assert!(
                    joins_lines || !outcome.is_ok_and(|rows| rows.len() != 2),
                    "{}",
                    bytes.escape_ascii()
                );
            }
        }
    }
}

//! Files as people save them give the same rows, through both ways of reading.

use std::fs;

use corpus_tests::{ReadOptions, Row, Verdict, engine::Input, read_rows};

use crate::support::{Record, check, engine};

/// In each, the first row passes and the second fails.
const CLEAN: [(&str, &str); 7] = [
    (
        "tens",
        "4900 41200000 4024000000000000 1e1\n7C00 7F800000 7FF0000000000001 inf\n",
    ),
    (
        "mined",
        "# hard-cases-v1 binary32 exp\n-inf 0x0p0\nnan 1e0\n",
    ),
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

/// `text` in other forms that keep its line numbers.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let quoted = |line| format!("\"{}\"\n", str::replace(line, ' ', "\",\""));
    vec![
        text.replace('\n', "\r\n").into(),
        text.replacen('\n', "\r\n", 1).into(),
        format!("\u{feff}{text}").into(),
        utf16(text, u16::to_le_bytes),
        utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
        text.replace(' ', "\t").into(),
        text.replace(' ', ",").replace('\n', ",,\n").into(),
        text.replace(' ', ";").into(),
        String::from_iter(text.lines().map(quoted)).into(),
        format!("  {}", text.replace(' ', " ,  ")).into(),
        text.replace('\n', " # a remark; \"1,5\"\n").into(),
        text.replace('\n', "#remark\n").into(),
        text.to_uppercase().into(),
        text.to_lowercase().into(),
        text.trim_end().into(),
        [text.as_bytes(), b"\n \n,,,\n# Latin-1: \xe9\n"].concat(),
    ]
}

#[test]
fn harmless_differences_change_nothing() {
    for (name, text) in CLEAN {
        let clean = check(name, text);
        assert_eq!(clean.summary.to_string(), "1 passed, 1 failed");
        for bytes in saved_forms(text) {
            let mut saved = check(name, &bytes);
            // A failure quotes a decimal string as it was written.
            if let [(_, Verdict::Failed(failure))] = &mut saved.rows[..]
                && name == "tens"
            {
                failure.operands[0].make_ascii_lowercase();
            }
            assert_eq!(saved, clean, "{}", bytes.escape_ascii());
            let rows = read_rows(name, &bytes, &ReadOptions::default());
            assert_eq!(rows.unwrap().len(), 2);
        }
    }
}

#[test]
fn harmless_differences_change_no_input() {
    let text = "0x1p1 -inf ERANGE\n1e0 nan EDOM\n";
    let expected = [[0x4000_0000, 0xff80_0000], [0x3f80_0000, 0x7fc0_0000]];
    for name in ["powf.wc", "POWF.WC", "powf.csv"] {
        let titled = format!("x y\n\n{text}").into();
        for bytes in saved_forms(text).into_iter().chain([titled]) {
            let rows = read_rows(name, &bytes, &ReadOptions::default()).unwrap();
            let arguments = rows.iter().map(|row| match &row.row {
                Row::Input(input) => input.arguments(),
                other => panic!("taken for {other:?}"),
            });
            assert!(arguments.eq(expected), "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn paths_may_hold_spaces_and_accents() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("données d'été");
    fs::create_dir(&folder).unwrap();
    for (name, text) in CLEAN {
        for accented in ["résumé", "re\u{301}sume\u{301}"] {
            let path = folder.join(format!("{accented} {name} (2).TXT"));
            fs::write(&path, text).unwrap();
            let record = Record::default().run(engine(), Input::path(path));
            assert_eq!(record.summary, check(name, text).summary, "{name}");
        }
    }
}

#[test]
fn an_ambiguous_form_is_refused_with_its_cause() {
    for (line, cause) in [
        ("0,25;0,5", "decimal comma"),
        ("\"0,25\"", "decimal comma"),
        ("#NAME?,nan", "`#NAME?` stands where a number was lost"),
        ("-1,#NUM!", "`#NUM!`"),
        ("inf 1.#INF00", "`#INF`"),
    ] {
        for (text, number) in [(format!("{line}\n4 2.0"), 1), (format!("4 2.0\n{line}"), 2)] {
            let message = &check("hard_sqrt", text).diagnostics[0];
            let place = format!("hard_sqrt:{number}: ");
            assert!(
                message.starts_with(&place) && message.contains(cause),
                "{message}"
            );
        }
    }
}

#[test]
fn a_z_that_became_a_capital_is_named_as_the_cause() {
    let record = check("sqrt", "53 53 Z 0X9P0 0X3P0\n53 53 Z 0X0P0 0X0P0\n");
    let [(_, Verdict::Failed(failure))] = &record.rows[..] else {
        panic!("an exact result passed as inexact");
    };
    for message in [&failure.operation, &record.diagnostics[0]] {
        assert!(message.contains("`z` is plain toward zero"), "{message}");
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
            for byte in *b"\0\xff-@.9xp ;\"" {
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

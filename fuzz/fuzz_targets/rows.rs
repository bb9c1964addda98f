//! Every row format, and its detection. An input is a line `NAME[|FORMAT[|FUNCTION]]`, which
//! gives the file's name and the options, then the file.

#![no_main]

use std::{io, num::NonZeroUsize};

use bin_float::BinFloat;
use corpus_tests::engine::{Engine, Input, Observer, Source};
use corpus_tests::limits::MAX_DIAGNOSTICS;
use corpus_tests::{
    BinFloatSubject, Call, Diagnostic, NumberedRow, Operation, ReadOptions, Row, RowName, Verdict,
    read_rows,
};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((name, options, bytes)) = split(input) else {
        return;
    };
    let read = |bytes: &[u8]| read_rows(name, bytes, &options);
    let rows = read(bytes);
    match &rows {
        Ok(rows) => rows.iter().for_each(|row| judge_if_cheap(&row.row)),
        Err(diagnostics) => {
            assert!((1..=MAX_DIAGNOSTICS + 1).contains(&diagnostics.len()));
            for Diagnostic { cause, .. } in diagnostics {
                assert!(cause.len() < 1000 && !cause.contains(char::is_control));
            }
        }
    }
    let Ok(text) = str::from_utf8(bytes) else {
        return;
    };
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let streamed = stream(name, text, &options);
    let Ok(rows) = rows else {
        return;
    };
    assert_eq!(streamed, Vec::from_iter(rows.iter().map(|row| row.line)));

    let windows = format!(
        "\u{feff}{}",
        text.replace('\n', " \r\n").replace(' ', "\t ")
    );
    assert_eq!(
        contents(&read(windows.as_bytes()).unwrap()),
        contents(&rows)
    );
    for row in &rows {
        check_written_form(name, &row.row);
    }
});

fn split(input: &[u8]) -> Option<(&str, ReadOptions, &[u8])> {
    let end = input.iter().position(|&byte| byte == b'\n')?;
    let mut parts = str::from_utf8(&input[..end]).ok()?.split('|');
    // The engine would unpack an archive, and the readers never see one.
    let is_plain = |name: &&str| !name.contains("xz") && !name.contains("tar");
    let name = parts.next().filter(is_plain)?;
    let options = ReadOptions {
        format: parts.next().and_then(|format| format.parse().ok()),
        function: parts.next().map(String::from),
        ..ReadOptions::default()
    };
    Some((name, options, &input[end + 1..]))
}

/// The lines of the rows that the engine reads. Checks that it passes over no line but a title.
fn stream(name: &str, text: &str, options: &ReadOptions) -> Vec<u64> {
    let bytes = format!("\u{feff}{text}").into_bytes();
    let input = Input::reader(name, &bytes[..]).with_options(options.clone());
    let mut met = Met::default();
    let engine = Engine::reading().with_threads(NonZeroUsize::MIN);
    engine.run([input], &mut met).unwrap();
    assert!(!met.rows.is_empty() || !met.bad_lines.is_empty());

    // Without a row, the file may have been refused as a whole.
    if !met.rows.is_empty() && met.bad_lines.len() <= MAX_DIAGNOSTICS {
        let has_fields = |line: &str| {
            let content = line.split('#').next().unwrap();
            content.contains(|c: char| !c.is_ascii_whitespace() && !",;\"".contains(c))
        };
        let lines = (1..).zip(text.lines()).filter(|(_, line)| has_fields(line));
        for (index, (number, _)) in lines.enumerate() {
            let times_met = usize::from(met.rows.contains(&number))
                + usize::from(met.bad_lines.contains(&Some(number)));
            assert!(
                times_met == 1 || (times_met, index) == (0, 0),
                "line {number}"
            );
        }
    }
    met.rows
}

#[derive(Default)]
struct Met {
    rows: Vec<u64>,
    bad_lines: Vec<Option<u64>>,
}

impl Observer for Met {
    fn read(&mut self, _: &Source, line: u64, _: &Row) -> io::Result<()> {
        self.rows.push(line);
        Ok(())
    }

    fn row(&mut self, _: &Source, name: RowName, _: &Verdict) -> io::Result<()> {
        panic!("an engine that only reads judged {name}")
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.bad_lines.push(diagnostic.line);
        Ok(())
    }
}

/// Each row's name and content.
fn contents(rows: &[NumberedRow]) -> Vec<(RowName, String)> {
    let content = |row| written(row).map_or_else(|| format!("{row:?}"), |(.., text)| text);
    Vec::from_iter(rows.iter().map(|row| (row.name(), content(&row.row))))
}

/// The format, the function and the text of a row, if its format has a writer.
fn written(row: &Row) -> Option<(&'static str, String, String)> {
    let operation = row.operation().to_string();
    Some(match row {
        Row::MpfrData(row) => ("mpfr-data", operation, row.to_string()),
        Row::MpfrPow(row) => ("mpfr-pow", operation, row.to_string()),
        Row::MpfrElementary(row) => ("mpfr-elementary", operation, row.to_string()),
        Row::HardCase(row) => (
            "hard-cases",
            row.input.function().to_string(),
            row.to_string(),
        ),
        Row::Input(row) => ("inputs", row.function().to_string(), row.to_string()),
        _ => return None,
    })
}

fn check_written_form(name: &str, row: &Row) {
    let Some((format, function, text)) = written(row) else {
        return;
    };
    let options = ReadOptions {
        format: Some(format.parse().unwrap()),
        function: Some(function),
        ..ReadOptions::default()
    };
    let rows = read_rows(name, text.as_bytes(), &options).unwrap();
    assert_eq!(written(&rows[0].row).unwrap().2, text);
}

/// The verdict is free. A panic is a finding even though the judge contains it.
fn judge_if_cheap(row: &Row) {
    const BITS: u32 = 600;
    let is_angle = matches!(
        row.operation(),
        Operation::Sin | Operation::Cos | Operation::Tan
    );
    // Reducing an angle takes as many bits of pi as its exponent says, up to a limit below 2^25.
    let is_cheap = |x: &BinFloat| !is_angle || !(20_000..1 << 25).contains(&x.exponent2());
    let is_cheap = match row {
        Row::MpfrData(row) => row.precision <= BITS && is_cheap(&row.input),
        Row::MpfrPow(row) => row.precision <= BITS,
        Row::MpfrElementary(row) => {
            let Call {
                operands, context, ..
            } = &row.call;
            context.precision() <= BITS && operands.iter().all(is_cheap)
        }
        _ => true,
    };
    if is_cheap {
        let _ = row.judge(&BinFloatSubject);
    }
}

//! Archives, whole and damaged.

use std::io::Write;

use corpus_tests::engine::{Input, Selection};
use lzma_rust2::{XzOptions, XzWriter};

use crate::support::{RIGHT, Record, WRONG, check, engine};

fn xz(bytes: &[u8]) -> Vec<u8> {
    let mut writer = XzWriter::new(Vec::new(), XzOptions::with_preset(0)).unwrap();
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap()
}

fn tar(members: &[(&str, &str)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, text) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        builder
            .append_data(&mut header, name, text.as_bytes())
            .unwrap();
    }
    builder.into_inner().unwrap()
}

fn sample() -> Vec<u8> {
    tar(&[
        ("v/f16_add", RIGHT),
        ("README", "Vectors."),
        ("f16_add_rmin", WRONG),
        ("sqrt", "1 1 n 4 2"),
    ])
}

fn totals(record: &Record) -> Vec<String> {
    assert!(record.diagnostics.is_empty(), "{:?}", record.diagnostics);
    record
        .files
        .iter()
        .map(|(file, summary)| format!("{file}: {summary}"))
        .collect()
}

#[test]
fn each_member_is_a_file_of_its_own() {
    let expected = [
        "a.tar.xz/v/f16_add: 1 passed, 0 failed",
        "a.tar.xz/f16_add_rmin: 0 passed, 1 failed",
        "a.tar.xz/sqrt: 1 passed, 0 failed",
    ];
    let archive = xz(&sample());
    assert_eq!(totals(&check("a.tar.xz", &archive)), expected);
    let selections = vec![("f16_add", Selection::Skip), ("sqrt", Selection::Stop)];
    let record = Record {
        selections,
        ..Record::default()
    };
    assert_eq!(
        totals(&record.run(engine(), Input::reader("a.tar.xz", &archive[..]))),
        expected[1..2]
    );
}

#[test]
fn joined_xz_streams_are_all_read() {
    let joined = [xz(RIGHT.as_bytes()), xz(WRONG.as_bytes())].concat();
    assert_eq!(
        totals(&check("f16_add.XZ", joined)),
        ["f16_add.XZ: 1 passed, 1 failed"]
    );
}

#[test]
fn truncation_anywhere_is_caught() {
    for (name, whole, step) in [
        ("a.tar.xz", xz(&sample()), 1),
        ("f16_add.xz", xz(RIGHT.as_bytes()), 1),
        ("a.tar", sample(), 8),
    ] {
        for length in (0..whole.len()).step_by(step) {
            assert!(
                !check(name, &whole[..length]).diagnostics.is_empty(),
                "{name} cut at {length}"
            );
        }
    }
}

#[test]
fn a_cut_between_whole_xz_streams_is_caught_in_an_archive() {
    // A stream for each block of the archive, so also for each member.
    let streams = Vec::from_iter(sample().chunks(512).map(xz));
    assert_eq!(totals(&check("a.tar.xz", streams.concat())).len(), 3);
    for count in 1..streams.len() {
        let record = check("a.tar.xz", streams[..count].concat());
        assert!(!record.diagnostics.is_empty(), "{count} streams");
    }
}

#[test]
fn rows_behind_an_end_mark_are_not_passed_over() {
    let joined = [tar(&[("f16_add", RIGHT)]), tar(&[("f16_add", WRONG)])];
    let mut blanked = sample();
    blanked[1024..1536].fill(0);
    for (name, bytes) in [
        ("a.tar", joined.concat()),
        ("a.tar.xz", joined.map(|part| xz(&part)).concat()),
        ("a.tar", blanked),
    ] {
        let diagnostics = check(name, bytes).diagnostics;
        assert!(diagnostics[0].contains("data follows its end mark"));
    }
}

#[test]
fn corruption_anywhere_is_caught() {
    let whole = xz(&sample());
    for place in 0..whole.len() {
        let mut damaged = whole.clone();
        damaged[place] ^= 0x10;
        assert!(
            !check("a.tar.xz", damaged).diagnostics.is_empty(),
            "byte {place}"
        );
    }
}

#[test]
fn a_dictionary_past_the_limit_is_refused() {
    // Block headers that ask for 128 and 256 MiB, each with its checksum.
    let with_header = |header: [u8; 12]| {
        let mut stream = xz(RIGHT.as_bytes());
        stream[12..24].copy_from_slice(&header);
        check("f16_add.xz", stream)
    };
    let within = with_header([2, 0, 33, 1, 30, 0, 0, 0, 155, 7, 81, 102]);
    assert_eq!(totals(&within), ["f16_add.xz: 1 passed, 0 failed"]);
    let past = with_header([2, 0, 33, 1, 32, 0, 0, 0, 9, 136, 165, 118]).diagnostics;
    assert!(past[0].contains("130 MiB"), "{past:?}");
}

#[test]
fn an_archive_without_rows_is_refused() {
    assert_eq!(
        check("a.tar", tar(&[])).diagnostics,
        ["a.tar: bad archive: it has no row files"]
    );
    assert_eq!(
        check("a.tar", tar(&[("f16_add", "")])).diagnostics,
        ["a.tar/f16_add: the file has no rows"]
    );
}

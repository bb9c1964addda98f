//! Order, shards, selections and limits.

use std::io::{self, Read};

use corpus_tests::{
    Shard, Summary,
    engine::{Input, Selection},
    limits::MAX_DIAGNOSTICS,
};

use crate::support::{RIGHT, Record, WRONG, check, engine};

const LINES: u64 = 30_000;

/// Several chunks of rows, with failures and comments among them.
fn long_file() -> String {
    let line = |number| match number {
        _ if number % 1000 == 0 => WRONG,
        _ if number % 7 == 0 => "# 7\n",
        _ => RIGHT,
    };
    (1..=LINES).map(line).collect()
}

#[test]
fn the_output_is_in_order_on_any_number_of_threads() {
    let text = long_file();
    for threads in [1, 2, 7] {
        let engine = engine().with_threads(threads.try_into().unwrap());
        let record = Record::default().run(engine, Input::reader("f16_add", text.as_bytes()));
        assert_eq!(record.lines(), Vec::from_iter((1000..=LINES).step_by(1000)));
        assert_eq!(record.summary.passed, text.matches(RIGHT).count() as u64);
        assert_eq!(record.files, [("f16_add".into(), record.summary)]);
    }
}

#[test]
fn shards_add_up_to_the_serial_run() {
    let text = long_file();
    let run = |shard| {
        let engine = engine().with_shard(shard).with_every_verdict(true);
        Record::default().run(engine, Input::reader("f16_add", text.as_bytes()))
    };
    let serial = run(Shard::WHOLE);
    assert_eq!(serial.rows.len() as u64, serial.summary.total());
    for count in [2, 7] {
        let mut total = Summary::default();
        for index in 0..count {
            let shard = run(Shard::new(index, count).unwrap());
            let share = serial
                .rows
                .iter()
                .skip(index as usize)
                .step_by(count as usize);
            assert!(shard.rows.iter().eq(share));
            total += shard.summary;
        }
        assert_eq!(total, serial.summary);
    }
}

#[test]
fn single_lines_can_be_selected() {
    let text = long_file();
    let lines = Selection::Lines([1, 14, 20_000, LINES, LINES + 1].into());
    let record = Record {
        selections: vec![("f16_add", lines)],
        ..Record::default()
    };
    let record = record.run(
        engine().with_every_verdict(true),
        Input::reader("f16_add", text.as_bytes()),
    );
    assert_eq!(record.lines(), [1, 20_000, LINES]);
    assert_eq!(record.summary.to_string(), "1 passed, 2 failed");
    assert_eq!(
        record.diagnostics,
        [
            "f16_add:14: no row is on this line",
            "f16_add:30001: no row is on this line"
        ]
    );
}

/// The same text for ever.
struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill_with(|| self.0.next().unwrap());
        Ok(buffer.len())
    }
}

fn endless(start: &'static str, repeated: &'static str) -> Record {
    let stream = start.as_bytes().chain(Endless(repeated.bytes().cycle()));
    Record::default().run(engine(), Input::reader("f16_add", stream))
}

#[test]
fn endless_bad_input_is_refused() {
    assert_eq!(
        endless(RIGHT, "0").diagnostics,
        ["f16_add:2: the line is longer than 8 MiB"]
    );
    assert_eq!(
        endless("", "# More.\n").diagnostics,
        ["f16_add: the file has no rows in its first 8 MiB"]
    );
    let diagnostics = endless(RIGHT, "3C00\n").diagnostics;
    assert_eq!(
        diagnostics[MAX_DIAGNOSTICS..],
        ["f16_add:22: more than 20 bad lines; giving up on this file"]
    );
}

#[test]
fn a_row_may_be_longer_than_a_chunk() {
    let third = "5".repeat(50_000);
    let text = format!("div 199999 z 0x1 0x3 0 0x0.{third} 1 0 0\n").repeat(2);
    assert_eq!(
        check("rows", text).summary.to_string(),
        "2 passed, 0 failed"
    );
}

#[test]
fn a_stream_that_fails_is_a_diagnostic() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the generator died"))
        }
    }
    let text = RIGHT.repeat(10_000);
    let record = Record::default().run(
        engine(),
        Input::reader("f16_add", text.as_bytes().chain(Broken)),
    );
    assert_eq!(record.diagnostics, ["f16_add: the generator died"]);
}

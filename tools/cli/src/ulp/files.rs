//! Rows from files, and from the built-in survey.

use std::io;

use corpus_tests::{
    Diagnostic, ReadOptions, Row, Shard, Summary, TestFloatFunction,
    engine::{Engine, Input, Observer, Source},
    read_rows,
};

use super::work::{BATCH_ROWS, Batch, Queue};
use crate::{
    inputs::Inputs,
    output::printable,
    progress::Progress,
    status::{MOST_DIAGNOSTICS, complain},
    survey,
};

const BAD_INPUT: &str = "the input has errors, so nothing is reported";

pub fn feed(
    inputs: &Inputs,
    options: ReadOptions,
    shard: Shard,
    queue: &mut Queue,
) -> Result<(), String> {
    let progress = Progress::new(|| inputs.stored_size());
    gather(inputs.open(options), None, shard, progress, queue)
}

/// The built-in hard cases of one function, or of all.
pub fn feed_survey(
    only: Option<TestFloatFunction>,
    shard: Shard,
    queue: &mut Queue,
) -> Result<(), String> {
    let holds = |name, text: &str, function| {
        let rows = read_rows(name, text.as_bytes(), &ReadOptions::default()).unwrap_or_default();
        (rows.iter())
            .any(|row| matches!(&row.row, Row::HardCase(case) if case.input.function() == function))
    };
    let files = (survey::FILES.iter())
        .filter(|(name, text)| only.is_none_or(|only| holds(name, text, only)));
    let inputs = Vec::from_iter(files.map(|(name, text)| Input::reader(name, text.as_bytes())));
    match only {
        Some(function) if inputs.is_empty() => Err(format!(
            "there are no built-in cases of {function}; give a file, --range or --exhaustive"
        )),
        _ => gather(inputs, Some("survey"), shard, Progress::new(|| None), queue),
    }
}

fn gather<'a>(
    inputs: impl IntoIterator<Item = Input<'a>>,
    set: Option<&str>,
    shard: Shard,
    progress: Progress,
    queue: &mut Queue,
) -> Result<(), String> {
    let engine = Engine::reading()
        .with_shard(shard)
        .with_threads(queue.threads);
    let mut gatherer = Gatherer {
        queue,
        set,
        batch: None,
        rows: 0,
        diagnostics: 0,
        progress,
    };
    let summary = engine.run(inputs, &mut gatherer);
    match summary.map_err(|error| error.to_string())?.diagnostics {
        0 => Ok(()),
        _ => Err(BAD_INPUT.into()),
    }
}

struct Gatherer<'a, 'b, 'c> {
    queue: &'a mut Queue<'b, 'c>,
    /// The name of all sets, unless each has its file's.
    set: Option<&'a str>,
    batch: Option<Batch>,
    rows: u64,
    diagnostics: usize,
    progress: Progress,
}

impl Gatherer<'_, '_, '_> {
    fn send(&mut self) -> io::Result<()> {
        let push = |batch: Batch| self.queue.push(batch.function, || batch);
        self.batch
            .take()
            .map_or(Ok(()), push)
            .map_err(io::Error::other)
    }
}

impl Observer for Gatherer<'_, '_, '_> {
    fn read(&mut self, source: &Source, line: u64, row: &Row) -> io::Result<()> {
        let (input, stated) = match row {
            Row::HardCase(case) => (&case.input, Some(case.expected)),
            Row::Input(input) => (input, None),
            _ => {
                let cause =
                    "these are neither hard cases nor bare inputs; `binfloat check` reads them";
                return Err(io::Error::other(Diagnostic::new(source, Some(line), cause)));
            }
        };
        let batch = self.batch.get_or_insert_with(|| Batch {
            set: self
                .set
                .map_or_else(|| printable(source.file_name()), str::to_owned),
            place: format!("{source}:"),
            function: input.function(),
            rows: Vec::new(),
            arguments: Vec::new(),
            stated: Vec::new(),
        });
        batch.rows.push(line);
        batch.arguments.extend_from_slice(input.arguments());
        batch.stated.extend(stated);
        self.rows += 1;
        if batch.rows.len() == BATCH_ROWS {
            self.send()
        } else {
            Ok(())
        }
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.progress.suspend(|| complain(printable(diagnostic)));
        self.diagnostics += 1;
        match self.diagnostics {
            MOST_DIAGNOSTICS => Err(io::Error::other(BAD_INPUT)),
            _ => Ok(()),
        }
    }

    fn finished(&mut self, _: &Source, _: Summary) -> io::Result<()> {
        self.send()
    }

    fn progress(&mut self, stored_bytes_read: u64, _: Summary) {
        (self.progress).update(stored_bytes_read, format_args!("{} rows", self.rows));
    }
}

//! Rows from files.

use std::io;

use super::{
    Error, Progress, Runner,
    runner::Queue,
    subject::BatchSubject,
    worker::{BATCH_ROWS, Batch},
};
use crate::{
    Diagnostic, Row, Summary,
    engine::{Engine, Input, Observer, Source},
    ulp::{Origin, Report},
};

/// A run stops after this many bad lines, of all its files together.
const MOST_DIAGNOSTICS: usize = 1000;

impl Runner<'_> {
    /// Measures `subject` on files of hard cases or of bare inputs, with a set for each file.
    ///
    /// # Errors
    ///
    /// If a file has a bad line or a wrong result, or the subject fails or lacks a function.
    pub fn files<'i>(
        &self,
        subject: &dyn BatchSubject,
        inputs: impl IntoIterator<Item = Input<'i>>,
    ) -> Result<Report, Error> {
        let engine = (Engine::reading().with_shard(self.shard)).with_threads(self.threads);
        self.run(subject, |queue| {
            let mut gatherer = Gatherer {
                queue,
                batch: None,
                rows: 0,
                diagnostics: Vec::new(),
                progress: self.progress,
            };
            match engine.run(inputs, &mut gatherer) {
                _ if !gatherer.diagnostics.is_empty() => Err(Error::BadRows(gatherer.diagnostics)),
                Ok(_) => Ok(()),
                Err(error) => Err(error.to_string().into()),
            }
        })
    }
}

struct Gatherer<'g, 'q, 'scope, 'a> {
    queue: &'g mut Queue<'q, 'scope, 'a>,
    batch: Option<Batch>,
    rows: u64,
    diagnostics: Vec<Diagnostic>,
    progress: &'g dyn Fn(Progress),
}

impl Gatherer<'_, '_, '_, '_> {
    fn send(&mut self) -> io::Result<()> {
        let Some(batch) = self.batch.take() else {
            return Ok(());
        };
        (self.queue.push(batch.function, move |worker| {
            worker.measure(&batch).map(drop)
        }))
        .map_err(io::Error::other)
    }
}

impl Observer for Gatherer<'_, '_, '_, '_> {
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
            place: format!("{source}:"),
            ..Batch::new(&source.file_name().into(), input.function(), |_| {
                Origin::Sample
            })
        });
        batch.push(line, input.arguments());
        batch.stated.extend(stated);
        self.rows += 1;
        batch.narrowed += u64::from(input.is_narrowed());
        if batch.rows.len() == BATCH_ROWS {
            self.send()
        } else {
            Ok(())
        }
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.diagnostics.push(diagnostic.clone());
        match self.diagnostics.len() {
            MOST_DIAGNOSTICS => Err(io::Error::other("too many bad lines")),
            _ => Ok(()),
        }
    }

    fn finished(&mut self, _: &Source, _: Summary) -> io::Result<()> {
        self.send()
    }

    fn progress(&mut self, position: u64, _: Summary) {
        let rows = self.rows;
        (self.progress)(Progress { rows, position });
    }
}

//! Streams files through the readers and judges, on all cores and in bounded memory.
//!
//! The calling thread unpacks the inputs and cuts them into chunks of whole lines. Any thread
//! judges a chunk. The calling thread then reports the chunks in order, so the output does not
//! depend on the number of threads.
//!
//! ```
//! use std::io;
//!
//! use corpus_tests::engine::{Engine, Input, Observer, Source};
//! use corpus_tests::{BinFloatSubject, Diagnostic, RowName, Verdict};
//!
//! struct FailedLines(Vec<u64>);
//!
//! impl Observer for FailedLines {
//!     fn row(&mut self, _: &Source, name: RowName, _: &Verdict) -> io::Result<()> {
//!         self.0.push(name.line);
//!         Ok(())
//!     }
//!
//!     fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
//!         Err(io::Error::other(diagnostic.clone()))
//!     }
//! }
//!
//! let rows = "3C00 3C00 4000 00\n3C00 3C00 4001 00\n";
//! let input = Input::reader("f16_add", rows.as_bytes());
//! let mut failed = FailedLines(Vec::new());
//! let summary = Engine::new(&BinFloatSubject).run([input], &mut failed)?;
//! assert_eq!(summary.to_string(), "1 passed, 1 failed");
//! assert_eq!(failed.0, [2]);
//! # Ok::<(), io::Error>(())
//! ```

mod chunks;
mod input;
mod observer;
mod pipeline;
mod shell;
mod task;
mod unpack;

use std::{io, num::NonZeroUsize, thread};

pub use input::{Input, Source};
pub use observer::{Observer, Selection};
pub use shell::shell_word;

use crate::{Shard, Subject, Summary};
use pipeline::{Halt, Pipeline};
use task::Task;

/// Judges inputs against one subject.
#[derive(Clone, Copy)]
#[must_use]
pub struct Engine<'a> {
    subject: &'a dyn Subject,
    shard: Shard,
    threads: Option<NonZeroUsize>,
    every_verdict: bool,
    only_reads: bool,
}

impl<'a> Engine<'a> {
    /// An engine that judges every row, uses all cores and reports the rows that fail.
    pub fn new(subject: &'a dyn Subject) -> Self {
        Self {
            subject,
            shard: Shard::WHOLE,
            threads: None,
            every_verdict: false,
            only_reads: false,
        }
    }

    /// An engine that judges nothing, and hands every row to [`Observer::read`]. It also takes
    /// files that have no results.
    pub fn reading() -> Self {
        Self {
            only_reads: true,
            ..Self::new(&crate::Unjudged)
        }
    }

    /// Judges only the rows of `shard`. Every shard still reports every bad line.
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Uses this many threads, the caller's included.
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// Whether [`Observer::row`] also sees the rows that do not fail.
    pub fn with_every_verdict(self, every_verdict: bool) -> Self {
        Self {
            every_verdict,
            ..self
        }
    }

    /// Judges `inputs` in order. Bad input goes to the observer and is counted in
    /// [`Summary::diagnostics`]; the run goes on.
    ///
    /// # Errors
    ///
    /// The first error that the observer returns, which ends the run.
    pub fn run<'i>(
        &self,
        inputs: impl IntoIterator<Item = Input<'i>>,
        observer: &mut dyn Observer,
    ) -> io::Result<Summary> {
        let threads = self
            .threads
            .or_else(|| thread::available_parallelism().ok());
        let threads = threads.map_or(1, NonZeroUsize::get);
        thread::scope(|scope| {
            let (sender, queue) = crossbeam_channel::unbounded::<Task>();
            for _ in 1..threads {
                let queue = queue.clone();
                // The calling thread judges too, so the run can do without one that fails to start.
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, move || queue.iter().for_each(|task| task.run(self)));
            }
            let mut pipeline = Pipeline::new(self, observer, threads, sender, queue);
            let fed = inputs
                .into_iter()
                .try_for_each(|input| unpack::feed(input, &mut pipeline));
            match fed {
                Ok(()) | Err(Halt::Stopped) => pipeline.finish(),
                Err(Halt::Observer(error)) => Err(error),
            }
        })
    }
}

//! How a caller steers a run and learns its results.

use std::{collections::BTreeSet, io};

use super::Source;
use crate::{Diagnostic, Row, RowName, Summary, Verdict};

/// Which rows of a file or archive member to judge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selection {
    /// All of them.
    All,
    /// Those on these lines. A line that holds no row is a diagnostic.
    Lines(BTreeSet<u64>),
    /// None.
    Skip,
    /// None, and nothing that follows: the run ends, and the rest of an archive is not verified.
    Stop,
}

/// Receives a run's results, on the calling thread and in the order of the input.
/// An error from any method ends the run.
pub trait Observer {
    /// Chooses rows. Reading runs ahead of judging, so this is asked before the results of
    /// earlier files have all been reported.
    fn select(&mut self, _source: &Source) -> Selection {
        Selection::All
    }

    /// A row that failed, or any row under [`Engine::with_every_verdict`](super::Engine::with_every_verdict).
    fn row(&mut self, _source: &Source, _name: RowName, _verdict: &Verdict) -> io::Result<()> {
        Ok(())
    }

    /// A row, under [`Engine::reading`](super::Engine::reading).
    fn read(&mut self, _source: &Source, _line: u64, _row: &Row) -> io::Result<()> {
        Ok(())
    }

    /// Bad input. Damage to an archive may come to light after its members have finished.
    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()>;

    /// The totals of a selected file or member.
    fn finished(&mut self, _source: &Source, _summary: Summary) -> io::Result<()> {
        Ok(())
    }

    /// How far the run has got, in the bytes that [`Input::stored_size`](super::Input::stored_size) counts.
    fn progress(&mut self, _stored_bytes_read: u64, _so_far: Summary) {}
}

//! The gate's row totals, per corpus.

use std::fmt;

use super::source::Source;
use crate::Summary;

/// What became of the selected rows of each corpus, in the order of the manifest.
pub struct Tally(Vec<CorpusTally>);

#[derive(Default)]
struct CorpusTally {
    name: String,
    is_selected: bool,
    judged: Summary,
    /// Sources that are not whole.
    faults: u64,
    /// How to get each absent file.
    absent: Vec<String>,
    /// The tests that failed as listed, which `judged` leaves out.
    known_failures: Vec<String>,
}

impl Tally {
    pub fn new(sources: &[Source]) -> Self {
        let corpora = sources
            .chunk_by(|a, b| a.corpus == b.corpus)
            .map(|sources| CorpusTally {
                name: sources[0].corpus.clone(),
                ..CorpusTally::default()
            });
        Self(corpora.collect())
    }

    fn of(&mut self, source: &Source) -> &mut CorpusTally {
        let corpus = self
            .0
            .iter_mut()
            .find(|corpus| corpus.name == source.corpus);
        let corpus = corpus.expect("every source has its corpus");
        corpus.is_selected = true;
        corpus
    }

    /// Adds one pass over `source`.
    pub fn add(&mut self, source: &Source, judged: Summary, is_whole: bool) {
        let corpus = self.of(source);
        corpus.judged += judged;
        corpus.faults += u64::from(!is_whole);
    }

    pub fn add_known_failure(&mut self, source: &Source, name: String) {
        self.of(source).known_failures.push(name);
    }

    pub fn add_absent(&mut self, source: &Source, remedy: &str) {
        let absent = &mut self.of(source).absent;
        if !absent.iter().any(|known| known == remedy) {
            absent.push(remedy.to_owned());
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for corpus in self.0.iter().filter(|corpus| corpus.is_selected) {
            let CorpusTally {
                name,
                judged,
                faults,
                absent,
                known_failures,
                ..
            } = corpus;
            let rows = if judged.total() == 1 { "row" } else { "rows" };
            write!(f, "{name}: {} {rows}, {judged}", judged.total())?;
            if *faults > 0 {
                write!(f, "; INCOMPLETE, {faults} of its sources failed")?;
            }
            writeln!(f)?;
            for name in known_failures {
                writeln!(f, "    known failure: {name}")?;
            }
            for remedy in absent {
                writeln!(f, "    not run: {remedy}")?;
            }
        }
        Ok(())
    }
}

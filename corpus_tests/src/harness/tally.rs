//! The gate's row totals, per corpus.

use std::fmt;

use super::source::Source;
use crate::Summary;

/// What became of the selected rows of each corpus, in the order in which they were met.
#[derive(Default)]
pub struct Tally(Vec<CorpusTally>);

#[derive(Default)]
struct CorpusTally {
    name: String,
    judged: Summary,
    /// Files that are not whole.
    faults: u64,
    /// How to get each absent file.
    absent: Vec<String>,
}

impl Tally {
    fn of(&mut self, source: &Source) -> &mut CorpusTally {
        let known = self
            .0
            .iter()
            .position(|corpus| corpus.name == source.corpus);
        let index = known.unwrap_or_else(|| {
            let name = source.corpus.clone();
            self.0.push(CorpusTally {
                name,
                ..CorpusTally::default()
            });
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    /// Adds one pass over `source`.
    pub fn add(&mut self, source: &Source, judged: Summary, is_whole: bool) {
        let corpus = self.of(source);
        corpus.judged += judged;
        corpus.faults += u64::from(!is_whole);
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
        for CorpusTally {
            name,
            judged,
            faults,
            absent,
        } in &self.0
        {
            write!(f, "{name}: {} rows, {judged}", judged.total())?;
            if judged.unsupported > 0 {
                write!(
                    f,
                    "; {} more not supported by the subject",
                    judged.unsupported
                )?;
            }
            if *faults > 0 {
                write!(f, "; INCOMPLETE, {faults} of its sources failed")?;
            }
            writeln!(f)?;
            for remedy in absent {
                writeln!(f, "    not run: {remedy}")?;
            }
        }
        Ok(())
    }
}

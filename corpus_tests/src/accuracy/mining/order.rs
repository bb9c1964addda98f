//! Orders the cases that a search found, and grades them.

use serde::{Deserialize, Serialize};

use super::target::Case;

/// The order of a list of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The hardest case first.
    Hardness,
    /// The smallest first argument first.
    Magnitude,
}

impl Order {
    /// Puts the cases in this order.
    pub fn arrange(self, cases: &mut [Case]) {
        cases.sort_unstable();
        if self == Self::Magnitude {
            cases.sort_by_key(|case| case.size);
        }
    }

    /// At most `rows` of the [arranged](Self::arrange) cases, spread evenly along this order.
    pub fn grade(self, cases: &[Case], rows: usize) -> Vec<&Case> {
        match self {
            _ if rows >= cases.len() => cases.iter().collect(),
            Self::Hardness => from_each_level(cases, rows),
            Self::Magnitude => from_each_step(cases, rows),
        }
    }
}

/// Takes cases in turn from each power of two in distance.
fn from_each_level(cases: &[Case], rows: usize) -> Vec<&Case> {
    let levels = cases.chunk_by(|a, b| a.distance.leading_zeros() == b.distance.leading_zeros());
    let mut turns: Vec<_> = levels
        .flat_map(|level| level.iter().take(rows).enumerate())
        .collect();
    turns.sort_unstable();
    let mut chosen: Vec<_> = turns.into_iter().take(rows).map(|(_, x)| x).collect();
    chosen.sort_unstable();
    chosen
}

/// Takes the hardest case from each of `rows` equal parts of the list.
fn from_each_step(cases: &[Case], rows: usize) -> Vec<&Case> {
    let edge = |step| (step as u64 * cases.len() as u64 / rows as u64) as usize;
    (0..rows)
        .filter_map(|step| cases[edge(step)..edge(step + 1)].iter().min())
        .collect()
}

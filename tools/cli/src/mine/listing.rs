//! Chooses, orders and writes the cases that a search found.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::target::Case;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// The hardest case first
    Hardness,
    /// The smallest first argument first
    Magnitude,
}

/// How cases become a file.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// The comment lines at its top.
    pub header: String,
    pub count: usize,
    pub order: Order,
    pub graded: Option<usize>,
}

impl Listing {
    /// Puts the cases in order.
    pub fn arrange(&self, cases: &mut [Case]) {
        cases.par_sort_unstable();
        if let Order::Magnitude = self.order {
            cases.par_sort_by_key(|case| case.size);
        }
    }

    pub fn write_rows(&self, cases: &[Case], mut out: impl Write) -> io::Result<()> {
        let rows = (self.graded).filter(|&rows| rows < cases.len());
        let chosen = match (rows, self.order) {
            (None, _) => cases.iter().collect(),
            (Some(rows), Order::Hardness) => from_each_level(cases, rows),
            (Some(rows), Order::Magnitude) => from_each_step(cases, rows),
        };
        for case in chosen {
            writeln!(out, "{}", case.row)?;
        }
        Ok(())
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

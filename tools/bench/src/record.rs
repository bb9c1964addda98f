//! The figures of a run, as they are stored.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;

/// The groups that have a target at each precision, and that every peer is timed on.
const GRID: [&str; 4] = ["mpfr", "wide", "elementary", "decimal"];

/// Ten times the precision may cost this many times as much time, and memory.
pub const GREATEST_GROWTH: f64 = 16.0;

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub version: u32,
    /// Whether `bin_float` was built with its `portable` feature.
    pub portable: bool,
    /// The processor, the compiler and the C libraries, a line each.
    pub setting: Vec<String>,
    pub cells: Vec<Cell>,
    pub scaling: Vec<Scaling>,
}

#[derive(Serialize, Deserialize)]
pub struct Cell {
    pub name: String,
    /// A mean has none.
    pub nanoseconds: Option<Nanoseconds>,
    /// The time of the group's own peer over ours.
    pub ratio: f64,
    pub target: Option<f64>,
    /// Those of the other peers that have the operation.
    pub others: BTreeMap<Other, Outcome>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Nanoseconds {
    pub ours: f64,
    pub peer: f64,
}

/// A peer that is timed on the grid, beside MPFR.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Other {
    Malachite,
    Dashu,
    AstroFloat,
    Arb,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Its time over ours.
    Ratio(f64),
    /// One call would take too long.
    Slow,
    /// Its results are not close to ours, so its time would mean nothing.
    Differs,
}

/// One operation at 100,000 and at 1,000,000 bits.
#[derive(Serialize, Deserialize)]
pub struct Scaling {
    pub name: String,
    pub nanoseconds: [f64; 2],
    /// At 10,000,000 bits as well.
    pub peak_heap_bytes: [u64; 3],
}

pub fn is_on_grid(cell: &str) -> bool {
    GRID.contains(&group(cell))
}

pub fn group(cell: &str) -> &str {
    cell.split_once('/').map_or(cell, |(group, _)| group)
}

impl Run {
    pub fn read(path: &Path) -> Result<Self, Box<dyn Error>> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let text = fs::read_to_string(path)?;
        match serde_json::from_str(&text)? {
            Header { version: VERSION } => Ok(serde_json::from_str(&text)?),
            Header { version } => {
                Err(format!("version {version} is not known, only {VERSION}").into())
            }
        }
    }

    pub fn write(&self, path: &Path) -> Result<(), Box<dyn Error>> {
        Ok(fs::write(path, serde_json::to_string_pretty(self)? + "\n")?)
    }

    /// Whether a ratio to another peer misses its target. Only the portable path has one.
    fn is_behind(&self, other: Other, ratio: f64) -> bool {
        self.portable && other != Other::Arb && ratio < 1.0
    }

    pub fn is_under(&self, cell: &Cell) -> bool {
        cell.target.is_some_and(|target| cell.ratio < target)
            || (cell.others.iter()).any(|(&other, outcome)| {
                outcome
                    .ratio()
                    .is_some_and(|ratio| self.is_behind(other, ratio))
            })
    }
}

impl Other {
    pub const ALL: [Self; 4] = [Self::Malachite, Self::Dashu, Self::AstroFloat, Self::Arb];

    pub fn name(self) -> &'static str {
        match self {
            Self::Malachite => "malachite",
            Self::Dashu => "dashu",
            Self::AstroFloat => "astro-float",
            Self::Arb => "Arb",
        }
    }
}

impl Outcome {
    pub fn ratio(self) -> Option<f64> {
        match self {
            Self::Ratio(ratio) => Some(ratio),
            Self::Slow | Self::Differs => None,
        }
    }
}

impl Scaling {
    pub fn growth(&self) -> f64 {
        self.nanoseconds[1] / self.nanoseconds[0]
    }

    /// Over the upper step. The lower one may include a change of algorithm.
    pub fn heap_growth(&self) -> f64 {
        self.peak_heap_bytes[2] as f64 / self.peak_heap_bytes[1] as f64
    }

    pub fn is_under(&self) -> bool {
        self.growth().max(self.heap_growth()) > GREATEST_GROWTH
    }
}

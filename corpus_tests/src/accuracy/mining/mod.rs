//! Finds arguments whose results are hard to round: what `binfloat mine` does, for Rust programs.
//!
//! A range is cut into runs of evenly spaced inputs, and a parabola is fitted to the results along
//! each. Lefèvre's search finds where it nears a rounding boundary, and `bin_float` certifies each
//! such candidate.
//!
//! ```
//! use corpus_tests::accuracy::mining::{Miner, Search};
//! use corpus_tests::{HardCaseRow, read_rows};
//!
//! // Ten arguments whose exponentials are within 2^-20 ulp of halfway between two doubles.
//! let search = Search {
//!     range: "1..2".parse()?,
//!     depth: 20,
//!     count: 10,
//!     ..Search::of("f64_exp".parse()?)
//! };
//! let cases = Miner::default().mine(&search)?;
//! assert!(cases.iter().all(|case| case.distance < 1 << (64 - 20)));
//!
//! let mut file = HardCaseRow::header(search.function);
//! file.extend(cases.iter().map(|case| format!("\n{}", case.row)));
//! assert_eq!(read_rows("mined", file.as_bytes(), &Default::default()).unwrap().len(), 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod interval;
mod lanes;
mod linear;
mod order;
mod parabola;
mod plan;
mod run;
mod target;

use std::{num::NonZeroUsize, thread};

use bin_float::BinaryRoundingMode;
use rayon::slice::ParallelSliceMut;

pub use self::{interval::Interval, lanes::hardest, order::Order, target::Case};
use self::{plan::Plan, target::Target};
use super::Error;
use crate::{Shard, TestFloatFunction, ulp::is_measurable};

/// Idle threads look for work in each other's queues, so that hundreds starve the busy ones.
const MOST_THREADS_PER_CORE: usize = 4;

/// What to look for. These fields alone decide which cases are found.
#[derive(Clone, Debug, PartialEq)]
pub struct Search {
    /// The function and its format.
    pub function: TestFloatFunction,
    /// The rounding whose boundaries count. Rows still hold the result to nearest.
    pub rounding: BinaryRoundingMode,
    /// Where the first argument lies.
    pub range: Interval,
    /// Finite intervals from which further arguments are drawn.
    pub others: Vec<Interval>,
    /// Results lie within `2^-depth` ulp of a boundary. From 1 to [`Self::MAX_DEPTH`].
    pub depth: u32,
    /// How many cases to find. They are held in memory, at about 100 bytes each.
    pub count: u32,
    /// Decides where in the range the search looks.
    pub seed: u64,
}

impl Search {
    /// The greatest depth. Distances are right to 2^-60 ulp.
    pub const MAX_DEPTH: u32 = 56;

    /// A search among all numbers for 100 cases of depth 12, to nearest, with seed 1 and further
    /// arguments from -16 to 16.
    pub fn of(function: TestFloatFunction) -> Self {
        Self {
            function,
            rounding: BinaryRoundingMode::TiesToEven,
            range: Interval::new(f64::NEG_INFINITY, f64::INFINITY),
            others: vec![Interval::new(-16.0, 16.0)],
            depth: 12,
            count: 100,
            seed: 1,
        }
    }

    fn target(&self) -> Result<Target, String> {
        let (format, operation) = (self.function.format(), self.function.operation());
        if !is_measurable(self.function) {
            return Err(format!(
                "{operation} is not a real function of {format} numbers that can be mined"
            ));
        }
        if !(1..=Self::MAX_DEPTH).contains(&self.depth) {
            return Err(format!("the depth must be from 1 to {}", Self::MAX_DEPTH));
        }
        if self.range.binades(format).is_empty() {
            return Err(format!("the range holds no finite {format} number"));
        }
        if !self.others.iter().all(Interval::is_finite) {
            return Err("the other arguments take finite numbers only".into());
        }
        if self.others.is_empty() && operation.arity() > 1 {
            return Err(format!(
                "{operation} needs an interval for its other arguments"
            ));
        }
        Ok(Target {
            function: self.function,
            rounding: self.rounding,
            depth: self.depth,
        })
    }
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The cases found so far.
    pub found: u64,
    /// How many will end the search. `None` in a range so small that all of it is searched.
    pub goal: Option<u64>,
}

/// How a search is made. Its cases do not depend on the number of threads.
#[derive(Clone, Copy)]
pub struct Miner<'a> {
    /// The most threads to use. The default is one for each core.
    pub threads: NonZeroUsize,
    /// The part of the search to do. [`hardest`] joins the parts.
    pub shard: Shard,
    /// Is called often, on any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Default for Miner<'_> {
    fn default() -> Self {
        Self {
            threads: cores(),
            shard: Shard::WHOLE,
            progress: &|_| {},
        }
    }
}

impl Miner<'_> {
    /// The cases, hardest first. There are fewer than the count if the range holds too few, or if
    /// this is one shard of several.
    ///
    /// # Errors
    ///
    /// If the function is not [measurable](is_measurable), the range holds no number of its format,
    /// another field is outside its limits, or a thread cannot start.
    pub fn mine(&self, search: &Search) -> Result<Vec<Case>, Error> {
        let target = &search.target()?;
        let threads = self
            .threads
            .get()
            .min(MOST_THREADS_PER_CORE * cores().get());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| format!("cannot start a thread: {error}"))?;
        Ok(pool.install(|| {
            let plan = &Plan::new(target, &search.range, &search.others, search.seed);
            let mut cases =
                lanes::search(target, plan, search.count.into(), self.shard, self.progress);
            cases.par_sort_unstable();
            cases
        }))
    }
}

fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

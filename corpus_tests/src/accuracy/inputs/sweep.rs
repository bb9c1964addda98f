//! Inputs that follow from their index: samples of a range, or all of its numbers.

use std::{ops::Range, sync::Arc};

use super::{Grid, Span, generator};
use crate::{
    Shard, TestFloatFunction,
    accuracy::{
        Error, Progress, Runner,
        runner::Queue,
        subject::BatchSubject,
        worker::{BATCH_ROWS, Batch},
    },
    ulp::{Number, Origin, Report, function_name},
};

const MOST_EXHAUSTED: u128 = 1 << 32;
/// The exponents of the numbers that programs use most.
const ORDINARY: Range<i64> = -10..10;

/// Which numbers of its ranges a [`Sweep`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// All of them, if they are at most 2^32.
    Every,
    /// Random ones.
    Samples {
        /// How many rows.
        count: u64,
        /// Chooses them.
        seed: u64,
        /// Where they fall.
        spread: Spread,
    },
}

/// How samples are distributed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spread {
    /// Evenly over the real interval.
    Uniform,
    /// Alike in every binade.
    Logarithmic,
    /// As `Logarithmic`, but every second row tries for magnitudes from 2^-10 to 2^10. Only the rows
    /// whose right result is finite and not zero count as samples.
    Mixed,
}

impl Choice {
    /// The name that a report gives to these inputs.
    pub fn describe(self, ranges: &[String]) -> String {
        let ranges = ranges.join(" x ");
        match self {
            Self::Every if ranges.is_empty() => "all".into(),
            Self::Every => format!("all of {ranges}"),
            Self::Samples {
                count,
                seed,
                spread,
            } => {
                let kind = match spread {
                    Spread::Uniform => "",
                    Spread::Logarithmic => " logarithmic",
                    Spread::Mixed => " mixed",
                };
                let of = if ranges.is_empty() { "" } else { " of " };
                format!("{count}{kind} samples{of}{ranges}, seed {seed}")
            }
        }
    }
}

/// Samples of one function's arguments, or all of them.
///
/// ```
/// use corpus_tests::accuracy::{Choice, Runner, Standard, Sweep};
///
/// let sweep = Sweep::new("f32_sqrt".parse()?, &["1..1.01".into()], Choice::Every)?;
/// let total = Runner::default().sweep(&Standard, &sweep)?.total();
/// assert_eq!((total.rows(), total.mismatches()), (83_886, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sweep {
    pub(in crate::accuracy) name: Arc<str>,
    pub(in crate::accuracy) function: TestFloatFunction,
    pub(in crate::accuracy) spans: Arc<[Span]>,
    choice: Choice,
    count: u64,
}

impl Sweep {
    /// Each of `ranges` is `A..B`, which holds A but not B. One serves every argument, and none
    /// stands for the whole format.
    ///
    /// # Errors
    ///
    /// If a range cannot be read, or does not suit the choice.
    pub fn new(
        function: TestFloatFunction,
        ranges: &[String],
        choice: Choice,
    ) -> Result<Self, Error> {
        let spans = Span::all_of(function, ranges)?;
        let count = match choice {
            Choice::Every => match spans.iter().map(Span::count).fold(1, u128::saturating_mul) {
                count @ ..=MOST_EXHAUSTED => count as u64,
                _ => {
                    let name = function_name(function);
                    return Err(Error::Stopped(format!(
                        "--exhaustive takes at most 2^32 inputs; give {name} a narrow --range"
                    )));
                }
            },
            Choice::Samples {
                spread: Spread::Uniform,
                ..
            } if !spans.iter().all(Span::is_bounded) => {
                let cause = "a range without an end needs --logarithmic";
                return Err(Error::Stopped(cause.into()));
            }
            Choice::Samples { count, .. } => count,
        };
        Ok(Self {
            name: choice.describe(ranges).into(),
            function,
            spans: spans.into(),
            choice,
            count,
        })
    }

    /// How many of its rows are in `shard`.
    pub fn rows(&self, shard: Shard) -> u64 {
        (self.count.saturating_sub(shard.index())).div_ceil(shard.count())
    }

    /// Queues the rows of `shard`, and tells `queued` the size of each batch.
    pub(in crate::accuracy) fn feed(
        &self,
        shard: Shard,
        queue: &mut Queue,
        mut queued: impl FnMut(u64),
    ) -> Result<(), String> {
        let ours = self.rows(shard);
        (0..ours).step_by(BATCH_ROWS).try_for_each(|first| {
            let (sweep, places) = (self.clone(), first..ours.min(first + BATCH_ROWS as u64));
            queued(places.end - places.start);
            let indices = places.map(move |place| place * shard.count() + shard.index());
            queue.push(self.function, move |worker| {
                worker.measure(&sweep.batch(indices)).map(drop)
            })
        })
    }

    fn batch(&self, indices: impl Iterator<Item = u64>) -> Batch {
        let origin: fn(Number) -> Origin = match self.choice {
            Choice::Samples {
                spread: Spread::Mixed,
                ..
            } => |right| match right.is_finite() && !right.is_zero() {
                true => Origin::Sample,
                false => Origin::Edge,
            },
            _ => |_| Origin::Sample,
        };
        let mut batch = Batch::new(&self.name, self.function, origin);
        batch.rows.extend(indices.map(|index| index + 1));
        batch.arguments.reserve(batch.rows.len() * self.spans.len());
        for row in &batch.rows {
            self.push_arguments(row - 1, &mut batch.arguments);
        }
        batch
    }

    fn push_arguments(&self, mut index: u64, arguments: &mut Vec<u128>) {
        let grid = Grid(self.function.format());
        match self.choice {
            Choice::Every => {
                for span in &*self.spans {
                    let count = span.count() as u64;
                    let place;
                    (index, place) = if index < count {
                        (0, index)
                    } else {
                        (index / count, index % count)
                    };
                    arguments.push(grid.unrank(span.ranks.start + u128::from(place)));
                }
            }
            Choice::Samples { seed, spread, .. } => {
                let random = &mut generator(seed, index);
                arguments.extend(self.spans.iter().map(|span| match spread {
                    Spread::Uniform => span.draw_uniformly(random),
                    Spread::Logarithmic => span.draw_any(random),
                    Spread::Mixed => {
                        let ordinary = (index % 2 == 1)
                            .then(|| grid.draw_in_binade(random.i64(ORDINARY), random));
                        (ordinary.filter(|&bits| span.contains(bits)))
                            .unwrap_or_else(|| span.draw_any(random))
                    }
                }));
            }
        }
    }
}

impl Runner<'_> {
    /// Measures `subject` on the rows of `sweep`.
    ///
    /// # Errors
    ///
    /// If the subject fails or lacks the function.
    pub fn sweep(&self, subject: &dyn BatchSubject, sweep: &Sweep) -> Result<Report, Error> {
        self.run(subject, |queue| {
            let mut rows = 0;
            Ok(sweep.feed(self.shard, queue, |more| {
                rows += more;
                (self.progress)(Progress {
                    rows,
                    position: rows,
                });
            })?)
        })
    }
}

//! The search for a function's largest error.
//!
//! The error of an implementation is noise under an envelope, so no slope leads to the worst input.
//! The search has three stages:
//!
//! 1. It *explores* the whole domain.
//! 2. It *narrows*: it draws around the worst input of each of the worst intervals, and keeps fewer and
//!    shorter intervals in each round. This finds where the envelope is highest.
//! 3. There it *climbs* through the noise, as `climb` explains.
//!
//! A search is cut into independent lanes, which threads and shards share without changing it.

mod climb;
mod explorer;
mod leaders;

use std::{ops::Range, sync::Arc};

use fastrand::Rng;

use super::{
    Sweep,
    inputs::{Grid, Point, generator},
    worker::{BATCH_ROWS, Batch, Worker},
};
use crate::{TestFloatFunction, ulp::Origin};
use climb::Climb;
use explorer::Explorer;
use leaders::Leaders;

/// A search of `n^2` times this many evaluations has `n` lanes. Long lanes climb higher, and many
/// lanes keep more cores busy.
const LANE_UNIT: u64 = 400_000;
const ROUNDS: u32 = 16;
/// How many intervals are kept in the first round. Every fourth round halves them.
const FIRST_INTERVALS: usize = 128;
/// Climbs start in this many of the worst intervals.
const CLIMBED_INTERVALS: usize = 6;
const GENERATIONS: u64 = 64;
/// A climb's evaluations in each generation.
const BROOD: u64 = 256;
/// How many climbs share a batch. The next ones start from what these have found.
const CLIMBS: u64 = 8;

/// An independent part of a search.
pub struct Lane {
    pub index: u64,
    /// A row's number for each of its evaluations.
    pub rows: Range<u64>,
}

pub struct Search {
    set: Arc<str>,
    function: TestFloatFunction,
    seed: u64,
    explorer: Explorer,
}

impl Search {
    /// A search of the ranges that `samples` cover.
    pub fn new(samples: &Sweep, seed: u64) -> Self {
        Self {
            set: Arc::clone(&samples.name),
            function: samples.function,
            seed,
            explorer: Explorer::new(samples.function, &samples.spans),
        }
    }

    pub fn lanes(first_row: u64, evaluations: u64) -> impl Iterator<Item = Lane> {
        let count = (evaluations / LANE_UNIT).isqrt().max(1);
        let parts = split(first_row..first_row + evaluations, count);
        ((0..).zip(parts).map(|(index, rows)| Lane { index, rows }))
            .filter(|lane| !lane.rows.is_empty())
    }

    pub fn run(&self, Lane { index, rows }: Lane, worker: &mut Worker) -> Result<(), String> {
        let precision = self.function.format().precision();
        let mut state = LaneState {
            search: self,
            worker,
            // The samples use the generators from 0 up.
            random: generator(self.seed, !index),
            // Intervals start at an eighth of a binade.
            leaders: Leaders::new(FIRST_INTERVALS, precision - 4),
        };
        // In a narrow format, the second stage meets all inputs near the worst.
        let [explored, narrowed] = if precision > 32 { [4, 6] } else { [6, 10] }
            .map(|tenths| rows.start + ((rows.end - rows.start) / 10) * tenths);
        state.explore(rows.start..explored)?;
        state.narrow(explored..narrowed)?;
        let waves = (rows.end - narrowed).div_ceil(GENERATIONS * BROOD * CLIMBS);
        split(narrowed..rows.end, waves).try_for_each(|rows| state.climb(rows))
    }
}

struct LaneState<'a, 'w> {
    search: &'a Search,
    worker: &'a mut Worker<'w>,
    random: Rng,
    leaders: Leaders,
}

impl LaneState<'_, '_> {
    fn explore(&mut self, rows: Range<u64>) -> Result<(), String> {
        let explorer = &self.search.explorer;
        self.sample(rows, |random| explorer.draw(random))
    }

    fn narrow(&mut self, rows: Range<u64>) -> Result<(), String> {
        let (search, precision) = (self.search, self.search.function.format().precision());
        for (round, rows) in (0..).zip(split(rows, ROUNDS.into())) {
            let parents = self.leaders.points();
            let width = (precision - 4).saturating_sub(round * 3 / 4);
            self.leaders.narrow(FIRST_INTERVALS >> (round / 4), width);
            self.sample(rows, |random| search.draw_near(&parents, random))?;
        }
        Ok(())
    }

    /// Runs climbs side by side.
    fn climb(&mut self, rows: Range<u64>) -> Result<(), String> {
        let (search, parents) = (self.search, self.leaders.points());
        let parents = &parents[..parents.len().min(CLIMBED_INTERVALS)];
        // Within about 2^(p/2) ulps a function is linear. A climb needs room to wander in that.
        let width = search.function.format().precision() / 3 + 1;
        let mut climbs = Vec::from_iter(
            (0..(rows.end - rows.start).div_ceil(GENERATIONS * BROOD))
                .map(|_| Climb::new(search.draw_near(parents, &mut self.random), width)),
        );
        for rows in split(rows, GENERATIONS) {
            let draws = climbs.iter().cycle().zip(rows.clone());
            let points = Vec::from_iter(
                draws.map(|(climb, _)| climb.draw(&search.explorer, &mut self.random)),
            );
            let owners = (0..climbs.len()).cycle();
            for ((point, &error), owner) in
                points.iter().zip(self.measure(rows, &points)?).zip(owners)
            {
                climbs[owner].offer(error, point);
            }
            climbs.iter_mut().for_each(Climb::end_generation);
        }
        Ok(())
    }

    /// Measures one drawn point for each of `rows`.
    fn sample(&mut self, rows: Range<u64>, draw: impl Fn(&mut Rng) -> Point) -> Result<(), String> {
        let batches = (rows.end - rows.start).div_ceil(BATCH_ROWS as u64);
        for rows in split(rows, batches) {
            if self.worker.lacks(self.search.function) {
                break;
            }
            let points = Vec::from_iter(rows.clone().map(|_| draw(&mut self.random)));
            self.measure(rows, &points)?;
        }
        Ok(())
    }

    /// The errors at `points`, which are offered to the leaders.
    fn measure(&mut self, rows: Range<u64>, points: &[Point]) -> Result<&[f64], String> {
        let Search {
            set,
            function,
            explorer,
            ..
        } = self.search;
        if points.is_empty() {
            return Ok(&[]);
        }
        let (grid, mut batch) = (
            Grid(function.format()),
            Batch::new(set, *function, |_| Origin::Search),
        );
        batch.rows.extend(rows);
        batch.arguments.reserve(points.len() * explorer.arity());
        for point in points {
            batch.arguments.extend(
                point[..explorer.arity()]
                    .iter()
                    .map(|&rank| grid.unrank(rank)),
            );
        }
        let errors = self.worker.measure(&batch)?;
        for (point, error) in points.iter().zip(errors) {
            self.leaders.offer(error.abs(), point);
        }
        Ok(errors)
    }
}

impl Search {
    /// Moves some arguments of one of `parents`, by a step of any size from a binade down to a third of
    /// the bits.
    fn draw_near(&self, parents: &[Point], random: &mut Rng) -> Point {
        if parents.is_empty() {
            return self.explorer.draw(random);
        }
        let mut point = parents[random.u32(..parents.len() as u32) as usize];
        let precision = self.function.format().precision();
        let moved = random.u32(1..1 << self.explorer.arity());
        for (axis, rank) in point
            .iter_mut()
            .enumerate()
            .filter(|(axis, _)| moved >> axis & 1 == 1)
        {
            let scale = precision - 1 - random.u32(..precision * 2 / 3);
            *rank = self.explorer.step(axis, *rank, scale, random);
        }
        point
    }
}

/// `count` parts of nearly equal length.
fn split(rows: Range<u64>, count: u64) -> impl Iterator<Item = Range<u64>> {
    let length = u128::from(rows.end - rows.start);
    let edge = move |part: u64| rows.start + (length * u128::from(part) / u128::from(count)) as u64;
    (0..count).map(move |part| edge(part)..edge(part + 1))
}

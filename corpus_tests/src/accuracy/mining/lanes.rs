//! Shares a search between threads and machines without changing its result.
//!
//! Tasks are dealt to lanes, and each lane keeps the first cases of its own tasks, up to its share
//! of the count. No lane depends on another, so a shard is a set of lanes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::{
    Progress,
    plan::Plan,
    target::{Case, Target},
};
use crate::Shard;

const MOST_LANES: u64 = 256;
const LARGEST_BATCH: u128 = 1024;

/// Where results move slowly, neighbouring inputs are all hard; a few stand for the rest.
const MOST_CASES_IN_A_RUN: usize = 8;

/// A lane gives up after this many runs without a case, once they should have held
/// `PATIENCE_IN_CASES`.
const PATIENCE_IN_RUNS: u64 = 4096;
const PATIENCE_IN_CASES: u128 = 64;

struct Lanes<'a> {
    target: &'a Target,
    plan: &'a Plan<'a>,
    lanes: u64,
    cases_in_a_run: usize,
    goal: Option<u64>,
    found: AtomicU64,
    progress: &'a (dyn Fn(Progress) + Sync),
}

/// The shard's part of `count` cases. A small range can give it up to all of them, or too few.
pub fn search(
    target: &Target,
    plan: &Plan,
    count: u64,
    shard: Shard,
    progress: &(dyn Fn(Progress) + Sync),
) -> Vec<Case> {
    let lanes = count.min(MOST_LANES);
    // One input in 2^(depth - 1) is expected to be a case. Where that makes few more than the
    // count, chance could leave one lane short of its share while others have more.
    let is_small = plan.inputs() >> (target.depth - 1) < u128::from(2 * count + 32 * lanes);
    let share = |lane: u64| match is_small {
        true => count,
        false => (count - lane).div_ceil(lanes),
    };
    let own: Vec<u64> = (0..lanes).filter(|&lane| shard.contains(lane)).collect();
    let goal = (!is_small).then(|| own.iter().copied().map(share).sum());
    let search = Lanes {
        target,
        plan,
        lanes,
        cases_in_a_run: match is_small {
            true => count as usize,
            false => MOST_CASES_IN_A_RUN,
        },
        goal,
        found: AtomicU64::new(0),
        progress,
    };
    (own.par_iter().with_max_len(1))
        .map(|&lane| search.lane(lane, share(lane) as usize))
        .reduce(Vec::new, |some, more| hardest(some, more, count as usize))
}

/// The hardest `count` of both lists, in no order. This joins the shards of a search.
pub fn hardest(mut cases: Vec<Case>, more: Vec<Case>, count: usize) -> Vec<Case> {
    cases.extend(more);
    if cases.len() > count {
        cases.select_nth_unstable(count);
        cases.truncate(count);
    }
    cases
}

impl Lanes<'_> {
    fn lane(&self, lane: u64, share: usize) -> Vec<Case> {
        let tasks = (self.plan.tasks().saturating_sub(lane.into())).div_ceil(self.lanes.into());
        let patience = PATIENCE_IN_CASES << (self.target.depth - 1);
        let (mut cases, mut done) = (Vec::new(), 0);
        let (mut barren_runs, mut barren_inputs) = (0, 0);
        while done < tasks
            && cases.len() < share
            && (barren_runs < PATIENCE_IN_RUNS || barren_inputs < patience)
        {
            // Batches grow slowly, so that little is searched past the last case.
            let end = tasks.min(done + (done / 16).clamp(1, LARGEST_BATCH));
            let results: Vec<_> = ((done..end).into_par_iter())
                .filter_map(|k| self.plan.run(k * u128::from(self.lanes) + u128::from(lane)))
                .map(|run| (run.count, run.cases(self.target, self.cases_in_a_run)))
                .collect();
            let before = cases.len();
            for (inputs, found) in results {
                (barren_runs, barren_inputs) = match found.is_empty() {
                    true => (barren_runs + 1, barren_inputs + u128::from(inputs)),
                    false => (0, 0),
                };
                cases.extend(found);
            }
            cases.truncate(share);
            self.report((cases.len() - before) as u64);
            done = end;
        }
        cases
    }

    fn report(&self, new_cases: u64) {
        let found = self.found.fetch_add(new_cases, Relaxed) + new_cases;
        (self.progress)(Progress {
            found,
            goal: self.goal,
        });
    }
}

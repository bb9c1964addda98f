//! Interleaved timing of the contenders.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::record::{Other, Outcome};
use crate::rounds::fastest_passes;
pub use crate::rounds::time;

/// Nanoseconds for one operation, and how the other peers fared.
pub struct Times {
    pub ours: f64,
    pub peer: f64,
    pub others: BTreeMap<Other, Outcome>,
}

/// Runs one pass of another peer, and returns the nanoseconds for one operation.
pub type Pass = Box<dyn FnMut() -> f64>;

/// Another peer in a race, or why it stays out.
pub type Entry = (Other, Result<Pass, Outcome>);

impl Times {
    pub fn new(ours: f64, peer: f64) -> Self {
        Self {
            ours,
            peer,
            others: BTreeMap::new(),
        }
    }

    /// Adds one pass of each of the other peers.
    pub fn with_one_pass_of(self, others: Vec<Entry>) -> Self {
        let outcome = |entry: Result<Pass, Outcome>| match entry {
            Ok(mut pass) => Outcome::Ratio(pass() / self.ours),
            Err(outcome) => outcome,
        };
        let others = (others.into_iter())
            .map(|(other, entry)| (other, outcome(entry)))
            .collect();
        Self { others, ..self }
    }
}

/// Runs the contenders in turn and keeps each one's fastest pass: noise only ever adds time.
pub fn race(operations: usize, ours: impl FnMut(), peer: impl FnMut()) -> Times {
    race_with_others([operations; 2], ours, peer, Vec::new())
}

/// `operations` has the length of our pass, and of the peer's.
pub fn race_with_others(
    operations: [usize; 2],
    mut ours: impl FnMut(),
    mut peer: impl FnMut(),
    others: Vec<Entry>,
) -> Times {
    race_self_timed(operations, || time(&mut ours), || time(&mut peer), others)
}

/// For passes that [`time`] only a part of themselves. The others run in the first rounds only.
pub fn race_self_timed(
    operations: [usize; 2],
    ours: impl FnMut() -> Duration,
    peer: impl FnMut() -> Duration,
    mut others: Vec<Entry>,
) -> Times {
    let mut other_bests = vec![f64::INFINITY; others.len()];
    let [our_best, peer_best] = fastest_passes(ours, peer, || {
        for ((_, entry), best) in others.iter_mut().zip(&mut other_bests) {
            if let Ok(pass) = entry {
                *best = best.min(pass());
            }
        }
    });
    let (ours, peer) = (
        each(our_best, operations[0]),
        each(peer_best, operations[1]),
    );
    let others = (others.into_iter().zip(other_bests))
        .map(|((other, entry), best)| (other, entry.err().unwrap_or(Outcome::Ratio(best / ours))))
        .collect();
    Times { ours, peer, others }
}

/// Nanoseconds for one operation of a pass.
pub fn each(pass: Duration, operations: usize) -> f64 {
    pass.as_secs_f64() * 1e9 / operations as f64
}

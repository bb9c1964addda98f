//! Inputs that are made rather than read. They are the same on every machine.

mod edges;
mod grid;
mod quarter_turns;
mod span;
mod sweep;
mod terrain;

pub(super) use edges::edge_inputs;
pub(super) use grid::Grid;
pub(super) use span::Span;
pub use sweep::{Choice, Spread, Sweep};
pub(super) use terrain::Terrain;

use fastrand::Rng;

/// Up to three arguments. Those that a function lacks are zero.
pub(super) type Point = [u128; 3];

/// The generator of one row or one lane. Each has its own, so that a shard need not replay the others.
pub(super) fn generator(seed: u64, index: u64) -> Rng {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ index).fork()
}

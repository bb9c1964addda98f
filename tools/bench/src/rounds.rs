//! Rounds of two contenders, and the mean of their ratios. `tools/programs` shares this file.

use std::time::{Duration, Instant};

const LEAST_ROUNDS: u32 = 3;
const LEAST_TIME: Duration = Duration::from_millis(20);

/// Rounds this long average out their own noise, so two of them are enough.
const LONG_ROUND: Duration = Duration::from_millis(100);

/// Runs both sides in turn, and returns the fastest pass of each. `others` ends each of the first
/// rounds.
pub fn fastest_passes(
    mut ours: impl FnMut() -> Duration,
    mut peer: impl FnMut() -> Duration,
    mut others: impl FnMut(),
) -> [Duration; 2] {
    let (mut our_best, mut peer_best) = (Duration::MAX, Duration::MAX);
    let (mut rounds, mut least_rounds, mut spent) = (0, LEAST_ROUNDS, Duration::ZERO);
    while rounds < least_rounds || spent < LEAST_TIME {
        let start = Instant::now();
        our_best = our_best.min(ours());
        peer_best = peer_best.min(peer());
        spent += start.elapsed();
        if rounds < least_rounds {
            others();
        }
        if start.elapsed() > LONG_ROUND {
            least_rounds = 2;
        }
        rounds += 1;
    }
    [our_best, peer_best]
}

/// Not inlined, so that each pass is compiled as a function of its own.
#[inline(never)]
pub fn time(pass: &mut impl FnMut()) -> Duration {
    let start = Instant::now();
    pass();
    start.elapsed()
}

/// `None` unless every cell ran.
pub fn geometric_mean(ratios: &[Option<f64>]) -> Option<f64> {
    let sum: Option<f64> = ratios.iter().map(|ratio| ratio.map(f64::ln)).sum();
    Some((sum? / ratios.len() as f64).exp())
}

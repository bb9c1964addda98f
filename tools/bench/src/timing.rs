//! Interleaved timing of two contenders.

use std::time::{Duration, Instant};

const LEAST_SAMPLES: u32 = 3;
const LEAST_TIME: Duration = Duration::from_millis(120);

/// Nanoseconds for one operation.
#[derive(Clone, Copy)]
pub struct Times {
    pub ours: f64,
    pub peer: f64,
}

/// Runs the contenders in turn and keeps each one's fastest pass: noise only ever adds time.
pub fn race(operations: usize, mut ours: impl FnMut(), mut peer: impl FnMut()) -> Times {
    let start = Instant::now();
    let (mut our_best, mut peer_best) = (Duration::MAX, Duration::MAX);
    let mut samples = 0;
    while samples < LEAST_SAMPLES || start.elapsed() < LEAST_TIME {
        our_best = our_best.min(time(&mut ours));
        peer_best = peer_best.min(time(&mut peer));
        samples += 1;
    }
    let each = |pass: Duration| pass.as_secs_f64() * 1e9 / operations as f64;
    Times {
        ours: each(our_best),
        peer: each(peer_best),
    }
}

/// Not inlined, so that each pass is compiled as a function of its own.
#[inline(never)]
fn time(pass: &mut impl FnMut()) -> Duration {
    let start = Instant::now();
    pass();
    start.elapsed()
}

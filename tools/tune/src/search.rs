//! Finds a threshold's best value: that with the least mean time, as a ratio, over a trial.

use std::hint::black_box;
use std::iter::successors;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::trials::{Trial, Work};

/// Each time is the least of this many samples, which are interleaved.
const SAMPLES: usize = 9;

/// A sample repeats its work for about this long.
const SAMPLE: Duration = Duration::from_micros(60);

/// A gain below this is noise, and changes nothing.
const LEAST_GAIN: f64 = 0.005;

/// Numbers about an eighth apart.
fn ladder(range: &RangeInclusive<usize>) -> impl Iterator<Item = usize> {
    successors(Some(*range.start()), |n| Some(n + n.div_ceil(8))).take_while(|n| range.contains(n))
}

/// Sets the trial's threshold to its best value. Returns the share of time that this saves.
pub fn settle(trial: &Trial) -> f64 {
    let present = trial.threshold.get();
    let values: Vec<_> = [present].into_iter().chain(ladder(&trial.values)).collect();
    let (mut logarithms, mut cases) = (vec![0.0; values.len()], 0.0);
    for limbs in ladder(&trial.limbs) {
        for &work in trial.work {
            for (sum, time) in logarithms
                .iter_mut()
                .zip(times(trial, &values, work, limbs))
            {
                *sum += time.as_secs_f64().ln();
            }
            cases += 1.0;
        }
    }
    let gains = logarithms
        .iter()
        .map(|sum| 1.0 - ((sum - logarithms[0]) / cases).exp());
    let (gain, best) = (gains.zip(values))
        .filter(|&(gain, _)| gain >= LEAST_GAIN)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or((0.0, present));
    trial.threshold.set(best);
    gain
}

/// The time of one piece of work under each value.
fn times(trial: &Trial, values: &[usize], work: Work, limbs: usize) -> Vec<Duration> {
    let mut rng = fastrand::Rng::with_seed(limbs as u64);
    let [x, y] = [(); 2].map(|()| Vec::from_iter((0..limbs).map(|_| rng.u64(1 << 63..))));
    let mut space = vec![0; 3 * limbs];
    let mut time = |repeats| {
        let start = Instant::now();
        for _ in 0..repeats {
            work(black_box(&mut space), black_box(&x), black_box(&y));
        }
        start.elapsed()
    };
    let repeats = SAMPLE
        .div_duration_f64(time(1).min(time(1)))
        .clamp(1.0, 1e4) as usize;
    let mut least = vec![Duration::MAX; values.len()];
    for _ in 0..SAMPLES {
        for (least, &value) in least.iter_mut().zip(values) {
            trial.threshold.set(value);
            *least = time(repeats).min(*least);
        }
    }
    least
}

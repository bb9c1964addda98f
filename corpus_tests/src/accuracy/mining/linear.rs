//! Lefèvre's search: where a line first comes close to an integer.

/// A change of index, and how far it moves the line modulo 2^64.
#[derive(Clone, Copy)]
struct Step {
    indices: u64,
    distance: u64,
}

impl Step {
    /// Follows this step with `times` steps in the opposite direction.
    fn shorten(&mut self, times: u64, opposite: Self) {
        self.distance -= times * opposite.distance;
        self.indices = (self.indices).saturating_add(times.saturating_mul(opposite.indices));
    }
}

/// The least `k < count` with `(start + k * slope) mod 2^64 < width`, in O(log count) divisions.
///
/// The value at that `k` is lower than all before it. Each such record follows from the last by the
/// fewest indices that move the line down without wrapping. Euclid's algorithm on `slope` and 2^64
/// lists those steps, as in the three-distance theorem.
pub fn first_below(start: u64, slope: u64, width: u64, count: u64) -> Option<u64> {
    let step = |distance| Step {
        indices: 1,
        distance,
    };
    let (mut up, mut down) = (step(slope), step(slope.wrapping_neg()));
    let (mut index, mut value) = (0u64, start);
    while value >= width {
        // Equal steps complete a period of the sequence.
        let is_stuck =
            down.distance == 0 || (down.distance > value && down.distance == up.distance);
        if is_stuck || index.saturating_add(down.indices) >= count {
            return None;
        }
        if down.distance <= value {
            let times = (value / down.distance).min((value - width) / down.distance + 1);
            value -= times * down.distance;
            index = index.saturating_add(times.saturating_mul(down.indices));
        } else if up.distance > down.distance {
            up.shorten((up.distance - 1) / down.distance, down);
        } else {
            let enough = (down.distance - value).div_ceil(up.distance);
            let is_too_far = enough.saturating_mul(up.distance) >= down.distance;
            down.shorten(enough - u64::from(is_too_far), up);
        }
    }
    (index < count).then_some(index)
}

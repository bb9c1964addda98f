//! The worst input of each of the worst intervals.

use std::collections::HashSet;

use crate::accuracy::inputs::Point;

/// One input for each interval keeps a search from crowding around its first find.
pub struct Leaders {
    /// Errors with their inputs, as ranks.
    entries: Vec<(f64, Point)>,
    intervals: usize,
    /// An interval is the ranks that agree but for this many bits.
    width: u32,
    /// What an error must exceed to matter.
    floor: f64,
}

impl Leaders {
    pub fn new(intervals: usize, width: u32) -> Self {
        Self {
            entries: Vec::new(),
            intervals,
            width,
            floor: 0.0,
        }
    }

    #[inline]
    pub fn offer(&mut self, error: f64, point: &Point) {
        if error > self.floor {
            self.entries.push((error, *point));
            if self.entries.len() > 8 * self.intervals {
                self.prune();
            }
        }
    }

    pub fn narrow(&mut self, intervals: usize, width: u32) {
        (self.intervals, self.width) = (intervals, width);
    }

    /// The worst input first.
    pub fn points(&mut self) -> Vec<Point> {
        self.prune();
        self.entries.iter().map(|&(_, point)| point).collect()
    }

    fn prune(&mut self) {
        self.entries.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut seen = HashSet::new();
        (self.entries).retain(|(_, point)| {
            seen.len() < self.intervals && seen.insert(point.map(|rank| rank >> self.width))
        });
        if let Some(&(error, _)) = self.entries.get(self.intervals - 1) {
            self.floor = error;
        }
    }
}

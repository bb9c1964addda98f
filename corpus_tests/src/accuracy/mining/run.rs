//! Evenly spaced inputs, and the search along them.

use std::ops::ControlFlow;

use super::{
    parabola::Parabola,
    target::{Case, Point, Target},
};
use crate::ulp::Exact;

/// Runs up to this long are sampled, which is cheaper than to try a fit.
const LONGEST_SAMPLED: u64 = 32;

/// A good fit has a few false candidates. This many mean that results are exact, or stand still.
const MOST_FALSE_CANDIDATES: u32 = 256;

/// `count` points, whose first arguments are `stride` encodings apart in one binade.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: Point,
    pub stride: u128,
    pub count: u64,
}

impl Run {
    /// Its first `limit` cases.
    pub fn cases(self, target: &Target, limit: usize) -> Vec<Case> {
        let mut cases = Vec::new();
        let _ = self.search(target, &mut |case| {
            cases.push(case);
            proceed_if(cases.len() < limit)
        });
        cases
    }

    /// Halves the run until a parabola fits it, or it is short enough to sample.
    fn search(
        self,
        target: &Target,
        found: &mut impl FnMut(Case) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.count <= LONGEST_SAMPLED {
            let cases = (0..self.count).filter_map(|t| target.certify(self.point(t)));
            return cases.into_iter().try_for_each(found);
        }
        // The sign is left out: along a stride of odd half turns, it alternates.
        let binade = |x: Exact| x.floor >> (target.format().precision() - 1);
        let parabola = match Parabola::nodes(self.count).map(|t| target.sample(self.point(t))) {
            [None, None, None, None] => return ControlFlow::Continue(()),
            [Some(a), Some(b), Some(c), Some(d)] if [b, c, d].map(binade) == [binade(a); 3] => {
                Parabola::fit([a, b, c, d], self.count)
            }
            _ => None,
        };
        let Some(parabola) = parabola else {
            return (self.halves().into_iter()).try_for_each(|half| half.search(target, found));
        };
        let mut false_candidates = 0;
        parabola.candidates(target.boundary(), target.reach(), |t| {
            if let Some(case) = target.certify(self.point(t)) {
                return found(case);
            }
            false_candidates += 1;
            proceed_if(false_candidates < MOST_FALSE_CANDIDATES)
        })
    }

    fn point(&self, t: u64) -> Point {
        let [x, y, z] = self.first;
        [x + self.stride * u128::from(t), y, z]
    }

    fn halves(self) -> [Self; 2] {
        let middle = self.count / 2;
        [(0, middle), (middle, self.count)].map(|(start, end)| Self {
            first: self.point(start),
            stride: self.stride,
            count: end - start,
        })
    }
}

fn proceed_if(condition: bool) -> ControlFlow<()> {
    match condition {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    }
}

//! A climb to the top of the error among neighbouring inputs.
//!
//! Among close neighbours, each rounding error of an implementation is linear in the input, modulo
//! one ulp. So unless one wraps around, the error at `a + b - c` is that at `a` plus that at `b`
//! minus that at `c`. Combining the worst inputs in this way (differential evolution) brings all the
//! roundings to their extremes together, which random inputs almost never do.

use fastrand::Rng;

use super::explorer::Explorer;
use crate::accuracy::inputs::Point;

/// How many inputs breed.
const PARENTS: usize = 32;

pub struct Climb {
    centre: Point,
    /// The first generation lies within `2^width` of the centre.
    width: u32,
    /// Signed errors with their inputs. The first `parents` are of earlier generations.
    members: Vec<(f64, Point)>,
    parents: usize,
}

impl Climb {
    pub fn new(centre: Point, width: u32) -> Self {
        Self {
            centre,
            width,
            members: Vec::new(),
            parents: 0,
        }
    }

    pub fn draw(&self, explorer: &Explorer, random: &mut Rng) -> Point {
        let mut point = self.centre;
        let axes = point.iter_mut().enumerate().take(explorer.arity());
        if self.parents == 0 {
            axes.for_each(|(axis, rank)| *rank = explorer.step(axis, *rank, self.width, random));
        } else {
            let [a, b, c] =
                [(); 3].map(|()| &self.members[random.u32(..self.parents as u32) as usize].1);
            axes.for_each(|(axis, rank)| {
                *rank = explorer.confine(axis, a[axis].wrapping_add(b[axis]).wrapping_sub(c[axis]));
            });
        }
        point
    }

    pub fn offer(&mut self, error: f64, point: &Point) {
        if self.parents < PARENTS || error.abs() > self.members[PARENTS - 1].0.abs() {
            self.members.push((error, *point));
        }
    }

    /// Keeps the worst inputs that err to the same side as the very worst.
    pub fn end_generation(&mut self) {
        (self.members).sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
        let is_above = self.members.first().is_some_and(|&(error, _)| error > 0.0);
        self.members.retain(|&(error, _)| (error > 0.0) == is_above);
        self.members.dedup();
        self.members.truncate(PARENTS);
        self.parents = self.members.len();
    }
}

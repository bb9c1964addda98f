//! Where a search looks before it knows anything of the subject.

use std::ops::Range;

use bin_float::{BinFloat, BinaryRoundingMode::TiesToEven};
use fastrand::Rng;

use crate::{
    Operation, TestFloatFunction,
    accuracy::inputs::{Grid, Point, Span, Terrain},
};

/// How often an argument is drawn again when its result has no digits.
const ATTEMPTS: usize = 8;

/// Draws finite arguments, as ranks.
pub struct Explorer {
    grid: Grid,
    operation: Operation,
    axes: Vec<Axis>,
    /// For a function of one argument.
    terrain: Option<Terrain>,
}

struct Axis {
    /// Never empty.
    ranks: Range<u128>,
    /// Implementations often take other ways in a narrow interval beside one of these.
    anchors: Vec<u128>,
}

impl Explorer {
    pub fn new(function: TestFloatFunction, spans: &[Span]) -> Self {
        let grid = Grid(function.format());
        let terrain = (spans.len() == 1).then(|| Terrain::along(function, TiesToEven, [0; 3], 0));
        let finite = grid.rank(grid.infinity() | grid.sign()) + 1..grid.rank(grid.infinity());
        let axis = |span: &Span| {
            let ranks = match span.ranks.start.max(finite.start)..span.ranks.end.min(finite.end) {
                none if none.is_empty() => span.ranks.clone(),
                ranks => ranks,
            };
            let mut anchors = vec![ranks.start, ranks.end - 1];
            anchors.extend([-1, 0, 1].map(|x| grid.rank(grid.nearest(x))));
            anchors.extend(terrain.iter().flat_map(Terrain::thresholds));
            anchors.retain(|rank| ranks.contains(rank));
            anchors.sort_unstable();
            anchors.dedup_by(|later, earlier| *later - *earlier < 4);
            Axis { ranks, anchors }
        };
        Self {
            grid,
            operation: function.operation(),
            axes: spans.iter().map(axis).collect(),
            terrain,
        }
    }

    pub fn draw(&self, random: &mut Rng) -> Point {
        let mut point = [0; 3];
        for axis in 0..self.axes.len() {
            let related =
                (axis > 0 && random.bool()).then(|| self.draw_related(axis, &point, random));
            point[axis] = (related.filter(|rank| self.axes[axis].ranks.contains(rank)))
                .unwrap_or_else(|| self.draw_alone(axis, random));
        }
        point
    }

    pub fn arity(&self) -> usize {
        self.axes.len()
    }

    /// The rank of the axis that is nearest to `rank`.
    pub fn confine(&self, axis: usize, rank: u128) -> u128 {
        let ranks = &self.axes[axis].ranks;
        rank.clamp(ranks.start, ranks.end - 1)
    }

    /// A rank of the axis that is less than `2^scale` from `rank`.
    pub fn step(&self, axis: usize, rank: u128, scale: u32, random: &mut Rng) -> u128 {
        let (ranks, reach) = (&self.axes[axis].ranks, 1 << scale);
        random.u128(
            rank.saturating_sub(reach).max(ranks.start)..rank.saturating_add(reach).min(ranks.end),
        )
    }

    fn draw_alone(&self, axis: usize, random: &mut Rng) -> u128 {
        let (Axis { ranks, anchors }, p) = (&self.axes[axis], self.grid.precision());
        for _ in 0..ATTEMPTS {
            let rank = match random.u8(..8) {
                0 => random.u128(ranks.clone()),
                // Every binade from 2^-32 to 2^32, and most often those near 1.
                1..6 => {
                    let reach = 2 << random.u32(..5);
                    (self.grid).rank(self.grid.draw_in_binade(random.i64(-reach..reach), random))
                }
                _ => {
                    let anchor = anchors[random.u32(..anchors.len() as u32) as usize];
                    self.step(axis, anchor, random.u32(..=p).max(random.u32(..=p)), random)
                }
            };
            let has_digits = |terrain: &Terrain| terrain.has_digits_at(rank);
            if ranks.contains(&rank) && self.terrain.as_ref().is_none_or(has_digits) {
                return rank;
            }
        }
        random.u128(ranks.clone())
    }

    /// An argument that interacts with the earlier ones, as an independent one seldom does.
    fn draw_related(&self, axis: usize, earlier: &Point, random: &mut Rng) -> u128 {
        let (grid, p) = (self.grid, self.grid.precision());
        let value = |axis: usize| grid.value(grid.unrank(earlier[axis]));
        let mut near = |bits: u128| {
            // Within 64 binades, and most often within a few.
            let reach = 1 << (p + 5 - random.u32(..p).min(random.u32(..16)));
            let magnitude = bits & !grid.sign();
            let magnitude =
                random.u128(magnitude.saturating_sub(reach)..magnitude.saturating_add(reach));
            magnitude.min(grid.infinity() - 1) | if random.bool() { grid.sign() } else { 0 }
        };
        grid.rank(match (self.operation, axis) {
            // The exponent that takes the power to a random binade. A negative base needs an integer.
            (Operation::Pow | Operation::Powr, _) => {
                let binade = BinFloat::from(random.i64(grid.exponents()))
                    + grid.value(grid.draw_in_binade(0, random));
                match binade / value(0).abs().log2() {
                    exponent if value(0).is_sign_negative() => grid.nearest(exponent.trunc()),
                    exponent => grid.nearest(exponent),
                }
            }
            (_, 1) => near(grid.unrank(earlier[0])),
            _ => near(grid.nearest(value(0) * value(1))),
        })
    }
}

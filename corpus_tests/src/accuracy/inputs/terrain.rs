//! Where a function's domain ends, and where it overflows and underflows.
//!
//! These are found by bisection on the right results, so no function needs a list of its own.

use bin_float::{BinaryClass, BinaryFlags, BinaryRoundingMode};

use super::{Grid, Point};
use crate::{TestFloatFunction, spec::encoding::evaluate};

/// More changes than this between two landmarks are noise, as in `pow(-3, y)`, not thresholds.
const MOST_CHANGES: usize = 4;

/// The kind of a right result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Invalid,
    Overflows,
    UnderflowsToZero,
    Subnormal,
    /// Normal numbers, and exact zeros and infinities.
    Ordinary,
}

/// The kinds of a function's results along one of its arguments.
pub struct Terrain {
    /// The rank at which each stretch starts, ascending.
    stretches: Vec<(u128, Class)>,
}

impl Terrain {
    /// Varies the argument numbered `axis` of `point`, from -∞ to +∞.
    pub fn along(
        function: TestFloatFunction,
        rounding: BinaryRoundingMode,
        mut point: Point,
        axis: usize,
    ) -> Self {
        let grid = Grid(function.format());
        let mut class_at = |rank| {
            point[axis] = grid.unrank(rank);
            classify(function, rounding, &point)
        };
        let mut ranks = grid.landmarks().into_iter().map(|bits| grid.rank(bits));
        let mut low = ranks.next().expect("there are landmarks");
        let mut stretches = vec![(low, class_at(low))];
        for end in ranks {
            for _ in 0..MOST_CHANGES {
                let (class, mut high) = (class_at(low), end);
                if class_at(end) == class {
                    break;
                }
                while high - low > 1 {
                    let middle = low.midpoint(high);
                    *if class_at(middle) == class {
                        &mut low
                    } else {
                        &mut high
                    } = middle;
                }
                stretches.push((high, class_at(high)));
                low = high;
            }
            low = end;
        }
        Self { stretches }
    }

    /// The rank of the first number past each change.
    pub fn thresholds(&self) -> impl Iterator<Item = u128> {
        self.stretches[1..].iter().map(|&(rank, _)| rank)
    }

    /// Whether the result at `rank` has digits to get wrong.
    pub fn has_digits_at(&self, rank: u128) -> bool {
        let next = self.stretches.partition_point(|&(start, _)| start <= rank);
        matches!(
            self.stretches[..next].last(),
            Some((_, Class::Subnormal | Class::Ordinary))
        )
    }
}

fn classify(function: TestFloatFunction, rounding: BinaryRoundingMode, point: &Point) -> Class {
    let (operation, format) = (function.operation(), function.format());
    let context = format.context().with_rounding(rounding);
    match evaluate(operation, format, &point[..operation.arity()], &context) {
        Ok((_, flags)) if flags.contains(BinaryFlags::OVERFLOW) => Class::Overflows,
        Ok((value, flags)) if value.is_zero() && !flags.is_empty() => Class::UnderflowsToZero,
        Ok((value, _)) if value.is_nan() => Class::Invalid,
        Ok((value, _)) => match value.class(&context) {
            BinaryClass::PositiveSubnormal | BinaryClass::NegativeSubnormal => Class::Subnormal,
            _ => Class::Ordinary,
        },
        Err(_) => Class::Invalid,
    }
}

//! The inputs at which implementations go wrong, and which no random sample meets.

use bin_float::{
    BinFloat,
    BinaryRoundingMode::{TiesToEven, TowardZero},
};
use fastrand::Rng;

use super::{Grid, Point, Terrain, quarter_turns::nearest_to_quarter_turns};
use crate::{Operation, TestFloatFunction, spec::encoding::evaluate};

/// How many neighbours are taken on each side of a threshold.
const REACH: u128 = 8;
/// The same for a seam, which an implementation places only roughly.
const SEAM_REACH: u128 = 32;

/// Special values, exact cases, thresholds, and the neighbours of zeros and poles; each once.
pub fn edge_inputs(function: TestFloatFunction) -> Vec<Point> {
    let grid = Grid(function.format());
    let mut points = match function.operation().arity() {
        1 => Vec::from_iter(singles(function).into_iter().map(|x| [x, 0, 0])),
        2 => pairs(function),
        _ => triples(grid),
    };
    points.retain(|point| !is_left_open(function, point));
    points.sort_unstable();
    points.dedup();
    points
}

/// The landmarks and the NaNs. One NaN has its payload in the lowest bit alone, which code that
/// looks at the upper word takes for an infinity.
fn special_values(grid: Grid) -> Vec<u128> {
    let nans = [
        grid.quiet_nan(),
        grid.quiet_nan() | grid.sign(),
        grid.infinity() + 1,
    ];
    [grid.landmarks(), nans.into()].concat()
}

/// Where a quiet NaN gives a number, as in `pow(NaN, 0)`, C leaves open what a signaling one gives.
fn is_left_open(function: TestFloatFunction, point: &Point) -> bool {
    let (grid, operation) = (Grid(function.format()), function.operation());
    let quiet = point.map(|bits| {
        bits | if grid.is_nan(bits) {
            grid.quiet_nan()
        } else {
            0
        }
    });
    quiet != *point
        && evaluate(
            operation,
            grid.0,
            &quiet[..operation.arity()],
            &grid.0.context(),
        )
        .is_ok_and(|(value, _)| !value.is_nan())
}

/// The neighbours of each threshold along one argument. Directed roundings move some thresholds.
fn thresholds(function: TestFloatFunction, point: Point, axis: usize) -> Vec<Point> {
    let (grid, mut all) = (Grid(function.format()), Vec::new());
    for rounding in [TiesToEven, TowardZero] {
        for rank in Terrain::along(function, rounding, point, axis).thresholds() {
            all.extend(grid.around(grid.unrank(rank), REACH).map(|bits| {
                let mut point = point;
                point[axis] = bits;
                point
            }));
        }
    }
    all
}

fn singles(function: TestFloatFunction) -> Vec<u128> {
    let grid = Grid(function.format());
    let exact = [exact_cases(grid), round_numbers(grid), grid.landmarks()]
        .into_iter()
        .flatten();
    let mut all = Vec::from_iter(exact.flat_map(|bits| grid.around(bits, 1)));
    all.extend(
        seams(grid)
            .into_iter()
            .flat_map(|bits| grid.around(bits, SEAM_REACH)),
    );
    if matches!(
        function.operation(),
        Operation::Sin | Operation::Cos | Operation::Tan
    ) {
        all.extend(nearest_to_quarter_turns(grid));
    }
    all.extend(all.clone().into_iter().map(|bits| bits ^ grid.sign()));
    all.extend(special_values(grid));
    all.extend(thresholds(function, [0; 3], 0).into_iter().map(|[x, ..]| x));
    all
}

/// Where the usual argument reductions pass from one case to the next.
fn seams(grid: Grid) -> Vec<u128> {
    let number = |integer: i32| BinFloat::from(integer).round_ctx(&grid.0.context()).0;
    let (root, ln_2, eighth_turn) = (number(2).sqrt(), number(2).ln(), number(1).atan());
    let mut all = vec![&root - 1, 1 - &root / 2, &root / 2, root];
    for odd in [1, 3, 5, 7] {
        all.extend([&ln_2 * odd / 2, &eighth_turn * odd]);
    }
    all.into_iter().map(|value| grid.nearest(value)).collect()
}

/// Numbers of few binary or decimal digits, at which implementations branch and tables step.
fn round_numbers(grid: Grid) -> Vec<u128> {
    let binary = (-8..8).flat_map(|exponent| (64..128).map(move |k| grid.scaled(k, exponent - 6)));
    let decimal = [200.0, 10.0]
        .into_iter()
        .flat_map(|steps| (1..400).map(move |k| grid.nearest(f64::from(k) / steps)));
    binary.chain(decimal).collect()
}

/// Positive numbers at which some function is exact, zero or infinite.
fn exact_cases(grid: Grid) -> Vec<u128> {
    let (p, exponents) = (grid.precision(), grid.exponents());
    let mut all = Vec::from_iter(exponents.clone().map(|exponent| grid.scaled(1, exponent)));
    // Every integer at which exp2 is in range, and small multiples of a quarter.
    all.extend((1..=2 - exponents.start()).map(|n| grid.nearest(n)));
    all.extend((1..=64).map(|quarters| grid.scaled(quarters, -2)));
    for width in 0..=p + 1 {
        // The zeros and poles of sinpi and its kin at both ends of each binade, and ties of `round`.
        let quarters = (4u128 << width).saturating_sub(6)..=(4 << width) + 6;
        all.extend(quarters.map(|quarters| grid.scaled(quarters, -2)));
        let near_one = [(1 << width) - 1, (1 << width) + 1];
        all.extend(near_one.map(|integer| grid.scaled(integer, -i64::from(width))));
    }
    let (context, ten) = (grid.0.context(), BinFloat::from(10));
    for power in exponents.start() / 3..=exponents.end() / 3 {
        if let Ok((value, _)) = ten.pow_int_ctx(power, &context) {
            all.extend([&value - 1, value].map(|value| grid.nearest(value.abs())));
        }
    }
    let mut random = Rng::with_seed(0);
    for degree in [2, 3] {
        for width in (1..=p / degree).flat_map(|width| [width; 4]) {
            let power = random.u128(1 << (width - 1)..1 << width).pow(degree);
            let shift = i64::from(degree) * random.i64(exponents.start() / 4..exponents.end() / 4);
            all.extend([0, shift].map(|shift| grid.scaled(power, shift)));
        }
    }
    all
}

fn pairs(function: TestFloatFunction) -> Vec<Point> {
    let (grid, mut random) = (Grid(function.format()), Rng::with_seed(0));
    let halves = Vec::from_iter((-32..=32).map(|halves| grid.nearest(f64::from(halves) / 2.0)));
    let mut all = Vec::new();
    for values in [special_values(grid), halves] {
        all.extend(
            values
                .iter()
                .flat_map(|&x| values.iter().map(move |&y| [x, y, 0])),
        );
    }
    // In every binade: two arguments of one size, an exact hypotenuse, and each against a small number.
    for exponent in grid.exponents() {
        let mut draw = || {
            grid.nearest(
                grid.value(grid.draw_in_binade(0, &mut random))
                    .scaleb(exponent),
            )
        };
        let [one, power, three, four] = [(1, 0), (1, exponent), (3, exponent), (4, exponent)]
            .map(|(integer, exponent)| grid.scaled(integer, exponent));
        let (x, integer) = (draw(), grid.nearest(exponent));
        let pairs = [
            (x, draw()),
            (x, x),
            (three, four),
            (power, one),
            (one, power),
            (one + 1, x),
            (x, one + 1),
            (grid.nearest(2), integer),
        ];
        all.extend(pairs.map(|(x, y)| [x, y, 0]));
    }
    let (one, largest) = (grid.nearest(1), grid.infinity() - 1);
    let others = [-3.0, -2.0, 0.3, 0.5, 0.97, 1.05, 2.0, 3.0, 10.0, 100.5].map(|x| grid.nearest(x));
    for other in [
        1,
        one - 1,
        one + 1,
        largest - (1 << (grid.precision() - 3)),
        largest,
    ]
    .into_iter()
    .chain(others)
    {
        all.extend((0..2).flat_map(|axis| thresholds(function, [other, other, 0], axis)));
    }
    all
}

/// Sums that miss a tie by the product's last bit, which a second rounding loses:
/// `(1 + ε)(1 - ε) * ulp(z) / 2 + z`, for `z` in every binade.
fn near_ties(grid: Grid) -> Vec<Point> {
    let (fraction_bits, least) = (grid.precision() - 1, *grid.exponents().start());
    let mut all = Vec::new();
    for exponent in grid.exponents() {
        let half_ulp = (exponent - i64::from(fraction_bits)).max(least) - 1;
        let [x, y] = [
            ((1 << fraction_bits) + 1, half_ulp / 2),
            ((1 << fraction_bits) - 1, half_ulp - half_ulp / 2),
        ]
        .map(|(integer, exponent)| grid.scaled(integer, exponent - i64::from(fraction_bits)));
        for z in grid.around(grid.scaled(1, exponent), 2) {
            all.extend([[x, y, z], [x, y, z ^ grid.sign()]]);
        }
    }
    all
}

fn triples(grid: Grid) -> Vec<Point> {
    let (values, mut all) = (special_values(grid), near_ties(grid));
    let (one, largest) = (grid.nearest(1), grid.infinity() - 1);
    for (&x, &y) in values
        .iter()
        .flat_map(|x| values.iter().map(move |y| (x, y)))
    {
        // The rounded product cancels all but the bits that only a fused operation keeps.
        let product = grid.nearest(grid.value(x) * grid.value(y));
        let addends = [
            0,
            1,
            one,
            largest,
            grid.infinity(),
            grid.quiet_nan(),
            product,
        ];
        all.extend(
            addends
                .iter()
                .flat_map(|&z| [[x, y, z], [x, y, z ^ grid.sign()]]),
        );
    }
    all
}

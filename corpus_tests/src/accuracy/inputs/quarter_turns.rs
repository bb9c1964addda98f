//! The numbers nearest to multiples of π/2, where `sin`, `cos` and `tan` have their zeros and poles
//! and an argument reduction needs the most bits.
//!
//! A number of a binade is `m * ulp`, which is `m * t` quarter turns for `t = ulp / (π/2)`. The `m`
//! for which that is nearest to an integer come from the continued fraction of `t`.

use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode::TiesToEven};
use num_bigint::BigInt;

use super::Grid;

/// How many numbers of each binade are kept near even multiples, and how many near odd ones.
const KEPT: usize = 4;

/// Positive numbers of every binade from 1 up.
pub fn nearest_to_quarter_turns(grid: Grid) -> Vec<u128> {
    let (p, top) = (grid.precision(), *grid.exponents().end());
    // m < 2^p and the distances exceed about 2^-(p + 30), so these bits of t put them in order.
    let fraction_bits = 2 * p + 64;
    let scale = top + i64::from(fraction_bits);
    let context = BinaryContext::unbounded(scale as u32 + 8, TiesToEven);
    let (pi, _) = BinFloat::pi_ctx(&context).expect("the precision is modest");
    let (turns, _) = BinFloat::from(2).scaleb(scale).div_ctx(&pi, &context);
    let turns = turns.trunc().to_bigint().expect("it is finite and modest");

    let mut all = Vec::new();
    for exponent in 0..=top {
        let last_place = exponent - i64::from(p - 1);
        // Only t mod 2 bears on the distance and on whether the multiple is odd.
        let t = (&turns >> (top - last_place)) & ((BigInt::from(2) << fraction_bits) - 1);
        let nearest = nearest_in_binade(&t, fraction_bits, p);
        all.extend(nearest.into_iter().map(|m| grid.scaled(m, last_place)));
    }
    all
}

/// An `m`, and by how much `m * t` exceeds an integer, in the units of `t`.
#[derive(Clone)]
struct Approximation {
    m: i128,
    excess: BigInt,
}

/// The `m` of `p` bits for which `m * t / 2^fraction_bits` is nearest to an even integer, and to an odd one.
fn nearest_in_binade(t: &BigInt, fraction_bits: u32, p: u32) -> Vec<u128> {
    let (least, end) = (1i128 << (p - 1), 1i128 << p);
    let convergents = convergents(t, fraction_bits, end);
    // Two successive convergents are a short basis of all approximations, so the near ones are
    // `a * later + b * earlier` for a small b. The distance is linear in a, and so least at one end
    // of the binade; two steps from each end cover both parities. Up to two convergents lie inside
    // the binade, where they are too long a step, so the last four pairs are tried.
    let mut candidates = Vec::new();
    for pair in convergents.windows(2).rev().take(4) {
        let (earlier, later) = (pair[0].m, pair[1].m);
        for b in -4..=4 {
            let first = (least - b * earlier + later - 1).div_euclid(later);
            let last = (end - 1 - b * earlier).div_euclid(later);
            let multiples = [first, first + 1, last - 1, last];
            candidates.extend(multiples.map(|a| a * later + b * earlier));
        }
    }
    candidates.retain(|m| (least..end).contains(m));
    candidates.sort_unstable();
    candidates.dedup();

    let half = BigInt::from(1) << (fraction_bits - 1);
    let mut ranked = Vec::from_iter(candidates.into_iter().map(|m| {
        let turns = t * m;
        let multiple: BigInt = (&turns + &half) >> fraction_bits;
        let is_odd = multiple.bit(0);
        let distance = (turns - (multiple << fraction_bits)).into_parts().1;
        (is_odd, distance, m as u128)
    }));
    ranked.sort_unstable();
    let parities = ranked.chunk_by(|a, b| a.0 == b.0);
    (parities.flat_map(|ranked| ranked.iter().take(KEPT).map(|it| it.2))).collect()
}

/// The convergents of `t / 2^fraction_bits` whose denominators are below `end`, by Euclid's algorithm.
fn convergents(t: &BigInt, fraction_bits: u32, end: i128) -> Vec<Approximation> {
    let one = BigInt::from(1) << fraction_bits;
    let start = [(0, -&one), (1, t % &one)].map(|(m, excess)| Approximation { m, excess });
    let mut all = Vec::from(start);
    while let [.., earlier, later] = &all[..]
        && let Some(steps) = earlier
            .excess
            .checked_div(&later.excess)
            .map(|ratio| -ratio)
        && let Ok(m) = i128::try_from(&steps * later.m + earlier.m)
        && m < end
    {
        let excess = steps * &later.excess + &earlier.excess;
        all.push(Approximation { m, excess });
    }
    all
}

#[cfg(test)]
mod tests {
    use bin_float::BinaryInterchangeFormat as Format;

    use super::*;

    /// The oracle is a scan of every number with the standard library's `sin` and `cos`.
    #[test]
    fn the_nearest_of_each_binade_is_found() {
        let narrow = [Format::BINARY16, Format::new(8, 9).unwrap()];
        for grid in narrow.map(Grid) {
            let found = nearest_to_quarter_turns(grid);
            for exponent in 2..=*grid.exponents().end() {
                let binade = grid.scaled(1, exponent)..grid.scaled(1, exponent + 1);
                for function in [f64::sin, f64::cos] {
                    let size = |&bits: &u128| function(grid.value(bits).to_f64()).abs().to_bits();
                    let nearest = binade.clone().min_by_key(size).unwrap();
                    // Where the spacing is nearly a multiple of π, no number need be near at all.
                    let is_near = f64::from_bits(size(&nearest)) < 0.01;
                    assert!(
                        found.contains(&nearest) || !is_near,
                        "2^{exponent}: {nearest:#x}"
                    );
                }
            }
        }
    }

    /// Muller's hardest case for the reduction of binary64 is 6381956970095103 * 2^797.
    #[test]
    fn the_known_worst_case_is_found() {
        let grid = Grid(Format::BINARY64);
        let worst = grid.scaled(6_381_956_970_095_103, 797);
        assert!(nearest_to_quarter_turns(grid).contains(&worst));
    }
}

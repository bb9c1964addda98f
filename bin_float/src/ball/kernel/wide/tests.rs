//! The bounds of the methods that ordinary tests are too narrow, or too few, to reach.

use alloc::vec::Vec;

use super::factors::{PATIENCE, Table};
use super::{Wide, WideBall, burst, factored, halving, inverse};
use crate::ball::kernel::{self, Kernels};
use crate::ball::tests::{Real, Trial, at_widths, trial};
use crate::ball::{Ball, Fraction};

const CASES: u64 = 600;

fn unary(
    name: &'static str,
    count: usize,
    exponents: [i64; 2],
    kernel: impl Fn(&mut Trial, &WideBall) -> Option<WideBall>,
    truth: fn(&Real) -> Real,
) {
    trial::<Vec<u64>>(name, count, CASES, |t| {
        let x = t.ball(count, exponents[0]..=exponents[1]);
        let result = kernel(t, &x);
        t.unary(&x, result, truth);
    });
}

fn sin(x: &Real) -> Real {
    x.sin_cos()[0].clone()
}

fn cos(x: &Real) -> Real {
    x.sin_cos()[1].clone()
}

#[test]
fn bit_burst_at_any_depth() {
    fn check<F: Fraction>(count: usize) {
        let depth = |t: &mut Trial| t.rng.u64(..64 * count as u64);
        let versine = |x: &Real| sin(&(x / x.int(2))).powi(2) * x.int(2);
        unary(
            "burst::expm1",
            count,
            [-300, -2],
            |t, x| burst::expm1(x, depth(t)),
            Real::expm1,
        );
        unary(
            "burst::versine",
            count,
            [-300, -2],
            |t, x| burst::versine(x, depth(t)),
            versine,
        );
    }
    at_widths!(check:);
}

#[test]
fn methods_without_tables() {
    fn check<F: Fraction>(count: usize) {
        let part =
            |i: usize| move |_: &mut Trial, x: &WideBall| Some(halving::sin_cos(x)?[i].clone());
        unary(
            "halving::expm1",
            count,
            [-60, 0],
            |_, x| halving::expm1(x),
            Real::expm1,
        );
        unary("halving::sin", count, [-60, 0], part(0), sin);
        unary("halving::cos", count, [-60, 0], part(1), cos);
        unary(
            "inverse::log1p",
            count,
            [-60, -2],
            |_, x| inverse::log1p(x),
            Real::log1p,
        );
        unary(
            "inverse::atan",
            count,
            [-60, 0],
            |_, x| inverse::atan(x),
            Real::atan,
        );
    }
    at_widths!(check:);
}

/// A sum of entries from 2^-36 to 1/2, often of only a few, give or take a little.
fn near_entries(t: &mut Trial, table: Table, count: usize) -> WideBall {
    let levels = t.rng.u32(1..=9);
    let leading = t.rng.u64(1..1 << (4 * levels - 1)) >> (4 * t.rng.u32(..levels));
    let target = leading.max(1) << (64 - 4 * levels);
    let mut sum = Vec::zero(count);
    table.select(target, &mut sum);
    let (any, limb) = (t.rng.u64(..), t.rng.usize(..count - 1));
    sum[limb] ^= t.pick(&[0, 0, 1, any]);
    Ball::of_fraction(sum, 0).normalize().unwrap()
}

/// Random arguments never leave the series a rest that is zero, or has zero limbs on top.
#[test]
fn factors_that_leave_next_to_nothing() {
    for count in [6, 7, 8, 9, 17, 68] {
        let [logarithms, arctangents] =
            [Table::logarithms, Table::arctangents].map(|table| table(count + 1).unwrap());
        trial::<Vec<u64>>("factored, on an entry", count, 4 * CASES, |t| {
            let log = near_entries(t, logarithms, count);
            let angle = near_entries(t, arctangents, count);
            let [sine, cosine] = halving::sin_cos(&angle).unwrap();
            let tangent: WideBall = sine.div(&cosine).center(count);
            let decay = halving::expm1(&log.clone().negate_if(true)).unwrap();
            let decay: WideBall = decay.center(count);
            let double = angle.scale(1);
            let [sine, cosine] = Wide::sin_cos(&double).unwrap();
            t.unary(&double, Some(sine), sin);
            t.unary(&double, Some(cosine), cos);
            t.unary(&tangent, Some(Wide::atan(&tangent).unwrap()), Real::atan);
            t.unary(&log, Some(Wide::expm1(&log).unwrap()), Real::expm1);
            t.unary(&decay, Some(kernel::log1p(&decay).unwrap()), Real::log1p);
        });
    }
}

#[test]
fn computed_tables_come_after_enough_calls_and_hold() {
    // Wider than any other test's functions, so that these calls are the first.
    const COUNT: usize = 130;
    let [logarithms, arctangents] = [Table::logarithms, Table::arctangents].map(|table| {
        assert!((0..PATIENCE).all(|_| table(COUNT + 1).is_none()));
        table(COUNT + 1).unwrap()
    });
    unary(
        "factored::expm1",
        COUNT,
        [-8, -1],
        |_, x| factored::expm1(x, logarithms),
        Real::expm1,
    );
    unary(
        "factored::atan",
        COUNT,
        [-8, 0],
        |_, x| factored::atan(x, arctangents),
        Real::atan,
    );
    trial::<Vec<u64>>("Table::select", COUNT, 1, |t| {
        // A target of one entry's top limb selects that entry alone.
        for (table, function) in [
            (logarithms, Real::log1p as fn(&Real) -> Real),
            (arctangents, Real::atan),
        ] {
            let slope = t
                .int(t.rng.clone().i64(1..16))
                .scale(-4 * t.rng.i128(1..=15));
            let truth = function(&slope);
            let mut entry = Ball::of_fraction(Vec::zero(COUNT), 2);
            table.select(
                truth.clone().scale(64).saturating_floor(),
                &mut entry.mantissa,
            );
            t.holds(&entry, &truth, &());
        }
    });
}

//! Neighbours, scaling, extrema, integer parts, signs, conversions of integers, and sums.

use std::cmp::Ordering;
use std::hint::black_box;

use bin_float::{BigInt, BinFloat, BinaryFlags, Domain};
use corpus_tests::Operation::*;
use fastrand::Rng;
use gmp_mpfr_sys::mpfr::{self, mpfr_t};
use rug::float::Round;
use rug::ops::{AssignRound, Pow as _};
use rug::{Assign, Float, Integer};

use super::{Case, UNTUNED};
use crate::operands::{self, Column};
use crate::report::Report;
use crate::timing::race;

const GROUP: &str = "auxiliary";
const TERMS: usize = 1000;
const NONE: BinaryFlags = BinaryFlags::empty();

pub fn run(report: &mut Report) {
    for precision in [53, 256] {
        let case = Case::new(GROUP, precision);
        counterparts(report, &case);
        composites(report, &case);
        sums(report, &case);
        queries(report, &case);
        integers(report, &case);
    }
}

/// These take a few nanoseconds, so neither side is called through a pointer.
#[rustfmt::skip]
fn counterparts(report: &mut Report, case: &Case) {
    macro_rules! cells {
        (|$x:ident, $y:ident, $context:ident, $out:ident, $round:ident| $($name:literal: $ours:expr, $peer:expr;)*) => {$(
            #[allow(unused_variables)]
            case.cell(report, $name, UNTUNED, Domain::Any,
                #[inline(always)] |[$x, $y, _], $context| $ours,
                #[inline(always)] |$out, [$x, $y, _], $round| $peer);
        )*};
    }
    cells! { |x, y, context, out, round|
        "fmod": x.fmod_ctx(y, context), out.assign_round(x % y, round);
        "scaleb/n=5": x.scaleb_ctx(5, context), out.assign_round(x << 5, round);
        "floor": (x.floor(), NONE), integral(mpfr::floor, out, x);
        "ceil": (x.ceil(), NONE), integral(mpfr::ceil, out, x);
        "trunc": (x.trunc(), NONE), integral(mpfr::trunc, out, x);
        "round_ties_away": (x.round(), NONE), integral(mpfr::round, out, x);
        "minimum_number": x.minimum_number_ctx(y, context), out.assign_round(x.min_ref(y), round);
        "maximum_number": x.maximum_number_ctx(y, context), out.assign_round(x.max_ref(y), round);
        "copysign": (x.copysign(y), NONE), out.assign_round(x.copysign_ref(y), round);
    }
}

/// `rug` has only the slower forms, which round a second time. Here the integer part always fits.
#[allow(unsafe_code)]
#[inline(always)]
fn integral(
    function: unsafe extern "C" fn(*mut mpfr_t, *const mpfr_t) -> i32,
    out: &mut Float,
    x: &Float,
) -> Ordering {
    // SAFETY: both numbers are initialised.
    unsafe { function(out.as_raw_mut(), x.as_raw()) };
    Ordering::Equal
}

/// MPFR needs two or three calls for each of these, which the oracle makes.
#[rustfmt::skip]
fn composites(report: &mut Report, case: &Case) {
    macro_rules! cells {
        (|$x:ident, $y:ident, $context:ident| $($operation:ident: $ours:expr;)*) => {$(
            let function = oracle::function($operation).expect("the oracle has the operation");
            #[allow(unused_variables)]
            case.cell(report, $operation.name(), UNTUNED, Domain::Any,
                #[inline(always)] |[$x, $y, _], $context| $ours,
                #[inline(always)] |out, operands, round| function(out, &operands, 0, round));
        )*};
    }
    cells! { |x, y, context|
        NextUp: x.next_up_ctx(context);
        NextDown: x.next_down_ctx(context);
        Ulp: x.ulp_ctx(context);
        Logb: x.logb_ctx(context);
        Minimum: x.minimum_ctx(y, context);
        Maximum: x.maximum_ctx(y, context);
        MinimumMagnitude: x.minimum_magnitude_ctx(y, context);
        MaximumMagnitude: x.maximum_magnitude_ctx(y, context);
        MinimumMagnitudeNumber: x.minimum_magnitude_number_ctx(y, context);
        MaximumMagnitudeNumber: x.maximum_magnitude_number_ctx(y, context);
    }
}

/// Times are for one term.
fn sums(report: &mut Report, case: &Case) {
    let context = case.context();
    let mut rng = Rng::with_seed(1);
    let [x, y] = [(); 2].map(|()| Column::random(&mut rng, context.precision(), TERMS));
    let mut out = Float::new(context.precision());
    let mut cell = |name, ours: &dyn Fn() -> BinFloat, peer: &dyn Fn(&mut Float)| {
        report.cell(&case.name(name), UNTUNED, || {
            peer(&mut out);
            assert!(ours().is_identical(&oracle::from_mpfr(&out)), "{name}");
            race(TERMS, || drop(black_box(ours())), || peer(&mut out))
        });
    };
    cell("sum", &|| BinFloat::sum_ctx(&x.ours, &context).0, &|out| {
        out.assign(Float::sum(x.peer.iter()));
    });
    cell(
        "dot",
        &|| BinFloat::dot_ctx(x.ours.iter().zip(&y.ours), &context).0,
        &|out| out.assign(Float::dot(x.peer.iter().zip(&y.peer))),
    );
}

#[rustfmt::skip]
fn queries(report: &mut Report, case: &Case) {
    let context = case.context();
    each(report, case, "class", |x, _| x.class(&context), |x, _| x.classify());
    each(report, case, "total_cmp", BinFloat::total_cmp, Float::total_cmp);
    each(report, case, "total_cmp_magnitude", BinFloat::total_cmp_magnitude, Float::cmp_abs);
    each(report, case, "to_bigint", |x, _| x.to_bigint_ctx(&context), |x, _| x.to_integer());
}

fn integers(report: &mut Report, case: &Case) {
    let context = case.context();
    let count = operands::count(context.precision());
    let words = || {
        let mut rng = Rng::with_seed(2);
        Vec::from_iter((0..count).map(|_| rng.i64(..)))
    };
    let mut out = Float::new(context.precision());
    report.cell(&case.name("from_int"), UNTUNED, || {
        let words = words();
        race(
            count,
            || pass(&words, |&n| BinFloat::from_int_ctx(n, &context)),
            || pass(&words, |&n| out.assign_round(n, Round::Nearest)),
        )
    });
    report.cell(&case.name("from_bigint"), UNTUNED, || {
        let ours = Vec::from_iter(words().into_iter().map(|n| BigInt::from(n).pow(5)));
        let peer = Vec::from_iter(words().into_iter().map(|n| Integer::from(n).pow(5)));
        race(
            count,
            || pass(&ours, |n| BinFloat::from_bigint_ctx(n, &context)),
            || pass(&peer, |n| out.assign_round(n, Round::Nearest)),
        )
    });
}

/// Races two functions of a pair of operands, whose results are not numbers.
fn each<A, B>(
    report: &mut Report,
    case: &Case,
    name: &str,
    ours: impl Fn(&BinFloat, &BinFloat) -> A,
    peer: impl Fn(&Float, &Float) -> B,
) {
    report.cell(&case.name(name), UNTUNED, || {
        let [x, y, _] = case.columns();
        race(
            x.ours.len(),
            || pass(x.ours.iter().zip(&y.ours), |(x, y)| ours(x, y)),
            || pass(x.peer.iter().zip(&y.peer), |(x, y)| peer(x, y)),
        )
    });
}

fn pass<T, R>(operands: impl IntoIterator<Item = T>, mut function: impl FnMut(T) -> R) {
    for operand in operands {
        black_box(function(operand));
    }
}

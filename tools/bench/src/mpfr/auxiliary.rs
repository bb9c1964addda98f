//! Neighbours, scaling, extrema, integer parts, signs, conversions of integers, and sums.

use std::hint::black_box;

use bin_float::{BigInt, BinFloat, BinaryFlags};
use fastrand::Rng;
use oracle::Domain;
use rug::float::Round;
use rug::ops::AssignRound;
use rug::{Assign, Float, Integer};

use super::{Case, from_table};
use crate::operands::Column;
use crate::report::Report;
use crate::timing::race;

const GROUP: &str = "auxiliary";
const TERMS: usize = 1000;

pub fn run(report: &mut Report) {
    for precision in [53, 256] {
        let case = Case::new(GROUP, precision);
        for operation in oracle::auxiliary_operations() {
            from_table(report, &case, operation, 5, None, Domain::Any);
        }
        case.cell(
            report,
            "copysign",
            None,
            Domain::Any,
            |[x, y, _], _| (x.copysign(y), BinaryFlags::empty()),
            |out, [x, y, _], round| out.assign_round(x.copysign_ref(y), round),
        );
        let mut rng = Rng::with_seed(1);
        let [x, y] = [(); 2].map(|()| Column::random(&mut rng, precision, TERMS));
        sums(report, &case, &x, &y);
        queries(report, &case, &x, &y);
        integers(report, &case, &x);
    }
}

/// Times are for one term.
fn sums(report: &mut Report, case: &Case, x: &Column, y: &Column) {
    let context = case.context();
    let mut out = Float::new(context.precision());
    let mut cell = |name, ours: &dyn Fn() -> BinFloat, peer: &dyn Fn(&mut Float)| {
        report.cell(&case.name(name), None, || {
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

fn queries(report: &mut Report, case: &Case, x: &Column, y: &Column) {
    let context = case.context();
    each(
        report,
        case,
        "class",
        |i| x.ours[i].class(&context),
        |i| x.peer[i].classify(),
    );
    each(
        report,
        case,
        "total_cmp",
        |i| x.ours[i].total_cmp(&y.ours[i]),
        |i| x.peer[i].total_cmp(&y.peer[i]),
    );
    each(
        report,
        case,
        "total_cmp_magnitude",
        |i| x.ours[i].total_cmp_magnitude(&y.ours[i]),
        |i| x.peer[i].cmp_abs(&y.peer[i]),
    );
}

fn integers(report: &mut Report, case: &Case, x: &Column) {
    let context = case.context();
    let mut out = Float::new(context.precision());
    let mut rng = Rng::with_seed(2);
    let words = Vec::from_iter((0..TERMS).map(|_| rng.i64(..)));
    each(
        report,
        case,
        "from_int",
        |i| BinFloat::from_int_ctx(words[i], &context),
        |i| out.assign_round(words[i], Round::Nearest),
    );
    let ours = Vec::from_iter(words.iter().map(|&n| BigInt::from(n).pow(5)));
    let peer = Vec::from_iter(
        ours.iter()
            .map(|n| n.to_string().parse::<Integer>().expect("digits")),
    );
    each(
        report,
        case,
        "from_bigint",
        |i| BinFloat::from_bigint_ctx(&ours[i], &context),
        |i| out.assign_round(&peer[i], Round::Nearest),
    );
    each(
        report,
        case,
        "to_bigint",
        |i| x.ours[i].to_bigint_ctx(&context),
        |i| x.peer[i].to_integer(),
    );
}

/// Races two functions of an operand's index.
fn each<A, B>(
    report: &mut Report,
    case: &Case,
    name: &str,
    mut ours: impl FnMut(usize) -> A,
    mut peer: impl FnMut(usize) -> B,
) {
    report.cell(&case.name(name), None, || {
        race(
            TERMS,
            || (0..TERMS).for_each(|i| drop(black_box(ours(i)))),
            || (0..TERMS).for_each(|i| drop(black_box(peer(i)))),
        )
    });
}

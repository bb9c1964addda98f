//! The operations that choose, scale or step rather than compute, and their row file.

use std::cmp::Ordering;

use bin_float::{BinFloat, BinaryFlags, BinaryRoundingMode};
use corpus_tests::Call;
use corpus_tests::Operation::{self, *};
use rug::float::{Round, Special};
use rug::ops::AssignRound;
use rug::{Assign, Float};

use crate::draw::Draw;
use crate::exponent::exponent;
use crate::question::{Kind, Question, integer};
use crate::{answer, from_mpfr, to_mpfr};

/// The operations of the table from `fmod` up to `pown`.
pub fn auxiliary_operations() -> impl Iterator<Item = Operation> {
    (Operation::ALL.iter().copied()).filter(|operation| (Fmod..Pown).contains(operation))
}

/// Every operation in turn, on every kind of input in turn.
pub(crate) fn call(draw: &mut Draw, index: usize) -> Call {
    let operations = Vec::from_iter(auxiliary_operations());
    let operation = operations[index % operations.len()];
    let kind = Kind::ALL[index / operations.len() % Kind::ALL.len()];
    let precision = draw.pick(&[11, 24, 53, 113, 200]);
    let context = draw.context_at(precision);
    Question::new(operation, integer(operation, kind, draw), context).call(kind, draw)
}

/// Four of each kind for each operation.
pub(crate) fn rows() -> usize {
    4 * Kind::ALL.len() * auxiliary_operations().count()
}

/// The answer where it is not one real number, rounded: it depends on the context's range,
/// which MPFR lacks, or a signaling NaN gives way to a number.
pub(crate) fn settled(call: &Call) -> Option<(BinFloat, BinaryFlags)> {
    let x = &call.operands[0];
    match call.operation {
        NextUp if !x.is_nan() => Some((next_up(call, to_mpfr(x)), BinaryFlags::empty())),
        NextDown if !x.is_nan() => Some((-next_up(call, -to_mpfr(x)), BinaryFlags::empty())),
        Ulp if x.is_finite() => {
            let limits = call.context.exponent_limits();
            let emin = limits.map_or(-BinFloat::MAX_EXPONENT, |limits| *limits.start());
            let leading = if x.is_zero() {
                emin
            } else {
                exponent(&to_mpfr(x)).max(emin)
            };
            Some(answer(&Call {
                operation: Scaleb,
                operands: vec![1.into()],
                integer: leading + 1 - i64::from(call.context.precision()),
                context: call.context,
            }))
        }
        MinimumNumber | MaximumNumber | MinimumMagnitudeNumber | MaximumMagnitudeNumber
            if call.operands.iter().any(BinFloat::is_signaling_nan) =>
        {
            let quieted = call.operands.iter().map(|x| from_mpfr(&to_mpfr(x)));
            let (value, flags) = answer(&Call {
                operands: quieted.collect(),
                ..*call
            });
            Some((value, flags | BinaryFlags::INVALID))
        }
        _ => None,
    }
}

/// MPFR's next number at a precision so fine that none of the context's is passed, rounded up.
fn next_up(call: &Call, mut x: Float) -> BinFloat {
    x.set_prec(x.prec().max(call.context.precision()) + 1);
    x.next_up();
    let upward = call
        .context
        .with_rounding(BinaryRoundingMode::TowardPositive);
    let mut next = if x.is_normal() {
        answer::round(&x, &upward).0
    } else {
        x
    };
    next.set_prec(upward.precision());
    from_mpfr(&next)
}

/// Steps in the direction `Up` or `Down` at the precision of `out`, with an unbounded exponent.
pub(crate) fn step(out: &mut Float, x: &Float, direction: Round) -> Ordering {
    match (out.assign_round(x, direction), direction) {
        (Ordering::Equal, Round::Up) => out.next_up(),
        (Ordering::Equal, _) => out.next_down(),
        _ => {}
    }
    Ordering::Equal
}

/// The last place at the precision of `out`, with an unbounded exponent.
pub(crate) fn ulp(out: &mut Float, x: &Float) -> Ordering {
    if x.is_normal() {
        out.assign(1);
        *out <<= (exponent(x) + 1 - i64::from(out.prec())) as isize;
    } else {
        out.assign(x.abs_ref());
    }
    Ordering::Equal
}

pub(crate) fn logb(out: &mut Float, x: &Float, round: Round) -> Ordering {
    if x.is_normal() {
        out.assign_round(exponent(x), round)
    } else if x.is_zero() {
        out.assign_round(Special::NegInfinity, round)
    } else {
        out.assign_round(x.abs_ref(), round)
    }
}

/// MPFR's `min` and `max` are IEEE's minimumNumber and maximumNumber; the others follow.
pub(crate) fn extremum(
    operation: Operation,
    out: &mut Float,
    x: &[&Float],
    round: Round,
) -> Ordering {
    let (x, y) = (x[0], x[1]);
    let (least, by_magnitude, keeps_nan) = match operation {
        Minimum => (true, false, true),
        Maximum => (false, false, true),
        MinimumNumber => (true, false, false),
        MaximumNumber => (false, false, false),
        MinimumMagnitude => (true, true, true),
        MaximumMagnitude => (false, true, true),
        MinimumMagnitudeNumber => (true, true, false),
        _ => (false, true, false),
    };
    match by_magnitude.then(|| x.cmp_abs(y)).flatten() {
        Some(order) if order.is_ne() => {
            out.assign_round(if order.is_lt() == least { x } else { y }, round)
        }
        _ if keeps_nan && (x.is_nan() || y.is_nan()) => out.assign_round(Special::Nan, round),
        _ if least => out.assign_round(x.min_ref(y), round),
        _ => out.assign_round(x.max_ref(y), round),
    }
}

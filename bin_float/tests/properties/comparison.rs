//! Comparisons, orders and classification.

use std::cmp::Ordering;

use bin_float::{BinFloat, BinaryFlags};

use crate::check::{Operand, for_all};
use crate::model::{self, Kind, Number};

type Predicate = fn(&BinFloat, &BinFloat) -> (bool, BinaryFlags);
type Relation = fn(Ordering) -> bool;

/// IEEE's totalOrder: by sign, then numbers before signaling NaNs before quiet ones, then payload.
fn total_order(x: &Number, y: &Number) -> Ordering {
    let nan_rank = |x: &Number| match &x.kind {
        Kind::Nan { signaling, payload } => Some((!signaling, *payload)),
        _ => None,
    };
    let nans = if x.negative {
        nan_rank(y).cmp(&nan_rank(x))
    } else {
        nan_rank(x).cmp(&nan_rank(y))
    };
    y.negative
        .cmp(&x.negative)
        .then(x.compare(y).unwrap_or(nans))
}

pub fn check(x: &Operand, y: &Operand) {
    let (a, b, case) = (&x.float, &y.float, (x, y));
    let order = x.number.compare(&y.number);
    let predicates: [(Predicate, Predicate, Relation); 3] = [
        (BinFloat::eq_quiet, BinFloat::eq_signaling, Ordering::is_eq),
        (BinFloat::lt_quiet, BinFloat::lt_signaling, Ordering::is_lt),
        (BinFloat::le_quiet, BinFloat::le_signaling, Ordering::is_le),
    ];
    let invalid_if = |raised| {
        if raised {
            BinaryFlags::INVALID
        } else {
            BinaryFlags::empty()
        }
    };
    let signals = x.number.is_signaling() || y.number.is_signaling();
    for (quiet, signaling, relation) in predicates {
        let holds = order.is_some_and(relation);
        assert_eq!(quiet(a, b), (holds, invalid_if(signals)), "{case:?}");
        assert_eq!(
            signaling(a, b),
            (holds, invalid_if(order.is_none())),
            "{case:?}"
        );
    }
    assert_eq!(a.partial_cmp(b), order, "{case:?}");
    assert_eq!(a == b, order == Some(Ordering::Equal), "{case:?}");
    assert_eq!(
        a.compare(b),
        order.unwrap_or(x.number.is_nan().cmp(&y.number.is_nan())),
        "{case:?}"
    );
    assert_eq!(
        a.total_cmp(b),
        total_order(&x.number, &y.number),
        "{case:?}"
    );
    assert_eq!(
        a.is_identical(b),
        x.number == y.number && a.precision() == b.precision(),
        "{case:?}"
    );
}

#[test]
fn comparisons() {
    for_all(30_000, |draw| {
        let context = draw.context();
        let exponent = draw.exponent(&context);
        let x = draw.operand(&context, exponent);
        let rounded = draw.solved(&context, |at| model::convert(&x.number, at));
        for y in [
            draw.operand(&context, exponent),
            draw.any(&context),
            rounded,
            x.clone(),
        ] {
            check(&x, &y);
            check(&y, &x);
        }
    });
}

#[test]
fn classification() {
    for_all(5000, |draw| {
        let context = draw.context();
        let x = draw.any(&context);
        assert_eq!(x.float.is_nan(), x.number.is_nan(), "{x:?}");
        assert_eq!(x.float.is_signaling_nan(), x.number.is_signaling(), "{x:?}");
        assert_eq!(x.float.is_zero(), x.number.kind == Kind::Zero, "{x:?}");
        assert_eq!(
            x.float.is_infinite(),
            x.number.kind == Kind::Infinite,
            "{x:?}"
        );
        assert_eq!(
            x.float.is_finite(),
            matches!(x.number.kind, Kind::Zero | Kind::Finite(..)),
            "{x:?}"
        );
    });
}

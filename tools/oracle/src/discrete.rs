//! The operations whose result is an integer or a truth value.

use std::cmp::Ordering;

use bin_float::{BinFloat, BinaryFlags};
use corpus_tests::Call;
use corpus_tests::Operation::*;

use crate::answer::to_multiple;
use crate::exponent::exponent;
use crate::{answer, from_mpfr, to_mpfr};

/// The answer, if the call is a comparison or a rounding to an integer.
pub(crate) fn settled(call: &Call) -> Option<(BinFloat, BinaryFlags)> {
    let (quiet, signaling) = (BinFloat::is_signaling_nan, BinFloat::is_nan);
    let (unflagged, exact) = (BinaryFlags::empty(), BinaryFlags::INEXACT);
    Some(match call.operation {
        EqQuiet => compare(call, Ordering::is_eq, quiet),
        LtQuiet => compare(call, Ordering::is_lt, quiet),
        LeQuiet => compare(call, Ordering::is_le, quiet),
        EqSignaling => compare(call, Ordering::is_eq, signaling),
        LtSignaling => compare(call, Ordering::is_lt, signaling),
        LeSignaling => compare(call, Ordering::is_le, signaling),
        RoundToInt => round_to_int(call, unflagged),
        RoundToIntExact => round_to_int(call, exact),
        ToI32 => convert(call, i32::MIN, i32::MAX, unflagged),
        ToI32Exact => convert(call, i32::MIN, i32::MAX, exact),
        ToI64 => convert(call, i64::MIN, i64::MAX, unflagged),
        ToI64Exact => convert(call, i64::MIN, i64::MAX, exact),
        ToU32 => convert(call, 0, u32::MAX, unflagged),
        ToU32Exact => convert(call, 0, u32::MAX, exact),
        ToU64 => convert(call, 0, u64::MAX, unflagged),
        ToU64Exact => convert(call, 0, u64::MAX, exact),
        _ => return None,
    })
}

fn compare(
    call: &Call,
    holds: fn(Ordering) -> bool,
    is_invalid: fn(&BinFloat) -> bool,
) -> (BinFloat, BinaryFlags) {
    let order = to_mpfr(&call.operands[0]).partial_cmp(&to_mpfr(&call.operands[1]));
    let flags = only_if(call.operands.iter().any(is_invalid), BinaryFlags::INVALID);
    (u8::from(order.is_some_and(holds)).into(), flags)
}

/// A number whose last place in the context is above 1 is merely rounded.
fn round_to_int(call: &Call, if_changed: BinaryFlags) -> (BinFloat, BinaryFlags) {
    let (x, context) = (to_mpfr(&call.operands[0]), &call.context);
    let rounded = |x: BinFloat| {
        answer(&Call {
            operation: Round,
            operands: vec![x],
            ..*call
        })
    };
    let emin = (context.exponent_limits()).map_or(i64::MIN, |limits| *limits.start());
    if !x.is_normal() || exponent(&x).max(emin) >= i64::from(context.precision()) {
        return rounded(call.operands[0].clone());
    }
    let integer = to_multiple(&x, 0, context.rounding());
    let (value, flags) = rounded(from_mpfr(&integer));
    (value, flags | only_if(integer != x, if_changed))
}

fn convert<T: Into<i128>>(
    call: &Call,
    least: T,
    most: T,
    if_changed: BinaryFlags,
) -> (BinFloat, BinaryFlags) {
    let [least, most]: [i128; 2] = [least.into(), most.into()];
    let x = to_mpfr(&call.operands[0]);
    let integer = match x.is_normal() {
        true => to_multiple(&x, 0, call.context.rounding()),
        false => x.clone(),
    };
    if integer >= least && integer <= most {
        let flags = only_if(integer != x, if_changed);
        // Integers have no negative zero.
        let integer = if integer.is_zero() {
            integer.abs()
        } else {
            integer
        };
        (from_mpfr(&integer), flags)
    } else {
        (f64::NAN.into(), BinaryFlags::INVALID)
    }
}

fn only_if(condition: bool, flags: BinaryFlags) -> BinaryFlags {
    if condition {
        flags
    } else {
        BinaryFlags::empty()
    }
}

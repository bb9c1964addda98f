//! The whole library on each processor path, under what a caller's thread may impose.

extern crate std;

#[cfg(target_arch = "x86_64")]
mod host_mode;
mod stack;

use alloc::vec::Vec;
use alloc::{format, vec};

use crate::limbs::Path;
use crate::{BinFloat, BinaryContext, BinaryInterchangeFormat, Domain, Method, Operation};

/// `sqrt(2) / 4` and `sqrt(3)`.
fn operands(precision: u32) -> [BinFloat; 2] {
    let root = |n: u8| BinFloat::from(n).sqrt_ctx(&BinaryContext::nearest(precision));
    [root(2).0.scaleb(-2), root(3).0]
}

/// The results of arithmetic, conversions and text.
fn arithmetic(precision: u32) -> Vec<BinFloat> {
    let [x, y] = &operands(precision);
    let (ctx, huge) = (&x.own_context(), y.scaleb(2 * i64::from(precision)));
    let mut assigned = x.clone();
    assigned *= y;
    assigned += y;
    assigned /= y;
    assigned -= y;
    let wide = x.to_interchange(BinaryInterchangeFormat::BINARY256, ctx).0;
    let mut results = vec![
        x * y,
        x / y,
        x + y,
        x - y,
        &huge % x,
        assigned,
        huge.rem_ctx(x, ctx).0,
        y.sqrt(),
        x.mul_add(y, x),
        x.min(y).next_up(),
        [x, y, &huge].into_iter().sum(),
        BinFloat::dot_ctx([(x, y), (y, y)], ctx).0,
        huge.round().to_bigint().unwrap().into(),
        wide.to_bin_float(),
        x.scaleb(-1060).to_f64().into(),
        x.scaleb(-140).to_f32().into(),
    ];
    let tiny = x.scaleb(-1 << 60);
    let texts = [
        format!("{x}"),
        format!("{x:#x}"),
        format!("{tiny:e}"),
        format!("{huge:.3}"),
    ];
    results.extend(texts.iter().map(|text| text.parse::<BinFloat>().unwrap()));
    results.push(BinFloat::from_decimal(&texts[0], 24).unwrap());
    results
}

/// The results of every constant and elementary function.
fn functions(precision: u32) -> Vec<BinFloat> {
    let [x, y] = &operands(precision);
    let mut results = vec![
        BinFloat::pi(precision),
        BinFloat::e(precision),
        BinFloat::ln_2(precision),
        BinFloat::ln_10(precision),
        x.rootn(-1000),
        x.pow_int(-77),
        x.compound(1 << 30),
        y.scaleb(5000).sin_cos().0,
    ];
    for operation in Operation::ALL.iter().filter(|it| it.is_certified()) {
        let first = if operation.domain() == Domain::AboveOne {
            y
        } else {
            x
        };
        let result = match operation.method() {
            Method::Unary(f) => f(first, &x.own_context()),
            Method::Binary(f) => f(first, y, &x.own_context()),
            Method::WithInteger(f) => f(first, 7, &x.own_context()),
            _ => unreachable!("{operation} has a new shape"),
        };
        results.push(result.unwrap().0);
    }
    results
}

#[test]
fn only_the_cfg_keeps_the_library_off_avx_512() {
    assert_eq!(
        crate::limbs::best_path() < Path::Ifma,
        cfg!(bin_float_path = "avx2")
    );
}

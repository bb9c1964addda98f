//! The whole library on each processor path, under what a caller's thread may impose.

extern crate std;

#[cfg(target_arch = "x86_64")]
mod host_mode;
mod stack;

use alloc::vec::Vec;
use alloc::{format, vec};

use crate::limbs::Path;
use crate::{BinFloat, BinaryContext, BinaryInterchangeFormat, Error, Flagged};

type Unary = fn(&BinFloat, &BinaryContext) -> Result<Flagged, Error>;

/// Functions that are defined between 0 and 1, each beside its inverse.
const INVERSES: [[Unary; 2]; 16] = [
    [BinFloat::exp_ctx, BinFloat::ln_ctx],
    [BinFloat::exp2_ctx, BinFloat::log2_ctx],
    [BinFloat::exp10_ctx, BinFloat::log10_ctx],
    [BinFloat::expm1_ctx, BinFloat::log1p_ctx],
    [BinFloat::exp2m1_ctx, BinFloat::log2p1_ctx],
    [BinFloat::exp10m1_ctx, BinFloat::log10p1_ctx],
    [BinFloat::sin_ctx, BinFloat::asin_ctx],
    [BinFloat::cos_ctx, BinFloat::acos_ctx],
    [BinFloat::tan_ctx, BinFloat::atan_ctx],
    [BinFloat::sinpi_ctx, BinFloat::asinpi_ctx],
    [BinFloat::cospi_ctx, BinFloat::acospi_ctx],
    [BinFloat::tanpi_ctx, BinFloat::atanpi_ctx],
    [BinFloat::sinh_ctx, BinFloat::asinh_ctx],
    [BinFloat::cosh_ctx, BinFloat::acosh_ctx],
    [BinFloat::tanh_ctx, BinFloat::atanh_ctx],
    [BinFloat::cbrt_ctx, |x, ctx| x.pow_int_ctx(3, ctx)],
];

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
        x.pow(y),
        x.powr(y),
        x.hypot(y),
        x.atan2(y),
        x.atan2pi(y),
        x.rsqrt(),
        x.rootn(7),
        x.rootn(-1000),
        x.pow_int(-77),
        x.compound(1 << 30),
        y.scaleb(5000).sin_cos().0,
    ];
    for [function, inverse] in INVERSES {
        let (image, _) = function(x, &x.own_context()).unwrap();
        results.push(inverse(&image, &x.own_context()).unwrap().0);
        results.push(image);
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

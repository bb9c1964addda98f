//! 256 KiB of stack is enough. Frames are largest without optimisation, so CI runs this with
//! `--profile mutants` too. An overflow aborts the test.

use super::*;
use crate::limbs::tests::{on_path, test_each_path};
use crate::{Error, Flagged};

/// The rest of the 256 KiB is for the caller, and for the 5 KiB that each doubling of precision adds.
const STACK_BYTES: usize = 128 << 10;

test_each_path!(
    arithmetic_fits,
    functions_fit,
    the_widest_kernels_fit,
    refinement_fits
);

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

fn on_a_small_stack(path: Path, check: fn(Path)) {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let checking = thread.spawn(move || on_path(path, check));
    checking.unwrap().join().unwrap();
}

fn assert_finite(results: &[BinFloat]) {
    assert!(results.iter().all(BinFloat::is_finite));
}

/// These take each width of word, each size of vector kernel, and each transform.
fn arithmetic_fits(path: Path) {
    on_a_small_stack(path, |_| {
        let long = [400, 700, 1100, 1500, 2000, 2400, 5000, 11_000, 150_000];
        for precision in [24, 53, 113, 128, 192, 256].into_iter().chain(long) {
            assert_finite(&arithmetic(precision));
        }
    });
}

fn functions_fit(path: Path) {
    on_a_small_stack(path, |_| {
        for precision in [24, 53, 113, 180, 300, 400, 1500, 2400, 5000] {
            assert_finite(&functions(precision));
        }
    });
}

/// The deepest calls: an inverse, through exact series, through transforms, with cold constants.
fn the_widest_kernels_fit(path: Path) {
    on_a_small_stack(path, |_| {
        let [x, _] = operands(40_000);
        assert_finite(&[x.asinh(), x.acospi(), x.rootn(5)]);
    });
}

/// The way back to a short number is refined through every width.
fn refinement_fits(path: Path) {
    on_a_small_stack(path, |_| {
        let short = BinFloat::from(0.3125);
        for [first, second] in INVERSES {
            for [function, inverse] in [[first, second], [second, first]] {
                let (image, _) = function(&short, &BinaryContext::nearest(2000)).unwrap();
                let (back, _) = inverse(&image, &BinaryContext::binary32()).unwrap();
                // Only acosh is undefined there.
                assert!(back == short || image.is_nan());
            }
        }
    });
}

//! 256 KiB of stack is enough. Frames are largest without optimisation, so CI runs this with
//! `--profile mutants` too. An overflow aborts the test.

use super::*;
use crate::limbs::tests::on_each_path;

/// The rest of the 256 KiB is for the caller, and for the 5 KiB that each doubling of precision adds.
const STACK_BYTES: usize = 128 << 10;

fn on_a_small_stack(check: fn()) {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let checking = thread.spawn(move || on_each_path(|_| check()));
    checking.unwrap().join().unwrap();
}

fn assert_finite(results: &[BinFloat]) {
    assert!(results.iter().all(BinFloat::is_finite));
}

/// These take each width of word, each size of vector kernel, and each transform.
#[test]
fn arithmetic_fits() {
    on_a_small_stack(|| {
        let long = [400, 700, 1100, 1500, 2000, 2400, 5000, 11_000, 150_000];
        for precision in [24, 53, 113, 128, 192, 256].into_iter().chain(long) {
            assert_finite(&arithmetic(precision));
        }
    });
}

#[test]
fn functions_fit() {
    on_a_small_stack(|| {
        for precision in [24, 53, 113, 180, 300, 400, 1500, 2400, 5000] {
            assert_finite(&functions(precision));
        }
    });
}

/// The deepest calls: an inverse, through exact series, through transforms, with cold constants.
#[test]
fn the_widest_kernels_fit() {
    on_a_small_stack(|| {
        let [x, _] = operands(40_000);
        assert_finite(&[x.asinh(), x.acospi(), x.rootn(5)]);
    });
}

/// The way back to a short number is refined through every width.
#[test]
fn refinement_fits() {
    on_a_small_stack(|| {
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

//! The limb layer against `num-bigint`.

extern crate std;

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;

use super::*;
use crate::BinCoeff;

std::thread_local!(static BEST_PATH: Cell<Path> = const { Cell::new(super::tuned::BEST_PATH) });

/// The best path that this thread may take.
pub(crate) fn best_path() -> Path {
    BEST_PATH.get()
}

/// Runs `check` with no better path than `path`, which this processor must have.
pub(crate) fn on_path(path: Path, check: fn(Path)) {
    BEST_PATH.set(path);
    assert!(path.is_present(), "built for a processor with {path:?}");
    check(path);
    BEST_PATH.set(super::tuned::BEST_PATH);
}

/// Makes a test of each function for each path. Those of a path that is absent are ignored.
macro_rules! test_each_path {
    ($($check:ident),+ $(,)?) => {$(
        mod $check {
            use crate::limbs::{Path, tests::on_path};

            #[test]
            fn portable() {
                on_path(Path::Portable, super::$check);
            }

            #[test]
            #[cfg_attr(not(testable = "avx2"), ignore = "needs the AVX2 kernels")]
            fn avx2() {
                on_path(Path::Avx2, super::$check);
            }

            #[test]
            #[cfg_attr(not(testable = "ifma"), ignore = "needs the AVX-512 kernels")]
            fn ifma() {
                on_path(Path::Ifma, super::$check);
            }
        }
    )+};
}
pub(crate) use test_each_path;

test_each_path!(
    every_method_of_multiplying_gives_every_kind_of_window,
    short_operands_give_windows_from_every_limb,
    transforms_of_every_length_give_the_product,
    the_longest_transform_holds_the_greatest_coefficient,
    shifted_sums_equal_their_portable_twins,
    newtons_quotients_and_roots_keep_their_bound,
    long_quotients_and_remainders_are_exact,
);

/// The transform of `path`, whatever the operands' lengths.
fn transform_of(path: Path) -> impl Fn(&mut [u64], &[u64], &[u64], usize) {
    move |out, x, y, from| match path {
        Path::Portable => mul::scalar_transform(out, x, y, from),
        Path::Avx2 => x86::Avx2::detect().unwrap().transform(out, x, y, from),
        Path::Ifma => x86::Ifma::detect().unwrap().transform(out, x, y, from),
    }
}

type Method<'a> = &'a dyn Fn(&mut [u64], &[u64], &[u64], usize);

/// A seeded source of limbs, half of them at or next to 0, 2^63 or 2^64.
pub(crate) fn awkward_limbs(seed: u64) -> impl FnMut() -> u64 {
    let mut rng = fastrand::Rng::with_seed(seed);
    move || match rng.u8(..8) {
        0 => 0,
        1 => u64::MAX,
        2 => rng.u64(..5).wrapping_sub(2),
        3 => rng.u64(..5).wrapping_add((1 << 63) - 2),
        _ => rng.u64(..),
    }
}

pub(crate) fn integer(limbs: &[u64]) -> BinCoeff {
    BinCoeff::new(
        limbs
            .iter()
            .flat_map(|&limb| [limb as u32, (limb >> 32) as u32])
            .collect(),
    )
}

fn cases(seed: u64, mut check: impl FnMut(Vec<u64>, Vec<u64>)) {
    let mut limb = awkward_limbs(seed);
    for case in 0..40_000 {
        let (m, n) = (1 + case % 7, 1 + case / 7 % 9);
        check(
            (0..m).map(|_| limb()).collect(),
            (0..n).map(|_| limb()).collect(),
        );
    }
}

/// All ones, sparse, awkward and random limbs, with nonzero ends.
fn patterns(limb: &mut impl FnMut() -> u64, count: usize) -> [Vec<u64>; 4] {
    let mut all = [
        vec![u64::MAX; count],
        (0..count)
            .map(|_| u64::from(limb() % 8 == 1) << (limb() % 64))
            .collect(),
        (0..count).map(|_| limb()).collect(),
        (0..count)
            .map(|i| (limb() ^ i as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
            .collect(),
    ];
    for limbs in &mut all {
        limbs[0] |= 1;
        limbs[count - 1] |= 1 << 63;
    }
    all
}

/// Every short length, and those around each threshold of each path, its double, and each size
/// of transform.
fn lengths() -> BTreeSet<usize> {
    use thresholds::*;
    let mut edges = vec![128, 256, 512, 1024, mul::VECTOR_SCHOOLBOOK_LIMBS, 4096];
    let own = best_path();
    for path in [Path::Portable, Path::Avx2, Path::Ifma] {
        BEST_PATH.set(path);
        let limbs = [
            strips(),
            square(),
            karatsuba(),
            karatsuba_square(),
            mulders(),
            vector_quotient(),
            estimated_quotient(),
            newton_quotient(),
            newton_reciprocal(),
            newton_root(),
        ];
        edges.extend(limbs.into_iter().flat_map(|edge| [edge, 2 * edge - 2]));
        // A transform is twice as long as its operands.
        edges.extend([2 * vector_transform(), 2 * transform()]);
    }
    BEST_PATH.set(own);
    let around = edges.into_iter().flat_map(|edge| edge - 1..=edge + 1);
    (1..=70).chain(around).collect()
}

/// Asserts that `method` gives `window` of `x * y`, which is `product`.
fn check_window(
    name: impl core::fmt::Debug,
    method: impl FnOnce(&mut [u64], &[u64], &[u64], usize),
    [x, y, product]: [&[u64]; 3],
    window: core::ops::Range<usize>,
) {
    let (mut out, exact) = (vec![1; window.len()], &product[window.clone()]);
    method(&mut out, x, y, window.start);
    if out != exact && window.start > 0 {
        add_limb(&mut out, 1);
    }
    assert!(
        out == exact,
        "{name:?}: {} by {}, {window:?}",
        x.len(),
        y.len()
    );
}

fn exact_product(x: &[u64], y: &[u64]) -> Vec<u64> {
    let mut product = (integer(x) * integer(y)).to_u64_digits();
    product.resize(x.len() + y.len(), 0);
    product
}

fn every_method_of_multiplying_gives_every_kind_of_window(path: Path) {
    let (mut limb, mut rng) = (awkward_limbs(4), fastrand::Rng::with_seed(4));
    for long in lengths() {
        for (x, y) in patterns(&mut limb, long)
            .into_iter()
            .zip(patterns(&mut limb, long))
        {
            for y in [&x[..], &y[..], &y[rng.usize(..long)..]] {
                let operands = [&x, y, &exact_product(&x, y)];
                let whole = x.len() + y.len();
                let any = rng.usize(..whole);
                for limbs in [
                    0..whole,
                    y.len()..whole,
                    0..long,
                    any..rng.usize(any..whole) + 1,
                ] {
                    check_window(path, window, operands, limbs.clone());
                    let check = |name: &str, method: Method| {
                        check_window(name, method, operands, limbs.clone());
                    };
                    check("transform", &transform_of(path));
                    if path == Path::Portable && long < 300 {
                        check("columns", &columns::by_columns);
                        check("strips", &columns::by_strips);
                    }
                    if let Some(ifma) = x86::Ifma::detect()
                        && y.len() <= mul::VECTOR_SCHOOLBOOK_LIMBS
                    {
                        check("vector schoolbook", &|out, x, y, from| {
                            ifma.schoolbook(out, x, y, from)
                        });
                    }
                }
            }
        }
    }
}

/// This covers every start that the leading product takes, and every ragged end of a strip.
fn short_operands_give_windows_from_every_limb(path: Path) {
    let (mut limb, mut rng) = (awkward_limbs(14), fastrand::Rng::with_seed(14));
    for (m, n) in (1..=41).flat_map(|m| (1..=41).map(move |n| (m, n))) {
        for (x, y) in patterns(&mut limb, m).iter().zip(&patterns(&mut limb, n)) {
            let operands: [&[u64]; 3] = [x, y, &exact_product(x, y)];
            for from in 0..m + n {
                for end in [m + n, rng.usize(from..m + n) + 1] {
                    check_window(path, window, operands, from..end);
                }
            }
        }
    }
}

/// Each number of leaves has its own pattern of truncated blocks.
fn transforms_of_every_length_give_the_product(path: Path) {
    let mut limb = awkward_limbs(15);
    for count in (4..=512)
        .step_by(4)
        .chain((2048..=4096).step_by(128))
        .chain([20_000])
    {
        let [ones, .., random] = patterns(&mut limb, count);
        for (x, y) in [(&ones, &ones), (&random, &ones)] {
            let operands: [&[u64]; 3] = [x, y, &exact_product(x, y)];
            check_window(path, transform_of(path), operands, 0..2 * count);
        }
    }
}

/// All ones make the greatest coefficient that the primes must tell, and `(B^n - 1)^2` is
/// `(B^n - 2) B^n + 1`.
fn the_longest_transform_holds_the_greatest_coefficient(path: Path) {
    let half = transform::MAX_LIMBS / 2;
    let ones = vec![u64::MAX; half];
    let mut square = [vec![0; half], ones.clone()].concat();
    (square[0], square[half]) = (1, u64::MAX - 1);
    check_window(
        path,
        transform_of(path),
        [&ones, &ones, &square],
        0..2 * half,
    );
}

#[test]
fn zero_limbs_at_either_end_are_handled() {
    cases(10, |x, y| {
        let mut product = vec![1; x.len() + y.len() + 1];
        mul(&mut product, &x, &y);
        assert_eq!(integer(&product), integer(&x) * integer(&y));
    });
}

#[test]
#[cfg_attr(not(testable = "adx"), ignore = "needs the ADX kernels")]
fn rows_equal_their_portable_twin() {
    assert!(x86::Adx::detect().is_some());
    fn check<const NOT: bool>(sum: &[u64], x: &[u64], factor: u64) {
        let (mut ours, mut twin) = (sum.to_vec(), sum.to_vec());
        let carry = mul::row::<NOT>(&mut ours, x, factor, x86::Adx::detect);
        assert_eq!(
            (carry, ours),
            (mul::row::<NOT>(&mut twin, x, factor, || None), twin)
        );
    }
    let mut limb = awkward_limbs(11);
    for count in 1..70 {
        for (sum, x) in patterns(&mut limb, count)
            .into_iter()
            .zip(patterns(&mut limb, count))
        {
            for factor in [u64::MAX, limb()] {
                check::<false>(&sum, &x, factor);
                check::<true>(&sum, &x, factor);
            }
        }
    }
}

fn shifted_sums_equal_their_portable_twins(_: Path) {
    let mut limb = awkward_limbs(12);
    let mut rng = fastrand::Rng::with_seed(12);
    for _ in 0..5000 {
        let [x, y] =
            [(); 2].map(|()| patterns(&mut limb, rng.usize(1..40))[rng.usize(..4)].clone());
        let terms = [&x, &y].map(|limbs| Shifted::new(limbs, rng.i64(-1500..1500) >> rng.u8(..12)));
        let (count, subtract, carry) = (rng.usize(1..40), rng.bool(), rng.bool());
        assert!(
            shifted(count, terms[0])
                .iter()
                .copied()
                .eq(terms[0].iter(count))
        );
        let mut sum = Terms {
            offset: terms[0].offset,
            second: terms[1],
            flips: [rng.bool(), subtract].map(|flip| u64::from(flip).wrapping_neg()),
            carry,
        };
        assert!(sum.sum(count, &x).iter().copied().eq(sum.limbs(count, &x)));
        sum.offset = sum.offset.max(-64);
        let (mut ours, mut twin) = (x.clone(), x.clone());
        sum.sum_in_place(&mut ours);
        sum.sum_in_place_portably(&mut twin);
        assert!(ours == twin && ours.into_iter().eq(sum.limbs(x.len(), &x)));
        let (mut ours, mut twin) = (x.clone(), x.clone());
        let carry = accumulate(&mut ours, terms[1], subtract);
        assert_eq!(
            (carry, ours),
            (
                linear::accumulate_portably(&mut twin, terms[1], subtract),
                twin
            )
        );
    }
}

fn newtons_quotients_and_roots_keep_their_bound(path: Path) {
    let mut limb = awkward_limbs(13);
    for count in lengths().into_iter().filter(|&count| count < 2100) {
        let lengths = [count, count / 2 + 1, count + 3, 1];
        // The oracle is slow on long operands.
        for &length in &lengths[..if count < 300 { 4 } else { 1 }] {
            let mut operands = patterns(&mut limb, length).to_vec();
            operands.push([&vec![0; length - 1][..], &[1 << 63]].concat());
            for (i, x) in operands.iter().enumerate() {
                for d in [x, &operands[(i + 1 + count % 4) % 5]] {
                    let floor = (integer(x) << (64 * count - 1)) / integer(d);
                    let mut estimate = vec![1; count];
                    newton::half_quotient(&mut estimate, x, d);
                    let estimate = integer(&estimate);
                    assert!(
                        estimate <= &floor + newton::ERROR && floor < estimate + newton::ERROR,
                        "{path:?} {count} {length} {i}"
                    );
                }
                for halve in [false, true] {
                    let radicand =
                        integer(x) << (128 * count) >> (64 * length + usize::from(halve));
                    let mut estimate = vec![1; count];
                    newton::root(&mut estimate, x, halve);
                    let estimate = integer(&estimate);
                    assert!(
                        (&estimate - newton::ERROR).pow(2) <= radicand
                            && radicand < (estimate + newton::ERROR).pow(2),
                        "{path:?} {count} {length} {i} {halve}"
                    );
                }
            }
        }
    }
}

/// Giving up is always right, so this also asserts that the kernel seldom does.
#[test]
#[cfg_attr(not(testable = "ifma"), ignore = "needs the AVX-512 kernels")]
fn vector_quotients_are_within_two_units() {
    BEST_PATH.set(Path::Ifma);
    let Some(ifma) = x86::Ifma::detect() else {
        panic!("built for a processor with IFMA");
    };
    let (mut limb, mut rng) = (awkward_limbs(17), fastrand::Rng::with_seed(17));
    for case in 0..40_000 {
        let (count, is_random) = (1 + case % 25, case % 4 == 0);
        let [x, d] = [(); 2].map(|()| {
            let mut limbs = patterns(&mut limb, rng.usize(2..30))[rng.usize(..4)].clone();
            let scrambled = if is_random {
                limbs.len()
            } else {
                rng.usize(..2)
            };
            for limb in limbs.iter_mut().rev().take(scrambled) {
                *limb = rng.u64(1 << 63..);
            }
            limbs
        });
        let mut quotient = vec![1; count];
        if ifma.half_quotient(&mut quotient, &x, &d) {
            let floor =
                (integer(&x) << (64 * (count + d.len()) - 1) >> (64 * x.len())) / integer(&d);
            let quotient = integer(&quotient);
            assert!(
                quotient <= &floor + 1u8 && floor <= quotient + 1u8,
                "{x:x?} / {d:x?}"
            );
        } else {
            assert!(!is_random, "{x:x?} / {d:x?}");
        }
    }
}

fn long_quotients_and_remainders_are_exact(path: Path) {
    let (mut limb, mut rng) = (awkward_limbs(16), fastrand::Rng::with_seed(16));
    for count in lengths().into_iter().filter(|&count| count < 600) {
        for steps in [count, rng.usize(1..=3 * count)] {
            for (divisor, exact) in patterns(&mut limb, count)
                .iter()
                .zip(patterns(&mut limb, steps))
            {
                let multiple = integer(divisor) * integer(&exact);
                let greatest = integer(divisor) - 1u8;
                for rest in [BinCoeff::ZERO, &greatest / 3u8, greatest] {
                    let mut dividend = (&multiple + &rest).to_u64_digits();
                    dividend.resize(count + steps, 0);
                    let mut quotient = vec![1; steps];
                    divide(&mut quotient, &mut dividend, divisor);
                    assert!(
                        quotient == exact && integer(&dividend) == rest,
                        "{path:?} {count} {steps}"
                    );
                }
            }
        }
    }
}

#[test]
fn quotients_and_remainders_are_exact() {
    cases(5, |low, mut divisor| {
        *divisor.last_mut().unwrap() |= 1 << 63;
        let mut just_below = divisor.clone();
        sub_limb(&mut just_below, low[0].max(1) % (1 << 63) + 1);
        let halved: Vec<u64> = divisor.iter().map(|limb| limb >> 1).collect();
        for high in [just_below, halved]
            .iter()
            .filter(|high| integer(high) < integer(&divisor))
        {
            let mut rest = [&low[..], high].concat();
            let dividend = integer(&rest);
            let mut quotient = vec![1; low.len()];
            div_rem(&mut quotient, &mut rest, &divisor);
            assert_eq!(integer(&quotient), &dividend / integer(&divisor));
            assert_eq!(integer(&rest), &dividend % integer(&divisor));
        }
    });
}

#[test]
fn roots_and_remainders_are_exact() {
    cases(6, |mut base, _| {
        base.truncate(sqrt::DIGIT_BY_DIGIT);
        *base.last_mut().unwrap() |= 3 << 62;
        let mut square = vec![0; 2 * base.len()];
        mul(&mut square, &base, &base);
        let mut below_square = square.clone();
        sub_limb(&mut below_square, 1);
        for mut rest in [square, below_square, base.repeat(2)] {
            let x = integer(&rest);
            let mut root = vec![1; base.len()];
            sqrt_rem(&mut root, &mut rest);
            assert_eq!(integer(&root), x.sqrt());
            assert_eq!(integer(&rest), &x - x.sqrt().pow(2));
        }
    });
}

#[test]
fn shifts_move_bits_either_way() {
    cases(7, |x, mut out| {
        let offset = (out[0] % 1200) as i64 - 600;
        let lost = truncate_into(&mut out, &x, offset);
        let scaled = integer(&x) << 600u32;
        let shifted = &scaled >> (offset + 600);
        assert_eq!(lost, &shifted << (offset + 600) != scaled);
        assert_eq!(
            integer(&out),
            shifted % (BinCoeff::from(1u8) << (64 * out.len()))
        );
    });
}

/// Only a release build writes loops out, so the other tests do not reach this macro.
#[test]
fn a_loop_that_is_written_out_visits_its_range() {
    for range in (0..=9).flat_map(|start| (0..=9).map(move |end| start..end)) {
        let mut visited = Vec::new();
        written_out!(i, range, { visited.push(i) });
        assert!(visited.into_iter().eq(range));
    }
}

#[test]
#[should_panic = "range.end <= 4"]
fn an_unrolled_loop_refuses_a_range_past_its_bound() {
    unrolled!(for i in 0..core::hint::black_box(5), up to 4 => { core::hint::black_box(i); });
}

//! The limb layer against `num-bigint`.

use alloc::vec;
use alloc::vec::Vec;

use super::*;
use crate::BinCoeff;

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

/// Every short length, and those around each threshold and each size of transform.
fn lengths() -> impl Iterator<Item = usize> {
    use thresholds::*;
    let edges = [
        NEWTON_ROOT,
        2 * KARATSUBA,
        6 * KARATSUBA,
        128,
        256,
        VECTOR_TRANSFORM,
        512,
        1024,
        SCALAR_TRANSFORM,
        1536,
        4096,
    ];
    (1..=KARATSUBA + 22).chain(edges.into_iter().flat_map(|edge| edge - 1..=edge + 1))
}

fn modulo(x: BinCoeff, count: usize) -> BinCoeff {
    x & ((BinCoeff::from(1u8) << (64 * count)) - 1u8)
}

#[test]
fn every_method_of_multiplying_gives_every_window() {
    type Method<'a> = &'a dyn Fn(&mut [u64], &[u64], &[u64], usize);
    let mut limb = awkward_limbs(4);
    for long in lengths() {
        for (x, y) in patterns(&mut limb, long)
            .into_iter()
            .zip(patterns(&mut limb, long))
        {
            let short = 1 + limb().wrapping_mul(0x9e37_79b9) as usize % long;
            for y in [&x[..], &y[..], &y[long - short..]] {
                let (product, whole) = (integer(&x) * integer(y), x.len() + y.len());
                let any = limb().wrapping_mul(0x9e37_79b9) as usize % whole;
                for (from, end) in [(0, whole), (y.len(), whole), (0, long), (any / 2, any + 1)] {
                    let check = |name: &str, method: Method| {
                        let mut out = vec![1; end - from];
                        method(&mut out, &x, y, from);
                        let exact = modulo(&product >> (64 * from), end - from);
                        let one_low = from > 0 && modulo(integer(&out) + 1u8, end - from) == exact;
                        assert!(
                            integer(&out) == exact || one_low,
                            "{name}: {long} by {}, {from}..{end}",
                            y.len()
                        );
                    };
                    check("best", &window);
                    check("best without vectors", &|out, x, y, from| {
                        mul::by_best_method(out, x, y, from, None)
                    });
                    check("scalar transform", &transform::window::<u64>);
                    if let Some(ifma) = x86::Ifma::detect() {
                        check("vector transform", &|out, x, y, from| {
                            ifma.transform(out, x, y, from)
                        });
                        if y.len() <= 1536 {
                            check("vector schoolbook", &|out, x, y, from| {
                                ifma.schoolbook(out, x, y, from)
                            });
                        }
                    }
                }
            }
        }
    }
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
fn rows_equal_their_portable_twin() {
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

#[test]
fn shifted_sums_equal_their_portable_twins() {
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

#[test]
fn newtons_quotients_and_roots_keep_their_bound() {
    let mut limb = awkward_limbs(13);
    let close = |estimate: &[u64], floor: BinCoeff| {
        let estimate = integer(estimate);
        estimate <= &floor + newton::ERROR && floor < estimate + newton::ERROR
    };
    for count in lengths().filter(|&count| count < 1100) {
        for length in [1, count / 2 + 1, count, count + 3] {
            let mut operands = patterns(&mut limb, length).to_vec();
            operands.push([&vec![0; length - 1][..], &[1 << 63]].concat());
            for (i, x) in operands.iter().enumerate() {
                let mut estimate = vec![1; count];
                for d in [x, &operands[(i + count) % 5]] {
                    newton::half_quotient(&mut estimate, x, d);
                    assert!(
                        close(&estimate, (integer(x) << (64 * count - 1)) / integer(d)),
                        "{count} {length} {i}"
                    );
                }
                for halve in [false, true] {
                    newton::root(&mut estimate, x, halve);
                    let radicand =
                        integer(x) << (128 * count) >> (64 * length + usize::from(halve));
                    assert!(
                        close(&estimate, radicand.sqrt()),
                        "{count} {length} {i} {halve}"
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

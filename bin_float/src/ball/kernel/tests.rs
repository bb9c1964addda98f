//! The error bounds of the kernels and constants, against far more precise values.

extern crate std;

use alloc::vec::Vec;
use std::sync::Barrier;
use std::thread;

use super::{Constant, Kernels, MAX_DEGREE, NEAR_ONE};
use crate::ball::tests::{FAR, Real, at_widths, trial};
use crate::ball::{Ball, Enclosure, Fraction};

const CASES: u64 = 600;

fn exp2(x: &Real) -> Real {
    (x * x.int(2).ln()).exp()
}

#[test]
fn exponentials() {
    fn check<F: Fraction>(count: usize) {
        trial::<F>("Kernels::exp2", count, CASES, |t| {
            let x = Ball::of_fraction(t.fraction::<F>(count), 0);
            t.unary(&x, F::Kernels::exp2(x.mantissa.clone()), exp2);
        });
        trial::<F>("Kernels::expm1", count, CASES, |t| {
            let x = t.ball::<F>(count, -FAR..=F::Kernels::EXPM1_EXPONENT);
            t.unary(&x, F::Kernels::expm1(&x), Real::expm1);
        });
        trial::<F>("kernel::exp2", count, CASES / 2, |t| {
            let x = t.ball::<F::Wider>(count + 1, -FAR..=62);
            t.unary(
                &x,
                super::exp2::<F, _>(&x, count).and_then(Enclosure::ball),
                exp2,
            );
            let x = t.ball::<F>(count, -FAR..=3);
            t.unary(
                &x,
                super::exp2::<F, _>(&x, count).and_then(Enclosure::ball),
                exp2,
            );
        });
        trial::<F>("kernel::expm1", count, CASES, |t| {
            let x = t.ball::<F::Wider>(count + 1, -FAR..=61);
            t.unary(&x, super::expm1::<F>(&x), Real::expm1);
        });
    }
    at_widths!(check: 1 2 3 5);
}

#[test]
fn logarithms() {
    fn check<F: Fraction>(count: usize) {
        trial::<F>("Kernels::ln", count, CASES, |t| {
            let x = t.ball::<F::Wider>(count + 1, -2 * FAR..=2 * FAR).abs();
            // Nearer to 1, the functions' own tests take over.
            if x.add_integer(-1)
                .is_some_and(|offset| offset.exponent >= NEAR_ONE)
            {
                t.unary(&x, F::Kernels::ln(&x), Real::ln);
            }
        });
        // The least results magnify the errors most.
        trial::<F>("Kernels::ln near 1", count, CASES, |t| {
            let offset = t.ball::<F::Wider>(count + 1, NEAR_ONE - 3..=NEAR_ONE + 2);
            let offset = Ball {
                exponent: NEAR_ONE + t.rng.i64(0..=2),
                ..offset
            };
            let x = offset.add_integer(1).unwrap();
            t.unary(&x, F::Kernels::ln(&x), Real::ln);
        });
        trial::<F>("Kernels::log1p", count, CASES, |t| {
            let x = t.ball::<F>(count, -FAR..=NEAR_ONE);
            t.unary(&x, F::Kernels::log1p(&x), Real::log1p);
        });
        trial::<F>("kernel::log1p", count, CASES, |t| {
            let x = t.ball::<F>(count, -FAR..=FAR);
            let x = if x.exponent > 0 { x.abs() } else { x };
            t.unary(&x, super::log1p(&x), Real::log1p);
        });
    }
    at_widths!(check: 1 2 3 4 5 6);
}

#[test]
fn sine_and_cosine() {
    fn check<F: Fraction>(count: usize) {
        for (index, name) in ["Kernels::sin", "Kernels::cos"].into_iter().enumerate() {
            trial::<F>(name, count, CASES, |t| {
                let x = t.ball::<F>(count, -FAR..=0);
                let result = F::Kernels::sin_cos(&x).map(|both| both[index].clone());
                t.unary(&x, result, |x| x.sin_cos()[index].clone());
            });
        }
    }
    at_widths!(check: 1 2 3 5);
}

#[test]
fn arctangents() {
    fn check<F: Fraction>(count: usize) {
        trial::<F>("Kernels::atan", count, CASES, |t| {
            let x = t.ball::<F>(count, -2 * FAR..=0);
            t.unary(&x, F::Kernels::atan(&x), Real::atan);
        });
        trial::<F>("kernel::angle", count, CASES / 3, |t| {
            let (y, mut x) = (
                t.ball::<F>(count, -FAR..=FAR),
                t.ball::<F>(count, -FAR..=FAR),
            );
            if t.rng.u8(..4) == 0 {
                (x.exponent, x.mantissa) = (y.exponent, y.mantissa.clone());
                x.mantissa.as_mut()[0] ^= t.rng.u64(..4);
            }
            t.binary([&y, &x], super::angle(&y, &x), Real::atan2);
        });
    }
    at_widths!(check: 1 2 3 5);
}

/// Every width starts from a narrower one, so one that gave up would take the wider with it.
#[test]
fn roots_never_give_up() {
    fn check<F: Fraction>(count: usize) {
        trial::<F>("Kernels::root", count, 2 * CASES, |t| {
            let (any, inverse) = (t.rng.i64(2..=MAX_DEGREE as i64), t.rng.bool());
            let n = t.pick(&[2, 3, any, MAX_DEGREE as i64]);
            let a = Ball {
                negative: false,
                error: t.rng.u64(..=1),
                ..t.ball::<F>(count, 1 - n..=n)
            };
            let root = F::Kernels::root(&a, n, inverse).unwrap();
            let degree = if inverse { -n } else { n };
            t.unary(&a, Some(root), |a| (a.ln() / a.int(degree)).exp());
        });
    }
    at_widths!(check: 1 2 3 4 5 6);
    // The widest that each narrower estimate serves.
    [8, 11, 14, 20].into_iter().for_each(check::<Vec<u64>>);
}

/// Each constant with its value, at the precision of `one`.
fn constants(one: &Real) -> [(Constant, Real); 7] {
    let (pi, ln_2, ln_10) = (one.pi(), one.int(2).ln(), one.int(10).ln());
    [
        (Constant::InversePi, one / &pi),
        (Constant::Log2Of10, &ln_10 / &ln_2),
        (Constant::Log2E, one / &ln_2),
        (Constant::Log10E, one / &ln_10),
        (Constant::Pi, pi),
        (Constant::Ln2, ln_2),
        (Constant::Ln10, ln_10),
    ]
}

/// No other test asks for as many limbs, so the threads find the caches cold.
#[test]
fn constants_at_every_size_from_racing_threads() {
    const THREADS: usize = 8;
    const MOST_LIMBS: usize = 330;
    let mut values = None;
    trial::<Vec<u64>>("Constant::ball", MOST_LIMBS, 1, |t| {
        let values = &*values.get_or_insert_with(|| constants(&t.int(1)));
        let start = Barrier::new(THREADS);
        let work = |first: usize| {
            start.wait();
            let cases = (first + 1..=MOST_LIMBS)
                .step_by(THREADS)
                .flat_map(|count| (0..7).map(move |i| (count, (first + i) % 7)));
            cases
                .map(|(count, i)| (values[i].0.ball::<Vec<u64>>(count), &values[i]))
                .collect::<Vec<_>>()
        };
        thread::scope(|scope| {
            let threads: [_; THREADS] =
                core::array::from_fn(|first| scope.spawn(move || work(first)));
            for (ball, (constant, truth)) in threads
                .into_iter()
                .flat_map(|thread| thread.join().unwrap())
            {
                t.encloses(&Some(ball), || truth.clone(), constant);
            }
        });
    });
}

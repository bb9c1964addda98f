//! The error bounds of fractions and balls, against far more precise values.

mod real;
mod trial;

pub(crate) use real::Real;
pub(crate) use trial::{FAR, Trial, at_widths, trial};

use super::{Ball, Fraction};
use crate::BinCoeff;
use crate::ball::kernel::Kernels;
use crate::limbs::tests::integer;

const CASES: u64 = 3000;

fn exact<F: Fraction>(t: &Trial, fraction: &F) -> Real {
    t.point(&Ball::of_fraction(fraction.clone(), 0), 0)
}

#[test]
fn fractions_err_within_their_bound() {
    fn check<F: Fraction>(count: usize) {
        let within = |t: &mut Trial, result: F, truth: Real, operands: &[&F]| {
            let operands: alloc::vec::Vec<&[u64]> = operands.iter().map(|x| x.as_ref()).collect();
            t.holds(&Ball::of_fraction(result, F::ERROR), &truth, &operands);
        };
        trial::<F>("Fraction::mul", count, CASES, |t| {
            let (x, y) = (t.fraction::<F>(count), t.fraction::<F>(count));
            let truth = exact(t, &x) * exact(t, &y);
            assert!(!(&truth - exact(t, &x.mul(&y))).is_negative(), "too high");
            within(t, x.mul(&y), truth, &[&x, &y]);
        });
        trial::<F>("Fraction::half_quotient", count, CASES, |t| {
            let x = if F::LIMBS.is_some() {
                t.fraction::<F>(count)
            } else {
                t.mantissa(count)
            };
            let y = t.mantissa::<F>(count);
            let truth = exact(t, &x) / exact(t, &y).scale(1);
            within(t, x.half_quotient(&y), truth, &[&x, &y]);
        });
        trial::<F>("Fraction::sqrt", count, CASES, |t| {
            let (x, halve) = (t.mantissa::<F>(count), t.rng.bool());
            let truth = exact(t, &x).scale(-i128::from(halve)).sqrt();
            within(t, x.sqrt(halve), truth, &[&x]);
        });
        trial::<F>("Fraction::mul_limb", count, CASES, |t| {
            let (x, y) = (t.fraction::<F>(count), t.fraction::<F>(count));
            let truth = exact(t, &x) * exact(t, &[y.top()]);
            t.holds(
                &Ball::of_fraction(x.mul_limb(y.top()), 1),
                &truth,
                &(x.as_ref(), y.top()),
            );
            exact_operations(&x, &y, t.rng.u64(..64 * count as u64 + 70));
        });
    }
    at_widths!(check: 1 2 3 4 5 6 7);
}

fn exact_operations<F: Fraction>(x: &F, y: &F, shift: u64) {
    let bits = 64 * x.count() as u64;
    let one = BinCoeff::from(1u8) << bits;
    let value = |x: &F| integer(x.as_ref());
    let (a, b) = (value(x), value(y));
    assert_eq!(value(&x.shr(shift)), &a >> shift);
    assert_eq!(value(&x.shl(shift)), (&a << shift) % &one);
    assert_eq!(value(&x.clone().add(y)), (&a + &b) % &one);
    assert_eq!(value(&x.clone().sub(y)), (&a + &one - &b) % &one);
    assert_eq!(value(&x.clone().complement_if(true)), &one - &a - 1u8);
    let (fraction, whole) = x.clone().mul_integer(y.top());
    assert_eq!(value(&fraction) + &one * whole, &a * y.top());
    assert_eq!(x.leading_zeros(), (a.bits() > 0).then(|| bits - a.bits()));
}

#[test]
fn ball_arithmetic_holds_every_corner() {
    fn check<F: Fraction>(count: usize) {
        let any = |t: &mut Trial| t.ball::<F>(count, -FAR..=FAR);
        // Products, quotients and roots take far larger errors than sums do.
        let rough = |t: &mut Trial| {
            let ball = any(t);
            Ball {
                error: ball.error * t.pick(&[1, 255]),
                ..ball
            }
        };
        trial::<F>("Ball::mul", count, CASES, |t| {
            let (x, y) = (rough(t), rough(t));
            t.binary([&x, &y], Some(x.mul(&y)), |x, y| x * y);
        });
        trial::<F>("Ball::div", count, CASES, |t| {
            let (x, y) = (rough(t), rough(t));
            t.binary([&x, &y], Some(x.div(&y)), |x, y| x / y);
        });
        trial::<F>("Ball::sqrt", count, CASES, |t| {
            let x = rough(t);
            t.unary(&x, Some(x.sqrt()), |x| x.abs().sqrt());
        });
        trial::<F>("Ball::add", count, CASES, |t| {
            let (x, mut y) = (any(t), any(t));
            if t.rng.u8(..4) == 0 {
                (y.exponent, *y.mantissa.top_mut()) = (x.exponent, x.mantissa.top());
            }
            t.binary([&x, &y], x.add(&y), |x, y| x + y);
        });
        trial::<F>("Ball::add_integer", count, CASES, |t| {
            let (x, any) = (any(t), t.rng.i64(..) | 1);
            let n = t.pick(&[1, -1, 2, any, i64::MIN]);
            t.unary(&x, x.add_integer(n), |x| x + x.int(n));
        });
        trial::<F>("Kernels::power", count, CASES / 4, |t| {
            let x = Ball {
                error: t.rng.u64(..=8),
                ..t.ball::<F>(count, -3..=3)
            };
            let n = (t.rng.u32(..=1 << 20) >> t.rng.u8(..20)).max(1);
            t.unary(&x, Some(F::Kernels::power(&x, n)), |x| x.powi(n));
        });
        trial::<F>("Ball::new", count, CASES, |t| {
            let x = t.number(-FAR..=FAR);
            let truth = t.value(&x);
            t.encloses(&Some(Ball::<F>::new(&x, count)), || truth, &x);
        });
        trial::<F>("Ball::minus_one", count, CASES, |t| {
            let x = t.number(0..=1);
            let (difference, truth) = (
                Ball::<F>::minus_one(&x, count),
                t.value(&x).abs() - t.int(1),
            );
            assert_eq!(difference.is_none(), x.abs() == 1.0);
            t.encloses(&difference, || truth, &x);
        });
        trial::<F>("Ball::narrow", count, CASES, |t| {
            let x = t.ball::<F::Wider>(count + 1, -FAR..=FAR);
            t.unary(&x, Some(x.narrow::<F>(count)), Real::clone);
        });
    }
    at_widths!(check: 1 2 3 4 5 6 7);
}

#[test]
#[should_panic = "a formula let its error grow too far"]
fn a_product_refuses_an_error_past_its_bound() {
    let x = Ball::of_fraction([u64::MAX], 1 << 28);
    x.mul(&x);
}

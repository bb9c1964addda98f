//! Each function's ball, before any rounding, against a far more precise value.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::ONE;
use super::exp::{Exp, Exp2, Expm1};
use super::hyperbolic::{Cosh, Sinh, Tanh};
use super::inverse_hyperbolic::{Acosh, Asinh, Atanh};
use super::inverse_trig::{Acos, Asin, Atan, Atan2};
use super::log::{Ln, Log1p};
use super::power::{MAX_SQUARED_POWER, Pow, PowInt};
use super::reduce::{Angle, Unit};
use super::root::{Hypot, Root, Rsqrt};
use super::shifted::{Compound, PowerLessOne};
use super::trig::{Cos, Sin, Tan};
use crate::ball::kernel::Constant;
use crate::ball::tests::{FAR, Real, Trial, at_widths, trial};
use crate::ball::{Ball, Enclosure, Fraction};
use crate::certify::{Function, Locate, Times};
use crate::limbs::tests::integer;
use crate::{BinCoeff, BinFloat, BinaryContext};

const CASES: u64 = 150;
const ANY: RangeInclusive<i64> = -FAR..=FAR;
const BELOW_ONE: RangeInclusive<i64> = -FAR..=0;
/// Past this the exponentials may be too far out of range for a ball.
const UNSATURATED: RangeInclusive<i64> = -FAR..=60;

/// Checks a function of one number at the width `count`.
fn unary<F: Fraction>(
    name: &'static str,
    count: usize,
    operand: impl Fn(&mut Trial) -> BinFloat,
    enclose: impl Fn(&BinFloat) -> Option<Ball<F>>,
    truth: impl Fn(&Real) -> Real,
) {
    // One copy for each width, and not for each function too.
    fn run<F: Fraction>(
        name: &'static str,
        count: usize,
        operand: &dyn Fn(&mut Trial) -> BinFloat,
        enclose: &dyn Fn(&BinFloat) -> Option<Ball<F>>,
        truth: &dyn Fn(&Real) -> Real,
    ) {
        trial::<F>(name, count, CASES, |t| {
            let x = operand(t);
            let value = t.value(&x);
            t.encloses(&enclose(&x), || truth(&value), &x);
        });
    }
    run(name, count, &operand, &enclose, &truth);
}

fn signed(exponents: RangeInclusive<i64>) -> impl Fn(&mut Trial) -> BinFloat {
    move |t| t.number(exponents.clone())
}

fn positive(exponents: RangeInclusive<i64>) -> impl Fn(&mut Trial) -> BinFloat {
    move |t| t.number(exponents.clone()).abs()
}

fn with_sign_of(x: &Real, magnitude: Real) -> Real {
    if x.is_negative() {
        -&magnitude
    } else {
        magnitude
    }
}

#[test]
fn exponentials_and_logarithms() {
    fn check<F: Fraction>(n: usize) {
        let above_minus_one = |t: &mut Trial| match t.number(ANY) {
            x if x.exponent >= 0 => x.abs(),
            x => x,
        };
        unary::<F>(
            "exp",
            n,
            signed(UNSATURATED),
            |x| Exp(x, Constant::Log2E).locate(n)?.ball(),
            Real::exp,
        );
        unary::<F>(
            "exp2",
            n,
            signed(UNSATURATED),
            |x| Exp2(x).locate(n)?.ball(),
            |x| (x * x.int(2).ln()).exp(),
        );
        unary::<F>(
            "exp10",
            n,
            signed(UNSATURATED),
            |x| Exp(x, Constant::Log2Of10).locate(n)?.ball(),
            |x| (x * x.int(10).ln()).exp(),
        );
        unary::<F>(
            "expm1",
            n,
            signed(UNSATURATED),
            |x| Expm1(x).locate(n)?.ball(),
            Real::expm1,
        );
        unary::<F>(
            "exp10m1",
            n,
            signed(-FAR..=59),
            |x| PowerLessOne(x, Constant::Ln10).locate(n)?.ball(),
            |x| (x * x.int(10).ln()).expm1(),
        );
        unary::<F>(
            "compound",
            n,
            positive(1..=1 << 40),
            |x| Compound(x, -77).locate(n)?.ball(),
            |x| (x.log1p() * x.int(-77)).exp(),
        );
        unary::<F>(
            "rsqrt",
            n,
            positive(ANY),
            |x| Rsqrt(x).enclose(n),
            |x| (x.ln() / x.int(-2)).exp(),
        );
        unary::<F>("ln", n, positive(ANY), |x| Ln(x).enclose(n), Real::ln);
        unary::<F>(
            "log2",
            n,
            positive(ANY),
            |x| Times(Ln(x), Constant::Log2E).enclose(n),
            |x| x.ln() / x.int(2).ln(),
        );
        unary::<F>(
            "log10",
            n,
            positive(ANY),
            |x| Times(Ln(x), Constant::Log10E).enclose(n),
            |x| x.ln() / x.int(10).ln(),
        );
        unary::<F>(
            "log1p",
            n,
            above_minus_one,
            |x| Log1p(x).enclose(n),
            Real::log1p,
        );
    }
    at_widths!(check: 1 2 3 5);
}

/// Any angle, or one next to a multiple of a quarter turn.
fn radians(t: &mut Trial) -> BinFloat {
    let x = t.number(-FAR..=300);
    if t.rng.u8(..4) > 0 {
        return x;
    }
    let quarters =
        BinFloat::from(t.rng.u64(..) >> t.rng.u8(..64) | 1).with_exponent(t.rng.i64(-1..64));
    let pi = BinFloat::pi(x.precision + 64);
    pi.mul_ctx(&quarters, &BinaryContext::nearest(x.precision))
        .0
}

#[test]
fn circular_functions() {
    fn check<F: Fraction>(n: usize) {
        let sin = |x: &Real| x.sin_cos()[0].clone();
        let cos = |x: &Real| x.sin_cos()[1].clone();
        let tan = |x: &Real| {
            let [sin, cos] = x.sin_cos();
            sin / cos
        };
        unary::<F>(
            "sin",
            n,
            radians,
            |x| Sin(Angle(x, Unit::Radian)).enclose(n),
            sin,
        );
        unary::<F>(
            "cos",
            n,
            radians,
            |x| Cos(Angle(x, Unit::Radian)).enclose(n),
            cos,
        );
        unary::<F>(
            "tan",
            n,
            radians,
            |x| Tan(Angle(x, Unit::Radian)).enclose(n),
            tan,
        );
        let turns = || signed(-FAR..=62);
        // The product with pi must stay accurate where nearly all of it cancels.
        let half_turns = |x: &Real| x * x.doubled_precision().pi();
        unary::<F>(
            "sinpi",
            n,
            turns(),
            |x| Sin(Angle(x, Unit::HalfTurn)).enclose(n),
            |x| sin(&half_turns(x)),
        );
        unary::<F>(
            "cospi",
            n,
            turns(),
            |x| Cos(Angle(x, Unit::HalfTurn)).enclose(n),
            |x| cos(&half_turns(x)),
        );
        unary::<F>(
            "tanpi",
            n,
            turns(),
            |x| Tan(Angle(x, Unit::HalfTurn)).enclose(n),
            |x| tan(&half_turns(x)),
        );
    }
    at_widths!(check: 1 2 3 5);
}

/// `sqrt(1 - x^2)`.
fn leg(x: &Real) -> Real {
    ((x.int(1) - x) * (x.int(1) + x)).sqrt()
}

#[test]
fn inverse_circular_functions() {
    fn check<F: Fraction>(n: usize) {
        unary::<F>(
            "asin",
            n,
            signed(BELOW_ONE),
            |x| Asin(x).enclose(n),
            |x| x.atan2(&leg(x)),
        );
        unary::<F>(
            "acos",
            n,
            signed(BELOW_ONE),
            |x| Acos(x).enclose(n),
            |x| leg(x).atan2(x),
        );
        unary::<F>("atan", n, signed(ANY), |x| Atan(x).enclose(n), Real::atan);
        trial::<F>("atan2", n, CASES, |t| {
            let (y, x) = (t.number(ANY), t.number(ANY));
            let truth = t.value(&y).atan2(&t.value(&x));
            t.encloses(&Atan2(&y, &x).enclose::<F>(n), || truth, &(&y, &x));
        });
    }
    at_widths!(check: 1 2 3 5);
}

#[test]
fn inverse_circular_functions_in_half_turns() {
    fn check<F: Fraction>(n: usize) {
        use Constant::InversePi;
        unary::<F>(
            "asinpi",
            n,
            signed(BELOW_ONE),
            |x| Times(Asin(x), InversePi).enclose(n),
            |x| x.atan2(&leg(x)) / x.pi(),
        );
        unary::<F>(
            "acospi",
            n,
            signed(BELOW_ONE),
            |x| Times(Acos(x), InversePi).enclose(n),
            |x| leg(x).atan2(x) / x.pi(),
        );
        unary::<F>(
            "atanpi",
            n,
            signed(ANY),
            |x| Times(Atan2(x, &ONE), InversePi).enclose(n),
            |x| x.atan() / x.pi(),
        );
        trial::<F>("atan2pi", n, CASES, |t| {
            let (y, x) = (t.number(ANY), t.number(ANY));
            let truth = t.value(&y).atan2(&t.value(&x)) / t.int(1).pi();
            let ball = Times(Atan2(&y, &x), InversePi).enclose::<F>(n);
            t.encloses(&ball, || truth, &(&y, &x));
        });
    }
    at_widths!(check: 1 2 3 5);
}

#[test]
fn powers_far_out_of_range_have_no_ball() {
    let [above, below] = [false, true].map(|negative| BinFloat::power_of_two(negative, 62));
    let power = |x| Exp2(x).locate::<[u64; 1]>(1);
    assert!(matches!(
        power(&above),
        Some(Enclosure::Huge { negative: false })
    ));
    assert!(matches!(
        power(&below),
        Some(Enclosure::Tiny { negative: false })
    ));
    // On both sides of the bound at which the kernel stops giving a ball.
    let bound = BinFloat::power_of_two(false, 61);
    let less_one = |x: &BinFloat| Expm1(x).locate::<[u64; 1]>(1);
    assert!(matches!(
        less_one(&bound),
        Some(Enclosure::Huge { negative: false })
    ));
    assert!(matches!(
        less_one(&BinFloat::from((1u64 << 61) - 1)),
        Some(Enclosure::Within(_))
    ));
    let sinh = Sinh(&below).locate::<[u64; 1]>(1);
    assert!(matches!(sinh, Some(Enclosure::Huge { negative: true })));
}

/// What cancels in an operand less 1 is the same at every width that is shorter than the operand,
/// so a formula that gave up on it would be refined to the operand's whole length.
#[test]
fn a_long_operand_near_one_needs_no_more_limbs() {
    const COUNT: usize = 80;
    let mut cancelled = 0;
    trial::<Vec<u64>>("acos near 1", COUNT, 1, |t| {
        let coefficient = integer(&t.mantissa::<Vec<u64>>(COUNT + 2)) | BinCoeff::from(1u8);
        let (offset, _) = BinFloat::from_parts(false, &coefficient, 0, &BinaryContext::EXACT);
        let offset = offset.with_exponent(-17 - cancelled % 4);
        cancelled += 1;
        let x = ONE.sub_ctx(&offset, &BinaryContext::EXACT).0;
        let ball = Acos(&x).enclose::<Vec<u64>>(COUNT);
        assert!(ball.is_some(), "gave up on 1 - 2^{}", offset.exponent);
        let (x, one) = (t.value(&x), t.int(1));
        t.encloses(
            &ball,
            || ((&one - &x) * (&one + &x)).sqrt().atan2(&x),
            &offset,
        );
    });
}

#[test]
fn hyperbolic_functions() {
    fn check<F: Fraction>(n: usize) {
        let sinh = |x: &Real| (x.expm1() - (-x).expm1()).scale(-1);
        let cosh = |x: &Real| (x.exp() + (-x).exp()).scale(-1);
        let asinh = |x: &Real| {
            let excess = x * x / ((x * x + x.int(1)).sqrt() + x.int(1));
            with_sign_of(x, (x.abs() + excess).log1p())
        };
        let acosh = |x: &Real| (x - x.int(1) + ((x - x.int(1)) * (x + x.int(1))).sqrt()).log1p();
        let atanh = |x: &Real| (x.log1p() - (-x).log1p()).scale(-1);
        unary::<F>(
            "sinh",
            n,
            signed(UNSATURATED),
            |x| Sinh(x).locate(n)?.ball(),
            sinh,
        );
        unary::<F>(
            "cosh",
            n,
            signed(UNSATURATED),
            |x| Cosh(x).locate(n)?.ball(),
            cosh,
        );
        unary::<F>(
            "tanh",
            n,
            signed(UNSATURATED),
            |x| Tanh(x).enclose(n),
            |x| sinh(x) / cosh(x),
        );
        unary::<F>("asinh", n, signed(ANY), |x| Asinh(x).enclose(n), asinh);
        unary::<F>(
            "acosh",
            n,
            positive(1..=FAR),
            |x| Acosh(x).enclose(n),
            acosh,
        );
        unary::<F>(
            "atanh",
            n,
            signed(BELOW_ONE),
            |x| Atanh(x).enclose(n),
            atanh,
        );
    }
    at_widths!(check: 1 2 3 5);
}

#[test]
fn powers_and_roots() {
    fn check<F: Fraction>(count: usize) {
        trial::<F>("pow", count, CASES, |t| {
            let x = t.number(ANY).abs();
            let log = t.value(&x).ln();
            let y = t.number(-FAR..=61 - log.exponent().max(-1000) as i64);
            let truth = (log * t.value(&y)).exp();
            let ball = Pow {
                x: &x,
                y: &y,
                negative: false,
            }
            .locate::<F>(count)
            .and_then(Enclosure::ball);
            t.encloses(&ball, || truth, &(&x, &y));
        });
        trial::<F>("pown", count, CASES, |t| {
            let x = t.number(-1 << 40..=1 << 40);
            let magnitude = (t.rng.u32(..=MAX_SQUARED_POWER as u32) >> t.rng.u8(..20)).max(1);
            let n = magnitude as i32 * t.pick(&[1, -1]);
            let power = t.value(&x).powi(magnitude);
            let truth = if n < 0 { t.int(1) / power } else { power };
            t.encloses(&PowInt(&x, n).enclose::<F>(count), || truth, &(&x, n));
        });
        trial::<F>("rootn", count, CASES, |t| {
            let any = (t.rng.i64(0..) >> t.rng.u8(..62)).max(2);
            let n = t.pick(&[3, 3, -2, -3, any, -any, i64::MIN]);
            let x = if n % 2 == 0 {
                t.number(ANY).abs()
            } else {
                t.number(ANY)
            };
            let value = t.value(&x);
            let truth = with_sign_of(&value, (value.abs().ln() / t.int(n)).exp());
            t.encloses(&Root(&x, n).enclose::<F>(count), || truth, &(&x, n));
        });
        trial::<F>("hypot", count, CASES, |t| {
            let (x, y) = (t.number(ANY), t.number(ANY));
            let truth = (t.value(&x).powi(2) + t.value(&y).powi(2)).sqrt();
            t.encloses(&Hypot(&x, &y).enclose::<F>(count), || truth, &(&x, &y));
        });
    }
    at_widths!(check: 1 2 3 5);
}

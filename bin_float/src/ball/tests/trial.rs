//! Draws awkward operands and checks that balls hold the true values.
//!
//! `BIN_FLOAT_SEED=N` draws other cases, and `BIN_FLOAT_SOAK=N` draws N times as many.
//! `--nocapture` shows the largest share of each bound that an error used.

extern crate std;

use alloc::vec::Vec;
use core::fmt::Debug;
use core::ops::RangeInclusive;

use fastrand::Rng;
use num_bigint::BigInt;

use super::Real;
use crate::ball::{Ball, Fraction, MAX_ERROR};
use crate::limbs::tests::{awkward_limbs, integer};
use crate::{BinFloat, BinaryContext};

/// The bits that a reference has beyond the ball and the operands.
const SPARE_BITS: u64 = 256;

/// The largest exponent of a number.
pub(crate) const FAR: i64 = BinFloat::MAX_EXPONENT;

/// Calls `$check::<F>(count)` for the given arrays and for vectors of several lengths.
macro_rules! at_widths {
    ($check:ident: $($limbs:literal)*) => {{
        $($check::<[u64; $limbs]>($limbs);)*
        for count in [6, 7, 17, 33, 69, 100] {
            $check::<alloc::vec::Vec<u64>>(count);
        }
    }};
}
pub(crate) use at_widths;

/// The cases of one operation at one width.
pub(crate) struct Trial {
    pub(crate) rng: Rng,
    name: &'static str,
    count: usize,
    checked: u64,
    worst: f64,
}

/// Runs `case` for an operation on `count` limbs: `cases` times at one limb, less when wider.
pub(crate) fn trial<F: Fraction>(
    name: &'static str,
    count: usize,
    cases: u64,
    mut case: impl FnMut(&mut Trial),
) {
    let storage = if F::LIMBS.is_some() {
        "array"
    } else {
        "vector"
    };
    run(name, storage, count, cases, &mut case);
}

/// The body of [`trial`], compiled once for its hundreds of callers.
fn run(
    name: &'static str,
    storage: &str,
    count: usize,
    cases: u64,
    case: &mut dyn FnMut(&mut Trial),
) {
    let setting = |name| std::env::var(name).map_or(1u64, |text| text.parse().expect(name));
    let rng = Rng::with_seed(setting("BIN_FLOAT_SEED") << 16 | count as u64);
    let mut trial = Trial {
        rng,
        name,
        count,
        checked: 0,
        worst: 0.0,
    };
    let cases = (cases / (count * count.div_ceil(8)) as u64).max(4) * setting("BIN_FLOAT_SOAK");
    (0..cases).for_each(|_| case(&mut trial));
    assert!(
        trial.checked >= cases / 4,
        "{name} gave up on most cases at {count} limbs"
    );
    std::println!(
        "{name}: {storage} of {count}: {:.3} of the bound",
        trial.worst
    );
}

impl Trial {
    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Random or extreme limbs, often with a run of equal bits that starts at the edge of a
    /// table's cell.
    pub(crate) fn fraction<F: Fraction>(&mut self, count: usize) -> F {
        let bits = 64 * count;
        let mut limbs: Vec<u64> = match self.rng.u8(..4) {
            0 => core::iter::repeat_with(awkward_limbs(self.rng.u64(..)))
                .take(count)
                .collect(),
            _ => (0..count).map(|_| self.rng.u64(..)).collect(),
        };
        for _ in 0..self.rng.u8(..3) {
            let (early, anywhere) = (self.rng.usize(..25), self.rng.usize(..bits));
            let start = self.pick(&[0, 8, 16, early, early, anywhere]);
            let (short, long) = (self.rng.usize(..24), self.rng.usize(..bits));
            let end = bits.min(start + self.pick(&[short, short, long, bits]));
            let ones = self.rng.bool();
            for place in bits - end..bits - start {
                let (limb, bit) = (&mut limbs[place / 64], place % 64);
                *limb = *limb & !(1 << bit) | u64::from(ones) << bit;
            }
        }
        F::leading(&limbs, count)
    }

    /// A fraction of at least 1/2.
    pub(crate) fn mantissa<F: Fraction>(&mut self, count: usize) -> F {
        let mut mantissa = self.fraction::<F>(count);
        *mantissa.top_mut() |= 1 << 63;
        mantissa
    }

    /// Mostly near the member of `range` that is nearest to 0, but also anywhere and at its ends.
    pub(crate) fn exponent(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (least, most) = range.into_inner();
        let width = 64 * self.count as i64;
        let radius = self.pick(&[1, 1, 3, 10, 10, 20, 70, width + 70, FAR]);
        (0.clamp(least, most) + self.rng.i64(-radius..=radius) * self.pick(&[1, 1, 1, 2]))
            .clamp(least, most)
    }

    /// Half of the balls are exact, so that no inherited error hides the operation's own.
    pub(crate) fn ball<F: Fraction>(
        &mut self,
        count: usize,
        exponents: RangeInclusive<i64>,
    ) -> Ball<F> {
        let any = self.rng.u64(..=MAX_ERROR) >> self.rng.u8(..20);
        Ball {
            negative: self.rng.bool(),
            exponent: self.exponent(exponents),
            mantissa: self.mantissa(count),
            error: self.pick(&[0, 0, 0, 1, any, any]),
        }
    }

    /// A number that may be longer than the width, with a ball's exponent in `exponents`.
    pub(crate) fn number(&mut self, exponents: RangeInclusive<i64>) -> BinFloat {
        let count = self.pick(&[1, self.count, self.count, self.count + 1, self.count + 3]);
        let (mantissa, bits) = (self.mantissa::<Vec<u64>>(count), 64 * count as u32);
        let scale = self.exponent(exponents) - i64::from(bits);
        BinFloat::from_parts(
            self.rng.bool(),
            &integer(&mantissa),
            scale,
            &BinaryContext::nearest(bits),
        )
        .0
    }

    fn real(&self, negative: bool, magnitude: BigInt, scale: i128) -> Real {
        let bits = 64 * (self.count as u64 + 3) + SPARE_BITS;
        Real::new(if negative { -magnitude } else { magnitude }, scale, bits)
    }

    pub(crate) fn int(&self, n: i64) -> Real {
        self.real(false, n.into(), 0)
    }

    pub(crate) fn value(&self, x: &BinFloat) -> Real {
        self.real(x.negative, x.coefficient().into(), x.exponent2().into())
    }

    /// The number that is `units` units further from 0 than a ball's centre.
    pub(crate) fn point<F: Fraction>(&self, x: &Ball<F>, units: i64) -> Real {
        let magnitude = BigInt::from(integer(x.mantissa.as_ref())) + units;
        self.real(
            x.negative,
            magnitude,
            i128::from(x.exponent) - 64 * x.count() as i128,
        )
    }

    /// Both ends of a ball, or its one number.
    pub(crate) fn ends<F: Fraction>(&self, x: &Ball<F>) -> Vec<Real> {
        let error = x.error as i64;
        [-error, error][usize::from(error == 0)..]
            .iter()
            .map(|&units| self.point(x, units))
            .collect()
    }

    /// Checks that a ball, whose mantissa may be small, holds `truth`.
    pub(crate) fn holds<F: Fraction>(
        &mut self,
        ball: &Ball<F>,
        truth: &Real,
        operands: &dyn Debug,
    ) {
        const STEP_BITS: i128 = 32;
        let to_steps = 64 * ball.count() as i128 - i128::from(ball.exponent) + STEP_BITS;
        let steps = (truth - self.point(ball, 0))
            .scale(to_steps)
            .saturating_floor();
        let units = steps as f64 / (1u64 << STEP_BITS) as f64;
        assert!(
            u128::from(steps) <= u128::from(ball.error) << STEP_BITS,
            "{} errs by {units} units, past its bound of {}\nresult: {:x?}\noperands: {operands:x?}",
            self.name,
            ball.error,
            ball.parts(),
        );
        self.checked += 1;
        self.worst = self.worst.max(units / ball.error.max(1) as f64);
    }

    /// Checks that a ball, if there is one, is normalised and holds `truth`.
    pub(crate) fn encloses<F: Fraction>(
        &mut self,
        ball: &Option<Ball<F>>,
        truth: impl FnOnce() -> Real,
        operands: &dyn Debug,
    ) {
        if let Some(ball) = ball {
            assert!(
                ball.mantissa.top() >> 63 == 1,
                "{} is not normalised for {operands:x?}",
                self.name
            );
            self.holds(ball, &truth(), operands);
        }
    }

    /// Checks a function of one ball at both of its ends.
    pub(crate) fn unary<F: Fraction, G: Fraction>(
        &mut self,
        x: &Ball<G>,
        result: Option<Ball<F>>,
        truth: impl Fn(&Real) -> Real,
    ) {
        for end in self.ends(x) {
            self.encloses(&result, || truth(&end), &x.parts());
        }
    }

    /// Checks a function of two balls at all four corners.
    pub(crate) fn binary<F: Fraction>(
        &mut self,
        [x, y]: [&Ball<F>; 2],
        result: Option<Ball<F>>,
        truth: impl Fn(&Real, &Real) -> Real,
    ) {
        for x_end in self.ends(x) {
            for y_end in self.ends(y) {
                self.encloses(&result, || truth(&x_end, &y_end), &[x.parts(), y.parts()]);
            }
        }
    }
}

impl<F: Fraction> Ball<F> {
    /// The fields, in a form that prints at any width.
    fn parts(&self) -> (bool, i64, &[u64], u64) {
        (
            self.negative,
            self.exponent,
            self.mantissa.as_ref(),
            self.error,
        )
    }

    /// A fraction as a ball, whatever its size.
    pub(crate) fn of_fraction(mantissa: F, error: u64) -> Self {
        Self {
            negative: false,
            exponent: 0,
            mantissa,
            error,
        }
    }
}

//! Seeded operands and contexts.

use bin_float::{BinaryContext, BinaryRoundingMode, Tininess};
use fastrand::Rng;
use rug::{Float, Integer};

use crate::exponent::{scaled, widen_range};

pub(crate) struct Draw {
    pub rng: Rng,
}

impl Draw {
    pub fn new(seed: u64) -> Self {
        widen_range();
        Self {
            rng: Rng::with_seed(seed),
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        self.rng
            .choice(choices)
            .copied()
            .expect("there is a choice")
    }

    /// That of a standard format, one next to the end of a limb, or any up to 300 bits.
    pub fn precision(&mut self) -> u32 {
        match self.rng.u8(..3) {
            0 => self.pick(&[1, 2, 11, 24, 53, 113]),
            1 => 64 * self.rng.u32(1..=3) + 1 - self.rng.u32(..7),
            _ => self.rng.u32(1..=300),
        }
    }

    /// Any mode and tininess rule; bounded half of the time.
    pub fn context_at(&mut self, precision: u32) -> BinaryContext {
        let reach = self.pick(&[4, 150, 2000]);
        let limits = self
            .rng
            .bool()
            .then(|| -self.rng.i64(1..reach)..=self.rng.i64(1..reach));
        let context = BinaryContext::new(precision, self.pick(&BinaryRoundingMode::ALL), limits);
        let context = context.expect("the limits are in order");
        match context.exponent_limits() {
            Some(_) => context
                .with_tininess(self.pick(&[Tininess::AfterRounding, Tininess::BeforeRounding])),
            None => context,
        }
    }

    /// A [`number`](Self::number) with an exponent from `least` to `most`.
    pub fn between(&mut self, precision: u32, least: i64, most: i64) -> Float {
        let exponent = self.rng.i64(least..=most);
        self.number(precision, exponent)
    }

    /// A number of either sign with `2^exponent <= |x| < 2^(exponent + 1)` that needs all of its
    /// bits. Half of the significands are long runs of ones and zeros.
    pub fn number(&mut self, precision: u32, exponent: i64) -> Float {
        let mean_run = self.pick(&[2, precision / 2 + 2]);
        let (mut coefficient, mut bit) = (Integer::new(), true);
        for place in (0..precision).rev() {
            coefficient.set_bit(place, bit || place == 0);
            bit ^= self.rng.u32(..mean_run) == 0;
        }
        let magnitude = scaled(
            Float::with_val(precision, coefficient),
            exponent + 1 - i64::from(precision),
        );
        if self.rng.bool() {
            -magnitude
        } else {
            magnitude
        }
    }
}

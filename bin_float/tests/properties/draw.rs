//! Random contexts and operands, biased to where arithmetic goes wrong.

use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode, Tininess};
use fastrand::Rng;
use num_bigint::BigUint;

use crate::check::Operand;
use crate::model::{self, Kind, Layout, Number, Outcome};

const WIDEST: i128 = BinFloat::MAX_EXPONENT as i128;

pub struct Draw {
    pub rng: Rng,
}

impl Draw {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
        }
    }

    pub fn one_in(&mut self, n: u32) -> bool {
        self.rng.u32(..n) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    pub fn around(&mut self, centre: i128, radius: i128) -> i128 {
        self.rng.i128(centre - radius..=centre + radius)
    }

    /// From 1 to 300 bits, often next to the end of a limb, and now and then in the thousands.
    pub fn precision(&mut self) -> u32 {
        match self.rng.u32(..100) {
            0 => self.rng.u32(1000..5000),
            1 => 64 * self.rng.u32(5..70) - 1 + self.rng.u32(..3),
            2..12 => self.rng.u32(1..=4),
            12..27 => self.pick(&[11, 24, 53, 113]),
            27..57 => self.pick(&[32, 64, 64, 128, 128, 192, 256]) - 5 + self.rng.u32(..8),
            57..80 => self.rng.u32(1..=128),
            _ => self.rng.u32(1..=300),
        }
    }

    pub fn mode(&mut self) -> BinaryRoundingMode {
        self.pick(&BinaryRoundingMode::ALL)
    }

    pub fn tininess(&mut self) -> Tininess {
        self.pick(&[Tininess::AfterRounding, Tininess::BeforeRounding])
    }

    pub fn context(&mut self) -> BinaryContext {
        let (precision, mode) = (self.precision(), self.mode());
        let bounded = |limits| BinaryContext::new(precision, mode, Some(limits)).unwrap();
        let context = match self.rng.u32(..10) {
            0..4 => BinaryContext::unbounded(precision, mode),
            4 => self
                .pick(&[
                    Layout::BINARY16,
                    Layout::BINARY32,
                    Layout::BINARY64,
                    Layout::BINARY128,
                ])
                .context(mode),
            5 => {
                // Ranges that are very short, or that do not hold 1.
                let emin = self.rng.i64(-200..200);
                bounded(emin..=emin + self.rng.i64(0..4))
            }
            _ => bounded(-self.rng.i64(0..2000)..=self.rng.i64(0..2000)),
        };
        context.with_tininess(self.tininess())
    }

    /// An exponent for a result: ordinary, near the subnormals, near overflow, or anywhere.
    pub fn exponent(&mut self, context: &BinaryContext) -> i128 {
        let (emin, emax) = model::limits(context);
        let precision = i128::from(context.precision());
        match self.rng.u32(..12) {
            0 => self.around(emin - 1, 1),
            1 => self.around(emin - precision, 2),
            2 => self.rng.i128(emin - precision..=emin),
            3 => self.around(emax, 1),
            4 => self.rng.i128(emin..=emax),
            5 if self.one_in(2) => self.pick(&[-WIDEST, WIDEST]),
            _ => self.around(0, 12),
        }
    }

    /// A signed distance between two exponents.
    pub fn gap(&mut self, context: &BinaryContext) -> i128 {
        let precision = i128::from(context.precision());
        let centre = match self.rng.u32(..12) {
            0..3 => 0,
            3..5 => precision,
            5 => 2 * precision,
            6 | 7 => 64 * self.rng.i128(1..=4),
            8 => 1 << self.rng.u32(8..=62),
            _ => self.rng.i128(0..=2 * precision + 8),
        };
        self.around(centre, 2) * self.pick(&[-1, 1])
    }

    /// An integer of exactly `bits` bits: random, all ones, sparse, in long runs, or short.
    pub fn significand(&mut self, bits: u32) -> BigUint {
        let ones = |count: u32| (BigUint::from(1u8) << count) - 1u8;
        let random =
            BigUint::new((0..bits.div_ceil(32)).map(|_| self.rng.u32(..)).collect()) & ones(bits);
        let mut significand = match self.rng.u32(..8) {
            0 => ones(bits),
            1 => BigUint::ZERO,
            2 | 3 => (0..self.rng.u32(1..6))
                .fold(BigUint::ZERO, |runs, _| runs ^ ones(self.rng.u32(..=bits))),
            4 => random << self.rng.u32(..bits) & ones(bits),
            _ => random,
        };
        for _ in 0..self.rng.u32(..3) {
            let anywhere = self.rng.u32(..bits);
            let place = self.pick(&[0, anywhere]).into();
            significand.set_bit(place, !significand.bit(place));
        }
        significand.set_bit((bits - 1).into(), true);
        significand
    }

    fn number(&mut self, bits: u32, exponent: i128) -> Number {
        Number::finite(
            self.rng.bool(),
            self.significand(bits),
            exponent - i128::from(bits) + 1,
        )
    }

    /// A number of the context's precision, or a tie between two of them.
    pub fn boundary(&mut self, context: &BinaryContext, exponent: i128) -> Number {
        let subnormal_loss = (model::limits(context).0 - exponent).max(0);
        let bits = (i128::from(context.precision()) + 1 - subnormal_loss).max(1);
        self.number(bits.try_into().unwrap(), exponent)
    }

    /// The context's own precision more often than not, since that is the tuned path.
    fn operand_precision(&mut self, context: &BinaryContext) -> u32 {
        match self.rng.u32(..10) {
            0..6 => context.precision(),
            6 => context.precision() + self.rng.u32(1..4),
            7 => 2 * context.precision() + self.rng.u32(..4),
            _ => self.precision(),
        }
    }

    /// A number near `2^exponent`, or now and then a zero, an infinity or a NaN.
    pub fn operand(&mut self, context: &BinaryContext, exponent: i128) -> Operand {
        let precision = self.operand_precision(context);
        let kind = match self.rng.u32(..80) {
            0 | 1 => Kind::Zero,
            2 | 3 => Kind::Infinite,
            4 | 5 => {
                let signaling = self.rng.bool();
                let payload = self.rng.u128(..) >> self.rng.u32(..128) | u128::from(signaling);
                Kind::Nan { signaling, payload }
            }
            _ => self.number(precision, exponent.clamp(-WIDEST, WIDEST)).kind,
        };
        Operand::new(Number::new(self.rng.bool(), kind), precision)
    }

    /// An operand that the model computes, so that some result is on or next to a chosen value.
    pub fn solved(
        &mut self,
        context: &BinaryContext,
        solve: impl Fn(&BinaryContext) -> Outcome,
    ) -> Operand {
        let precision = self.operand_precision(context);
        Operand::new(
            solve(&BinaryContext::unbounded(precision, self.mode())).0,
            precision,
        )
    }

    /// Any operand that suits the context.
    pub fn any(&mut self, context: &BinaryContext) -> Operand {
        let exponent = self.exponent(context);
        self.operand(context, exponent)
    }

    /// An operand near `2^exponent` that is on or next to a rounding boundary.
    pub fn near_boundary(&mut self, context: &BinaryContext, exponent: i128) -> Operand {
        let boundary = self.boundary(context, exponent);
        let below = self.gap(context).abs() + i128::from(context.precision());
        let nudge = Number::finite(self.rng.bool(), self.rng.u8(..2).into(), exponent - below);
        self.solved(context, |at| model::add(&boundary, &nudge, at))
    }
}

//! Operands whose result is exact or a tie.

use corpus_tests::Operation::*;
use rug::Float;
use rug::ops::Pow as _;

use super::{Question, sum};
use crate::draw::Draw;
use crate::exponent::scaled;

impl Question {
    pub(super) fn exact(&self, draw: &mut Draw) -> [Float; 3] {
        let [x, y, z] = self.typical(draw);
        // A result of one bit more than the precision is a tie.
        let precision = self.context.precision();
        let short = draw.rng.u32(1..=precision);
        let bits = draw.pick(&[short, precision, precision + 1]);
        let whole = |n: i64| Float::with_val(64, n);
        // 10^k has about 7k/3 significant bits.
        let most_tens = self.bits() * 3 / 7 + 2;
        let any = draw.rng.i64(..) >> draw.pick(&[3, 50, 58]);
        let degree = self.integer.unsigned_abs().clamp(1, 10) as u32;
        let x = match self.operation {
            Exp2 => whole(any),
            Log2 => scaled(whole(1), any),
            Exp2m1 => whole(draw.rng.i64(-self.bits() - 3..self.bits() + 3)),
            Log2p1 => sum(&scaled(whole(1), any % 300), &whole(-1)),
            Log10p1 => sum(
                &power(&Float::with_val(3, 10), draw.rng.i64(1..=most_tens) as u32),
                &whole(-draw.rng.i64(0..2)),
            ),
            Rsqrt => power(&draw.between(1, -40, 40), 2),
            Compound => sum(
                &draw.between(bits.div_ceil(degree), -40, 40).abs(),
                &whole(-1),
            ),
            Asinpi | Acospi | Atanpi => whole(draw.rng.i64(-2..=2)) / 2,
            Atan2pi => y.clone() * draw.pick(&[-1, 1]),
            Exp10 | Exp10m1 => whole(draw.rng.i64(0..=most_tens)),
            Log10 => power(&Float::with_val(3, 10), draw.rng.i64(1..=most_tens) as u32),
            Sinpi | Cospi | Tanpi => whole(any) / 4,
            Sqrt => power(&draw.between(bits, -40, 40), 2),
            Cbrt => power(&draw.between(bits, -40, 40), 3),
            Rootn | Pown if self.integer < 0 => power(&draw.between(1, -40, 40), degree),
            Rootn => power(&draw.between(bits, -40, 40), degree),
            Pown => draw.between(bits.div_ceil(degree), -40, 40),
            Pow | Powr => {
                let (numerator, denominator) = (draw.rng.u32(1..8), 1 << draw.rng.u32(..4));
                let root = draw.between(bits.div_ceil(numerator), -9, 9);
                let y = whole(numerator.into()) / denominator * draw.pick(&[1, 1, 1, -1]);
                return [power(&root, denominator), y, z];
            }
            Hypot => {
                // Euclid's triple, whose hypotenuse is a^2 + b^2.
                let [a, b] = [(); 2].map(|()| draw.between(bits.div_ceil(2), 0, 1));
                let product = Float::with_val(2 * a.prec(), &a * &b);
                return [sum(&power(&a, 2), &-power(&b, 2)), product * 2, z];
            }
            Add | Sub | Mul | Div | MulAdd | Round => {
                let result = draw.between(bits, -8, 7);
                let [x, ..] = self.solved(&result, [x, y.clone(), z.clone()], bits + y.prec() + 32);
                x
            }
            Floor | Ceil | Trunc | RoundTiesAway => whole(any) / 2,
            NextUp | NextDown | Ulp | Scaleb | Logb => draw.between(bits, -8, 7),
            _ if (Minimum..=MaximumMagnitudeNumber).contains(&self.operation) => {
                y.clone() * draw.pick(&[-1, 1])
            }
            Rem | Fmod => Float::with_val(y.prec() + 64, &y * any) / 2,
            Ln | Acos | Acosh => whole(1),
            _ => whole(0) * draw.pick(&[-1, 1]),
        };
        [x, y, z]
    }
}

/// The exact power.
fn power(x: &Float, n: u32) -> Float {
    Float::with_val(x.prec() * n, x.pow(n))
}

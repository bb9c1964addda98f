//! Operands solved for, so that the result is next to a chosen rounding boundary.

use bin_float::BinFloat;
use corpus_tests::Operation::*;
use rug::Float;
use rug::float::Round::Nearest;
use rug::ops::Pow as _;

use super::Question;
use crate::draw::Draw;
use crate::exponent::{exponent, rootn, scaled};
use crate::function;

impl Question {
    /// Each bit that the operand has beyond the precision brings the result a bit closer.
    pub(super) fn hard(&self, draw: &mut Draw) -> [Float; 3] {
        let operands = self.typical(draw);
        let precision = self.context.precision();
        let mut boundary = Float::new(precision + draw.rng.u32(..2));
        let function = function(self.operation).expect("MPFR has the operation");
        function(&mut boundary, &operands.each_ref(), self.integer, Nearest);
        let extra = draw.rng.u32(..2 * precision + 80);
        self.solved(&boundary, operands, precision + extra)
    }

    pub(super) fn range_end(&self, draw: &mut Draw) -> [Float; 3] {
        let widest = -BinFloat::MAX_EXPONENT..=BinFloat::MAX_EXPONENT;
        let (emin, emax) = self
            .context
            .exponent_limits()
            .unwrap_or(widest)
            .into_inner();
        let precision = self.context.precision();
        let lost = draw.rng.u32(..=precision + 1);
        let (size, lost) = draw.pick(&[
            (emax, 0),
            (emax + 1, 0),
            (emin, 0),
            (emin - 1, 0),
            (emin - i64::from(lost), lost),
        ]);
        let bits = (precision + draw.rng.u32(..2)).saturating_sub(lost).max(1);
        let mut boundary = draw.number(bits, size);
        if draw.rng.bool() {
            // All ones: rounding up changes the exponent, and with it overflow and tininess.
            let mut ones = scaled(Float::with_val(bits, 1), size + 1);
            ones.next_down();
            boundary = ones.copysign(&boundary);
        }
        if matches!(
            self.operation,
            Exp | Exp2 | Exp10 | Cosh | Hypot | Pow | Sqrt | Acos | Acosh
        ) {
            boundary.abs_mut();
        }
        let [x, mut y, z] = self.typical(draw);
        if matches!(self.operation, Add | Sub | Rem | Fmod) {
            y = scaled(y, size);
        }
        // A tiny result may need an operand as close to 1, and a huge one has a long logarithm.
        let extra = draw.rng.u32(..precision + 80) + size.unsigned_abs().min(2100) as u32;
        let bits = draw.pick(&[precision, precision + 70, precision + extra]);
        self.solved(&boundary, [x, y, scaled(z, size)], bits)
    }

    /// Replaces the first operand by one of `bits` bits that gives about `result`, if any does.
    pub(super) fn solved(
        &self,
        result: &Float,
        [x, mut y, z]: [Float; 3],
        bits: u32,
    ) -> [Float; 3] {
        let t = Float::with_val(bits.max(result.prec()) + 8, result);
        let is_angle = t.is_normal() && exponent(&t) < 2;
        let solution = match self.operation {
            Add => t - &y,
            Scaleb => scaled(t, self.integer.saturating_neg()),
            Sub | Rem | Fmod => t + &y,
            Mul => t / &y,
            Div => t * &y,
            MulAdd => (t - &z) / &y,
            Sqrt => t.square(),
            Cbrt => t.pow(3),
            Rootn => t.pow(self.integer),
            Pown => {
                let mut root = t.clone();
                rootn(&mut root, &t, self.integer, Nearest);
                root
            }
            Pow | Powr => (t.ln() / &y).exp(),
            Hypot => {
                y = Float::with_val(y.prec(), &t * &y) >> 8;
                (t.clone() - &y).sqrt() * (t + &y).sqrt()
            }
            Exp => t.ln(),
            Exp2 => t.log2(),
            Exp10 => t.log10(),
            Expm1 => t.ln_1p(),
            Ln => t.exp(),
            Log2 => t.exp2(),
            Log10 => t.exp10(),
            Log1p => t.exp_m1(),
            Sin => t.asin(),
            Cos => t.acos(),
            Tan => t.atan(),
            Sinpi => t.asin_pi(),
            Cospi => t.acos_pi(),
            Tanpi => t.atan_pi(),
            Asin if is_angle => t.sin(),
            Acos if is_angle => t.cos(),
            Atan if is_angle => t.tan(),
            Atan2 if is_angle => t.tan() * &y,
            Sinh => t.asinh(),
            Cosh => t.acosh(),
            Tanh => t.atanh(),
            Asinh => t.sinh(),
            Acosh => t.cosh(),
            Atanh => t.tanh(),
            Exp2m1 => t.log2_1p(),
            Exp10m1 => t.log10_1p(),
            Log2p1 => t.exp2() - 1,
            Log10p1 => t.exp10() - 1,
            Rsqrt => t.square().recip(),
            Compound => (t.ln() / self.integer).exp_m1(),
            Asinpi if is_angle => t.sin_pi(),
            Acospi if is_angle => t.cos_pi(),
            Atanpi if is_angle => t.tan_pi(),
            Atan2pi if is_angle => t.tan_pi() * &y,
            _ => t,
        };
        let solution = Float::with_val(bits, solution);
        [if solution.is_normal() { solution } else { x }, y, z]
    }
}

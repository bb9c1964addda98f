//! Seeded calls of each kind that is hard to get right.

mod exact;
mod inverse;

use bin_float::{BinFloat, BinaryContext, BinaryInterchange, BinaryInterchangeFormat, Domain};
use corpus_tests::Call;
use corpus_tests::Operation::{self, *};
use rug::Float;
use rug::float::Constant;

use crate::draw::Draw;
use crate::exponent::{exponent, scaled};
use crate::{from_mpfr, function, moved_into};

/// The greatest exponent of an operand whose square MPFR can still hold.
pub(crate) const MAX_EXPONENT: i64 = BinFloat::MAX_EXPONENT - 2;

/// What makes a call difficult.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Nothing: operands of ordinary size.
    Typical,
    /// Zeros, infinities, NaNs and the ends of domains.
    Special,
    /// The result is exact or a tie.
    Exact,
    /// The result is next to a rounding boundary.
    Hard,
    /// The operand is next to 1, a zero or a pole.
    Cancelling,
    /// The operand is huge.
    Huge,
    /// The operand is tiny.
    Tiny,
    /// The operand is where an implementation is likely to change its method.
    Threshold,
    /// The result is next to overflow, or subnormal.
    RangeEnd,
}

impl Kind {
    pub(crate) const ALL: [Self; 9] = [
        Self::Typical,
        Self::Special,
        Self::Exact,
        Self::Hard,
        Self::Cancelling,
        Self::Huge,
        Self::Tiny,
        Self::Threshold,
        Self::RangeEnd,
    ];
}

/// All of a call but its floating-point operands.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// What to compute.
    pub operation: Operation,
    /// The integer operand, or 0.
    pub integer: i64,
    /// The result's context.
    pub context: BinaryContext,
    /// The operands' precision, where the kind does not dictate one.
    pub precisions: [u32; 3],
    /// No huge or tiny operand has an exponent beyond this, which is at least 16.
    pub reach: i64,
}

impl Question {
    /// Operands of the result's precision and of any size.
    pub fn new(operation: Operation, integer: i64, context: BinaryContext) -> Self {
        Self {
            operation,
            integer,
            context,
            precisions: [context.precision(); 3],
            reach: MAX_EXPONENT,
        }
    }

    /// An endless series of calls of one kind.
    pub fn calls(self, kind: Kind, seed: u64) -> impl Iterator<Item = Call> {
        let mut draw = Draw::new(seed);
        std::iter::repeat_with(move || self.call(kind, &mut draw))
    }

    pub(crate) fn call(&self, kind: Kind, draw: &mut Draw) -> Call {
        let operands = match kind {
            Kind::Typical => self.typical(draw),
            Kind::Special => [(); 3].map(|()| special(draw)),
            Kind::Exact | Kind::Hard | Kind::Cancelling | Kind::RangeEnd
                if function(self.operation).is_none() =>
            {
                self.discrete(draw)
            }
            Kind::Exact => self.exact(draw),
            Kind::Hard => self.hard(draw),
            Kind::Cancelling => self.cancelling(draw),
            Kind::Huge => self.extreme(1, draw),
            Kind::Tiny => self.extreme(-1, draw),
            Kind::Threshold => self.threshold(draw),
            Kind::RangeEnd => self.range_end(draw),
        };
        let operands = operands.into_iter().take(self.operation.arity());
        Call {
            operation: self.operation,
            operands: operands.map(|x| operand(x, draw)).collect(),
            integer: self.integer,
            context: self.context,
        }
    }

    fn bits(&self) -> i64 {
        self.context.precision().into()
    }

    fn typical(&self, draw: &mut Draw) -> [Float; 3] {
        let [x, y, z] = self.precisions.map(|bits| draw.between(bits, -8, 7));
        [moved_into(self.operation.domain(), x), y, z]
    }

    /// A small number, down to the square of the last place.
    fn offset(&self, draw: &mut Draw) -> Float {
        let bits = draw.pick(&[1, 8, self.precisions[0]]);
        draw.between(bits, -2 * self.bits() - 8, -2)
    }

    fn cancelling(&self, draw: &mut Draw) -> [Float; 3] {
        let [x, y, z] = self.typical(draw);
        let (offset, bits) = (self.offset(draw), x.prec());
        let multiple = draw.rng.i64(..) >> draw.pick(&[1, 40, 59]);
        let sign = draw.pick(&[-1, 1]);
        match self.operation {
            Add | Sub | Div | Atan2 | Atan2pi | Hypot => [nudged(&y, &offset) * sign, y, z],
            MulAdd => {
                let z = -Float::with_val(z.prec(), &x * &y);
                [x, y, z]
            }
            Rem | Fmod => [Float::with_val(bits, &y * multiple) / 2, y, z],
            Sin | Cos | Tan => {
                let quarter = Float::with_val(bits + 64, Constant::Pi) / 2;
                [Float::with_val(bits, quarter * multiple), y, z]
            }
            Sinpi | Cospi | Tanpi => [sum(&(Float::with_val(64, multiple) / 4), &offset), y, z],
            Exp2 | Exp10 | Log2 | Log10 | Sqrt | Cbrt | Rootn | Exp2m1 | Exp10m1 | Log2p1
            | Log10p1 | Rsqrt
                if draw.rng.bool() =>
            {
                let [x, y, z] = self.exact(draw);
                [nudged(&x, &offset), y, z]
            }
            Ln | Log2 | Log10 | Acosh => [near(1, &offset), y, z],
            Pow | Powr => {
                let y = scaled(y, draw.rng.i64(0..=-exponent(&offset)));
                [near(if y.is_integer() { sign } else { 1 }, &offset), y, z]
            }
            _ => [near(sign, &offset), y, z],
        }
    }

    /// Two numbers at or next to each other, and to an integer or a half. That is often at the end
    /// of an integer type or of the precision.
    fn discrete(&self, draw: &mut Draw) -> [Float; 3] {
        let length = draw.rng.i64(0..=self.bits().max(64));
        let length = draw.pick(&[0, 31, 32, 63, 64, self.bits(), length, length]);
        let bits = draw.pick(&[1, length as u32 + 1]);
        let half_steps = Float::with_val(4, draw.rng.i8(-4..=4)) / 2;
        let centre = sum(&draw.number(bits, length), &half_steps);
        [(); 3].map(|()| match draw.rng.u8(..8) {
            0 => -centre.clone(),
            1..4 => sum(&centre, &self.offset(draw)),
            _ => centre.clone(),
        })
    }

    fn extreme(&self, sign: i64, draw: &mut Draw) -> [Float; 3] {
        let reach = match self.operation {
            // MPFR needs as many bits of pi as the exponent says.
            Sin | Cos | Tan if sign > 0 && draw.rng.u8(..100) == 0 => self.reach.min(70_000),
            Sin | Cos | Tan if sign > 0 => self.reach.min(2000),
            _ => self.reach,
        };
        let size = |draw: &mut Draw| {
            let most = reach >> draw.rng.u32(..reach.ilog2() - 2);
            let any = draw.rng.i64(most / 2..=most);
            draw.pick(&[any, any, any, most])
        };
        let first = sign * size(draw);
        let [mut x, y, z] = [0, 1, 2].map(|place| {
            let choices = [first, first - 2, -first, 0, size(draw), -size(draw)];
            let exponent = if place == 0 {
                first
            } else {
                draw.pick(&choices)
            };
            let bits = draw.pick(&[1, self.precisions[place], self.precisions[place]]);
            draw.number(bits, exponent)
        });
        if self.operation.domain() != Domain::Any && draw.rng.u8(..4) != 0 {
            x.abs_mut();
        }
        [x, y, z]
    }

    fn threshold(&self, draw: &mut Draw) -> [Float; 3] {
        let [x, mut y, z] = self.typical(draw);
        let bits = x.prec();
        let width = draw.pick(&[self.bits(), bits.into(), (self.bits() + 63) / 64 * 64]);
        let (offset, sign) = (self.offset(draw), draw.pick(&[-1, 1]));
        let cell = Float::with_val(16, draw.rng.i32(-1024..=1024)) / 256;
        let edge = match draw.rng.u8(..8) {
            0 => draw.between(bits, -width - 4, -width + 3),
            1 => draw.between(bits, -width / 2 - 3, -width / 2 + 2),
            2 => draw.between(bits, width / 2 - 3, width + 4),
            3 => near(sign, &draw.between(bits, -18, -6)),
            4 => draw.between(1, -70, 70),
            5 => cell,
            6 => {
                let unit = draw.pick(&[Constant::Log2, Constant::Pi]);
                Float::with_val(bits, unit) * cell
            }
            // Where exp(-x) or its square falls below the last place.
            _ => Float::with_val(bits, (draw.rng.f64() + 0.2) * (width + 2) as f64) * sign,
        };
        let mut x = if draw.rng.bool() {
            nudged(&edge, &offset)
        } else {
            edge
        };
        if self.operation.domain() == Domain::Positive {
            x.abs_mut();
        }
        if self.operation.arity() > 1 && draw.rng.bool() {
            std::mem::swap(&mut x, &mut y);
        }
        [x, y, z]
    }
}

/// The integer operand of a call of some kind.
pub(crate) fn integer(operation: Operation, kind: Kind, draw: &mut Draw) -> i64 {
    let small = draw.rng.i64(2..10) * draw.pick(&[1, 1, -1]);
    let any = draw.rng.i64(..) >> draw.rng.u32(..62);
    match kind {
        _ if !operation.takes_integer() => 0,
        Kind::Special => draw.pick(&[0, 1, -1, 2, -2, 3, -3, i64::MIN, i64::MAX]),
        Kind::Exact => small,
        _ => draw.pick(&[small, small, any % 200, any]),
    }
}

fn special(draw: &mut Draw) -> Float {
    const INFINITY: f64 = f64::INFINITY;
    let magnitude = draw.pick(&[
        0.0,
        0.0,
        INFINITY,
        INFINITY,
        f64::NAN,
        1.0,
        1.0,
        0.5,
        1.5,
        2.0,
        3.0,
    ]);
    Float::with_val(draw.pick(&[2, 53, 200]), magnitude) * draw.pick(&[-1, 1])
}

/// Brings the exponent into the library's range, and makes half of the NaNs signaling.
fn operand(x: Float, draw: &mut Draw) -> BinFloat {
    if x.is_nan() && draw.rng.bool() {
        return BinaryInterchange::from_bits(BinaryInterchangeFormat::BINARY16, 0x7D00)
            .to_bin_float();
    }
    let size = if x.is_normal() { exponent(&x) } else { 0 };
    from_mpfr(&scaled(x, size.clamp(-MAX_EXPONENT, MAX_EXPONENT) - size))
}

/// The exact sum of two numbers that are not far apart.
fn sum(x: &Float, y: &Float) -> Float {
    let gap = if x.is_normal() && y.is_normal() {
        exponent(x).abs_diff(exponent(y))
    } else {
        0
    };
    let gap = u32::try_from(gap).expect("the terms are not far apart");
    Float::with_val(x.prec().max(y.prec()) + gap + 1, x + y)
}

fn near(integer: i32, offset: &Float) -> Float {
    sum(&Float::with_val(1, integer), offset)
}

/// `x` plus `offset` times its leading bit.
fn nudged(x: &Float, offset: &Float) -> Float {
    let size = if x.is_normal() { exponent(x) } else { 0 };
    sum(x, &scaled(offset.clone(), size))
}

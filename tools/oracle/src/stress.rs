//! Seeded calls of every operation, each in many contexts.

use std::ops::RangeInclusive;

use bin_float::{
    BinFloat, BinaryContext, BinaryInterchangeFormat as Format, SpecialValues, Tininess,
};
use corpus_tests::{Answer, Call, Operation, Refusal, Subject};
use rayon::prelude::*;

use crate::answer;
use crate::compare::{Outcome, in_every_mode};
use crate::draw::Draw;
use crate::question::{Kind, Question, integer};

/// The precisions at which the library takes one more word for a result or its guard bits.
const PATH_ENDS: [u32; 10] = [1, 24, 53, 64, 113, 117, 124, 181, 256, 309];

/// A call is compared in about as many contexts as this holds its precision, and in at most 28.
const BITS_OF_RESULTS: u32 = 12_000;

/// Compares seeded calls of `operations` and of every [`Kind`], with results of `precisions`.
pub fn stress(
    subject: &dyn Subject,
    seed: u64,
    calls: u64,
    precisions: RangeInclusive<u32>,
    operations: &[Operation],
) -> Outcome {
    let first = Draw::new(seed).rng.u64(..);
    Outcome::total((0..calls).into_par_iter().map(|index| {
        let draw = &mut Draw::new(first.wrapping_add(index));
        let (operation, kind) = (draw.pick(operations), draw.pick(&Kind::ALL));
        let format = Some(format(draw))
            .filter(|format| draw.rng.u8(..5) == 0 && precisions.contains(&format.precision()));
        let bits = precision(draw, &precisions);
        let context = format.map_or_else(|| draw.context_at(bits), Format::context);
        let mut question = Question::new(operation, integer(operation, kind, draw), context);
        if draw.rng.bool() {
            question.precisions = [(); 3].map(|()| {
                let least = draw.pick(&[1, *precisions.start()]);
                precision(draw, &(least..=*precisions.end()))
            });
        }
        let call = question.call(kind, draw);
        match format {
            Some(format) => {
                Outcome::of(&InFormat(subject, format), &rounded_operands(call), |_| {
                    let before = context.with_tininess(Tininess::BeforeRounding);
                    [context, before].into_iter().flat_map(in_every_mode)
                })
            }
            None => Outcome::of(subject, &call, |exponent| {
                let narrower = draw.rng.u32(1..=bits);
                let narrower = draw.pick(&[narrower, (bits - 1).max(1)]);
                let others =
                    [bits, bits, narrower].map(|bits| near_range_end(draw, bits, exponent));
                (std::iter::once(context)
                    .chain(others)
                    .flat_map(in_every_mode))
                .take((BITS_OF_RESULTS / bits).max(1) as usize)
            }),
        }
    }))
}

/// Mostly next to a change of path. One in 200 is wide, with an evenly spread logarithm, or
/// all if the range starts there.
fn precision(draw: &mut Draw, range: &RangeInclusive<u32>) -> u32 {
    let (least, most) = (*range.start(), *range.end());
    let bits = match draw.rng.u8(..200) {
        pick if pick == 0 || least >= 300 => {
            let from = f64::from(least.max(300));
            let bits = (from * (f64::from(most) / from).powf(draw.rng.f64())) as u32;
            let at_limb_end = bits.next_multiple_of(64) + 1 - draw.rng.u32(..26);
            draw.pick(&[bits, at_limb_end])
        }
        1..90 => draw.pick(&PATH_ENDS) + draw.rng.u32(..2),
        90..130 => 64 * draw.rng.u32(1..=7) + 1 - draw.rng.u32(..14),
        130..170 => draw.rng.u32(1..=128),
        _ => draw.rng.u32(1..=400),
    };
    bits.max(least).min(most)
}

/// A named format or any other, with infinities and NaNs.
fn format(draw: &mut Draw) -> Format {
    let (_, named) = draw.pick(Format::NAMED);
    if named.special_values() == SpecialValues::Ieee && draw.rng.bool() {
        return named;
    }
    let (most, width) = (draw.pick(&[8, 60]), draw.pick(&[64, 128, 256]));
    let exponent_bits = draw.rng.u32(2..=most);
    Format::new(exponent_bits, draw.rng.u32(2..width - exponent_bits)).expect("the fields fit")
}

/// A context in which a result of this exponent is next to overflow, or is tiny.
fn near_range_end(draw: &mut Draw, precision: u32, exponent: Option<i64>) -> BinaryContext {
    let context = draw.context_at(precision);
    let Some(exponent) = exponent else {
        return context;
    };
    let (lost, span) = (
        draw.rng.i64(0..=i64::from(precision) + 1),
        draw.rng.i64(0..300),
    );
    let emin = exponent + draw.pick(&[-span - 1, -span, 1 - span, 0, 1, lost, lost]);
    let tininess = draw.pick(&[Tininess::AfterRounding, Tininess::BeforeRounding]);
    BinaryContext::new(precision, context.rounding(), Some(emin..=emin + span))
        .map_or(context, |context| context.with_tininess(tininess))
}

/// The call with regular operands rounded into its context, by MPFR.
fn rounded_operands(mut call: Call) -> Call {
    for x in call.operands.iter_mut().filter(|x| !x.is_nan()) {
        (*x, _) = answer(&Call {
            operation: Operation::Round,
            operands: vec![x.clone()],
            integer: 0,
            context: call.context,
        });
    }
    call
}

/// A subject whose operands and results pass through the bit patterns of a format.
struct InFormat<'a>(&'a dyn Subject, Format);

impl Subject for InFormat<'_> {
    fn compute(&self, call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        let stored = |x: &BinFloat| x.to_interchange(self.1, &call.context).0.to_bin_float();
        let mut answer = self.0.compute(&Call {
            operands: call.operands.iter().map(stored).collect(),
            ..*call
        })?;
        if call.operation.returns_float() {
            answer.value = stored(&answer.value);
        }
        Ok(answer)
    }
}

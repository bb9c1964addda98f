//! Inputs that follow from their index: samples of a range, or all of its numbers.

use std::ops::Range;

use bin_float::{
    BinFloat, BinaryContext, BinaryInterchangeFormat as Format, BinaryRoundingMode::TowardNegative,
};
use corpus_tests::{Shard, TestFloatFunction, ulp::Number};
use fastrand::Rng;

use super::work::{BATCH_ROWS, Batch, Queue};
use crate::progress::Progress;

const MOST_EXHAUSTED: u128 = 1 << 32;

#[derive(Clone, Copy)]
pub enum Choice {
    Every,
    Samples {
        count: u64,
        seed: u64,
        logarithmic: bool,
    },
}

impl Choice {
    pub fn describe(self, ranges: &[String]) -> String {
        let ranges = ranges.join(" x ");
        match self {
            Self::Every if ranges.is_empty() => "all".into(),
            Self::Every => format!("all of {ranges}"),
            Self::Samples {
                count,
                seed,
                logarithmic,
            } => {
                let kind = if logarithmic { " logarithmic" } else { "" };
                format!("{count}{kind} samples of {ranges}, seed {seed}")
            }
        }
    }
}

/// The numbers that one argument may take.
struct Span {
    format: Format,
    /// Their places in the order of all encodings.
    ranks: Range<u128>,
    start: BinFloat,
    length: BinFloat,
}

impl Span {
    fn of(format: Format, ranks: Range<u128>) -> Self {
        let value = |rank| Number::new(format, unrank(format, rank)).0.to_bin_float();
        let (start, end) = (value(ranks.start), value(ranks.end));
        let length = end
            .sub_ctx(&start, &BinaryContext::unbounded(113, TowardNegative))
            .0;
        Self {
            format,
            ranks,
            start,
            length,
        }
    }

    fn parse(format: Format, text: &str) -> Result<Self, String> {
        let wrong = || format!("--range: expected A..B with A below B, found {text:?}");
        let bound = |text: &str| match Number::parse(format, text.trim()) {
            Ok(Number(number)) if !number.to_bin_float().is_nan() => {
                Ok(rank(format, number.to_bits()))
            }
            _ => Err(wrong()),
        };
        let (start, end) =
            (text.split_once("..").filter(|_| !text.contains("..."))).ok_or_else(wrong)?;
        let ranks = bound(start)?..bound(end)?;
        if ranks.is_empty() {
            Err(wrong())
        } else {
            Ok(Self::of(format, ranks))
        }
    }

    fn count(&self) -> u128 {
        self.ranks.end - self.ranks.start
    }

    /// Every step rounds down, which keeps the end of the range out.
    fn sample_uniformly(&self, random: &mut Rng) -> u128 {
        let context = self.format.context().with_rounding(TowardNegative);
        let one = BinFloat::from(1);
        let one_to_two = Number::new(Format::BINARY128, 0x3FFF << 112 | random.u128(..) >> 16);
        let share = &one_to_two.0.to_bin_float() - &one;
        let sample = share.mul_add_ctx(&self.length, &self.start, &context).0;
        sample.to_interchange(self.format, &context).0.to_bits()
    }
}

fn sign_and_all(format: Format) -> (u128, u128) {
    (
        1 << (format.width() - 1),
        u128::MAX >> (128 - format.width()),
    )
}

fn rank(format: Format, bits: u128) -> u128 {
    let (sign, all) = sign_and_all(format);
    bits ^ if bits & sign == 0 { sign } else { all }
}

fn unrank(format: Format, rank: u128) -> u128 {
    let (sign, all) = sign_and_all(format);
    rank ^ if rank & sign == 0 { all } else { sign }
}

pub struct Generated {
    name: String,
    function: TestFloatFunction,
    spans: Vec<Span>,
    choice: Choice,
    count: u64,
    shard: Shard,
}

impl Generated {
    pub fn new(
        function: TestFloatFunction,
        ranges: &[String],
        choice: Choice,
        shard: Shard,
    ) -> Result<Self, String> {
        let (format, arity) = (function.format(), function.operation().arity());
        if ranges.len() > 1 && ranges.len() != arity {
            return Err(format!(
                "{function} takes one --range, or one for each argument"
            ));
        }
        let span = |place: usize| match ranges.get(place).or(ranges.first()) {
            Some(text) => Span::parse(format, text),
            None => Ok(Span::of(
                format,
                0..sign_and_all(format).1.saturating_add(1),
            )),
        };
        let spans: Vec<Span> = (0..arity).map(span).collect::<Result<_, _>>()?;
        let count = match choice {
            Choice::Every => match spans.iter().map(Span::count).fold(1, u128::saturating_mul) {
                count @ ..=MOST_EXHAUSTED => count as u64,
                _ => {
                    return Err(format!(
                        "--exhaustive takes at most 2^32 inputs; give {function} a narrow --range"
                    ));
                }
            },
            Choice::Samples {
                logarithmic: false, ..
            } if spans.iter().any(|span| !span.length.is_finite()) => {
                return Err("a range without an end needs --logarithmic".into());
            }
            Choice::Samples { count, .. } => count,
        };
        Ok(Self {
            name: choice.describe(ranges),
            function,
            spans,
            choice,
            count,
            shard,
        })
    }

    pub fn feed<'a>(&'a self, queue: &mut Queue<'a, '_>) -> Result<(), String> {
        let ours = (self.count.saturating_sub(self.shard.index())).div_ceil(self.shard.count());
        let mut progress = Progress::new(|| Some(ours));
        (0..ours).step_by(BATCH_ROWS).try_for_each(|first| {
            progress.update(first, format_args!("{first} rows"));
            queue.push(self.function, move || {
                self.batch(first..ours.min(first + BATCH_ROWS as u64))
            })
        })
    }

    /// `places` count the rows of this shard.
    fn batch(&self, places: Range<u64>) -> Batch {
        let rows =
            Vec::from_iter(places.map(|place| place * self.shard.count() + self.shard.index() + 1));
        let mut arguments = Vec::with_capacity(rows.len() * self.spans.len());
        rows.iter()
            .for_each(|row| self.push_arguments(row - 1, &mut arguments));
        Batch {
            set: self.name.clone(),
            place: "row ".into(),
            function: self.function,
            rows,
            arguments,
            stated: Vec::new(),
        }
    }

    fn push_arguments(&self, mut index: u64, arguments: &mut Vec<u128>) {
        let format = self.function.format();
        match self.choice {
            Choice::Every => {
                for span in &self.spans {
                    let count = span.count() as u64;
                    let place;
                    (index, place) = if index < count {
                        (0, index)
                    } else {
                        (index / count, index % count)
                    };
                    arguments.push(unrank(format, span.ranks.start + u128::from(place)));
                }
            }
            Choice::Samples {
                seed, logarithmic, ..
            } => {
                // Each row has a generator of its own, so that shards need not replay the others.
                let mut random = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ index).fork();
                arguments.extend(self.spans.iter().map(|span| match logarithmic {
                    true => unrank(format, random.u128(span.ranks.clone())),
                    false => span.sample_uniformly(&mut random),
                }));
            }
        }
    }
}

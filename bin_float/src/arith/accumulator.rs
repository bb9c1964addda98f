//! An exact sum of any number of terms, in memory that follows their range.
//!
//! Terms are added as integers. Where their exponents are far apart they are sorted into runs,
//! so that the gaps between runs are never written out. Whenever many terms are waiting, each
//! run is replaced by its total.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use super::add::cancelled;
use crate::limbs::{self, Scratch, Shifted};
use crate::round::round_integer;
use crate::{BinFloat, BinaryContext, Flagged, nan};

/// The bits that separate two runs. There are under 2^63 terms, so those below `2^(place - GAP)`
/// add up to under `2^63 * 2^(place - 64)`, which is half of `2^place`.
const GAP: i128 = 64;

/// The limbs and lent terms that may wait, beyond twice what the last merge left. The doubling
/// keeps the cost of all merges proportional to that of the last.
const BATCH: usize = 4096;

/// The terms so far. Arrays are indexed by the sign bit.
#[derive(Default)]
pub(super) struct Accumulator<'a> {
    /// Regular terms that the caller keeps.
    lent: Vec<Term<'a>>,
    /// Regular terms in `store`.
    held: Vec<Scaled<Range<usize>>>,
    store: Vec<u64>,
    /// The length of `store` after the last merge.
    merged: usize,
    nan: Option<Flagged>,
    infinities: [bool; 2],
    zeros: [bool; 2],
}

impl<'a> Accumulator<'a> {
    /// An empty sum, with room for about `count` calls of [`add`](Self::add).
    pub(super) fn expecting(count: usize) -> Self {
        Self {
            lent: Vec::with_capacity(count.min(BATCH + 1)),
            ..Self::default()
        }
    }

    /// Adds `x`. The context only shapes a NaN.
    #[inline]
    pub(super) fn add(&mut self, x: &'a BinFloat, ctx: &BinaryContext) {
        if x.is_regular() {
            self.lent.push(Term::of(x));
            self.merge_if_due();
        } else {
            self.add_copy(x, ctx);
        }
    }

    /// [`add`](Self::add), for a number that does not last.
    #[inline]
    pub(super) fn add_copy(&mut self, x: &BinFloat, ctx: &BinaryContext) {
        if x.is_regular() {
            self.hold(Term::of(x));
            self.merge_if_due();
        } else {
            self.add_special(nan::propagate([x], ctx), x.is_infinite(), x.negative);
        }
    }

    /// Adds the exact `x * y`.
    #[inline]
    pub(super) fn add_product(&mut self, x: &BinFloat, y: &BinFloat, ctx: &BinaryContext) {
        let negative = x.negative ^ y.negative;
        if !x.is_regular() || !y.is_regular() {
            let infinite = x.is_infinite() || y.is_infinite();
            let invalid = infinite && (x.is_zero() || y.is_zero());
            let nan = nan::propagate([x, y], ctx);
            let nan = nan.or_else(|| invalid.then(|| BinFloat::invalid(ctx)));
            return self.add_special(nan, infinite, negative);
        }
        let (x, y, start) = (Term::of(x), Term::of(y), self.store.len());
        self.store.resize(start + x.limbs.len() + y.limbs.len(), 0);
        limbs::mul(&mut self.store[start..], x.limbs, y.limbs);
        self.held.push(Scaled {
            negative,
            scale: x.scale + y.scale,
            limbs: start..self.store.len(),
        });
        self.merge_if_due();
    }

    /// The sum, rounded once.
    pub(super) fn round(mut self, ctx: &BinaryContext) -> Flagged {
        let (nan, infinities, zeros) = (self.nan.take(), self.infinities, self.zeros);
        let mut terms = self.take_terms();
        match (nan, infinities, zeros) {
            (Some(nan), ..) => nan,
            (_, [true, true], _) => BinFloat::invalid(ctx),
            (_, [positive, negative], _) if positive || negative => {
                BinFloat::exact_infinity(negative, ctx)
            }
            (.., [positive, negative]) if terms.is_empty() && !(positive && negative) => {
                BinFloat::exact_zero(negative, ctx)
            }
            _ => match stand_in(&mut terms, ctx.precision) {
                Some(sum) => round_integer(sum.negative, &sum.limbs, sum.scale, ctx),
                None => cancelled(ctx),
            },
        }
    }

    fn add_special(&mut self, nan: Option<Flagged>, infinite: bool, negative: bool) {
        match nan {
            Some((nan, flags)) => self.nan.get_or_insert((nan, flags)).1 |= flags,
            None if infinite => self.infinities[usize::from(negative)] = true,
            None => self.zeros[usize::from(negative)] = true,
        }
    }

    #[inline]
    fn hold(&mut self, term: Term) {
        let start = self.store.len();
        self.store.extend_from_slice(term.limbs);
        self.held.push(term.with(start..self.store.len()));
    }

    /// All regular terms, in no order.
    fn take_terms(&mut self) -> Vec<Term<'_>> {
        let mut terms: Vec<Term> = core::mem::take(&mut self.lent);
        let held = self.held.iter();
        terms.extend(held.map(|term| term.with(&self.store[term.limbs.clone()])));
        terms
    }

    #[inline(always)]
    fn merge_if_due(&mut self) {
        if self.lent.len() + self.store.len() > BATCH + 2 * self.merged {
            self.merge();
        }
    }

    /// Replaces each run of terms by its total.
    #[cold]
    fn merge(&mut self) {
        let mut totals = Accumulator::default();
        let mut keep_total = |run: &[Term]| {
            if let Some(total) = exact_sum(run) {
                totals.hold(total.trimmed());
            }
        };
        let mut terms = self.take_terms();
        if is_dense(&terms) {
            keep_total(&terms);
        } else {
            sort(&mut terms);
            let mut rest = &terms[..];
            while let Some(first) = rest.first() {
                let run;
                (run, rest, _) = split_run(rest, first.scale);
                keep_total(run);
            }
        }
        (self.held, self.store) = (totals.held, totals.store);
        self.merged = self.store.len();
        if self.held.is_empty() {
            // Terms that cancel sign a zero sum as zeros of both signs do.
            self.zeros = [true; 2];
        }
    }
}

/// `±limbs * 2^scale`.
#[derive(Clone, Copy)]
struct Scaled<L> {
    negative: bool,
    scale: i128,
    limbs: L,
}

type Term<'a> = Scaled<&'a [u64]>;
type Total = Scaled<Scratch>;

impl<L> Scaled<L> {
    #[inline]
    fn with<M>(&self, limbs: M) -> Scaled<M> {
        Scaled {
            negative: self.negative,
            scale: self.scale,
            limbs,
        }
    }
}

impl<'a> Term<'a> {
    /// A regular number.
    #[inline]
    fn of(x: &'a BinFloat) -> Self {
        let x = x.unpack();
        Self {
            negative: x.negative,
            scale: x.scale().into(),
            limbs: x.significand,
        }
    }

    /// The magnitude is below `2^top`.
    fn top(&self) -> i128 {
        self.scale + 64 * self.limbs.len() as i128
    }
}

impl Total {
    /// Without zero limbs at either end, which would pile up from merge to merge.
    fn trimmed(&self) -> Term<'_> {
        let upper = limbs::trim_low(&self.limbs);
        Term {
            scale: self.scale + 64 * (self.limbs.len() - upper.len()) as i128,
            ..self.with(limbs::trim_high(upper))
        }
    }
}

/// Whether the terms spread over a few limbs each, which is cheaper to write out than to sort.
fn is_dense(terms: &[Term]) -> bool {
    extent(terms).is_none_or(|(low, top)| top - low <= 64 * (64 + 4 * terms.len() as i128))
}

fn sort(terms: &mut [Term]) {
    terms.sort_unstable_by_key(|term| Reverse(term.top()));
}

/// A number that rounds as the sum does at `precision` bits or fewer; `None` if that is zero.
fn stand_in(terms: &mut [Term], precision: u32) -> Option<Total> {
    if is_dense(terms) {
        return exact_sum(terms);
    }
    sort(terms);
    let (leading, terms) = first_nonzero_run(terms)?;

    // The sum exceeds half of that run's, so its exponent is at least e = scale + length - 2. By
    // lemma Boundaries (docs/lemmas.md), the boundaries near it are multiples of 2^(e - precision),
    // and so of 2^grain. The head is such a multiple too. The tail is under 2^grain, so it crosses
    // no boundary, and ±2^(grain - 1) can stand in for it.
    let length = i128::from(limbs::bit_length(limbs::trim_high(&leading.limbs)));
    let (head, tail, grain) = split_run(terms, leading.scale + length - i128::from(precision) - 3);
    let nudge = first_nonzero_run(tail).map(|(tail, _)| Term {
        negative: tail.negative,
        scale: grain - 1,
        limbs: &[1],
    });
    exact_sum(&Vec::from_iter(head.iter().copied().chain(nudge)))
}

/// The sum of the first run of sorted terms that does not cancel, and the terms from that run
/// on. What follows the run is under half its last place.
fn first_nonzero_run<'a>(mut terms: &'a [Term<'a>]) -> Option<(Total, &'a [Term<'a>])> {
    loop {
        let (run, rest, _) = split_run(terms, terms.first()?.scale);
        if let Some(sum) = exact_sum(run) {
            return Some((sum, terms));
        }
        terms = rest;
    }
}

/// Splits sorted terms at the first gap below `2^place`. Also returns a place, no higher, of
/// which the first part are multiples while the second adds up to under half of it.
fn split_run<'a>(terms: &'a [Term<'a>], mut place: i128) -> (&'a [Term<'a>], &'a [Term<'a>], i128) {
    let mut count = 0;
    while let Some(term) = terms.get(count).filter(|term| term.top() + GAP > place) {
        place = place.min(term.scale);
        count += 1;
    }
    (&terms[..count], &terms[count..], place)
}

/// The least scale and the greatest top.
fn extent(terms: &[Term]) -> Option<(i128, i128)> {
    let extents = terms.iter().map(|term| (term.scale, term.top()));
    extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// `None` if the sum is zero. Each sign has its own total, so that carries are short on average.
fn exact_sum(terms: &[Term]) -> Option<Total> {
    let (scale, top) = extent(terms)?;
    let count = limbs::count((top - scale) as u64) + 1;
    let mut totals = [limbs::zeros(count), limbs::zeros(count)];
    for term in terms {
        let offset = (term.scale - scale) as u64;
        let aligned = Shifted::new(term.limbs, -((offset % 64) as i64));
        let total = &mut totals[usize::from(term.negative)][(offset / 64) as usize..];
        let (reached, above) = total.split_at_mut(term.limbs.len() + 1);
        let mut carry = false;
        for (limb, index) in reached.iter_mut().zip(0..) {
            (*limb, carry) = limb.carrying_add(aligned.limb(index), carry);
        }
        limbs::add_limb(above, carry.into());
    }
    let [mut sum, subtrahend] = totals;
    let negative = limbs::sub(&mut sum, &subtrahend);
    if negative {
        limbs::negate(&mut sum);
    }
    (!limbs::is_zero(&sum)).then_some(Total {
        negative,
        scale,
        limbs: sum,
    })
}

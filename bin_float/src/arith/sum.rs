//! Sums and dot products, rounded once.
//!
//! Terms are added exactly, as integers. Where their exponents are far apart they are sorted
//! into runs, so that the gaps between runs are never written out.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::add::cancelled;
use crate::limbs::{self, Scratch, Shifted};
use crate::round::round_integer;
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, nan};

/// There are under 2^63 terms, so all that lie this far below a place add up to under half of it.
const GAP: i128 = 64;

impl BinFloat {
    /// The exact sum of the terms, rounded once, whatever their order.
    ///
    /// The cost follows the number of terms and their bits, never their exponents. The empty
    /// sum is `+0`; other zeros are signed as by [`add_ctx`](Self::add_ctx). If there are NaNs
    /// the result comes from the first; otherwise opposite infinities raise invalid.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let terms = [1e308, 1e308, 0.1, -1e308, -1e308].map(BinFloat::from);
    /// let (sum, flags) = BinFloat::sum_ctx(&terms, &BinaryContext::binary64());
    /// assert!(sum == 0.1 && flags.is_empty());
    /// ```
    #[must_use]
    pub fn sum_ctx<'a>(
        terms: impl IntoIterator<Item = &'a Self>,
        ctx: &BinaryContext,
    ) -> (Self, BinaryFlags) {
        let terms = terms.into_iter();
        let mut regular = Vec::with_capacity(terms.size_hint().0);
        let mut specials = Specials::default();
        for x in terms {
            if x.is_regular() {
                regular.push(Term {
                    negative: x.negative,
                    scale: x.unpack().scale().into(),
                    limbs: x.limbs(),
                });
            } else {
                specials.note(nan::propagate([x], ctx), x.is_infinite(), x.negative);
            }
        }
        specials.with_sum_of(regular, ctx)
    }

    /// The exact sum of the exact products of the pairs, rounded once, at a cost and with
    /// special cases as for [`sum_ctx`](Self::sum_ctx). Zero times infinity raises invalid.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let x = [1e200, 3.0, -1e200].map(BinFloat::from);
    /// let y = [1e200, 0.5, 1e200].map(BinFloat::from);
    /// assert_eq!(BinFloat::dot_ctx(x.iter().zip(&y), &BinaryContext::binary64()).0, 1.5);
    /// ```
    #[must_use]
    pub fn dot_ctx<'a>(
        pairs: impl IntoIterator<Item = (&'a Self, &'a Self)>,
        ctx: &BinaryContext,
    ) -> (Self, BinaryFlags) {
        let (mut store, mut products) = (Vec::new(), Vec::new());
        let mut specials = Specials::default();
        for (x, y) in pairs {
            let negative = x.negative ^ y.negative;
            if x.is_regular() && y.is_regular() {
                let (x, y, start) = (x.unpack(), y.unpack(), store.len());
                store.resize(start + x.significand.len() + y.significand.len(), 0);
                limbs::mul(&mut store[start..], x.significand, y.significand);
                products.push((negative, x.scale() + y.scale(), start..store.len()));
            } else {
                let infinite = x.is_infinite() || y.is_infinite();
                let invalid = infinite && (x.is_zero() || y.is_zero());
                let nan = nan::propagate([x, y], ctx);
                let nan = nan.or_else(|| invalid.then(|| Self::invalid(ctx)));
                specials.note(nan, infinite, negative);
            }
        }
        let terms = products.into_iter().map(|(negative, scale, place)| Term {
            negative,
            scale: scale.into(),
            limbs: &store[place],
        });
        specials.with_sum_of(terms.collect(), ctx)
    }
}

/// The terms that are not regular numbers. Arrays are indexed by the sign bit.
#[derive(Default)]
struct Specials {
    nan: Option<Flagged>,
    infinities: [bool; 2],
    zeros: [bool; 2],
}

impl Specials {
    fn note(&mut self, nan: Option<Flagged>, infinite: bool, negative: bool) {
        match nan {
            Some((nan, flags)) => self.nan.get_or_insert((nan, flags)).1 |= flags,
            None if infinite => self.infinities[usize::from(negative)] = true,
            None => self.zeros[usize::from(negative)] = true,
        }
    }

    fn with_sum_of(self, mut terms: Vec<Term>, ctx: &BinaryContext) -> Flagged {
        match (self.nan, self.infinities, self.zeros) {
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

impl Term<'_> {
    /// The magnitude is below `2^top`.
    fn top(&self) -> i128 {
        self.scale + 64 * self.limbs.len() as i128
    }
}

/// A number that rounds as the sum does at `precision` bits or fewer; `None` if that is zero.
fn stand_in(terms: &mut [Term], precision: u32) -> Option<Total> {
    // A spread of a few limbs for each term is cheaper to write out than to sort.
    let (low, top) = extent(terms)?;
    if top - low <= 64 * (64 + 4 * terms.len() as i128) {
        return exact_sum(terms);
    }
    terms.sort_unstable_by_key(|term| Reverse(term.top()));
    let (leading, terms) = first_nonzero_run(terms)?;

    // The sum exceeds half of that run's, so the rounding boundaries near it are multiples of
    // 2^grain. So is the head. The tail is under 2^grain, and counts only by its sign.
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

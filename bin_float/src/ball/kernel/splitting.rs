//! Series with rational terms, summed exactly by binary splitting.

use alloc::vec::Vec;

use crate::ball::Ball;
use crate::{BinFloat, BinaryContext};

fn product(x: &BinFloat, y: &BinFloat) -> BinFloat {
    x.mul_ctx(y, &BinaryContext::EXACT).0
}

/// `a b + c d`.
fn combine(a: &BinFloat, b: &BinFloat, c: &BinFloat, d: &BinFloat) -> BinFloat {
    a.mul_add_ctx(b, &product(c, d), &BinaryContext::EXACT).0
}

/// A run of terms `a(k) r(first) ... r(k)`: the product of its ratios is `p / q` and
/// its sum is `t / q`.
struct Run {
    p: BinFloat,
    q: BinFloat,
    t: BinFloat,
}

impl Run {
    /// The one term `a p / q`.
    fn term(a: u64, p: i128, q: BinFloat) -> Self {
        let p = BinFloat::from(p);
        Self {
            t: product(&a.into(), &p),
            p,
            q,
        }
    }

    fn sum(first: u64, end: u64, term: &impl Fn(u64) -> Self) -> Self {
        if end - first == 1 {
            return term(first);
        }
        let middle = first.midpoint(end);
        let (left, right) = (Self::sum(first, middle, term), Self::sum(middle, end, term));
        Self {
            t: combine(&left.t, &right.q, &left.p, &right.t),
            p: product(&left.p, &right.p),
            q: product(&left.q, &right.q),
        }
    }

    fn balls(&self, count: usize) -> [Ball<Vec<u64>>; 2] {
        balls(&self.t, &self.q, count)
    }
}

/// `t` and `q` as balls. `t` errs by 1 unit for its truncation and 1 for the terms left out.
fn balls(t: &BinFloat, q: &BinFloat, count: usize) -> [Ball<Vec<u64>>; 2] {
    [
        Ball {
            error: 2,
            ..Ball::new(t, count)
        },
        Ball::new(q, count),
    ]
}

/// The first `terms` terms of `x / q(0) + x^2 / (q(0) q(1)) + ...`. Those left out must total under
/// `2^(-64 count)` of the sum.
///
/// Each left half has a power of two of terms, so its `p` is one of a few powers of `x`.
pub(super) fn power_series(
    x: &BinFloat,
    q: impl Fn(u64) -> u64,
    terms: u64,
    count: usize,
) -> Ball<Vec<u64>> {
    fn run(first: u64, end: u64, powers: &[BinFloat], q: &impl Fn(u64) -> u64) -> [BinFloat; 2] {
        let Some(level) = (end - first - 1).checked_ilog2() else {
            return [powers[0].clone(), q(first).into()];
        };
        let middle = first + (1 << level);
        let ([left_t, left_q], [right_t, right_q]) =
            (run(first, middle, powers, q), run(middle, end, powers, q));
        [
            combine(&left_t, &right_q, &powers[level as usize], &right_t),
            product(&left_q, &right_q),
        ]
    }
    let mut powers = alloc::vec![x.clone()];
    while 1 << powers.len() < terms {
        let last = &powers[powers.len() - 1];
        powers.push(product(last, last));
    }
    let [t, q] = run(0, terms, &powers, &q);
    let [t, q] = balls(&t, &q, count);
    t.div(&q)
}

/// `acoth n = 1/n + 1/(3 n^3) + ...`, for `n >= 2`.
pub(super) fn acoth(n: u32, count: usize) -> Ball<Vec<u64>> {
    // Each term is under 1/n^2 of the one before, so it gains 2 log2 n >= half_bits / 2 bits. Hence
    // 2 * 64 count / half_bits terms fill the limbs. One more rounds that up, and another covers
    // the rest, by lemma Series tail (docs/lemmas.md).
    let half_bits = u128::from(n).pow(4).ilog2();
    let terms = 128 * count as u64 / u64::from(half_bits) + 2;
    let (n, odd) = (i128::from(n), |k: u64| 2 * i128::from(k) + 1);
    let term = |k| match k {
        0 => Run::term(1, 1, n.into()),
        k => Run::term(1, odd(k - 1), (odd(k) * n * n).into()),
    };
    let [t, q] = Run::sum(0, terms, &term).balls(count);
    t.div(&q)
}

/// The Chudnovsky series, whose sum is `426880 sqrt(10005) / pi`. Term `k` is under
/// `(41 k + 1) 2^(-47 k)` of the first. Over `64 count / 47 + 1` terms are summed, and the extra 47
/// bits cover the factor `41 k + 1`.
pub(super) fn pi(count: usize) -> Ball<Vec<u64>> {
    let term = |k: u64| {
        let (a, i) = (13_591_409 + 545_140_134 * k, i128::from(k));
        let q = product(&i.pow(3).into(), &(640_320u64.pow(3) / 24).into());
        match k {
            0 => Run::term(a, 1, 1.into()),
            _ => Run::term(a, -(6 * i - 5) * (2 * i - 1) * (6 * i - 1), q),
        }
    };
    let [t, q] = Run::sum(0, 64 * count as u64 / 47 + 2, &term).balls(count);
    Ball::integer(426_880 * 426_880 * 10_005, count)
        .sqrt()
        .mul(&q)
        .div(&t)
}

//! Series with rational terms, summed exactly by binary splitting.

use alloc::vec::Vec;

use crate::ball::Ball;
use crate::{BinFloat, BinaryContext};

fn product(x: &BinFloat, y: &BinFloat) -> BinFloat {
    x.mul_ctx(y, &BinaryContext::EXACT).0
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
            t: left
                .t
                .mul_add_ctx(&right.q, &product(&left.p, &right.t), &BinaryContext::EXACT)
                .0,
            p: product(&left.p, &right.p),
            q: product(&left.q, &right.q),
        }
    }

    /// `t` and `q`, where `t` allows 1 unit for the terms left out.
    fn balls(&self, count: usize) -> [Ball<Vec<u64>>; 2] {
        [
            Ball {
                error: 2,
                ..Ball::new(&self.t, count)
            },
            Ball::new(&self.q, count),
        ]
    }
}

/// `acoth n = 1/n + 1/(3 n^3) + ...`, for `n >= 2`.
pub(super) fn acoth(n: u32, count: usize) -> Ball<Vec<u64>> {
    // Each term is under 1/n^2 of the one before; n^4 gives that in half bits.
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

/// The Chudnovskys' series. Term `k` is under `(41 k + 1) 2^(-47 k)` of the first.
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

//! Products by a number-theoretic transform modulo three primes below 2^50.
//!
//! Limbs are coefficients. The transform splits `X^n - 1` in halves down to factors
//! `X^WIDTH - c`, so that it never looks inside a vector, and multiplies those out.
//! Residues are kept below `4p` (Harvey, "Faster arithmetic for number-theoretic
//! transforms", 2014). The code is generic over the lanes; one lane is the portable path.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use once_cell::race::OnceBox;

use crate::word::{Column, mul_wide, split};

/// The most limbs in a product. A coefficient is then below 2^149, which the primes can tell.
pub(super) const MAX_LIMBS: usize = 1 << 22;

/// A block of this many limbs stays in the first cache while its levels are done.
const CACHED_LIMBS: usize = 2048;

const DIGIT: u64 = (1 << 52) - 1;

/// Each is 1 modulo 2^24, and comes with a quadratic non-residue.
const PRIMES: [(u64, u64); 3] = [
    (0x3_ffff_e400_0001, 5),
    (0x3_ffff_dc00_0001, 3),
    (0x3_ffff_db00_0001, 5),
];

/// 64-bit lanes with 52-bit products.
pub(super) trait Lanes: Copy {
    const WIDTH: usize;

    fn splat(value: u64) -> Self;
    /// The first limbs of a slice that is not empty, padded with zeros.
    fn load(limbs: &[u64]) -> Self;
    fn flatten(vectors: &[Self]) -> &[u64];
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// Adds the low 52 bits of a product.
    fn add_low(self, x: Self, y: Self) -> Self;
    /// Adds the high 52 bits of a product of numbers below 2^52.
    fn add_high(self, x: Self, y: Self) -> Self;
    /// One lane in all.
    fn lane(self, index: usize) -> Self;
    /// Moves the lanes up by `count`, and fills in from the top of `below`.
    fn shift_in(self, below: Self, count: usize) -> Self;
}

macro_rules! scalar {
    ($(fn $name:ident($($parameter:tt)*) = $value:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameter)*) -> Self {
            $value
        }
    )*};
}

impl Lanes for u64 {
    const WIDTH: usize = 1;

    scalar! {
        fn splat(value: u64) = value;
        fn load(limbs: &[u64]) = limbs[0];
        fn add(self, other: Self) = self.wrapping_add(other);
        fn sub(self, other: Self) = self.wrapping_sub(other);
        fn min(self, other: Self) = select_unpredictable(self < other, self, other);
        fn and(self, other: Self) = self & other;
        fn shr(self, bits: u32) = self >> bits;
        fn add_low(self, x: Self, y: Self) = self + (x.wrapping_mul(y) & DIGIT);
        fn add_high(self, x: Self, y: Self) = self + split(mul_wide(x, y << 12)).0;
        fn lane(self, _: usize) = self;
        fn shift_in(self, _: Self, _: usize) = self;
    }

    fn flatten(vectors: &[Self]) -> &[u64] {
        vectors
    }
}

const fn mul_mod(x: u64, y: u64, p: u64) -> u64 {
    (mul_wide(x, y) % p as u128) as u64
}

const fn pow_mod(mut x: u64, mut exponent: u64, p: u64) -> u64 {
    let mut power = 1;
    while exponent > 0 {
        if exponent & 1 != 0 {
            power = mul_mod(power, x, p);
        }
        (x, exponent) = (mul_mod(x, x, p), exponent >> 1);
    }
    power
}

/// A constant multiplier `w < p`, with `floor(w 2^52 / p)`.
#[derive(Clone, Copy)]
struct Factor(u64, u64);

impl Factor {
    const fn new(w: u64, p: u64) -> Self {
        Self(w, (((w as u128) << 52) / p as u128) as u64)
    }

    const fn inverse_of(x: u64, p: u64) -> Self {
        Self::new(pow_mod(x % p, p - 2, p), p)
    }

    #[inline(always)]
    const fn negate(self, p: u64) -> Self {
        Self(p - self.0, DIGIT - self.1)
    }
}

/// `count` or more roots `w`, such that block `b` of every level is a residue modulo
/// `X^m - w[b]^2`. Blocks `2b` and `2b + 1` of the next are modulo `X^(m/2) ∓ w[b]`.
fn roots(prime: usize, count: usize) -> &'static [Factor] {
    static TABLES: [[OnceBox<Vec<Factor>>; 22]; 3] = [const { [const { OnceBox::new() }; 22] }; 3];
    let (p, generator) = PRIMES[prime];
    TABLES[prime][count.ilog2() as usize].get_or_init(|| {
        let mut roots = alloc::vec![Factor::new(1, p)];
        while roots.len() < count {
            let step = pow_mod(generator, (p - 1) / (4 * roots.len() as u64), p);
            for i in 0..roots.len() {
                roots.push(Factor::new(mul_mod(roots[i].0, step, p), p));
            }
        }
        Box::new(roots)
    })
}

/// Arithmetic modulo one prime.
#[derive(Clone, Copy)]
struct Field<L> {
    prime: u64,
    p: L,
    twice: L,
}

impl<L: Lanes> Field<L> {
    #[inline(always)]
    fn new(prime: u64) -> Self {
        Self {
            prime,
            p: L::splat(prime),
            twice: L::splat(2 * prime),
        }
    }

    /// From below `4p` to below `2p`.
    #[inline(always)]
    fn halve_range(self, x: L) -> L {
        x.min(x.sub(self.twice))
    }

    /// From below `2p` to below `p`.
    #[inline(always)]
    fn canonical(self, x: L) -> L {
        x.min(x.sub(self.p))
    }

    /// Shoup's product: from below `4p` to below `2p`.
    #[inline(always)]
    fn times(self, x: L, factor: Factor) -> L {
        let zero = L::splat(0);
        let quotient = zero.add_high(x, L::splat(factor.1));
        let negated = L::splat((1 << 52) - self.prime);
        zero.add_low(x, L::splat(factor.0))
            .add_low(quotient, negated)
            .and(L::splat(DIGIT))
    }

    /// `x * y / 2^52` modulo `X^WIDTH - c`, from below `4p` to below `2p`.
    #[inline(always)]
    fn convolve(self, x: L, y: L, c: Factor) -> L {
        let (x, y) = (
            self.canonical(self.halve_range(x)),
            self.canonical(self.halve_range(y)),
        );
        let wrapped = self.canonical(self.times(y, c));
        let (mut low, mut high) = (L::splat(0), L::splat(0));
        unrolled!(for i in 0..L::WIDTH => {
            let (factor, row) = (x.lane(i), y.shift_in(wrapped, i));
            (low, high) = (low.add_low(factor, row), high.add_high(factor, row));
        });
        // Montgomery's reduction; `high` is below 2p. With p = 1 + a and 2^24 | a, the
        // inverse of p modulo 2^52 is 1 - a + a^2.
        let a = self.prime - 1;
        let inverse = L::splat(a.wrapping_mul(a).wrapping_sub(a).wrapping_add(1) & DIGIT);
        let multiple = L::splat(0).add_high(L::splat(0).add_low(low, inverse), self.p);
        self.halve_range(high.add(low.shr(52)).add(self.p).sub(multiple))
    }

    /// The transform of `limbs`, in `count` vectors.
    #[inline(always)]
    fn forward(self, limbs: &[u64], count: usize, roots: &[Factor], data: &mut Vec<L>) {
        // 2^50 is 2^50 - p < 2^30 modulo p, so this is below 2p.
        let (low_bits, excess) = (L::splat((1 << 50) - 1), L::splat((1 << 50) - self.prime));
        data.clear();
        for limbs in limbs.chunks(L::WIDTH) {
            let limbs = L::load(limbs);
            data.push(limbs.and(low_bits).add_low(limbs.shr(50), excess));
        }
        // While the upper half is zero, a level only copies the lower.
        let mut size = data.len().next_power_of_two();
        data.resize(size, L::splat(0));
        while data.len() < count {
            data.extend_from_within(..);
        }
        size = size.min(count);

        // Depth first: before each cached block come the larger ones that start with it.
        let cached = size.min(CACHED_LIMBS / L::WIDTH);
        for start in (0..count).step_by(cached) {
            let mut block = size.min(1 << (start | count).trailing_zeros());
            while block > 1 {
                let blocks = data[start..start + block.max(cached)].chunks_exact_mut(block);
                for (block, &root) in blocks.zip(&roots[start / block..]) {
                    let (low, high) = block.split_at_mut(block.len() / 2);
                    for (x, y) in low.iter_mut().zip(high) {
                        let (a, b) = (self.halve_range(*x), self.times(*y, root));
                        (*x, *y) = (a.add(b), a.sub(b).add(self.twice));
                    }
                }
                block /= 2;
            }
        }
    }

    /// Undoes [`forward`](Self::forward) on residues below `2p`, but for a factor of `data.len()`.
    #[inline(always)]
    fn inverse(self, data: &mut [L], roots: &[Factor]) {
        let cached = data.len().min(CACHED_LIMBS / L::WIDTH);
        for end in (cached..=data.len()).step_by(cached) {
            for level in 1..=end.trailing_zeros() {
                let start = end - cached.max(1 << level);
                for (index, block) in
                    (start >> level..).zip(data[start..end].chunks_exact_mut(1 << level))
                {
                    // The inverse of a root is minus its mirror image within its octave.
                    let root = match index.checked_ilog2() {
                        Some(octave) => roots[index ^ ((1 << octave) - 1)],
                        None => roots[0].negate(self.prime),
                    };
                    let (low, high) = block.split_at_mut(block.len() / 2);
                    for (x, y) in low.iter_mut().zip(high) {
                        (*x, *y) = (
                            self.halve_range(x.add(*y)),
                            self.times(y.sub(*x).add(self.twice), root),
                        );
                    }
                }
            }
        }
    }
}

/// The limbs in the transform for a window: what wraps around must land below it.
pub(super) fn length(count: usize, x: usize, y: usize, from: usize) -> usize {
    (from + count)
        .max(x + y - 1 - from.saturating_sub(2))
        .max(x)
        .max(16)
        .next_power_of_two()
}

/// [`window`](super::window), for an `x` no shorter than `y` and at most [`MAX_LIMBS`] in all.
#[inline(always)]
pub(super) fn window<L: Lanes>(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    let count = length(out.len(), x.len(), y.len(), from) / L::WIDTH;
    let square = core::ptr::eq(x, y);
    let mut other = Vec::with_capacity(if square { 0 } else { count });
    let mut residues = [const { Vec::new() }; 3];
    for (prime, data) in residues.iter_mut().enumerate() {
        let (field, roots) = (Field::<L>::new(PRIMES[prime].0), roots(prime, count / 2));
        data.reserve_exact(count);
        field.forward(x, count, roots, data);
        if !square {
            field.forward(y, count, roots, &mut other);
        }
        for (i, x) in data.iter_mut().enumerate() {
            let c = if i % 2 == 0 {
                roots[i / 2]
            } else {
                roots[i / 2].negate(field.prime)
            };
            *x = field.convolve(*x, *other.get(i).unwrap_or(x), c);
        }
        field.inverse(data, roots);
    }

    // Garner's form: a coefficient is a + b p + c p q. Those left out are under 2^-42 of the lowest limb.
    const P: u64 = PRIMES[0].0;
    const Q: u64 = PRIMES[1].0;
    const R: u64 = PRIMES[2].0;
    let (start, end) = (from.saturating_sub(2), from + out.len());
    let (p, q, r) = (Field::<L>::new(P), Field::<L>::new(Q), Field::<L>::new(R));
    let scales = [P, Q, R].map(|p| Factor::new((1 << (52 - count.ilog2())) % p, p));
    let [a, b, c] = &mut residues;
    for i in start / L::WIDTH..end.div_ceil(L::WIDTH) {
        a[i] = p.canonical(p.times(a[i], scales[0]));
        let rest = q.times(b[i], scales[1]).add(q.twice).sub(a[i]);
        b[i] = q.canonical(q.times(rest, const { Factor::inverse_of(P, Q) }));
        let rest = r.times(c[i], scales[2]).add(r.twice).sub(a[i]);
        let rest = r
            .times(rest, const { Factor::inverse_of(P, R) })
            .add(r.twice)
            .sub(b[i]);
        c[i] = r.canonical(r.times(rest, const { Factor::inverse_of(Q, R) }));
    }
    let [a, b, c] = residues
        .each_ref()
        .map(|digits| &L::flatten(digits)[start..end]);
    let (high, low) = split(mul_wide(P, Q));
    let (mut column, mut previous) = (Column::default(), 0);
    for (i, ((&a, &b), &c)) in a.iter().zip(b).zip(c).enumerate() {
        column.add(u128::from(a) + mul_wide(b, P) + mul_wide(c, low) + mul_wide(previous, high));
        previous = c;
        out[(start + i).saturating_sub(from)] = column.next();
    }
}

//! Products by a number-theoretic transform modulo three primes.
//!
//! Limbs are coefficients. The transform splits `X^n - 1` in halves down to factors
//! `X^LEAF - c`, so that it never looks inside a vector, and multiplies those out. A product
//! of fewer than `n` limbs takes only as many factors as it needs (van der Hoeven, "The
//! truncated Fourier transform and applications", 2004).

use alloc::vec::Vec;
use core::ops::Range;

use super::field::{self, Factor, Field, LEAF, Lanes, PRIMES};
use crate::limbs::word::{mul_wide, split};

/// The most limbs in a product. The shorter operand then has at most `2^21`, so a coefficient is
/// below `2^21 * 2^128 = 2^149`. The product of the primes is greater, so the three residues
/// determine it (the Chinese remainder theorem).
pub(super) const MAX_LIMBS: usize = 1 << 22;

/// A block of this many limbs stays in the first cache while its levels are done.
const CACHED_LIMBS: usize = LEAF * 4usize.pow(4);

/// The transform modulo one prime. Its lengths and offsets count vectors.
#[derive(Clone, Copy)]
struct Transform<L> {
    field: Field<L>,
    roots: &'static [Factor],
    /// `n`.
    size: usize,
    /// How much of it is formed, in whole leaves.
    needed: usize,
}

#[inline(always)]
fn pairs<L>(block: &mut [L]) -> impl Iterator<Item = (&mut L, &mut L)> {
    let (low, high) = block.split_at_mut(block.len() / 2);
    low.iter_mut().zip(high)
}

#[inline(always)]
fn quarters<L>(block: &mut [L]) -> [&mut [L]; 4] {
    let count = block.len() / 4;
    let (a, rest) = block.split_at_mut(count);
    let (b, rest) = rest.split_at_mut(count);
    let (c, rest) = rest.split_at_mut(count);
    [a, b, c, &mut rest[..count]]
}

impl<L: Lanes> Transform<L> {
    const LEAF: usize = LEAF / L::WIDTH;
    const CACHED: usize = CACHED_LIMBS / L::WIDTH;

    /// `-1 / roots[index]`. The roots are in bit-reversed order, so among the indices from `2^k` to
    /// `2^(k + 1) - 1` it is as far from the end as `index` is from the start.
    #[inline(always)]
    fn mirrored(self, index: usize) -> Factor {
        match index.checked_ilog2() {
            Some(octave) => self.roots[index ^ ((1 << octave) - 1)],
            None => self.roots[0].negate(self.field.prime),
        }
    }

    /// Appends the transform of `limbs` to `space`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn push(self, space: &mut Vec<L>, limbs: &[u64]) {
        let base = space.len();
        // While the upper half is zero, a level only copies the lower.
        let mut size = limbs.len().max(LEAF).next_power_of_two() / L::WIDTH;
        space.resize(base + size, L::splat(0));
        for (out, limbs) in space[base..].iter_mut().zip(limbs.chunks(L::WIDTH)) {
            *out = L::residues(limbs, self.field.prime);
        }
        while space.len() < base + self.needed {
            space.extend_from_within(base..base + size);
        }
        let mut start = 0;
        while start < self.needed {
            let block = &mut space[base + start..][..size];
            let is_needed = start + size <= self.needed;
            let part = if is_needed {
                Self::fours(size)
            } else {
                size / 2
            };
            if part < size {
                let root = self.roots[start / size];
                for (x, y) in pairs(block) {
                    (*x, *y) = self.field.split(*x, *y, root);
                }
            }
            if is_needed {
                for at in (0..size).step_by(part) {
                    self.split_by_fours(&mut block[at..][..part], start + at);
                }
                start += size;
            } else {
                size = part;
            }
        }
        space.truncate(base + self.needed);
    }

    /// `size` or its half, whichever holds `4^k` leaves.
    #[inline(always)]
    fn fours(size: usize) -> usize {
        size >> ((size / Self::LEAF).ilog2() % 2)
    }

    /// Splits the block at `offset` down to its leaves, two levels in a pass.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn split_by_fours(self, data: &mut [L], offset: usize) {
        let (field, cached) = (self.field, data.len().min(Self::CACHED));
        // Depth first: before each cached block come the larger ones that start with it.
        for start in (0..data.len()).step_by(cached) {
            let mut size = Self::fours(1 << (start | data.len()).trailing_zeros());
            while size > Self::LEAF {
                let first = (offset + start) / size;
                let children = self.roots[2 * first..].as_chunks::<2>().0;
                let blocks = data[start..][..size.max(cached)].chunks_exact_mut(size);
                for ((block, &root), &[low, high]) in blocks.zip(&self.roots[first..]).zip(children)
                {
                    let [a, b, c, d] = quarters(block);
                    for i in 0..a.len() {
                        let (w, y) = field.split(a[i], c[i], root);
                        let (x, z) = field.split(b[i], d[i], root);
                        (a[i], b[i]) = field.split(w, x, low);
                        (c[i], d[i]) = field.split(y, z, high);
                    }
                }
                size /= 4;
            }
        }
    }

    /// Undoes [`split_by_fours`](Self::split_by_fours), but for a factor of the number of leaves.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn merge_by_fours(self, data: &mut [L], offset: usize) {
        let (field, cached) = (self.field, data.len().min(Self::CACHED));
        for end in (cached..=data.len()).step_by(cached) {
            let mut size = 4 * Self::LEAF;
            while end & (size - 1) == 0 {
                let start = end - cached.max(size);
                for (index, block) in
                    ((offset + start) / size..).zip(data[start..end].chunks_exact_mut(size))
                {
                    let root = self.mirrored(index);
                    let (low, high) = (self.mirrored(2 * index), self.mirrored(2 * index + 1));
                    let [a, b, c, d] = quarters(block);
                    for i in 0..a.len() {
                        let (w, x) = field.merge(a[i], b[i], low);
                        let (y, z) = field.merge(c[i], d[i], high);
                        (a[i], c[i]) = field.merge(w, y, root);
                        (b[i], d[i]) = field.merge(x, z, root);
                    }
                }
                size *= 4;
            }
        }
    }

    /// Multiplies the leaves of `x` by those of `y`, or by themselves if it is empty.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn multiply(self, x: &mut [L], y: &[L]) {
        let mut y = y.chunks_exact(Self::LEAF);
        for (i, x) in x.chunks_exact_mut(Self::LEAF).enumerate() {
            let root = self.roots[i / 2];
            let c = if i % 2 == 0 {
                root
            } else {
                root.negate(self.field.prime)
            };
            L::convolve(x, y.next(), c, self.field);
        }
    }

    /// From the needed leaves, and zeros after them, to as many coefficients. Every block's
    /// coefficients are held times its number of leaves, and below `2p`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn invert(self, data: &mut [L]) {
        let (field, needed) = (self.field, self.needed);
        // First the largest blocks that are needed whole.
        let mut start = 0;
        while start < needed {
            let size = 1 << (needed - start).ilog2();
            let (block, part) = (&mut data[start..][..size], Self::fours(size));
            for at in (0..size).step_by(part) {
                self.merge_by_fours(&mut block[at..][..part], start + at);
            }
            if part < size {
                let root = self.mirrored(start / size);
                for (x, y) in pairs(block) {
                    (*x, *y) = field.merge(*x, *y, root);
                }
            }
            start += size;
        }

        // Each level has one block that is needed in part. Its other coefficients are known, and
        // give those of the half that is cut: `x + w y` is the lower half and `x - w y` the upper.
        let levels = needed.trailing_zeros() + 1..self.size.ilog2() + 1;
        let one_half = Factor {
            value: field.prime.div_ceil(2),
            quotient: (1 << 63) + (1 << 63) / field.prime,
        };
        for level in levels.clone().rev() {
            let (index, cut, half) = (needed >> level, needed % (1 << level), 1 << (level - 1));
            let (root, (low, high)) =
                (self.roots[index], data[index << level..].split_at_mut(half));
            let unknown = low[cut % half..].iter_mut().zip(&mut high[cut % half..]);
            if cut < half {
                for (x, y) in unknown {
                    *x = field.times(x.add(field.times(*y, root)), one_half);
                }
            } else {
                for (x, y) in unknown {
                    *y = field.less_product(*x, *y, root);
                    *x = field.halve_range(x.add(*y));
                }
            }
        }
        for level in levels {
            let (index, cut, half) = (needed >> level, needed % (1 << level), 1 << (level - 1));
            let (root, mirrored) = (self.roots[index], self.mirrored(index));
            for (x, y) in pairs(&mut data[index << level..][..2 * half]).take(cut % half) {
                if cut < half {
                    *x = field.less_product(field.halve_range(x.add(*x)), *y, root);
                } else {
                    (*x, *y) = field.merge(*x, *y, mirrored);
                }
            }
        }
    }
}

/// The limbs of the transform that a window needs: the whole product's, or a power of two if
/// that is less and what wraps around lands below the window.
pub(super) fn length(count: usize, x: usize, y: usize, from: usize) -> usize {
    let wrapped = (from + count)
        .max(x + y - 1 - from.saturating_sub(2))
        .max(x);
    let size = wrapped.max(2 * LEAF).next_power_of_two();
    let whole = (x + y).next_multiple_of(LEAF.max(size / 32));
    // Truncation has costs of its own.
    if whole > size / 2 && whole <= size - size / 8 {
        whole
    } else {
        size
    }
}

/// [`window`](super::window), for an `x` no shorter than `y` and at most [`MAX_LIMBS`] in all.
#[inline(always)]
pub(super) fn window<L: Lanes>(out: &mut [u64], x: &[u64], y: &[u64], from: usize) {
    assert!(x.len() + y.len() <= MAX_LIMBS);
    let needed = length(out.len(), x.len(), y.len(), from) / L::WIDTH;
    let size = needed.next_power_of_two();
    let leaves = size * L::WIDTH / LEAF;
    let (start, end) = (from.saturating_sub(2), from + out.len());
    let kept = start / L::WIDTH..end.div_ceil(L::WIDTH);
    // One allocation, which an allocator will keep for the next product and not unmap.
    let mut space = Vec::with_capacity(2 * kept.len() + needed + size);
    let operands = if core::ptr::eq(x, y) {
        &[x][..]
    } else {
        &[x, y]
    };
    for (prime, &(p, _)) in PRIMES.iter().enumerate() {
        let (field, roots) = (Field::<L>::new(p), field::roots(prime, leaves / 2));
        let (transform, base) = (
            Transform {
                field,
                roots,
                size,
                needed,
            },
            space.len(),
        );
        for limbs in operands {
            transform.push(&mut space, limbs);
        }
        let (product, other) = space[base..].split_at_mut(needed);
        transform.multiply(product, other);
        space.truncate(base + needed);
        space.resize(base + size, L::splat(0));
        transform.invert(&mut space[base..]);
        let scale = Factor::ratio(L::RADIX, leaves as u64, p);
        let data = &mut space[base..];
        for (to, from) in kept.clone().enumerate() {
            data[to] = field.times(data[from], scale);
        }
        space.truncate(base + kept.len());
    }
    let skipped = kept.start * L::WIDTH;
    recombine(out, &mut space, start - skipped..end - skipped);
}

/// Carries the coefficients in `range` into limbs, of which `out` takes the last. `residues` has
/// those modulo each prime in turn.
///
/// The coefficients left out are below `2^149` and three or more limbs below `out`, so they add up
/// to under `2 * 2^149 / 2^192 = 2^-42` units of its lowest limb.
#[cfg_attr(not(unoptimized), inline(always))]
fn recombine<L: Lanes>(out: &mut [u64], residues: &mut [L], range: Range<usize>) {
    // Garner's form: a coefficient is a + b p + c p q.
    const P: u64 = PRIMES[0].0;
    const Q: u64 = PRIMES[1].0;
    const R: u64 = PRIMES[2].0;
    let (p, q, r) = (Field::<L>::new(P), Field::<L>::new(Q), Field::<L>::new(R));
    let (a, rest) = residues.split_at_mut(residues.len() / 3);
    let (b, c) = rest.split_at_mut(a.len());
    for ((a, b), c) in a.iter_mut().zip(&mut *b).zip(&mut *c) {
        *a = p.canonical(*a);
        *b = q.canonical(q.times(q.minus(*b, *a), const { Factor::inverse_of(P, Q) }));
        let rest = r.times(r.minus(*c, *a), const { Factor::inverse_of(P, R) });
        *c = r.canonical(r.times(r.minus(rest, *b), const { Factor::inverse_of(Q, R) }));
    }
    let [a, b, c] = [L::flatten(a), L::flatten(b), L::flatten(c)].map(|all| &all[range.clone()]);
    let ((high, low), guards) = (split(mul_wide(P, Q)), range.len() - out.len());
    // The terms are below 2^115, and the carry below 2^52.
    let (mut carry, mut previous) = (0, 0);
    for (i, ((&a, &b), &c)) in a.iter().zip(b).zip(c).enumerate() {
        let terms = u128::from(a) + mul_wide(b, P) + mul_wide(c, low) + mul_wide(previous, high);
        (carry, out[i.saturating_sub(guards)]) = split(terms + u128::from(carry));
        previous = c;
    }
}

//! Products of a few limbs, without loops.

use crate::limbs::word::{Column, Multi};

/// The exact product of two numbers of `N <= 4` limbs, without a loop.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn mul_fixed<const N: usize>(out: &mut [u64], x: &[u64; N], y: &[u64; N]) {
    let mut sum = Column::default();
    unrolled!(for column in 0..2 * N => {
        unrolled!(for i in (column + 1).saturating_sub(N)..N.min(column + 1), up to N => {
            sum.add_product(x[i], y[column.saturating_sub(i)]);
        });
        out[column] = sum.next();
    });
}

/// The upper half of `x * y` without its lowest `skip` limbs, from the partial products that reach
/// it. See lemma Short product (docs/lemmas.md).
///
/// In units of the last kept limb, it is under `N` too low: 1 for each of the `N - 1` rows that are
/// cut short, and 1 for the final truncation. With `skip > 0` it is under `N - skip + 2` too low:
/// `N - skip` rows are cut short, and those left out whole add up to under 1.
#[cfg_attr(full_speed, inline(always))]
pub(crate) fn short_product<const N: usize>(x: &[u64; N], y: &[u64; N], skip: usize) -> [u64; N] {
    let mut out = [0; N];
    let mut sum = Column::default();
    unrolled!(for column in skip..N, up to N => {
        unrolled!(for i in column..N, up to N => {
            // In two limbs the compiler does better with carries that it can see.
            if N <= 2 {
                sum.add_product_portably(x[i], y[(N + column).saturating_sub(i + 1)]);
            } else {
                sum.add_product(x[i], y[(N + column).saturating_sub(i + 1)]);
            }
        });
        let limb = sum.next();
        if column > skip {
            out[column.saturating_sub(1)] = limb;
        }
    });
    out[N - 1] = sum.next();
    out
}

/// The upper half of a product of up to eight limbs by as many, as a [`window`](super::window).
/// Returns whether the operands were that short.
#[inline(never)]
pub(super) fn upper_half(out: &mut [u64], x: &[u64], y: &[u64]) -> bool {
    // A zero limb below each operand makes a guard limb for the short product's error. The result
    // is then under 1 + WIDER / 2^64 < 2 too low, as a window must be.
    #[inline(always)]
    fn sized<const N: usize, const WIDER: usize>(
        out: &mut [u64],
        x: &[u64],
        y: &[u64],
    ) -> Option<()> {
        let padded = |x: &[u64]| Some(Multi::<WIDER>::leading::<N>(x.try_into().ok()?).0);
        out.copy_from_slice(&short_product(&padded(x)?, &padded(y)?, 0)[1..]);
        Some(())
    }
    macro_rules! by_length {
        ($($n:literal)*) => {
            match out.len() {
                $($n => sized::<$n, { $n + 1 }>(out, x, y).is_some(),)*
                _ => false,
            }
        };
    }
    by_length!(1 2 3 4 5 6 7 8)
}

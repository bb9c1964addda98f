//! The IEEE remainder and the truncated one.

use core::cmp::Ordering;

use super::Path;
use super::add::add;
use crate::limbs::word::Native;
use crate::number::Kind;
use crate::round::{Significand, Unrounded};
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, limbs, nan};

/// Up to this many words of quotient, dividing is quicker than modular powering.
const LONGEST_QUOTIENT: i64 = 64;

impl BinFloat {
    /// `self - n * divisor`, where `n` is the integer nearest to `self / divisor`
    /// and even on a tie. A zero result has the sign of `self`.
    ///
    /// The result is exact if the context holds both operands. The cost grows with
    /// the logarithm of the gap between their exponents.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let huge = BinFloat::from_hex("0x1p1000000000000001", 1)?;
    /// let (rest, _) = huge.rem_ctx(&BinFloat::from(3), &BinaryContext::binary64());
    /// assert_eq!(rest.to_f64(), -1.0);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    #[must_use]
    pub fn rem_ctx(&self, divisor: &Self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        if let Some(result) = without_dividing(self, divisor, ctx) {
            return result;
        }
        let rest = truncated_remainder(self, divisor);
        let overshoots = !rest.is_zero() && {
            let doubled = Unrounded {
                exponent: rest.exponent + 1,
                ..rest.unpack()
            };
            match doubled.cmp_magnitude(&divisor.unpack()) {
                // A tie: the quotient is n + 1/2, so the odd coefficients satisfy x = (2n + 1) y.
                // Then n is odd exactly if 2n + 1 = 3 modulo 4, that is, if x and y differ modulo
                // 4.
                Ordering::Equal => second_lowest_bit(self) != second_lowest_bit(divisor),
                order => order.is_gt(),
            }
        };
        if overshoots {
            add(&rest, divisor, !self.negative, ctx)
        } else {
            rest.round_ctx(ctx)
        }
    }

    /// `self - n * divisor`, where `n` is `self / divisor` truncated: C's `fmod` and Rust's `%`.
    /// The result has the sign of `self`. It is as exact and as quick as [`rem_ctx`](Self::rem_ctx).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let (rest, _) = BinFloat::from(-5).fmod_ctx(&BinFloat::from(3), &BinaryContext::binary64());
    /// assert_eq!(rest, -2);
    /// ```
    #[must_use]
    pub fn fmod_ctx(&self, divisor: &Self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        without_dividing(self, divisor, ctx)
            .unwrap_or_else(|| truncated_remainder(self, divisor).round_ctx(ctx))
    }
}

/// Either remainder, if an operand is special or `x` is far below `y`.
#[cfg_attr(full_speed, inline(always))]
fn without_dividing(x: &BinFloat, y: &BinFloat, ctx: &BinaryContext) -> Option<Flagged> {
    if let Some(nan) = nan::propagate([x, y], ctx) {
        return Some(nan);
    }
    if x.is_infinite() || y.is_zero() {
        return Some(BinFloat::invalid(ctx));
    }
    (x.is_zero() || y.is_infinite() || x.exponent < y.exponent - 1).then(|| x.round_ctx(ctx))
}

/// Bit 1 of the odd coefficient.
fn second_lowest_bit(x: &BinFloat) -> bool {
    let mut low = [0];
    limbs::shift_into(&mut low, x.limbs(), x.limbs()[0].trailing_zeros().into());
    low[0] & 2 != 0
}

/// `|x| mod |y|` with the sign of `x`, exactly, for regular numbers.
fn truncated_remainder(x: &BinFloat, y: &BinFloat) -> BinFloat {
    let gap = x.exponent - y.exponent;
    match Path::of([x.kind, y.kind]) {
        _ if gap < 0 => x.clone(),
        Path::Single if gap < 64 * LONGEST_QUOTIENT => reduce_narrow::<u64>(x, y),
        Path::Double if gap < 128 * LONGEST_QUOTIENT => reduce_narrow::<u128>(x, y),
        _ => reduce_wide(x.unpack(), y.unpack()),
    }
}

fn reduce_narrow<W: Native>(x: &BinFloat, y: &BinFloat) -> BinFloat {
    // In units of the modulus' lowest bit, x is `half * 2^shift`.
    let (half, modulus) = (x.word::<W>().significand >> 1, y.word::<W>().significand);
    let shift = (x.exponent - y.exponent + 1) as u32;
    let odd_bits = shift % W::BITS;
    let mut rest = W::div_wide(
        half >> 1 >> (W::BITS - 1 - odd_bits),
        half << odd_bits,
        modulus,
    )
    .1;
    for _ in 0..shift / W::BITS {
        rest = W::div_wide(rest, W::ZERO, modulus).1;
    }
    let precision = x.precision.max(y.precision);
    let Some((rest, zeros)) = rest.normalize() else {
        return BinFloat::inline(Kind::Zero, x.negative, 0, 0, precision);
    };
    let (kind, exponent) = (
        Kind::holding(W::MAX_PRECISION.into()),
        y.exponent - i64::from(zeros),
    );
    BinFloat::inline(kind, x.negative, exponent, rest.to_head(), precision)
}

fn reduce_wide(x: Unrounded<&[u64]>, y: Unrounded<&[u64]>) -> BinFloat {
    // Padded, the modulus has a lowest bit no higher than x's.
    let count = y.significand.len() + limbs::count((y.scale() - x.scale()).max(0) as u64);
    let scale = y.exponent + 1 - 64 * count as i64;
    scratch!(space, 2 * count);
    let (modulus, rest) = space.split_at_mut(count);
    limbs::shift_into(modulus, y.significand, scale - y.scale());
    shifted_modulo(rest, x.significand, (x.scale() - scale) as u64, modulus);

    let exact = BinaryContext::EXACT;
    match limbs::trim_high(rest) {
        [] => BinFloat::special(Kind::Zero, x.negative, &exact),
        significand => {
            let exponent = scale + limbs::bit_length(significand) as i64 - 1;
            let rest = Unrounded {
                negative: x.negative,
                exponent,
                significand,
            };
            Significand::keep(rest, u32::MAX, &exact).0
        }
    }
}

/// `rest = x * 2^shift mod modulus`, where the modulus has its top bit set. A shift of at least
/// four times the modulus' length is done by binary exponentiation.
fn shifted_modulo(rest: &mut [u64], x: &[u64], shift: u64, modulus: &[u64]) {
    let count = modulus.len();
    let Some(last_bit) = (shift / (256 * count as u64)).checked_ilog2() else {
        return reduce(rest, x, shift, modulus);
    };
    scratch!(product, count + count.max(x.len()));
    reduce(rest, &[1], shift >> (last_bit + 1), modulus);
    for bit in (0..=last_bit).rev() {
        let square = &mut product[..2 * count];
        limbs::mul(square, rest, rest);
        reduce(rest, square, shift >> bit & 1, modulus);
    }
    let product = &mut product[..count + x.len()];
    limbs::mul(product, x, rest);
    reduce(rest, product, 0, modulus);
}

/// The same by one division.
fn reduce(rest: &mut [u64], x: &[u64], shift: u64, modulus: &[u64]) {
    let steps = (x.len() + limbs::count(shift + 1)).saturating_sub(modulus.len());
    scratch!(space, 2 * steps + modulus.len());
    let (quotient, dividend) = space.split_at_mut(steps);
    limbs::shift_into(dividend, x, -(shift as i64));
    limbs::divide(quotient, dividend, modulus);
    rest.copy_from_slice(&dividend[..modulus.len()]);
}

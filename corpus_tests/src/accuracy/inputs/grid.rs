//! The numbers of a format, in order.

use std::ops::RangeInclusive;

use bin_float::{BinFloat, BinaryInterchange, BinaryInterchangeFormat as Format};
use fastrand::Rng;

use crate::spec::encoding::{bias, infinity, sign_bit};

/// An IEEE format's encodings. A number's *rank* is its place among them from the least to the
/// greatest, so that neighbours differ by one.
#[derive(Clone, Copy, Debug)]
pub struct Grid(pub Format);

impl Grid {
    pub fn precision(self) -> u32 {
        self.0.precision()
    }

    pub fn sign(self) -> u128 {
        sign_bit(self.0)
    }

    pub fn infinity(self) -> u128 {
        infinity(self.0)
    }

    pub fn last_rank(self) -> u128 {
        u128::MAX >> (128 - self.0.width())
    }

    pub fn rank(self, bits: u128) -> u128 {
        bits ^ if bits < self.sign() {
            self.sign()
        } else {
            self.last_rank()
        }
    }

    pub fn unrank(self, rank: u128) -> u128 {
        rank ^ if rank < self.sign() {
            self.last_rank()
        } else {
            self.sign()
        }
    }

    pub fn is_nan(self, bits: u128) -> bool {
        bits & !self.sign() > self.infinity()
    }

    pub fn quiet_nan(self) -> u128 {
        self.infinity() | self.infinity() >> 1
    }

    /// The exponents of all binades, those of the subnormal numbers included.
    pub fn exponents(self) -> RangeInclusive<i64> {
        2 - bias(self.0) - i64::from(self.precision())..=bias(self.0)
    }

    pub fn value(self, bits: u128) -> BinFloat {
        BinaryInterchange::from_bits(self.0, bits).to_bin_float()
    }

    /// The encoding nearest to `value`.
    pub fn nearest(self, value: impl Into<BinFloat>) -> u128 {
        let (encoded, _) = value.into().to_interchange(self.0, &self.0.context());
        encoded.to_bits()
    }

    /// The encoding nearest to `integer * 2^exponent`.
    pub fn scaled(self, integer: u128, exponent: i64) -> u128 {
        self.nearest(BinFloat::from(integer).scaleb(exponent))
    }

    /// A number of either sign whose exponent is `exponent`, or the nearest that is normal.
    pub fn draw_in_binade(self, exponent: i64, random: &mut Rng) -> u128 {
        let fraction_bits = self.precision() - 1;
        let field = (exponent + bias(self.0)).clamp(1, 2 * bias(self.0)) as u128;
        random.u128(..) & (self.sign() | ((1 << fraction_bits) - 1)) | field << fraction_bits
    }

    /// `bits` and the `reach` numbers on each side of it, as far as they go.
    pub fn around(self, bits: u128, reach: u128) -> impl Iterator<Item = u128> {
        let rank = self.rank(bits);
        let ranks = rank.saturating_sub(reach)..=rank.saturating_add(reach).min(self.last_rank());
        (ranks.map(move |rank| self.unrank(rank))).filter(move |&bits| !self.is_nan(bits))
    }

    /// Numbers of both signs at which functions or their implementations change their ways.
    pub fn landmarks(self) -> Vec<u128> {
        let (p, infinity) = (self.precision(), self.infinity());
        let (one, least_normal) = (self.nearest(1), 1 << (p - 1));
        let mut all = vec![
            0,
            1,
            least_normal - 1,
            least_normal,
            one - 1,
            one + 1,
            infinity - 1,
            infinity,
        ];
        all.extend([0.25, 0.5, 0.7, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 10.0].map(|x| self.nearest(x)));
        // Squares leave the range here.
        let half_range = (bias(self.0) + 1) / 2;
        all.extend(
            [half_range, -half_range, -half_range - i64::from(p)].map(|e| self.scaled(1, e)),
        );
        // Fractions end here, then odd numbers, and machine integers overflow.
        all.push(self.scaled((1 << p) - 1, -1));
        for width in [p - 1, p, 31, 32, 63, 64] {
            all.extend(
                [(1 << width) - 1, 1 << width, (1 << width) + 1].map(|n: u128| self.nearest(n)),
            );
        }
        all.extend(all.clone().into_iter().map(|bits| bits | self.sign()));
        all.sort_unstable_by_key(|&bits| self.rank(bits));
        all.dedup();
        all
    }
}

//! Mathematical constants at any width.

use alloc::vec::Vec;

use super::cache::Cache;
use super::{splitting, tables};
use crate::ball::{Ball, Fraction};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Constant {
    Pi,
    InversePi,
    Ln2,
    Log2E,
    Ln10,
    Log10E,
    Log2Of10,
}

/// Values beyond the tables.
static CACHES: [Cache<Ball<Vec<u64>>>; 7] = [const { Cache::new() }; 7];

impl Constant {
    #[cfg_attr(full_speed, inline(always))]
    pub(crate) fn ball<F: Fraction>(self, count: usize) -> Ball<F> {
        let (exponent, tabled) = match self {
            Self::Pi => (2, &tables::PI),
            Self::InversePi => (-1, &tables::INVERSE_PI),
            Self::Ln2 => (0, &tables::LN_2),
            Self::Log2E => (1, &tables::LOG2_E),
            Self::Ln10 => (2, &tables::LN_10),
            Self::Log10E => (-1, &tables::LOG10_E),
            Self::Log2Of10 => (2, &tables::LOG2_10),
        };
        // Truncating loses under 1 unit. A cached value has a limb to spare, so its own error adds
        // under 1 more.
        let (limbs, error) = if count <= tabled.len() {
            (&tabled[..], 1)
        } else {
            (&self.cached(count).mantissa[..], 2)
        };
        Ball {
            negative: false,
            exponent,
            mantissa: F::leading(limbs, count),
            error,
        }
    }

    /// The constant in more than `count` limbs.
    fn cached(self, count: usize) -> &'static Ball<Vec<u64>> {
        CACHES[self as usize].get(count, |size| self.compute(size))
    }

    fn compute(self, count: usize) -> Ball<Vec<u64>> {
        let whole = |other: Self| match other.cached(count - 1) {
            same if same.count() == count => same.clone(),
            wider => wider.narrow(count),
        };
        let inverse = |other: Self| Ball::integer(1, count).div(&whole(other));
        let acoth = |n| splitting::acoth(n, count);
        let times = |factor, x: Ball<Vec<u64>>| x.mul(&Ball::integer(factor, count));
        let add = |x: Ball<_>, y: Ball<_>| x.add_unnormalized(&y).normalize_once();
        match self {
            Self::Pi => splitting::pi(count),
            // A Machin-like formula.
            Self::Ln2 => add(
                add(times(18, acoth(26)), times(-2, acoth(4801))),
                times(8, acoth(8749)),
            ),
            // ln 10 = 3 ln 2 + ln(10 / 8), and ln((n + 1) / (n - 1)) = 2 acoth n.
            Self::Ln10 => add(times(3, whole(Self::Ln2)), acoth(9).scale(1)),
            Self::InversePi => inverse(Self::Pi),
            Self::Log2E => inverse(Self::Ln2),
            Self::Log10E => inverse(Self::Ln10),
            Self::Log2Of10 => whole(Self::Ln10).div(&whole(Self::Ln2)),
        }
    }
}

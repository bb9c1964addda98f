//! Sums and dot products, rounded once.

use core::iter::Sum;

use super::accumulator::Accumulator;
use crate::{BinFloat, BinaryContext, BinaryFlags};

impl BinFloat {
    /// The exact sum of the terms, rounded once, whatever their order.
    ///
    /// The time follows the number of terms and their bits, never their exponents. The memory
    /// follows the places that the terms cover between them, not their number. The empty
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
        let mut sum = Accumulator::expecting(terms.size_hint().0);
        terms.for_each(|x| sum.add(x, ctx));
        sum.round(ctx)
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
        let mut sum = Accumulator::default();
        for (x, y) in pairs {
            sum.add_product(x, y, ctx);
        }
        sum.round(ctx)
    }
}

/// The exact sum, rounded once at the largest precision, at the cost of [`BinFloat::sum_ctx`].
/// The empty sum is `BinFloat::from(0)`.
impl<'a> Sum<&'a Self> for BinFloat {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        let mut sum = Accumulator::expecting(terms.size_hint().0);
        let precisions = terms.map(|x| {
            sum.add(x, &BinaryContext::EXACT);
            x.precision
        });
        let precision = precisions.max();
        to_nearest(sum, precision)
    }
}

/// As for references.
impl Sum for BinFloat {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        let mut sum = Accumulator::default();
        let precisions = terms.map(|x| {
            sum.add_copy(&x, &BinaryContext::EXACT);
            x.precision
        });
        let precision = precisions.max();
        to_nearest(sum, precision)
    }
}

/// Rounds a sum at the largest precision of its terms, if it has any.
fn to_nearest(sum: Accumulator, precision: Option<u32>) -> BinFloat {
    let Some(precision) = precision else {
        return 0.into();
    };
    // A NaN was taken in before the precision was known.
    BinFloat {
        precision,
        ..sum.round(&BinaryContext::nearest(precision)).0
    }
}

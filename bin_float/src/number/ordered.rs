//! A number as the key of a map.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::BinFloat;

/// A [`BinFloat`] with `Eq`, `Ord` and `Hash`, for keys and for sorting.
///
/// The order is that of [`BinFloat::compare`]: precision plays no part, `-0` equals `+0`, and all
/// NaNs are equal and greater than every number.
///
/// ```
/// use bin_float::{BinFloat, OrderedBinFloat};
/// use std::collections::HashSet;
///
/// let halves = [24, 200].map(|precision| OrderedBinFloat(BinFloat::with_val(precision, 0.5)));
/// assert_eq!(HashSet::from(halves).len(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct OrderedBinFloat(pub BinFloat);

impl Ord for OrderedBinFloat {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.compare(&other.0)
    }
}

impl PartialOrd for OrderedBinFloat {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for OrderedBinFloat {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for OrderedBinFloat {}

impl Hash for OrderedBinFloat {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let x = &self.0;
        // This tells apart zeros, NaNs, and the two signs of everything else.
        x.partial_cmp(&BinFloat::zero(1)).hash(state);
        // The limbs have no zeros at their low end, so they are the same at every precision.
        x.is_regular().then(|| (x.exponent, x.limbs())).hash(state);
    }
}

impl From<BinFloat> for OrderedBinFloat {
    fn from(x: BinFloat) -> Self {
        Self(x)
    }
}

impl From<OrderedBinFloat> for BinFloat {
    fn from(x: OrderedBinFloat) -> Self {
        x.0
    }
}

/// As for the number.
impl fmt::Display for OrderedBinFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

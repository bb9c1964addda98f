//! The one rounding decision.

use crate::BinaryRoundingMode;

/// What rounding cuts off, as a fraction of the last kept place.
///
/// The top bit is the round bit. Of the others, only whether any is set matters.
#[derive(Clone, Copy)]
pub(crate) struct Cut(pub(crate) u64);

impl Cut {
    pub(crate) const NOTHING: Self = Self(0);
    pub(crate) const ABOVE_HALF: Self = Self(u64::MAX);

    #[inline(always)]
    pub(crate) const fn new(round: bool, sticky: bool) -> Self {
        Self((round as u64) << 63 | sticky as u64)
    }

    #[inline(always)]
    pub(crate) const fn is_inexact(self) -> bool {
        self.0 != 0
    }
}

impl BinaryRoundingMode {
    /// The rounding decision: the fraction of the last kept place, in units of 2^-64, to add to the
    /// magnitude before truncating it. A caller with fewer than 64 bits below that place may add
    /// just the leading bits of this fraction, and gets the same result.
    ///
    /// A table look-up, because the operands' bits would defeat a branch predictor.
    #[inline(always)]
    pub(crate) fn bias(self, negative: bool, odd: bool) -> u64 {
        const HALF: u64 = 1 << 63;
        const ALL: u64 = u64::MAX;
        /// By mode, sign and last kept bit.
        const BIAS: &[[[u64; 2]; 2]; 7] = &[
            [[HALF - 1, HALF]; 2], // TiesToEven
            [[HALF; 2]; 2],        // TiesToAway
            [[0; 2]; 2],           // TowardZero
            [[ALL; 2], [0; 2]],    // TowardPositive
            [[0; 2], [ALL; 2]],    // TowardNegative
            [[ALL; 2]; 2],         // AwayFromZero
            [[ALL, 0]; 2],         // ToOdd
        ];
        BIAS[self as usize].as_flattened()[2 * usize::from(negative) + usize::from(odd)]
    }

    /// Whether the kept bits, which end in `odd`, go up by one in magnitude.
    #[inline(always)]
    pub(crate) fn increments(self, negative: bool, odd: bool, cut: Cut) -> bool {
        cut.0.overflowing_add(self.bias(negative, odd)).1
    }

    /// The same decision for `corpus_tests`, which holds what is cut off as a `fraction` of the
    /// last kept place, in units of 2^-64.
    #[doc(hidden)]
    #[must_use]
    #[inline(always)]
    pub fn rounds_away(self, negative: bool, odd: bool, fraction: u64) -> bool {
        self.increments(negative, odd, Cut(fraction))
    }
}

//! Rounding modes and the one rounding decision.

/// Which neighbour stands in for a result that cannot be represented.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BinaryRoundingMode {
    /// The nearer; on a tie, the one whose last bit is 0. At a precision of 1
    /// bit, a tie between two nonzero numbers goes away from zero.
    #[default]
    TiesToEven,
    /// The nearer; on a tie, the one farther from zero.
    TiesToAway,
    /// The one nearer to zero.
    TowardZero,
    /// The greater.
    TowardPositive,
    /// The lesser.
    TowardNegative,
    /// The one farther from zero.
    AwayFromZero,
    /// The one whose last bit is 1. Rounding such a result again, to at least two
    /// bits fewer, is the same as rounding once.
    ToOdd,
}

/// What rounding cuts off, as a fraction of the last kept place.
///
/// The top bit is the round bit. Of the others, only whether any is set matters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut(pub(crate) u64);

impl Cut {
    pub(crate) const NOTHING: Self = Self(0);
    const BELOW_HALF: Self = Self((1 << 63) - 1);
    const HALF: Self = Self(1 << 63);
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
    /// Every mode.
    pub const ALL: [Self; 7] = [
        Self::TiesToEven,
        Self::TiesToAway,
        Self::TowardZero,
        Self::TowardPositive,
        Self::TowardNegative,
        Self::AwayFromZero,
        Self::ToOdd,
    ];

    /// Whether the kept bits, which end in `odd`, go up by one in magnitude.
    ///
    /// A table look-up, because the operands' bits would defeat a branch predictor.
    #[inline(always)]
    pub(crate) fn increments(self, negative: bool, odd: bool, cut: Cut) -> bool {
        const ALWAYS: Cut = Cut::NOTHING;
        const NEVER: Cut = Cut::ABOVE_HALF;
        /// The largest cut that is dropped, by mode, sign and last kept bit.
        const LARGEST_DROPPED: &[[[Cut; 2]; 2]; 7] = &[
            [[Cut::HALF, Cut::BELOW_HALF]; 2], // TiesToEven
            [[Cut::BELOW_HALF; 2]; 2],         // TiesToAway
            [[NEVER; 2]; 2],                   // TowardZero
            [[ALWAYS; 2], [NEVER; 2]],         // TowardPositive
            [[NEVER; 2], [ALWAYS; 2]],         // TowardNegative
            [[ALWAYS; 2]; 2],                  // AwayFromZero
            [[ALWAYS, NEVER]; 2],              // ToOdd
        ];
        cut.0 > LARGEST_DROPPED[self as usize][negative as usize][odd as usize].0
    }
}

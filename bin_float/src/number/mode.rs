//! Rounding modes.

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
}

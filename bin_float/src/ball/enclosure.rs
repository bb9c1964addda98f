//! What is known of a value that may be too large or too small for a ball.

use super::{Ball, Fraction};

/// Where a nonzero value lies.
pub(crate) enum Enclosure<F> {
    Within(Ball<F>),
    /// Its magnitude is above `2^(1.25 * 2^61)`, so it overflows every context.
    Huge {
        negative: bool,
    },
    /// Its magnitude is below `2^(-1.25 * 2^61)`, which is far under any context's least number.
    Tiny {
        negative: bool,
    },
}

impl<F: Fraction> Enclosure<F> {
    /// The ball, for a formula whose value is known to be in range.
    #[inline(always)]
    pub(crate) fn ball(self) -> Option<Ball<F>> {
        match self {
            Self::Within(ball) => Some(ball),
            Self::Huge { .. } | Self::Tiny { .. } => None,
        }
    }

    #[inline(always)]
    pub(crate) fn with_sign(self, negative: bool) -> Self {
        match self {
            Self::Within(ball) => Self::Within(ball.with_sign(negative)),
            Self::Huge { .. } => Self::Huge { negative },
            Self::Tiny { .. } => Self::Tiny { negative },
        }
    }
}

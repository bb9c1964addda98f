//! The kinds of processor that have kernels and thresholds of their own.

use super::x86::{Avx2, Ifma};

/// In order of speed.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Path {
    Portable,
    /// With ADX, where there is that too.
    Avx2,
    Ifma,
}

impl Path {
    #[inline(always)]
    pub(crate) fn is_present(self) -> bool {
        self <= crate::best_path()
            && match self {
                Self::Portable => true,
                Self::Avx2 => Avx2::detect().is_some(),
                Self::Ifma => Ifma::detect().is_some(),
            }
    }
}

//! The kinds of processor that have kernels and thresholds of their own.

use super::x86::{Avx2, Ifma};

/// In order of speed.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Path {
    /// No extension that must be detected.
    Portable,
    /// With ADX, where there is that too.
    Avx2,
    /// AVX-512 with IFMA.
    Ifma,
}

impl Path {
    /// Whether the processor has this path, and the library may take it.
    #[inline(always)]
    pub fn is_present(self) -> bool {
        self <= crate::limbs::best_path()
            && match self {
                Self::Portable => true,
                Self::Avx2 => Avx2::detect().is_some(),
                Self::Ifma => Ifma::detect().is_some(),
            }
    }
}

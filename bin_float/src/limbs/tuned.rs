//! The limb layer's settings, as constants. `tuning.rs` has variables in their place.

use crate::limbs::Path;

/// Makes each threshold a function.
macro_rules! thresholds {
    ($($(#[$doc:meta])* $name:ident: $($path:ident $value:literal),+;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(super) fn $name() -> usize {
            let [earlier @ .., last] = &[$((super::Path::$path, $value)),+];
            earlier.iter().find(|(path, _)| path.is_present()).unwrap_or(last).1
        }
    )*};
}

/// The best path that this build may take. `--cfg bin_float_path="avx2"` keeps it off AVX-512.
pub(crate) const BEST_PATH: Path = if cfg!(bin_float_path = "avx2") {
    Path::Avx2
} else {
    Path::Ifma
};

/// The best path that may be taken. Tests choose their own.
#[cfg(not(test))]
#[inline(always)]
pub(crate) const fn best_path() -> Path {
    BEST_PATH
}

#[cfg(test)]
pub(crate) use crate::limbs::tests::best_path;

//! The limb layer's settings, as constants. The tuning tool puts variables in their place.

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

/// The best path that may be taken. Tests lower it.
#[cfg(not(test))]
#[inline(always)]
pub(crate) const fn best_path() -> crate::limbs::Path {
    crate::limbs::Path::Ifma
}

#[cfg(test)]
pub(crate) use crate::limbs::tests::best_path;

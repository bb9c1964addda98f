//! The limb layer's settings as variables, and the work that decides them, for `tools/tune`.
//!
//! This replaces `tuned.rs` under `--cfg bin_float_tuning`. It is a cfg and not a feature, so that
//! no crate can turn it on for another. It is no part of the library's interface.

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use super::path::Path;
pub use super::thresholds::variables;
use crate::limbs::{self, Shifted, newton};

/// Makes each threshold a function that reads a variable.
macro_rules! thresholds {
    ($($(#[$doc:meta])* $name:ident: $($path:ident $value:literal),+;)*) => {
        /// The thresholds, by name.
        #[allow(non_upper_case_globals)]
        pub mod variables {
            use crate::limbs::tuning::{Path, Threshold};
            $($(#[$doc])* pub static $name: Threshold =
                Threshold::new(stringify!($name), &[$((Path::$path, $value)),+]);)*
        }
        $(#[inline(always)]
        pub(super) fn $name() -> usize {
            variables::$name.get()
        })*
    };
}

static BEST_PATH: AtomicUsize = AtomicUsize::new(0);

#[inline(always)]
pub(crate) fn best_path() -> Path {
    match BEST_PATH.load(Relaxed) {
        0 => Path::Portable,
        1 => Path::Avx2,
        _ => Path::Ifma,
    }
}

/// Hides the extensions of all better paths.
pub fn take_path(path: Path) {
    BEST_PATH.store(path as usize, Relaxed);
}

/// The least size for the later of two methods.
pub struct Threshold {
    /// Its name in `thresholds.rs`.
    pub name: &'static str,
    /// The values in the source.
    rows: &'static [(Path, usize)],
    value: AtomicUsize,
}

impl Threshold {
    pub(super) const fn new(name: &'static str, rows: &'static [(Path, usize)]) -> Self {
        Self {
            name,
            rows,
            value: AtomicUsize::new(rows[0].1),
        }
    }

    /// The value in use.
    #[inline(always)]
    pub fn get(&self) -> usize {
        self.value.load(Relaxed)
    }

    /// Changes the value in use.
    pub fn set(&self, value: usize) {
        self.value.store(value, Relaxed);
    }

    /// The value that the source has for this very path.
    pub fn written(&self, path: Path) -> Option<usize> {
        self.rows.iter().find(|row| row.0 == path).map(|row| row.1)
    }

    /// Takes the value that the source has for `path`.
    pub fn start(&self, path: Path) {
        self.set(self.written(path).expect("a trial has a row"));
    }
}

/// A shift and a sum.
pub fn sum(space: &mut [u64], x: &[u64], y: &[u64]) {
    limbs::shift_into(&mut space[..x.len()], x, 5);
    limbs::accumulate(&mut space[..x.len()], Shifted::new(y, 9), false);
}

/// A whole product.
pub fn product(space: &mut [u64], x: &[u64], y: &[u64]) {
    limbs::mul(&mut space[..2 * x.len()], x, y);
}

/// A whole square.
pub fn square(space: &mut [u64], x: &[u64], _: &[u64]) {
    product(space, x, x);
}

/// The upper half of a product.
pub fn short_product(space: &mut [u64], x: &[u64], y: &[u64]) {
    limbs::window(&mut space[..=x.len()], x, y, x.len() - 1);
}

/// The middle of a product, as in a step of Newton's method.
pub fn middle_product(space: &mut [u64], x: &[u64], y: &[u64]) {
    let half = x.len() / 2;
    limbs::window(&mut space[..=half], x, &y[half..], x.len() - half);
}

/// An estimate of a quotient.
pub fn quotient(space: &mut [u64], x: &[u64], y: &[u64]) {
    newton::half_quotient(&mut space[..=x.len()], x, y);
}

/// An estimate of a square root.
pub fn root(space: &mut [u64], x: &[u64], _: &[u64]) {
    newton::root(&mut space[..=x.len()], x, false);
}

/// An exact quotient and its remainder.
pub fn remainder(space: &mut [u64], x: &[u64], y: &[u64]) {
    let (quotient, dividend) = space.split_at_mut(x.len());
    dividend[..x.len()].copy_from_slice(y);
    limbs::shift_into(&mut dividend[x.len()..], x, 1);
    limbs::divide(quotient, dividend, y);
}

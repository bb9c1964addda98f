//! Variables in place of the library's `tuned` module, and their lines of source.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::limbs::Path;

/// Makes each threshold a function that reads a variable.
macro_rules! thresholds {
    ($($(#[$doc:meta])* $name:ident: $($path:ident $value:literal),+;)*) => {
        #[allow(non_upper_case_globals)]
        pub(crate) mod variables {
            use crate::{limbs::Path, threshold::Threshold};
            $(pub(crate) static $name: Threshold =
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
pub fn best_path() -> Path {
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

pub struct Threshold {
    pub name: &'static str,
    /// The values in the source.
    rows: &'static [(Path, usize)],
    value: AtomicUsize,
}

impl Threshold {
    pub const fn new(name: &'static str, rows: &'static [(Path, usize)]) -> Self {
        Self {
            name,
            rows,
            value: AtomicUsize::new(rows[0].1),
        }
    }

    #[inline(always)]
    pub fn get(&self) -> usize {
        self.value.load(Relaxed)
    }

    pub fn set(&self, value: usize) {
        self.value.store(value, Relaxed);
    }

    /// The value that the source has for this very path.
    pub fn written(&self, path: Path) -> Option<usize> {
        self.rows.iter().find(|row| row.0 == path).map(|row| row.1)
    }

    pub fn start(&self, path: Path) {
        self.set(self.written(path).expect("a trial has a row"));
    }

    /// `source` with the present value for `path`.
    pub fn rewrite(&self, source: &str, path: Path) -> String {
        let (name, label) = (format!(" {}:", self.name), format!(" {path:?} "));
        let place = source
            .find(&name)
            .and_then(|line| Some(line + source[line..].find(&label)?));
        let (before, rest) = source.split_at(place.expect("the source has the row") + label.len());
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        format!("{before}{}{after}", self.get())
    }
}

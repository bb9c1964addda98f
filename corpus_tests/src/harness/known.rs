//! The tests that a subject is known to fail.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Verdict;
use crate::engine::shell_word;

/// Lines and the names before the colon, each with whether that row has been met. The line comes
/// first, as it settles most lookups.
pub struct KnownFailures(BTreeMap<(u64, &'static str), AtomicBool>);

impl KnownFailures {
    /// Reads names of the form `NAME:LINE`. Blank ones are passed over, so that the list can be
    /// the lines of a file.
    pub fn new(names: &'static [String]) -> Result<Self, String> {
        let read = |name: &'static str| {
            let parts = name.rsplit_once(':');
            parts
                .and_then(|(family, line)| Some(((line.parse().ok()?, family), false.into())))
                .ok_or_else(|| format!("the known failure {} is not NAME:LINE", shell_word(name)))
        };
        let names = names
            .iter()
            .map(|name| name.trim_start_matches('\u{feff}').trim());
        let names = names.filter(|name| !name.is_empty());
        names.map(read).collect::<Result<_, _>>().map(Self)
    }

    /// Whether this row is listed and was judged.
    #[inline]
    pub fn covers(&self, family: &str, line: u64, verdict: &Verdict) -> bool {
        let is_met = self.0.get(&(line, family));
        is_met
            .inspect(|is_met| is_met.store(true, Relaxed))
            .is_some()
            && !matches!(verdict, Verdict::Unsupported)
    }

    /// The listed rows that [`Self::covers`] has not been asked about, as family and line.
    pub fn unmet(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let unmet = self.0.iter().filter(|(_, is_met)| !is_met.load(Relaxed));
        unmet.map(|(&(line, family), _)| (family, line))
    }
}

/// What to tell about a listed name that no row has.
pub fn stale((family, line): (&str, u64)) -> String {
    format!("the known failure {family}:{line} matches no row; correct it or remove it")
}

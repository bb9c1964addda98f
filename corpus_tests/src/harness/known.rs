//! The tests that a subject is known to fail.

use std::collections::BTreeSet;

use super::quote;
use crate::Verdict;

/// Lines and the names before the colon. The line comes first, as it settles most lookups.
pub struct KnownFailures(BTreeSet<(u64, &'static str)>);

impl KnownFailures {
    /// Reads names of the form `NAME:LINE`. Blank ones are passed over, so that the list can be
    /// the lines of a file.
    pub fn new(names: &'static [String]) -> Result<Self, String> {
        let read = |name: &'static str| {
            let parts = name.rsplit_once(':');
            parts
                .and_then(|(family, line)| Some((line.parse().ok()?, family)))
                .ok_or_else(|| format!("the known failure {} is not NAME:LINE", quote(name)))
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
        self.0.contains(&(line, family)) && !matches!(verdict, Verdict::Unsupported)
    }
}

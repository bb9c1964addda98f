//! The command line's filters. libtest's own rule would let `sin:17` select `asin:170`.

use std::fmt;
use std::num::NonZeroUsize;

use clap::{CommandFactory, FromArgMatches};
use libtest_mimic::Arguments;

use super::setting;

/// A filter of the form `NAME:LINE`.
pub struct RowFilter {
    name: String,
    pub line: u64,
}

/// How well a row filter's name fits a family's; the least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Whole,
    WithoutFormat,
    WithoutPrefix,
}

impl RowFilter {
    fn parse(text: &str) -> Option<Self> {
        let (name, line) = text.rsplit_once(':')?;
        let line = line.parse().ok()?;
        let name = name.to_owned();
        Some(Self { name, line })
    }

    fn fit(&self, family: &str) -> Option<Fit> {
        match family.strip_suffix(&self.name)? {
            "" => Some(Fit::Whole),
            "testfloat::" => Some(Fit::WithoutFormat),
            prefix => prefix.ends_with("::").then_some(Fit::WithoutPrefix),
        }
    }

    /// The rows meant. `find` looks for the filter's line in a family, best fits first, so a
    /// prefixed row is taken only when no row has the bare name.
    ///
    /// Cargo hands a filter to every test binary, so a name that no family has selects nothing,
    /// but a known name without that row is an error.
    pub fn resolve<'a, F: Copy, R>(
        &self,
        families: impl Iterator<Item = (&'a str, F)>,
        mut find: impl FnMut(F) -> Option<R>,
    ) -> Result<Vec<R>, String> {
        let mut candidates: Vec<_> = families
            .filter_map(|(name, family)| Some((self.fit(name)?, family)))
            .collect();
        if candidates.is_empty() {
            return Ok(Vec::new());
        }
        candidates.sort_by_key(|&(fit, _)| fit);
        candidates
            .chunk_by(|a, b| a.0 == b.0)
            .map(|equals| Vec::from_iter(equals.iter().filter_map(|&(_, family)| find(family))))
            .find(|rows| !rows.is_empty())
            .ok_or_else(|| {
                let Self { name, line } = self;
                format!("no test is named `{self}`: line {line} holds no row of `{name}`")
            })
    }
}

impl fmt::Display for RowFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.name, self.line)
    }
}

/// Filters of both kinds: those that name a row, and texts that match whole families.
#[derive(Default)]
struct Patterns {
    rows: Vec<RowFilter>,
    texts: Vec<String>,
}

impl Patterns {
    fn new(filters: impl IntoIterator<Item = String>) -> Self {
        let mut patterns = Self::default();
        for filter in filters {
            match RowFilter::parse(&filter) {
                Some(row) => patterns.rows.push(row),
                None => patterns.texts.push(filter),
            }
        }
        patterns
    }

    fn match_family(&self, family: &str, exact: bool) -> bool {
        // Every row's name goes on with a colon, so `pow:` matches `pow` and not `pown`.
        let stem = format!("{family}:");
        let matches = |text: &String| {
            if exact {
                text == family
            } else {
                stem.contains(text)
            }
        };
        self.texts.iter().any(matches)
    }
}

/// What the command line selects.
pub struct Filters {
    wanted: Patterns,
    skipped: Patterns,
    pub exact: bool,
}

impl Filters {
    /// Parses the process's arguments into the filters and the rest, which selects everything.
    pub fn from_args() -> Result<(Self, Arguments), String> {
        // libtest takes several filters and both spellings, and cargo gives every binary the same.
        let matches = Arguments::command()
            .mut_arg("filter", |filter| {
                filter.num_args(1..).action(clap::ArgAction::Append)
            })
            .mut_arg("nocapture", |flag| flag.alias("no-capture"))
            .get_matches();
        let mut args = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let wanted = matches.get_many::<String>("filter").into_iter().flatten();
        args.filter = None;
        args.test_threads = test_threads(args.test_threads)?;
        let filters = Self {
            wanted: Patterns::new(wanted.cloned()),
            skipped: Patterns::new(args.skip.drain(..)),
            exact: args.exact,
        };
        Ok((filters, args))
    }

    /// Whether all rows of `family` are selected, but for those skipped one by one.
    pub fn take_family(&self, family: &str) -> bool {
        let unfiltered = self.wanted.rows.is_empty() && self.wanted.texts.is_empty();
        (unfiltered || self.wanted.match_family(family, self.exact))
            && !self.skipped.match_family(family, self.exact)
    }

    /// The filters that select single rows.
    pub fn rows(&self) -> &[RowFilter] {
        &self.wanted.rows
    }

    /// Whether `--skip` leaves out this row.
    pub fn skip_row(&self, family: &str, line: u64) -> bool {
        self.skipped_lines(family).any(|skipped| skipped == line)
            || self.skipped.match_family(family, self.exact)
    }

    /// The lines of `family` that `--skip` names one by one.
    pub fn skipped_lines(&self, family: &str) -> impl Iterator<Item = u64> {
        let rows = self.skipped.rows.iter();
        rows.filter_map(move |row| row.fit(family).map(|_| row.line))
    }
}

/// The number of threads that the option or else the environment asks for, by libtest's rules.
/// libtest-mimic ignores the variable, and waits forever for the results of no threads.
fn test_threads(option: Option<usize>) -> Result<Option<usize>, String> {
    const VARIABLE: &str = "RUST_TEST_THREADS";
    // libtest-mimic starts them all, and panics if the system refuses one.
    const MOST_THREADS: usize = 1024;

    let (name, count) = match (option, setting(VARIABLE)) {
        (Some(count), _) => ("--test-threads", count.to_string()),
        (None, Some(count)) => (VARIABLE, count),
        (None, None) => return Ok(None),
    };
    match count.trim().parse::<NonZeroUsize>() {
        Ok(count) => Ok(Some(count.get().min(MOST_THREADS))),
        Err(_) => Err(format!(
            "{name} is `{count}`, but must be a positive integer"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The families in which `filter` selects a row.
    fn resolve(filter: &str) -> Result<Vec<&'static str>, String> {
        let last_lines = [
            ("special::sin", 200),
            ("sin", 100),
            ("asin", 100),
            ("old::f16_eq", 100),
            ("testfloat::f16_eq", 100),
        ];
        let filter = RowFilter::parse(filter).unwrap();
        let families = last_lines.into_iter().map(|family| (family.0, family));
        filter.resolve(families, |(name, last)| {
            (filter.line <= last).then_some(name)
        })
    }

    #[test]
    fn a_row_filter_takes_the_best_fit_that_has_the_row() {
        for (filter, family) in [
            ("sin:17", "sin"),
            ("sin:170", "special::sin"),
            ("special::sin:17", "special::sin"),
            ("f16_eq:17", "testfloat::f16_eq"),
            ("old::f16_eq:17", "old::f16_eq"),
        ] {
            assert_eq!(resolve(filter), Ok(vec![family]), "{filter}");
        }
    }

    #[test]
    fn an_unknown_name_is_quiet_but_a_missing_row_is_an_error() {
        assert_eq!(resolve("in:17"), Ok(vec![]));
        assert!(resolve("asin:170").unwrap_err().contains("`asin:170`"));
    }
}

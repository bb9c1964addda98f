//! The smoke tests: rows that were compiled into the binary.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use libtest_mimic::Trial;

use super::filter::Filters;
use super::{RunResult, Suite, failing, known, tell};
use crate::{NumberedRow, ReadOptions, read_rows};

/// A row file as `smoke_tests!` checked and embedded it.
pub struct SmokeFile {
    /// Its path, from which the reader takes what the rows do not say.
    pub path: &'static str,
    /// The name of its row format, if the manifest gives one.
    pub format: Option<&'static str>,
    /// Its content.
    pub bytes: &'static [u8],
    /// The name before the colon and the line of each row, in the order of the file.
    pub rows: &'static [(&'static str, u64)],
}

impl SmokeFile {
    fn read(&self) -> Vec<NumberedRow> {
        const CHECKED: &str = "the macro has read the same file";
        let options = ReadOptions {
            format: self.format.map(|name| name.parse().expect(CHECKED)),
            ..ReadOptions::default()
        };
        read_rows(self.path, self.bytes, &options).expect(CHECKED)
    }

    /// One trial per row. The first that runs reads the file for all.
    fn trials(&'static self, suite: Suite) -> impl Iterator<Item = Trial> {
        let rows = Arc::new(LazyLock::new(|| self.read()));
        self.rows
            .iter()
            .enumerate()
            .map(move |(index, (family, line))| {
                let rows = Arc::clone(&rows);
                Trial::ignorable_test(format!("{family}:{line}"), move || {
                    let verdict = rows[index].row.judge(suite.subject);
                    suite.reach.record(&verdict);
                    Ok(suite.outcome(family, *line, &verdict)?)
                })
            })
    }
}

pub fn run(suite: Suite, files: &'static [SmokeFile]) -> RunResult {
    let (filters, mut args) = Filters::from_args()?;
    let compiled = || files.iter().flat_map(|file| file.rows.iter().copied());
    let stale = stale_known_failures(suite, compiled(), &filters);
    let rows = || compiled().chain(stale.iter().copied());

    let mut selected: BTreeSet<_> = rows().filter(|row| filters.take_family(row.0)).collect();
    for filter in filters.rows() {
        let families = rows().map(|row| (row.0, row));
        selected.extend(filter.resolve(families, |row| (row.1 == filter.line).then_some(row))?);
    }
    selected.retain(|&(family, line)| !filters.skip_row(family, line));
    let runs_tests = !(args.list || args.ignored || args.bench);
    let meets_every_row = runs_tests && selected.len() == rows().count();
    let reach = suite.reach_trial(&filters, &args, move || {
        let rows = files.iter().flat_map(SmokeFile::read);
        for row in rows.take_while(|_| !suite.is_reached()) {
            suite.reach.record(&row.row.judge(suite.subject));
        }
        true
    });

    // libtest-mimic gets every row and the choice by exact names, so that it counts the rest as
    // filtered out. Naming a lone row is quicker than skipping all others.
    let name = |(family, line)| format!("{family}:{line}");
    args.exact = true;
    match selected.first() {
        Some(&only) if selected.len() == 1 && reach.is_none() => args.filter = Some(name(only)),
        _ => {
            args.skip = rows()
                .filter(|row| !selected.contains(row))
                .map(name)
                .collect()
        }
    }
    let trials = files.iter().flat_map(|file| file.trials(suite));
    let stale = (stale.iter()).map(|&row| failing(&name(row), known::stale(row)));
    let conclusion = libtest_mimic::run(&args, trials.chain(stale).chain(reach).collect());
    suite.check_reach(&filters, meets_every_row)?;
    Ok(!conclusion.has_failed())
}

/// The known failures that name a line without a row. Those that name no smoke file at all may be
/// meant for a gate with the same subject, so they only get a note.
fn stale_known_failures(
    suite: Suite,
    rows: impl Iterator<Item = (&'static str, u64)>,
    filters: &Filters,
) -> Vec<(&'static str, u64)> {
    let rows = LazyCell::new(|| BTreeSet::from_iter(rows));
    let has_family = |family| {
        rows.range((family, 0)..=(family, u64::MAX))
            .next()
            .is_some()
    };
    let rowless = suite.known.unmet().filter(|row| !rows.contains(row));
    let (stale, mut foreign): (Vec<_>, Vec<_>) = rowless.partition(|row| has_family(row.0));
    foreign.retain(|row| filters.take_family(row.0));
    if let [(family, line), ..] = foreign[..] {
        tell(format_args!(
            "warning: no smoke file has the name of {} known failure(s), such as {family}:{line}",
            foreign.len()
        ));
    }
    stale
}

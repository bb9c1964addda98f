//! The gate: turns the selected rows of large corpora into trials, in bounded memory.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::{mem, thread};

use libtest_mimic::{Arguments, Completion, FormatSetting, Trial};

use super::filter::{Filters, RowFilter};
use super::generator::{self, Generator};
use super::source::{OnRow, Source, Wanted};
use super::tally::Tally;
use super::{
    RunResult, Suite, failing, is_switched_on, is_under_nextest, known, setting, tell, unsupported,
    unwritable,
};
use crate::engine::Engine;
use crate::manifest::{self, Manifest, Tier};
use crate::{Summary, Unjudged, Verdict, external};

const EACH_ROW: &str = "BIN_FLOAT_EACH_ROW";
const NAN_POLICY: &str = "BIN_FLOAT_NAN_POLICY";
const REQUIRE_CORPORA: &str = "BIN_FLOAT_REQUIRE_CORPORA";

/// libtest-mimic needs all trials of a run in memory, so no run has more than this many.
const MOST_TRIALS: usize = 100_000;

/// Decompressing and generating are serial, so several sources share the threads. Each has its
/// dictionary and each thread its chunks; these limits keep the two under 200 MB.
const MOST_SOURCES_AT_ONCE: usize = 4;
const MOST_THREADS: usize = 48;

/// The failed rows that a file's trial keeps for its message; others are printed as they fail.
const MOST_REPORTS_KEPT: usize = 10;

pub fn run(suite: Suite, manifest: &Path) -> RunResult {
    let (filters, mut args) = Filters::from_args()?;
    let nan_policy = setting(NAN_POLICY).map(|name| name.parse()).transpose();
    let nan_policy = nan_policy.map_err(|error| format!("{NAN_POLICY}: {error}"))?;
    let suite = suite.depending_on(&[NAN_POLICY]);
    let mut stale = Vec::new();
    let generator = Generator::requested()?;
    // The subject's functions are meant for the manifest's rows, and a generator has only some.
    let is_listed = generator.is_none();
    let (suite, mut sources) = match generator {
        Some(generator) => (
            suite.depending_on(&generator::VARIABLES),
            Source::generated(&generator),
        ),
        None => {
            let manifest = Manifest::load(manifest).map_err(|fault| fault.to_string())?;
            let sources = Source::listed(&manifest).map_err(|fault| fault.to_string())?;
            stale = unlisted_known_failures(suite, &manifest);
            (suite.depending_on(&external::VARIABLES), sources)
        }
    };
    for source in &mut sources {
        source.set_nan_policy(nan_policy);
    }
    let sources: &'static [Source] = sources.leak();

    // Only absent files are ignored before they run, so `--ignored` need read nothing.
    let only_absent = args.ignored;
    let selection: Vec<_> = sources
        .iter()
        .filter(|source| !only_absent || source.absence().is_some())
        .map(|source| {
            let is_taken = |&group: &usize| filters.take_family(&source.groups[group].name);
            (
                source,
                Vec::from_iter((0..source.groups.len()).filter(is_taken)),
            )
        })
        .filter(|(_, groups)| !groups.is_empty())
        .collect();
    let by_row = is_run_by_row(&selection, &filters);

    let threads = args
        .test_threads
        .or(thread::available_parallelism().ok().map(Into::into));
    let threads = threads.unwrap_or(1).clamp(1, MOST_THREADS);
    let at_once = if by_row {
        1
    } else {
        selection.len().clamp(1, threads.min(MOST_SOURCES_AT_ONCE))
    };
    args.test_threads = Some(at_once);
    let engine = Engine::new(if args.list { &Unjudged } else { suite.subject })
        .with_threads(NonZeroUsize::new(threads.div_ceil(at_once)).expect("there is a thread"));
    let gate = Gate {
        suite,
        engine,
        tally: Arc::new(Mutex::new(Tally::new(sources))),
        read_whole: Arc::default(),
    };
    let mut runner = Runner {
        args,
        trials: Vec::new(),
        failed: false,
    };

    for filter in filters.rows() {
        runner.extend(gate.named_rows(sources, filter, &filters)?);
    }
    let mut waiting = Vec::new();
    for (source, groups) in selection {
        if let Some(remedy) = source.absence() {
            let absent = |&group: &usize| gate.absent(source, &source.groups[group].name, remedy);
            waiting.extend(groups.iter().map(absent));
        } else if by_row {
            gate.each_row(source, &groups, &filters, &mut runner);
        } else {
            // The trials that do the work go first, so that no thread waits while work is left.
            let mut trials = gate.each_group(source, groups).into_iter();
            runner.extend(trials.next());
            waiting.extend(trials);
        }
    }
    runner.extend(waiting);
    if is_listed {
        let gate = gate.clone();
        runner.extend(suite.reach_trial(&filters, &runner.args, move || gate.probe(sources)));
    }
    runner.run();

    if runner.args.list {
        return Ok(true);
    }
    match runner.args.format {
        Some(FormatSetting::Json) => write!(io::stderr(), "{}", gate.tally()),
        _ => write!(io::stdout(), "{}", gate.tally()),
    }
    .map_err(unwritable)?;
    stale.extend(suite.known.unmet().filter(|&(family, line)| {
        gate.read_whole().contains(family) && !filters.skip_row(family, line)
    }));
    for &row in &stale {
        tell(format_args!("error: {}", known::stale(row)));
    }
    let mut groups = sources.iter().flat_map(|source| &source.groups);
    let met_every_row = groups.all(|group| {
        gate.read_whole().contains(&group.name)
            && filters.skipped_lines(&group.name).next().is_none()
    });
    suite.check_reach(&filters, is_listed && met_every_row)?;
    Ok(!runner.failed && stale.is_empty())
}

/// The known failures that name no file of any tier, since smoke tests may share the subject.
fn unlisted_known_failures(suite: Suite, manifest: &Manifest) -> Vec<(&'static str, u64)> {
    let files = manifest.files(&[Tier::Smoke, Tier::Gate, Tier::External]);
    let listed = BTreeSet::from_iter(files.flat_map(|(corpus, file)| {
        (file.rows.keys()).map(|family| manifest::test_name(corpus.prefix.as_deref(), family))
    }));
    let is_generated = |family: &str| family.split("::").next() == Some(generator::PREFIX);
    let known = suite.known.unmet();
    Vec::from_iter(known.filter(|row| !listed.contains(row.0) && !is_generated(row.0)))
}

/// Whether the selection gets a trial for each row rather than for each group.
fn is_run_by_row(selection: &[(&Source, Vec<usize>)], filters: &Filters) -> bool {
    let groups = || {
        let present = selection
            .iter()
            .filter(|(source, _)| source.absence().is_none());
        present.flat_map(|(source, groups)| groups.iter().map(|&group| &source.groups[group]))
    };
    let rows = groups().fold(0, |rows: u64, group| rows.saturating_add(group.rows));
    // cargo-nextest starts a process for each listed name, and `--exact` asks for a group as such.
    let wants_groups = is_under_nextest() || filters.exact;
    is_switched_on(EACH_ROW)
        || groups().any(|group| filters.skipped_lines(&group.name).next().is_some())
        || (rows <= MOST_TRIALS as u64 && !wants_groups)
}

/// Hands trials to libtest-mimic, in several runs if there are too many for one.
struct Runner {
    args: Arguments,
    trials: Vec<Trial>,
    failed: bool,
}

impl Runner {
    fn extend(&mut self, trials: impl IntoIterator<Item = Trial>) {
        for trial in trials {
            if self.trials.len() >= MOST_TRIALS {
                self.run();
            }
            self.trials.push(trial);
        }
    }

    fn run(&mut self) {
        self.failed |= libtest_mimic::run(&self.args, mem::take(&mut self.trials)).has_failed();
    }
}

/// Makes trials.
#[derive(Clone)]
struct Gate {
    suite: Suite,
    engine: Engine<'static>,
    tally: Arc<Mutex<Tally>>,
    /// The groups of which every row has been met.
    read_whole: Arc<Mutex<BTreeSet<String>>>,
}

/// What one group's trial reports.
#[derive(Clone, Default)]
struct GroupResult {
    summary: Summary,
    reports: Vec<String>,
}

impl Gate {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().expect("counting does not panic")
    }

    fn read_whole(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.read_whole.lock().expect("inserting does not panic")
    }

    fn scan(&self, source: &Source, wanted: Wanted, on_row: OnRow) -> Result<(), String> {
        source.scan(self.engine, wanted, on_row)?;
        if let Wanted::Groups(groups) = wanted {
            let names = groups
                .iter()
                .map(|&group| source.groups[group].name.clone());
            self.read_whole().extend(names);
        }
        Ok(())
    }

    /// Judges sources until the subject is reached. Returns whether those were there and whole.
    fn probe(&self, sources: &[Source]) -> bool {
        let (reach, mut are_whole) = (self.suite.reach, true);
        for source in sources.iter().take_while(|_| !self.suite.is_reached()) {
            let groups = Vec::from_iter(0..source.groups.len());
            let record = &mut |_, _, verdict: &Verdict| reach.record(verdict);
            if source
                .scan(self.engine, Wanted::Groups(&groups), record)
                .is_err()
            {
                reach.record_ignored();
                are_whole = false;
            }
        }
        are_whole
    }

    /// The trial of a row that has been judged.
    fn row(&self, group: &str, line: u64, verdict: &Verdict) -> Trial {
        let name = format!("{group}:{line}");
        let outcome = self.suite.outcome(group, line, verdict);
        Trial::ignorable_test(name, || Ok(outcome?))
    }

    /// Adds a row to `summary`, or to the corpus's known failures.
    #[inline]
    fn count(
        &self,
        source: &Source,
        group: &str,
        line: u64,
        verdict: &Verdict,
        summary: &mut Summary,
    ) {
        self.suite.reach.record(verdict);
        match (self.suite.known.covers(group, line, verdict), verdict) {
            (false, _) => summary.record(verdict),
            (true, Verdict::Failed(_)) => self
                .tally()
                .add_known_failure(source, format!("{group}:{line}")),
            (true, _) => summary.failed += 1,
        }
    }

    fn absent(&self, source: &Source, name: &str, remedy: &str) -> Trial {
        self.suite.reach.record_ignored();
        self.tally().add_absent(source, remedy);
        failing(name, remedy.to_owned()).with_ignored_flag(!is_switched_on(REQUIRE_CORPORA))
    }

    /// Passes over `source` and gives each row's trial to `take`.
    fn judge_rows(
        &self,
        source: &Source,
        wanted: Wanted,
        filters: &Filters,
        mut take: impl FnMut(Trial),
    ) -> Result<(), String> {
        let mut summary = Summary::default();
        let result = self.scan(source, wanted, &mut |group, line, verdict| {
            let group = &source.groups[group].name;
            if !filters.skip_row(group, line) {
                self.count(source, group, line, verdict, &mut summary);
                take(self.row(group, line, verdict));
            }
        });
        if summary.total() + summary.unsupported > 0 || result.is_err() {
            self.tally().add(source, summary, result.is_ok());
        }
        result
    }

    /// The trials that one `NAME:LINE` filter selects, and no other filter does.
    fn named_rows(
        &self,
        sources: &[Source],
        filter: &RowFilter,
        filters: &Filters,
    ) -> Result<Vec<Trial>, String> {
        let line = filter.line;
        let groups = sources.iter().flat_map(|source| {
            let groups = source.groups.iter().enumerate();
            groups.map(move |(index, group)| (group.name.as_str(), (source, index)))
        });
        let trials = filter.resolve(groups, |(source, group)| {
            let family = &source.groups[group].name;
            let name = format!("{family}:{line}");
            if filters.take_family(family) || filters.skip_row(family, line) {
                return Some(None);
            }
            if let Some(remedy) = source.absence() {
                return Some(Some(self.absent(source, &name, remedy)));
            }
            let mut trial = None;
            let wanted = Wanted::Row { group, line };
            match self.judge_rows(source, wanted, filters, |row| trial = Some(row)) {
                Ok(()) => trial.map(Some),
                Err(fault) => Some(Some(failing(&name, fault))),
            }
        })?;
        Ok(trials.into_iter().flatten().collect())
    }

    /// One trial per row and, if the source is not whole, a failing one per group.
    fn each_row(&self, source: &Source, groups: &[usize], filters: &Filters, runner: &mut Runner) {
        let wanted = Wanted::Groups(groups);
        if let Err(fault) = self.judge_rows(source, wanted, filters, |row| runner.extend([row])) {
            let names = groups.iter().map(|&group| &source.groups[group].name);
            runner.extend(names.map(|name| failing(name, fault.clone())));
        }
    }

    /// One trial per group. The first that runs passes over the source for all, since a solid
    /// archive can only be read from its start.
    fn each_group(&self, source: &'static Source, groups: Vec<usize>) -> Vec<Trial> {
        let (gate, wanted) = (self.clone(), groups.clone());
        let results = Arc::new(LazyLock::new(move || gate.judge_groups(source, &wanted)));
        let trial = |group: usize| {
            let results = Arc::clone(&results);
            Trial::ignorable_test(&source.groups[group].name, move || {
                let (results, whole) = &**results;
                Ok(results[group].outcome(whole)?)
            })
        };
        groups.into_iter().map(trial).collect()
    }

    fn judge_groups(
        &self,
        source: &Source,
        groups: &[usize],
    ) -> (Vec<GroupResult>, Result<(), String>) {
        let mut results = vec![GroupResult::default(); source.groups.len()];
        let whole = self.scan(
            source,
            Wanted::Groups(groups),
            &mut |group, line, verdict| {
                let GroupResult { summary, reports } = &mut results[group];
                let (group, failed_before) = (&source.groups[group].name, summary.failed);
                self.count(source, group, line, verdict, summary);
                if summary.failed > failed_before
                    && let Err(report) = self.suite.outcome(group, line, verdict)
                {
                    if reports.len() < MOST_REPORTS_KEPT {
                        reports.push(report);
                    } else {
                        tell(format_args!("{report}\n"));
                    }
                }
            },
        );
        let mut total = Summary::default();
        results.iter().for_each(|result| total += result.summary);
        self.tally().add(source, total, whole.is_ok());
        (results, whole)
    }
}

impl GroupResult {
    fn outcome(&self, whole: &Result<(), String>) -> Result<Completion, String> {
        let Self { summary, reports } = self;
        let mut parts = reports.clone();
        match summary.failed - reports.len() as u64 {
            0 => {}
            more => parts.push(format!("{more} more failed rows are printed above")),
        }
        parts.extend(whole.clone().err());
        match (parts.is_empty(), summary.passed) {
            (true, 0) => Ok(unsupported()),
            (true, _) => Ok(Completion::Completed),
            (false, _) => Err(format!("{summary}\n\n{}", parts.join("\n\n"))),
        }
    }
}

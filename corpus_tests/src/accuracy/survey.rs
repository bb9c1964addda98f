//! The inputs that tell the truth about a function: samples, edges, hard cases and a search.

use std::sync::Arc;

use bin_float::BinaryInterchangeFormat as Format;

use super::{
    Choice, Error, Progress, Runner, Spread, Sweep,
    inputs::{Point, Span, edge_inputs},
    runner::Queue,
    search::Search,
    subject::BatchSubject,
    worker::{BATCH_ROWS, Batch},
};
use crate::{
    InputRow, Operation, Shard, TestFloatFunction,
    ulp::{Origin, Report, c_names, is_measurable},
};

/// The default number of evaluations in the search of one function.
const SEARCH: u64 = 1_500_000;
/// The same for a function that is exact or a single rounding, and so has no error to climb.
const SHORT_SEARCH: u64 = 50_000;

/// A look for the worst error of some functions.
///
/// Each gets random samples, from which alone come the shares of correct and faithful results; its
/// special values, exact cases, thresholds, zeros and poles; any [`cases`](Self::cases); and a search that
/// narrows in on the largest errors. The [module](super) has an example.
#[derive(Clone, Debug)]
pub struct Survey {
    /// What is measured. Each has a set in the report.
    pub functions: Vec<TestFloatFunction>,
    /// Keeps all inputs within these ranges, as in [`Sweep::new`].
    pub ranges: Vec<String>,
    /// How many samples each function gets.
    pub samples: u64,
    /// Where they fall. `Uniform` gives way to `Logarithmic` in a range without an end.
    pub spread: Spread,
    /// The search's evaluations for each function, or `None` for a number that suits the function.
    pub search: Option<u64>,
    /// Chooses the samples and steers the search.
    pub seed: u64,
    /// More inputs, of which each function takes its own. There are none by default; `binfloat ulp`
    /// puts its hard cases here, and [`mining`](super::mining) finds such cases.
    pub cases: Vec<InputRow>,
}

impl Survey {
    /// The default survey of `functions`, over all their arguments.
    pub fn of(functions: impl IntoIterator<Item = TestFloatFunction>) -> Self {
        Self {
            functions: functions.into_iter().collect(),
            ranges: Vec::new(),
            samples: 100_000,
            spread: Spread::Mixed,
            search: None,
            seed: 1,
            cases: Vec::new(),
        }
    }

    /// Every function of `format` that can be measured, and for which C has a name.
    pub fn functions_of(format: Format) -> impl Iterator<Item = TestFloatFunction> {
        (Operation::ALL.iter())
            .filter_map(move |&operation| TestFloatFunction::new(format, operation))
            .filter(|&function| is_measurable(function) && !c_names(function).is_empty())
    }

    /// About how many of its rows are in `shard`, without the edges and hard cases.
    pub fn rows(&self, shard: Shard) -> u64 {
        let rows = |&function| self.samples.saturating_add(self.evaluations(function));
        self.functions.iter().map(rows).fold(0, u64::saturating_add) / shard.count()
    }

    /// The name that a report gives to these inputs.
    pub fn name(&self) -> String {
        match self.ranges.join(" x ") {
            ranges if ranges.is_empty() => "survey".into(),
            ranges => format!("survey of {ranges}"),
        }
    }

    fn evaluations(&self, function: TestFloatFunction) -> u64 {
        let default = if function.operation().is_certified() {
            SEARCH
        } else {
            SHORT_SEARCH
        };
        self.search.unwrap_or(default)
    }

    fn samples_of(&self, function: TestFloatFunction) -> Result<Sweep, Error> {
        let is_bounded = Span::all_of(function, &self.ranges)?
            .iter()
            .all(Span::is_bounded);
        let choice = Choice::Samples {
            count: self.samples,
            seed: self.seed,
            spread: match self.spread {
                Spread::Uniform if !is_bounded => Spread::Logarithmic,
                spread => spread,
            },
        };
        let mut sweep = Sweep::new(function, &self.ranges, choice)?;
        sweep.name = self.name().into();
        Ok(sweep)
    }

    /// The edges and the hard cases that lie in the ranges.
    fn fixed_inputs(&self, samples: &Sweep) -> Vec<Point> {
        let mut points = edge_inputs(samples.function);
        let cases = self
            .cases
            .iter()
            .filter(|case| case.function() == samples.function);
        points.extend(cases.map(|case| {
            std::array::from_fn(|place| case.arguments().get(place).copied().unwrap_or(0))
        }));
        points.retain(|point| {
            (samples.spans.iter().zip(point)).all(|(span, &bits)| span.contains(bits))
        });
        points
    }
}

/// Queues one shard of a survey. A function's rows are numbered: samples, fixed inputs, search.
struct Feeder<'a> {
    survey: &'a Survey,
    runner: &'a Runner<'a>,
    rows_queued: u64,
}

impl Feeder<'_> {
    /// Lanes are dealt to the shards in turn, from the function's `place` in the survey on.
    fn feed(&mut self, place: u64, samples: &Sweep, queue: &mut Queue) -> Result<(), String> {
        let (function, shard) = (samples.function, self.runner.shard);
        samples.feed(shard, queue, |rows| self.count(rows))?;
        let evaluations = self.survey.evaluations(function);
        if queue.lacks(function) {
            self.count(evaluations / shard.count());
            return Ok(());
        }

        let fixed = self.survey.fixed_inputs(samples);
        let numbered = (self.survey.samples..).zip(&fixed);
        let ours = Vec::from_iter(numbered.filter(|&(index, _)| shard.contains(index)));
        for rows in ours.chunks(BATCH_ROWS) {
            let mut batch = Batch::new(&samples.name, function, |_| Origin::Edge);
            for &(index, point) in rows {
                batch.push(index + 1, &point[..samples.spans.len()]);
            }
            queue.push(function, move |worker| worker.measure(&batch).map(drop))?;
        }

        let first_row = self.survey.samples + fixed.len() as u64 + 1;
        let search = Arc::new(Search::new(samples, self.survey.seed));
        for lane in Search::lanes(first_row, evaluations) {
            if shard.contains(place + lane.index) {
                let (search, rows) = (Arc::clone(&search), lane.rows.end - lane.rows.start);
                queue.push(function, move |worker| search.run(lane, worker))?;
                self.count(rows);
            }
        }
        Ok(())
    }

    fn count(&mut self, rows: u64) {
        self.rows_queued += rows;
        (self.runner.progress)(Progress {
            rows: self.rows_queued,
            position: self.rows_queued,
        });
    }
}

impl Runner<'_> {
    /// Looks for the worst errors of `subject`. Those that it finds are a lower bound.
    ///
    /// # Errors
    ///
    /// If a range cannot be read, or the subject fails or lacks a function.
    pub fn survey(&self, subject: &dyn BatchSubject, survey: &Survey) -> Result<Report, Error> {
        let sweeps = (survey.functions.iter()).map(|&function| survey.samples_of(function));
        let sweeps: Vec<Sweep> = sweeps.collect::<Result<_, _>>()?;
        let mut feeder = Feeder {
            survey,
            runner: self,
            rows_queued: 0,
        };
        let mut numbered = (0..).zip(&sweeps);
        self.run(subject, |queue| {
            Ok(numbered.try_for_each(|(place, samples)| feeder.feed(place, samples, queue))?)
        })
    }
}

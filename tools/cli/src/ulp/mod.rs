//! `binfloat ulp`: measures the error of someone's functions.

pub mod host;
mod outcome;

use std::{cell::RefCell, env, io, num::NonZeroUsize, path::PathBuf, time::Duration};

use bin_float::{BinaryInterchangeFormat as Format, BinaryRoundingMode};
use clap::{ArgGroup, builder::TypedValueParser, value_parser};
use corpus_tests::{
    ReadOptions, RowFormat, Shard, TestFloatFunction,
    accuracy::{
        self, BatchSubject, Choice, Library, Program, Runner, Spread, Standard, Survey, Sweep,
    },
    parse_rounding,
    ulp::{Report, function_name, function_named},
};

use crate::{
    inputs::Inputs,
    output::{Destination, printable},
    progress::Progress,
    run::{Kind, Run},
    status::{Refusal, Status, complain},
    survey, threads,
};
pub use outcome::Outcome;

const SAMPLES_OF_A_RANGE: u64 = 1_000_000;

/// Measures the error of a library's functions in units in the last place.
///
/// The inputs are files, samples of a --range, or every number (--exhaustive). With none of these,
/// or with --search, they are a survey: samples, special values, thresholds, zeros and poles, hard
/// cases, and a search for the largest error. Several subjects may be given.
#[derive(clap::Args)]
#[command(group(ArgGroup::new("subjects").required(true).multiple(true)))]
#[command(group(ArgGroup::new("generated").multiple(true).conflicts_with("files")))]
pub struct Arguments {
    /// Hard cases or CORE-MATH .wc files: plain, .xz, .tar.xz, folders, or - for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Measure a shared library, such as libm.so.6, by C's names
    #[arg(long, value_name = "LIBRARY", group = "subjects")]
    lib: Vec<PathBuf>,

    /// The library's name for the one function that is measured
    #[arg(long, value_name = "NAME", requires = "lib")]
    symbol: Option<String>,

    /// Measure Rust's standard library
    #[arg(long, group = "subjects")]
    std: bool,

    /// Measure a command that answers on standard output; no shell is involved
    #[arg(long, value_name = "COMMAND", group = "subjects")]
    program: Vec<String>,

    /// The function, such as sin, expf or f128_log [default: from each file, or all]
    #[arg(long, value_name = "F")]
    function: Option<String>,

    /// The format of --function or of the survey: binary16, binary32, binary64 or binary128
    #[arg(long, value_name = "FORMAT", value_parser = parse_format)]
    format: Option<Format>,

    /// The subject's rounding: ties-to-even, toward-zero, toward-positive, toward-negative, ...
    #[arg(long, value_name = "R", value_parser = parse_rounding, default_value = "ties-to-even")]
    rounding: BinaryRoundingMode,

    /// Take arguments from A up to, but without, B; repeat it to give each argument its own
    #[arg(
        long,
        value_name = "A..B",
        group = "generated",
        requires = "function",
        allow_hyphen_values = true
    )]
    range: Vec<String>,

    /// How many random samples to take [default: 1000000 of a range, 100000 in a survey]
    #[arg(long, value_name = "N", group = "generated")]
    #[arg(value_parser = value_parser!(u64).range(1..1 << 62))]
    samples: Option<u64>,

    /// Evaluations in each function's search for its largest error [default: 1500000 in a survey]
    #[arg(long, value_name = "N", group = "generated")]
    #[arg(value_parser = value_parser!(u64).range(..1 << 62))]
    search: Option<u64>,

    /// Chooses the samples and steers the search
    #[arg(long, value_name = "N", group = "generated", default_value_t = 1)]
    seed: u64,

    /// Sample every binade of the range alike, rather than uniformly
    #[arg(long, requires = "range")]
    logarithmic: bool,

    /// Take every input of the format, or of the range: at most 2^32
    #[arg(long, group = "generated", requires = "function")]
    #[arg(conflicts_with_all = ["samples", "search", "seed", "logarithmic"])]
    exhaustive: bool,

    /// Skip detection: hard-cases or inputs
    #[arg(long, value_name = "FORMAT", requires = "files")]
    row_format: Option<RowFormat>,

    /// Exit with status 1 if an error is larger than this, or a special value is wrong
    #[arg(long, value_name = "X", value_parser = parse_limit)]
    max_ulp: Option<f64>,

    #[command(flatten)]
    to: Destination,

    /// Also write a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Measure only the rows whose index, from 0, is I modulo N
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,

    /// How many copies of the subject to run [default: all cores, or 1 for a program]
    #[arg(long, value_name = "N", value_parser = threads::parser())]
    threads: Option<NonZeroUsize>,

    /// Give up on a subject that takes this long for one row
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    #[arg(value_parser = value_parser!(u64).range(1..=1_000_000).map(Duration::from_secs))]
    timeout: Duration,
}

fn parse_format(name: &str) -> Result<Format, &'static str> {
    (format!("{name}_add")
        .parse()
        .map(|sum: TestFloatFunction| sum.format()))
    .map_err(|_| "expected binary16, binary32, binary64 or binary128")
}

fn parse_limit(text: &str) -> Result<f64, &'static str> {
    (text.parse().ok())
        .filter(|limit| (0.0..=f64::MAX).contains(limit))
        .ok_or("expected a number of ulps, such as 0.5")
}

/// The inputs that the options ask for.
enum Work {
    Files(ReadOptions),
    Sweep(Sweep),
    Survey(Survey),
}

impl Arguments {
    fn libraries(&self) -> io::Result<Vec<Library>> {
        let library = |path: &PathBuf| {
            Ok(Library {
                path: path.clone(),
                symbol: self.symbol.clone(),
                spelling: self.function.clone(),
                host: (env::current_exe()?, vec![host::COMMAND.into(), "--".into()]),
                timeout: self.timeout,
            })
        };
        self.lib.iter().map(library).collect()
    }

    /// Each with the number of its copies. A program may not bear being run twice.
    fn subjects(&self, libraries: &[Library]) -> Vec<(Box<dyn BatchSubject>, NonZeroUsize)> {
        let mut all: Vec<(Box<dyn BatchSubject>, _)> = Vec::new();
        let threads = self.threads.unwrap_or_else(threads::cores);
        all.extend(
            libraries
                .iter()
                .map(|library| (Box::new(library.clone()) as _, threads)),
        );
        all.extend(self.std.then(|| (Box::new(Standard) as _, threads)));
        all.extend(self.program.iter().map(|command| {
            let (command, timeout) = (command.clone(), self.timeout);
            (
                Box::new(Program { command, timeout }) as _,
                self.threads.unwrap_or(NonZeroUsize::MIN),
            )
        }));
        all
    }

    fn work(&self) -> Result<Work, Refusal> {
        let named = |name| {
            function_named(name, self.format).map_err(|cause| format!("--function: {cause}"))
        };
        let function = self.function.as_deref().map(named).transpose()?;
        let is_sweep = self.exhaustive || (!self.range.is_empty() && self.search.is_none());
        Ok(match function {
            None if !self.files.is_empty() && self.format.is_some() => {
                return Err("with files, --format needs --function".into());
            }
            _ if !self.files.is_empty() => Work::Files(self.read_options(function)),
            Some(function) if is_sweep => {
                Work::Sweep(Sweep::new(function, &self.range, self.choice())?)
            }
            _ => Work::Survey(self.survey(function)),
        })
    }

    fn read_options(&self, function: Option<TestFloatFunction>) -> ReadOptions {
        // A name without a format leaves that to the file.
        let fits = |format| {
            function_named(self.function.as_deref().unwrap_or_default(), Some(format)).is_ok()
        };
        let is_open = self.format.is_none() && fits(Format::BINARY32) && fits(Format::BINARY64);
        ReadOptions {
            format: self.row_format,
            function: function.map(|function| match is_open {
                true => function.operation().to_string(),
                false => function_name(function),
            }),
            ..ReadOptions::default()
        }
    }

    fn spread(&self) -> Spread {
        if self.logarithmic {
            Spread::Logarithmic
        } else {
            Spread::Uniform
        }
    }

    fn choice(&self) -> Choice {
        match self.exhaustive {
            true => Choice::Every,
            false => Choice::Samples {
                count: self.samples.unwrap_or(SAMPLES_OF_A_RANGE),
                seed: self.seed,
                spread: self.spread(),
            },
        }
    }

    fn survey(&self, function: Option<TestFloatFunction>) -> Survey {
        let mut survey = match (function, self.format) {
            (Some(function), _) => Survey::of([function]),
            (_, Some(format)) => Survey::of(Survey::functions_of(format)),
            _ => Survey::of(
                [Format::BINARY32, Format::BINARY64]
                    .into_iter()
                    .flat_map(Survey::functions_of),
            ),
        };
        if !self.range.is_empty() {
            (survey.samples, survey.spread) = (SAMPLES_OF_A_RANGE, self.spread());
        }
        Survey {
            ranges: self.range.clone(),
            samples: self.samples.unwrap_or(survey.samples),
            search: self.search,
            seed: self.seed,
            cases: survey::hard_cases(),
            ..survey
        }
    }

    fn measure(
        &self,
        subject: &dyn BatchSubject,
        threads: NonZeroUsize,
        work: &Work,
        inputs: &Inputs,
    ) -> Result<Report, accuracy::Error> {
        let bar = RefCell::new(Progress::new(|| match work {
            Work::Files(_) => inputs.stored_size(),
            Work::Sweep(sweep) => Some(sweep.rows(self.shard)),
            Work::Survey(survey) => Some(survey.rows(self.shard)),
        }));
        let runner = Runner {
            rounding: self.rounding,
            threads,
            shard: self.shard,
            progress: &|done| {
                bar.borrow_mut()
                    .update(done.position, format_args!("{} rows", done.rows))
            },
        };
        let measured = match work {
            Work::Files(options) => runner.files(subject, inputs.open(options.clone())),
            Work::Sweep(sweep) => runner.sweep(subject, sweep),
            Work::Survey(survey) => runner.survey(subject, survey),
        };
        let mut report = match measured {
            // The outcome says whether that is an error, after it has shown the rest.
            Err(accuracy::Error::Lacking(report)) => *report,
            measured => measured?,
        };
        report.subject = printable(&report.subject);
        report
            .sets
            .iter_mut()
            .for_each(|set| set.name = printable(&set.name));
        Ok(report)
    }

    /// What tells this run from others.
    fn identity(
        &self,
        outcome: &Outcome,
        work: &Work,
        libraries: &[Library],
        inputs: &Inputs,
    ) -> Run {
        let names = Vec::from_iter(outcome.subjects.iter().map(|report| &*report.subject));
        let generated = match work {
            Work::Files(_) => None,
            Work::Sweep(_) => Some(self.choice().describe(&self.range)),
            Work::Survey(survey) => {
                let (count, seed, spread) = (survey.samples, survey.seed, survey.spread);
                Some(
                    Choice::Samples {
                        count,
                        seed,
                        spread,
                    }
                    .describe(&self.range),
                )
            }
        };
        let options = [
            ("subject", Some(names.join(", "))),
            ("rounding", Some(format!("{:?}", self.rounding))),
            ("function", self.function.clone()),
            ("format", self.format.map(|format| format.to_string())),
            (
                "row-format",
                self.row_format.map(|format| format.to_string()),
            ),
            ("max-ulp", self.max_ulp.map(|limit| limit.to_string())),
            ("inputs", generated),
            ("search", self.search.map(|count| count.to_string())),
            (
                "survey",
                outcome.survey.then(|| env!("CARGO_PKG_VERSION").into()),
            ),
        ];
        // A library that was built again between two shards is another subject.
        let libraries = Vec::from_iter(libraries.iter().map(Library::location));
        let libraries = Inputs::new(libraries.iter().filter(|path| path.is_file()), self.to.json);
        let files = [inputs.digests(), libraries.digests()].concat();
        Run::new(Kind::Ulp, self.shard, options, files)
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let (libraries, work) = (arguments.libraries()?, arguments.work()?);
    let subjects = arguments.subjects(&libraries);
    let inputs = Inputs::new(&arguments.files, arguments.to.json);
    if subjects.len() > 1 && inputs.has_stream() {
        return Err("standard input or a pipe can be read for only one subject".into());
    }
    let outputs = (arguments.to).open(arguments.html.as_deref(), &arguments.files)?;
    let reports = (subjects.iter())
        .map(|(subject, threads)| arguments.measure(&**subject, *threads, &work, &inputs));
    let reports = reports.collect::<Result<_, _>>().inspect_err(|error| {
        if let accuracy::Error::BadRows(diagnostics) = error {
            diagnostics.iter().map(printable).for_each(complain);
        }
    })?;
    let outcome = Outcome {
        subjects: reports,
        limit: arguments.max_ulp,
        survey: matches!(work, Work::Survey(_)),
    };
    Ok(outcome.finish(
        &arguments.identity(&outcome, &work, &libraries, &inputs),
        outputs,
    )?)
}

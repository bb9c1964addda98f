//! `binfloat ulp`: measures the error of someone's functions.

mod files;
mod generated;
pub mod host;
mod library;
mod outcome;
mod process;
mod protocol;
mod standard;
mod subject;
mod work;

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use bin_float::{BinaryInterchangeFormat as Format, BinaryRoundingMode};
use clap::{ArgGroup, builder::TypedValueParser, value_parser};
use corpus_tests::{
    ReadOptions, RowFormat, Shard, TestFloatFunction, parse_rounding,
    ulp::{Report, function_named},
};

use crate::{
    inputs::Inputs,
    output::{Destination, printable},
    run::{Kind, Run},
    status::{Refusal, Status},
    threads,
};
use generated::{Choice, Generated};
use library::Library;
pub use outcome::Outcome;
use subject::Subject;
use work::Plan;

/// Measures the error of a library's functions in units in the last place.
///
/// The inputs are files, samples of a --range, or every number (--exhaustive). With none of these,
/// all functions are surveyed on built-in hard cases. Several subjects may be given.
#[derive(clap::Args)]
#[command(group(ArgGroup::new("subjects").required(true).multiple(true)))]
#[command(group(ArgGroup::new("generated").multiple(true).requires("function").conflicts_with("files")))]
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

    /// The function, such as sin, expf or f128_log [default: from each file]
    #[arg(long, value_name = "F")]
    function: Option<String>,

    /// The format of --function: binary16, binary32, binary64 or binary128
    #[arg(long, value_name = "FORMAT", requires = "function", value_parser = parse_format)]
    format: Option<Format>,

    /// The subject's rounding: ties-to-even, toward-zero, toward-positive, toward-negative, ...
    #[arg(long, value_name = "R", value_parser = parse_rounding, default_value = "ties-to-even")]
    rounding: BinaryRoundingMode,

    /// Take arguments from A up to, but without, B; repeat it to give each argument its own
    #[arg(
        long,
        value_name = "A..B",
        group = "generated",
        allow_hyphen_values = true
    )]
    range: Vec<String>,

    /// How many samples of the range to take
    #[arg(
        long,
        value_name = "N",
        requires = "range",
        default_value_t = 1_000_000
    )]
    #[arg(value_parser = value_parser!(u64).range(1..1 << 62))]
    samples: u64,

    /// Chooses the samples
    #[arg(long, value_name = "N", requires = "range", default_value_t = 1)]
    seed: u64,

    /// Sample every binade of the range alike, rather than uniformly
    #[arg(long, requires = "range")]
    logarithmic: bool,

    /// Take every input of the format, or of the range: at most 2^32
    #[arg(long, group = "generated", conflicts_with_all = ["samples", "seed", "logarithmic"])]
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

    /// Give up on a subject that is silent for this long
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

impl Arguments {
    fn subjects(&self) -> Vec<Subject> {
        let libraries =
            (self.lib.iter()).map(|path| Subject::Library(path.clone(), self.symbol.clone()));
        let programs = self.program.iter().cloned().map(Subject::Program);
        (libraries
            .chain(self.std.then_some(Subject::Standard))
            .chain(programs))
        .collect()
    }

    fn is_survey(&self) -> bool {
        self.files.is_empty() && self.range.is_empty() && !self.exhaustive
    }

    fn function(&self) -> Result<Option<TestFloatFunction>, String> {
        let named = |name| {
            function_named(name, self.format).map_err(|cause| format!("--function: {cause}"))
        };
        self.function.as_deref().map(named).transpose()
    }

    fn read_options(&self, function: Option<TestFloatFunction>) -> ReadOptions {
        ReadOptions {
            format: self.row_format,
            // A name without a format leaves that to the file.
            function: (self
                .format
                .and(function)
                .map(|function| function.to_string()))
            .or_else(|| self.function.clone()),
            ..ReadOptions::default()
        }
    }

    fn choice(&self) -> Choice {
        let (count, seed) = (self.samples, self.seed);
        match (self.exhaustive, self.logarithmic) {
            (true, _) => Choice::Every,
            (_, logarithmic) => Choice::Samples {
                count,
                seed,
                logarithmic,
            },
        }
    }

    fn measure(&self, subject: &Subject, inputs: &Inputs) -> Result<Report, String> {
        let cores = match subject {
            Subject::Program(_) => NonZeroUsize::MIN,
            _ => threads::cores(),
        };
        let plan = Plan {
            subject,
            rounding: self.rounding,
            threads: self.threads.unwrap_or(cores),
            timeout: self.timeout,
        };
        match self.function()? {
            function if self.is_survey() => {
                plan.run(|queue| files::feed_survey(function, self.shard, queue))
            }
            Some(function) if self.files.is_empty() => {
                let generated = Generated::new(function, &self.range, self.choice(), self.shard)?;
                plan.run(|queue| generated.feed(queue))
            }
            function => plan
                .run(|queue| files::feed(inputs, self.read_options(function), self.shard, queue)),
        }
    }

    /// What tells this run from others.
    fn identity(&self, subjects: &[Subject], inputs: &Inputs) -> Run {
        let names = Vec::from_iter(subjects.iter().map(printable));
        let is_generated = self.files.is_empty() && !self.is_survey();
        let options = [
            ("subject", Some(names.join(", "))),
            ("rounding", Some(format!("{:?}", self.rounding))),
            ("function", self.function.clone()),
            (
                "format",
                self.format
                    .map(|format| format!("binary{}", format.width())),
            ),
            (
                "row-format",
                self.row_format.map(|format| format.to_string()),
            ),
            ("max-ulp", self.max_ulp.map(|limit| limit.to_string())),
            (
                "inputs",
                is_generated.then(|| self.choice().describe(&self.range)),
            ),
            (
                "survey",
                self.is_survey().then(|| env!("CARGO_PKG_VERSION").into()),
            ),
        ];
        // A library that was built again between two shards is another subject.
        let libraries = Vec::from_iter(self.lib.iter().map(|path| Library::locate(path)));
        let libraries = Inputs::new(libraries.iter().filter(|path| path.is_file()), self.to.json);
        let files = [inputs.digests(), libraries.digests()].concat();
        Run::new(Kind::Ulp, self.shard, options, files)
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let subjects = arguments.subjects();
    let inputs = Inputs::new(&arguments.files, arguments.to.json);
    if subjects.len() > 1 && inputs.has_stream() {
        return Err("standard input or a pipe can be read for only one subject".into());
    }
    let outputs = (arguments.to).open(arguments.html.as_deref(), &arguments.files)?;
    let reports = (subjects.iter()).map(|subject| arguments.measure(subject, &inputs));
    let outcome = Outcome {
        subjects: reports.collect::<Result<_, _>>()?,
        limit: arguments.max_ulp,
        survey: arguments.is_survey(),
    };
    Ok(outcome.finish(&arguments.identity(&subjects, &inputs), outputs)?)
}

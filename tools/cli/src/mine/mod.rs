//! `binfloat mine`: finds arguments whose results are hard to round.

mod interval;
mod linear;
mod listing;
mod parabola;
mod plan;
mod run;
mod search;
mod target;

use std::{io, path::PathBuf};

use bin_float::BinaryRoundingMode;
use corpus_tests::{
    HardCaseRow, Operation, Shard, TestFloatFunction, parse_rounding, ulp::is_measurable,
};
use serde::{Deserialize, Serialize};

use self::{
    interval::Interval,
    listing::{Listing, Order},
    plan::Plan,
    target::{Case, Target},
};
use crate::{
    merge::Destination,
    output::Output,
    run::{Kind, Run},
    status::{Status, complain},
};

/// Cases are sorted in memory, at about 100 bytes each.
const MOST_CASES: i64 = 100_000_000;

/// Finds arguments whose results lie close to a rounding boundary.
///
/// Prints a hard-cases file, which the options alone decide. The exit status is 1 if fewer cases
/// are found than were asked for.
#[derive(clap::Args)]
pub struct Arguments {
    /// A function of floating-point numbers, such as sin, ln or pow
    function: Operation,

    /// The first argument, from LOW up to but without HIGH
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true)]
    #[arg(default_value = "-inf..inf")]
    range: Interval,

    /// Numbers or finite ranges, separated by commas, from which further arguments are drawn
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    #[arg(default_value = "-16..16", value_delimiter = ',')]
    other: Vec<Interval>,

    /// Results lie within 2^-K ulp of a rounding boundary
    #[arg(long, value_name = "K", default_value_t = 12)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=56))]
    depth: u32,

    /// How many cases to find
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MOST_CASES))]
    count: u32,

    /// Decides where in the range the search looks
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// The format of arguments and results
    #[arg(long, default_value = "binary64", ignore_case = true)]
    #[arg(value_parser = ["binary16", "binary32", "binary64", "binary128"])]
    format: String,

    /// The rounding whose boundaries count; rows still hold the result to nearest
    #[arg(long, value_name = "R", default_value = "nearest")]
    #[arg(value_parser = parse_rounding, allow_hyphen_values = true)]
    rounding: BinaryRoundingMode,

    /// The order of the rows
    #[arg(long, value_enum, default_value = "hardness")]
    order: Order,

    /// Print only this many of the cases, spread evenly along the order
    #[arg(long, value_name = "ROWS", value_parser = clap::value_parser!(u32).range(1..))]
    graded: Option<u32>,

    /// Do part I, from 0, of N parts of the search
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Write the result as JSON, which `binfloat merge` reads
    #[arg(long)]
    json: bool,

    /// Write the result to this file rather than to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// The cases of a search, or of one shard of it.
#[derive(Serialize, Deserialize)]
pub struct Report {
    listing: Listing,
    cases: Vec<Case>,
}

impl Arguments {
    fn target(&self) -> Result<Target, String> {
        let name = self.function;
        let function = format!("{}_{name}", self.format.to_lowercase()).parse();
        let function: TestFloatFunction = (function.ok().filter(|&f| is_measurable(f)))
            .ok_or_else(|| format!("{name} is not a real function of floating-point numbers"))?;
        if self.range.binades(function.format()).is_empty() {
            return Err(format!("--range holds no finite {} number", self.format));
        }
        if !self.other.iter().all(Interval::is_finite) {
            return Err("--other takes finite numbers only".into());
        }
        Ok(Target {
            function,
            rounding: self.rounding,
            depth: self.depth,
        })
    }

    /// Every option that bears on the result, as a command line would give it.
    fn options(&self) -> Vec<(&str, String)> {
        let others = Vec::from_iter(self.other.iter().map(Interval::to_string)).join(",");
        let options = [
            ("format", Some(self.format.to_lowercase())),
            ("rounding", Some(format!("{:?}", self.rounding))),
            ("range", Some(self.range.to_string())),
            ("other", (self.function.arity() > 1).then_some(others)),
            ("depth", Some(self.depth.to_string())),
            ("count", Some(self.count.to_string())),
            ("seed", Some(self.seed.to_string())),
            ("order", Some(format!("{:?}", self.order).to_lowercase())),
            ("graded", self.graded.map(|rows| rows.to_string())),
        ];
        (options.into_iter())
            .filter_map(|(name, value)| Some((name, value?)))
            .collect()
    }
}

pub fn run(arguments: &Arguments) -> Status {
    match arguments.target().map(|target| mine(arguments, &target)) {
        Ok(Ok(status)) => status,
        Ok(Err(error)) => Status::AllWell.after_writing(Err(error)),
        Err(cause) => {
            complain(format_args!("binfloat: {cause}"));
            Status::BadInput
        }
    }
}

/// Writes the result of the run whose shards these are.
pub fn merge(run: &Run, shards: Vec<Report>, to: &Destination) -> io::Result<Status> {
    let whole = shards.into_iter().reduce(|mut whole, shard| {
        whole.cases.extend(shard.cases);
        whole
    });
    let out = Output::create(to.output.as_deref())?;
    finish(run, whole.expect("a run has a shard"), to.json, out)
}

fn mine(arguments: &Arguments, target: &Target) -> io::Result<Status> {
    let out = Output::create(arguments.output.as_deref())?;
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let mut run = Run::new(Kind::Mine, shard).option("function", arguments.function);
    let mut header = HardCaseRow::header(target.function);
    header += &format!("\n# binfloat mine {}", arguments.function);
    for (name, value) in arguments.options() {
        header += &format!(" --{name} {value}");
        run = run.option(name, value);
    }
    let listing = Listing {
        header,
        count: arguments.count as usize,
        order: arguments.order,
        graded: arguments.graded.map(|rows| rows as usize),
    };
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads.map_or(0, usize::from))
        .build();
    threads.map_err(io::Error::other)?.install(|| {
        let plan = Plan::new(target, &arguments.range, &arguments.other, arguments.seed);
        let cases = search::search(target, &plan, arguments.count.into(), shard);
        finish(&run, Report { listing, cases }, arguments.json, out)
    })
}

fn finish(run: &Run, mut report: Report, json: bool, mut out: Output) -> io::Result<Status> {
    report.listing.arrange(&mut report.cases);
    match json {
        true => run.write(&report, &mut out)?,
        false => report.listing.write(&report.cases, &mut out)?,
    }
    out.commit()?;
    let (found, count) = (report.cases.len(), report.listing.count);
    if found < count && run.shard == Shard::WHOLE {
        complain(format_args!(
            "binfloat: found only {found} of {count} cases; widen --range or lower --depth"
        ));
        return Ok(Status::RowFailed);
    }
    Ok(Status::AllWell)
}

//! `binfloat mine`: finds arguments whose results are hard to round.

use std::{
    io::{self, Write},
    sync::Mutex,
};

use bin_float::BinaryRoundingMode;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use corpus_tests::{
    HardCaseRow, Operation, Shard, TestFloatFunction,
    accuracy::mining::{self, Case, Interval, Miner, Order, Search},
    parse_rounding,
};
use serde::{Deserialize, Serialize};

use crate::{
    output::{Destination, Outputs},
    progress::Progress,
    run::{Kind, Run},
    status::{Refusal, Status, complain},
    threads::Threads,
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
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Search::MAX_DEPTH)))]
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
    #[arg(long, default_value = "hardness", value_parser = order_parser())]
    order: Order,

    /// Print only this many of the cases, spread evenly along the order
    #[arg(long, value_name = "ROWS", value_parser = clap::value_parser!(u32).range(1..))]
    graded: Option<u32>,

    /// Do part I, from 0, of N parts of the search
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    to: Destination,
}

fn order_parser() -> impl TypedValueParser<Value = Order> {
    let names = [
        PossibleValue::new("hardness").help("The hardest case first"),
        PossibleValue::new("magnitude").help("The smallest first argument first"),
    ];
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value(name.into()))
}

/// How cases become a file.
#[derive(PartialEq, Serialize, Deserialize)]
struct Listing {
    /// The comment lines at its top.
    header: String,
    count: usize,
    order: Order,
    graded: Option<usize>,
}

/// The cases of a search, or of one shard of it.
#[derive(Serialize, Deserialize)]
pub struct Report {
    listing: Listing,
    cases: Vec<Case>,
}

impl Arguments {
    fn search(&self) -> Result<Search, String> {
        let name = self.function;
        let function = (format!("{}_{name}", self.format).parse())
            .map_err(|_| format!("{name} is not a real function of floating-point numbers"))?;
        Ok(Search {
            function,
            rounding: self.rounding,
            range: self.range.clone(),
            others: self.other.clone(),
            depth: self.depth,
            count: self.count,
            seed: self.seed,
        })
    }

    /// Every option that bears on the result, as a command line would give it.
    fn options(&self) -> [(&str, Option<String>); 9] {
        let others = Vec::from_iter(self.other.iter().map(Interval::to_string)).join(",");
        [
            ("format", Some(self.format.to_lowercase())),
            ("rounding", Some(format!("{:?}", self.rounding))),
            ("range", Some(self.range.to_string())),
            ("other", (self.function.arity() > 1).then_some(others)),
            ("depth", Some(self.depth.to_string())),
            ("count", Some(self.count.to_string())),
            ("seed", Some(self.seed.to_string())),
            ("order", Some(format!("{:?}", self.order).to_lowercase())),
            ("graded", self.graded.map(|rows| rows.to_string())),
        ]
    }

    fn listing(&self, function: TestFloatFunction) -> Listing {
        let mut header = HardCaseRow::header(function);
        header += &format!("\n# binfloat mine {}", self.function);
        for (name, value) in self.options() {
            header.extend(value.map(|value| format!(" --{name} {value}")));
        }
        Listing {
            header,
            count: self.count as usize,
            order: self.order,
            graded: self.graded.map(|rows| rows as usize),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Refusal> {
    let search = arguments.search()?;
    let outputs = arguments.to.open(None, &[])?;
    let function = ("function", Some(arguments.function.to_string()));
    let options = arguments.options().into_iter().chain([function]);
    let run = Run::new(Kind::Mine, arguments.shard, options, Vec::new());
    let bar = Mutex::new(None);
    let miner = Miner {
        threads: arguments.threads.count(),
        shard: arguments.shard,
        progress: &|mining::Progress { found, goal }| {
            let mut bar = bar.lock().expect("no thread panics");
            let bar = bar.get_or_insert_with(|| Progress::new(|| goal));
            bar.update(found, format_args!("{found} cases"));
        },
    };
    let cases = miner.mine(&search)?;
    drop(bar);
    let listing = arguments.listing(search.function);
    Ok(Report { listing, cases }.finish(&run, outputs)?)
}

impl Report {
    /// Adds the cases of another shard, unless it is of another search.
    pub fn join(self, shard: Self) -> Option<Self> {
        (self.listing == shard.listing).then(|| Self {
            cases: mining::hardest(self.cases, shard.cases, self.listing.count),
            ..self
        })
    }

    pub fn finish(mut self, run: &Run, mut outputs: Outputs) -> io::Result<Status> {
        self.listing.order.arrange(&mut self.cases);
        if outputs.json {
            run.write(&self, &mut outputs.result)?;
        } else {
            writeln!(outputs.result, "{}", self.listing.header)?;
            if let Some(partial) = run.partial() {
                writeln!(outputs.result, "# {partial}")?;
            }
            let rows = self.listing.graded.unwrap_or(self.cases.len());
            for case in self.listing.order.grade(&self.cases, rows) {
                writeln!(outputs.result, "{}", case.row)?;
            }
        }
        outputs.result.commit()?;
        let (found, count) = (self.cases.len(), self.listing.count);
        if found < count && run.shard == Shard::WHOLE {
            complain(format_args!(
                "binfloat: found only {found} of {count} cases; widen --range or lower --depth"
            ));
            return Ok(Status::RowFailed);
        }
        Ok(Status::AllWell)
    }
}

//! `binfloat merge`: joins the JSON reports of a run's shards.

use std::{
    collections::BTreeMap,
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};

use corpus_tests::{Diagnostic, Shard};
use serde::{Deserialize, de::DeserializeOwned};

use crate::{
    check,
    inputs::is_stream,
    mine,
    output::Destination,
    run::{Kind, Run},
    status::{Refusal, Status},
    ulp,
};

/// Joins the shards of a run into the result of the whole run.
///
/// Each shard is the output of check, ulp or mine with --shard I/N --json. Missing and repeated
/// shards, and those of another run, are refused.
#[derive(clap::Args)]
pub struct Arguments {
    /// One report for each shard, in any order
    #[arg(required = true, value_name = "REPORT.json")]
    reports: Vec<PathBuf>,

    #[command(flatten)]
    to: Destination,

    /// For shards of ulp: also write a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// For shards of check: also write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub fn run(
    Arguments {
        reports,
        to,
        html,
        junit,
    }: &Arguments,
) -> Result<Status, Refusal> {
    let (run, shards) = one_whole_run(reports)?;
    let misplaced = match run.command {
        kind if html.is_some() && kind != Kind::Ulp => Some("--html needs reports of ulp"),
        kind if junit.is_some() && kind != Kind::Check => Some("--junit needs reports of check"),
        _ => None,
    };
    if let Some(cause) = misplaced {
        return Err(Diagnostic::of_file(shards[0], cause).into());
    }
    let outputs = to.open(html.as_deref().or(junit.as_deref()), reports)?;
    Ok(match run.command {
        Kind::Mine => joined(&shards, mine::Report::join)?.finish(&run, outputs)?,
        Kind::Ulp => joined(&shards, ulp::Outcome::join)?.finish(&run, outputs)?,
        Kind::Check => joined(&shards, check::Report::join)?.replay(&run, outputs)?,
    })
}

/// The run of which `paths` are all the shards, and the paths in the order of the shards.
fn one_whole_run(paths: &[PathBuf]) -> Result<(Run, Vec<&Path>), Diagnostic> {
    let first = read_run(&paths[0])?;
    let mut shards = BTreeMap::new();
    for path in paths {
        let run = read_run(path)?;
        if let Some(difference) = difference(&first, &run) {
            return Err(not_of_run(path, &paths[0], &difference));
        }
        if let Some(earlier) = shards.insert(run.shard.index(), path.as_path()) {
            let cause = format!("shard {} is repeated from {}", run.shard, earlier.display());
            return Err(Diagnostic::of_file(path, cause));
        }
    }
    let count = first.shard.count();
    let missing = count - shards.len() as u64;
    if missing > 0 {
        const MOST_NAMED: usize = 10;
        let absent = (0..count).filter(|index| !shards.contains_key(index));
        let names = Vec::from_iter(absent.take(MOST_NAMED).map(|i| format!("{i}/{count}")));
        let more = if missing > MOST_NAMED as u64 {
            ", ..."
        } else {
            ""
        };
        let cause = format!(
            "missing {missing} of {count} shards: {}{more}",
            names.join(", ")
        );
        return Err(Diagnostic::new("binfloat", None, cause));
    }
    let shard = Shard::WHOLE;
    Ok((Run { shard, ..first }, shards.into_values().collect()))
}

/// The first thing that shows `other` to be no shard of `run`. Machines may keep the inputs in
/// different folders, but a file's name can say what its rows mean.
fn difference(run: &Run, other: &Run) -> Option<String> {
    if run.command != other.command {
        return Some("another command wrote it".into());
    }
    if run.shard.count() != other.shard.count() {
        let (theirs, ours) = (other.shard.count(), run.shard.count());
        return Some(format!("it is one of {theirs} shards, not of {ours}"));
    }
    let mut options = run.options.keys().chain(other.options.keys());
    if let Some(name) = options.find(|name| run.options.get(*name) != other.options.get(*name)) {
        let [theirs, ours] = [other, run].map(|run| run.options.get(name).map_or("unset", |v| v));
        return Some(format!("its {name} is {theirs}, not {ours}"));
    }
    if run.inputs.len() != other.inputs.len() {
        let (theirs, ours) = (other.inputs.len(), run.inputs.len());
        return Some(format!("it read {theirs} files, not {ours}"));
    }
    run.inputs
        .iter()
        .zip(&other.inputs)
        .find_map(|(ours, theirs)| {
            if Path::new(&ours.path).file_name() != Path::new(&theirs.path).file_name() {
                Some(format!("it read {}, not {}", theirs.path, ours.path))
            } else {
                (ours.sha256 != theirs.sha256).then(|| format!("{} had other content", theirs.path))
            }
        })
}

fn read_run(path: &Path) -> Result<Run, Diagnostic> {
    #[derive(Deserialize)]
    struct Report<T> {
        run: T,
    }
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    if is_stream(path) {
        let cause = "a report is read more than once, so it must be a file";
        return Err(Diagnostic::of_file(path, cause));
    }
    // Another version may lay its run out otherwise, so then the version alone is read.
    let run = read::<Report<Run>>(path).map(|report| report.run);
    let version = match &run {
        Ok(run) => run.version,
        Err(_) => read::<Report<Versioned>>(path)?.run.version,
    };
    match version {
        Run::VERSION => run,
        other => {
            let cause = format!("this release cannot read reports of version {other}");
            Err(Diagnostic::of_file(path, cause))
        }
    }
}

/// Holds one shard at a time, beside the sum of those before it.
fn joined<T: DeserializeOwned>(
    paths: &[&Path],
    join: fn(T, T) -> Option<T>,
) -> Result<T, Diagnostic> {
    paths[1..].iter().try_fold(read(paths[0])?, |sum, path| {
        join(sum, read(path)?).ok_or_else(|| not_of_run(path, paths[0], "its results do not fit"))
    })
}

fn not_of_run(path: &Path, first: &Path, difference: &str) -> Diagnostic {
    let cause = format!("not of the same run as {}: {difference}", first.display());
    Diagnostic::of_file(path, cause)
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Diagnostic> {
    let file = File::open(path).map_err(|error| Diagnostic::of_file(path, error))?;
    // Some shells put a byte-order mark on what they redirect, or make it UTF-16.
    let text = encoding_rs_io::DecodeReaderBytes::new(file);
    serde_json::from_reader(BufReader::new(text)).map_err(|error| {
        let line = (error.line() > 0).then_some(error.line() as u64);
        Diagnostic::new(
            path.display(),
            line,
            format!("not a whole --json report: {error}"),
        )
    })
}

//! What a JSON report says about the run that made it, so that `merge` can tell shards apart.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use corpus_tests::Shard;
use serde::{Deserialize, Serialize};

/// The subcommand that made a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Check,
    Ulp,
    Mine,
}

/// The `run` field of a report. Shards of one run differ in `shard` alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub version: u32,
    pub command: Kind,
    pub shard: Shard,
    /// Every option that bears on the result.
    pub options: BTreeMap<String, String>,
    pub inputs: Vec<InputFile>,
}

/// A file that a run read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InputFile {
    pub path: String,
    /// `None` if it was not read to its end.
    pub sha256: Option<String>,
}

impl Run {
    /// The version of the report format.
    pub const VERSION: u32 = 1;

    /// `options` has the value of each one that is given.
    pub fn new<'a>(
        command: Kind,
        shard: Shard,
        options: impl IntoIterator<Item = (&'a str, Option<String>)>,
        inputs: Vec<InputFile>,
    ) -> Self {
        let given = |(name, value): (&str, _)| Some((name.into(), value?));
        Self {
            version: Self::VERSION,
            command,
            shard,
            options: options.into_iter().filter_map(given).collect(),
            inputs,
        }
    }

    /// The words that mark the result of one shard, lest it be taken for the whole run's.
    pub fn partial(&self) -> Option<String> {
        (self.shard != Shard::WHOLE).then(|| format!("Partial result: shard {} only", self.shard))
    }

    /// Writes a report: one JSON object with this run and the fields of `body`.
    pub fn write(&self, body: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Report<'a, T> {
            run: &'a Run,
            #[serde(flatten)]
            body: T,
        }
        serde_json::to_writer_pretty(&mut *out, &Report { run: self, body })?;
        writeln!(out)
    }
}

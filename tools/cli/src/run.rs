//! What a JSON report says about the run that made it, so that `merge` can tell shards apart.

use std::{
    collections::BTreeMap,
    fmt::Display,
    fs::File,
    io::{self, Write},
    path::PathBuf,
};

use corpus_tests::{Shard, engine::Input, manifest::sha256};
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
    /// `None` if it could not be read twice.
    pub sha256: Option<String>,
}

impl Run {
    /// The version of the report format.
    pub const VERSION: u32 = 1;

    pub fn new(command: Kind, shard: Shard) -> Self {
        Self {
            version: Self::VERSION,
            command,
            shard,
            options: BTreeMap::new(),
            inputs: Vec::new(),
        }
    }

    pub fn option(mut self, name: &str, value: impl Display) -> Self {
        self.options.insert(name.into(), value.to_string());
        self
    }

    /// Records the digests of these files, and of the files in these folders. Reporting one that
    /// cannot be read is left to the run itself.
    pub fn inputs(mut self, paths: &[PathBuf]) -> Self {
        for root in paths {
            let files = Input::path(root).stored_files().unwrap_or_default();
            if files.is_empty() {
                let path = root.display().to_string();
                self.inputs.push(InputFile { path, sha256: None });
            }
            self.inputs.extend(files.iter().map(|file| InputFile {
                path: file.display().to_string(),
                sha256: File::open(file).and_then(sha256).ok(),
            }));
        }
        self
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

//! `binfloat pin`: rewrites a manifest's pins.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use crate::status::{Status, complain};

/// Rewrites a manifest's digests and row counts from its files.
///
/// Prints the files whose pins changed. A malformed row or a duplicate name leaves the manifest
/// as it was.
#[derive(clap::Args)]
pub struct Arguments {
    /// The path of corpora.json
    manifest: PathBuf,
}

pub fn run(arguments: &Arguments) -> Status {
    match corpus_tests::manifest::pin(&arguments.manifest) {
        Ok(changed) => {
            let print = |path| writeln!(io::stdout(), "pinned {path}");
            Status::AllWell.after_writing(changed.iter().try_for_each(print))
        }
        Err(fault) => {
            let status = Status::refused(fault.into());
            complain("The manifest is unchanged.");
            status
        }
    }
}

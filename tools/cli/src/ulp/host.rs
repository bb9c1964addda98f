//! The hidden subcommand in which a user's library runs.

use std::path::PathBuf;

use corpus_tests::accuracy::serve_library;

use crate::status::Status;

pub const COMMAND: &str = "ulp-host";

#[derive(clap::Args)]
pub struct Arguments {
    library: PathBuf,
}

pub fn run(arguments: &Arguments) -> Status {
    Status::AllWell.after_writing(serve_library(&arguments.library))
}

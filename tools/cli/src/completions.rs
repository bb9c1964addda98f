//! `binfloat completions`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::status::Status;

/// Prints a script that completes binfloat's commands and options in a shell.
///
/// In bash, for example: source <(binfloat completions bash)
#[derive(clap::Args)]
pub struct Arguments {
    /// The shell to write for
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Status {
    // The generator panics if it cannot write, so it writes to memory.
    let (mut command, mut script) = (crate::Command::command(), Vec::new());
    clap_complete::generate(arguments.shell, &mut command, "binfloat", &mut script);
    Status::AllWell.after_writing(io::stdout().write_all(&script))
}

//! `binfloat pin`, for those who have only this package.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = clap::Command::new("corpus-pin")
        .about("Rewrites a manifest's digests and row counts from its files")
        .arg(
            clap::arg!(<MANIFEST> "The path of corpora.json")
                .value_parser(clap::value_parser!(PathBuf)),
        )
        .get_matches();
    let manifest: &PathBuf = arguments.get_one("MANIFEST").expect("it is required");
    match corpus_tests::manifest::pin(manifest) {
        Ok(changed) => {
            // The work is done, whether or not anyone reads this.
            let _ = (changed.iter()).try_for_each(|path| writeln!(io::stdout(), "pinned {path}"));
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(io::stderr(), "{error}\nThe manifest is unchanged.");
            ExitCode::from(2)
        }
    }
}

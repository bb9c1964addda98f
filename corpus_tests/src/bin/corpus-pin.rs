//! Rewrites a manifest's digests and row counts from its files.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use atomic_write_file::AtomicWriteFile;
use corpus_tests::engine::{Engine, Input, Observer, Source};
use corpus_tests::manifest::{self, Manifest, PinnedFile, RowCounts, Tier};
use corpus_tests::{Diagnostic, ReadOptions, RowName, Unjudged, Verdict, external};

fn main() -> ExitCode {
    let arguments = clap::Command::new("corpus-pin")
        .about("Rewrites a manifest's digests and row counts from its files")
        .arg(
            clap::arg!(<MANIFEST> "The path of corpora.json")
                .value_parser(clap::value_parser!(PathBuf)),
        )
        .get_matches();
    match pin_all(
        arguments
            .get_one::<PathBuf>("MANIFEST")
            .expect("it is required"),
    ) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "{error}\nThe manifest is unchanged.");
            ExitCode::from(2)
        }
    }
}

fn pin_all(path: &Path) -> Result<(), Box<dyn Error>> {
    let old = Manifest::load(path)?;
    let mut new = old.clone();
    let mut changed = Vec::new();
    for corpus in &mut new.corpora {
        let options = corpus.read_options();
        for file in &mut corpus.files {
            let pinned = match external::locate(&old, file) {
                Ok(path) => pin(file, &path, options.clone())?,
                Err(remedy) if file.rows.is_empty() => return Err(remedy.into()),
                Err(_) => continue,
            };
            if pinned != *file {
                *file = pinned;
                changed.push(file.path.clone());
            }
        }
    }
    new.check_names(&[Tier::Smoke])?;
    new.check_names(&[Tier::Gate, Tier::External])?;
    if !changed.is_empty() {
        replace(path, &new.to_json()).map_err(|error| Diagnostic::of_file(path, error))?;
    }
    // The work is done, whether or not anyone reads this.
    let _ = (changed.iter()).try_for_each(|path| writeln!(io::stdout(), "pinned {path}"));
    Ok(())
}

/// A full disk or an interrupt leaves the old text.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(fs::canonicalize(path)?)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

fn pin(file: &PinnedFile, path: &Path, options: ReadOptions) -> Result<PinnedFile, Box<dyn Error>> {
    // An external pin states what the address serves, which no local copy can overrule.
    if file.url.is_some() && !file.sha256.is_empty() {
        file.check_file(path)?;
    }
    let sha256 = File::open(path).and_then(match file.url {
        None => manifest::text_sha256,
        Some(_) => manifest::sha256,
    });
    let sha256 = sha256.map_err(|error| Diagnostic::of_file(path, error))?;
    let mut counter = Counter::default();
    let input = Input::path(path).with_options(options);
    Engine::new(&Unjudged)
        .with_every_verdict(true)
        .run([input], &mut counter)?;
    Ok(PinnedFile {
        sha256,
        rows: counter.rows,
        ..file.clone()
    })
}

#[derive(Default)]
struct Counter {
    rows: RowCounts,
}

impl Observer for Counter {
    fn row(&mut self, _: &Source, name: RowName, _: &Verdict) -> io::Result<()> {
        manifest::count_row(&mut self.rows, &name.family);
        Ok(())
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        Err(io::Error::other(diagnostic.to_string()))
    }
}

//! Rewrites a manifest's digests and row counts from its files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::{Manifest, PinnedFile, RowCounts, Tier, external};
use crate::engine::{Engine, Input, Observer, Source};
use crate::{Diagnostic, ReadOptions, RowName, Unjudged, Verdict};

/// Rewrites the digests and row counts of the manifest at `path` from its files, and returns the
/// paths of the files whose pins changed. An external file that is absent keeps its pins.
///
/// ```no_run
/// for file in corpus_tests::manifest::pin("testdata/corpora.json".as_ref())? {
///     println!("pinned {file}");
/// }
/// # Ok::<(), corpus_tests::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If a file is missing or malformed, an external one differs from its digest, or two rows would
/// share a name. The manifest is then unchanged.
pub fn pin(path: &Path) -> Result<Vec<String>, Diagnostic> {
    let old = Manifest::load(path)?;
    let mut new = old.clone();
    let mut changed = Vec::new();
    for corpus in &mut new.corpora {
        let options = corpus.read_options();
        for file in &mut corpus.files {
            let pinned = match external::locate(&old, file) {
                Ok(path) => pin_file(file, &path, options.clone())?,
                Err(remedy) if file.rows.is_empty() => {
                    return Err(Diagnostic::of_file(path, remedy));
                }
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
    Ok(changed)
}

/// A full disk or an interrupt leaves the old text.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(fs::canonicalize(path)?)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

fn pin_file(
    file: &PinnedFile,
    path: &Path,
    options: ReadOptions,
) -> Result<PinnedFile, Diagnostic> {
    // An external pin states what the address serves, which no local copy can overrule.
    if file.url.is_some() && !file.sha256.is_empty() {
        file.check_file(path)?;
    }
    let sha256 = File::open(path).and_then(match file.url {
        None => super::text_sha256,
        Some(_) => super::sha256,
    });
    let sha256 = sha256.map_err(|error| Diagnostic::of_file(path, error))?;
    let mut counter = Counter::default();
    let input = Input::path(path).with_options(options);
    Engine::new(&Unjudged)
        .with_every_verdict(true)
        .run([input], &mut counter)
        .map_err(|error| {
            error
                .downcast()
                .unwrap_or_else(|error| Diagnostic::of_file(path, error))
        })?;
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
        super::count_row(&mut self.rows, &name.family);
        Ok(())
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        Err(io::Error::other(diagnostic.clone()))
    }
}

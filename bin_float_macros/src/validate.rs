//! Reads the smoke files and checks them against the manifest.

use std::fs;
use std::path::PathBuf;

use corpus_tests::manifest::{self, Corpus, Manifest, PinnedFile, RowCounts, Tier};
use corpus_tests::{Diagnostic, RowFormat, read_rows};

use crate::parse::Input;

/// A file in the wrong format has a fault on every line; a few tell as much.
const FAULTS_SHOWN_PER_FILE: usize = 10;

/// A row file that agrees with its pins.
pub struct CheckedFile {
    pub path: PathBuf,
    pub format: Option<RowFormat>,
    /// Each row's test name and line, in the order of the file.
    pub rows: Vec<(String, u64)>,
}

pub fn smoke(input: &Input) -> syn::Result<Vec<CheckedFile>> {
    let error = |fault: Diagnostic| syn::Error::new(input.span, fault);
    let manifest = Manifest::load(&input.manifest).map_err(error)?;
    let mut files = Vec::new();
    let mut faults = Vec::new();
    for (corpus, file) in manifest.files(&[Tier::Smoke]) {
        match check_file(corpus, file, manifest.path_of(file)) {
            Ok(file) => files.push(file),
            Err(found) => faults.extend(found.into_iter().take(FAULTS_SHOWN_PER_FILE)),
        }
    }
    let mut errors = faults.into_iter().map(error);
    if let Some(mut first) = errors.next() {
        first.extend(errors);
        return Err(first);
    }
    if files.is_empty() {
        let cause = "it lists no smoke file; add a corpus with \"tier\": \"smoke\"";
        return Err(error(Diagnostic::of_file(&input.manifest, cause)));
    }
    manifest.check_names(&[Tier::Smoke]).map_err(error)?;
    Ok(files)
}

fn check_file(
    corpus: &Corpus,
    file: &PinnedFile,
    path: PathBuf,
) -> Result<CheckedFile, Vec<Diagnostic>> {
    let fault = |cause| vec![Diagnostic::of_file(&path, cause)];
    let unreadable = |error| {
        fault(format!(
            "{error}; restore it or take it out of the manifest"
        ))
    };
    let bytes = fs::read(&path).map_err(unreadable)?;

    // Rows come before pins, since a malformed file cannot be pinned again.
    let name = path.to_string_lossy();
    let rows = read_rows(&name, &bytes, &corpus.read_options()).map_err(|mut faults| {
        for fault in &mut faults {
            fault.cause += "; correct the file, then run `binfloat pin MANIFEST`";
        }
        faults
    })?;
    file.check_file(&path).map_err(|fault| vec![fault])?;

    let mut counts: RowCounts = file.rows.keys().map(|family| (family.clone(), 0)).collect();
    let mut names = Vec::new();
    for row in &rows {
        let family = row.row.family();
        manifest::count_row(&mut counts, &family);
        let name = manifest::test_name(corpus.prefix.as_deref(), &family.to_string());
        names.push((name, row.line));
    }
    for (family, &found) in &counts {
        file.check_rows(family, found).map_err(fault)?;
    }
    Ok(CheckedFile {
        path,
        format: corpus.format,
        rows: names,
    })
}

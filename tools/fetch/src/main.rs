//! Downloads and verifies the external corpora of a manifest.

mod network;

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use atomic_write_file::AtomicWriteFile;
use clap::Parser;
use corpus_tests::external;
use corpus_tests::manifest::{Manifest, PinnedFile, Tier, sha256};
use ureq::Agent;

/// A server that sends more is not sending a corpus.
const MOST_BYTES: u64 = 1 << 30;

/// Downloads the manifest's external corpora into the cache (BIN_FLOAT_CACHE, if set).
#[derive(Parser)]
struct Arguments {
    /// The path of corpora.json
    manifest: PathBuf,
}

fn main() -> ExitCode {
    fetch_all(&Arguments::parse().manifest).unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "{error}");
        ExitCode::from(2)
    })
}

fn fetch_all(manifest: &Path) -> Result<ExitCode, Box<dyn Error>> {
    let manifest = Manifest::load(manifest)?;
    let cache = external::cache()?;
    let agent = network::agent()?;
    let mut status = ExitCode::SUCCESS;
    for (_, file) in manifest.files(&[Tier::External]) {
        let url = file
            .url
            .as_deref()
            .expect("an external file has an address");
        let path = cache.join(&file.path);
        let found = File::open(&path).and_then(sha256);
        // The downloads go on, whether or not anyone reads about them.
        let _ = if found.is_ok_and(|found| file.check_sha256(&found).is_ok()) {
            writeln!(io::stdout(), "have    {}", path.display())
        } else if let Err(error) = download(&agent, url, file, &path) {
            status = ExitCode::FAILURE;
            writeln!(io::stderr(), "{}: cannot fetch {url}: {error}", file.path)
        } else {
            writeln!(io::stdout(), "fetched {}", path.display())
        };
    }
    Ok(status)
}

/// Puts the file at `path` only once all of it has come and its digest is the pinned one.
/// So runs that share the cache see the whole file or none.
fn download(
    agent: &Agent,
    url: &str,
    file: &PinnedFile,
    path: &Path,
) -> Result<(), Box<dyn Error>> {
    let body = agent.get(url).call()?.into_body();
    let folder = path.parent().expect("it lies inside the cache");
    fs::create_dir_all(folder)?;
    let mut partial = AtomicWriteFile::options().read(true).open(path)?;
    io::copy(
        &mut body.into_with_config().limit(MOST_BYTES).reader(),
        &mut partial,
    )?;
    partial.rewind()?;
    let found = sha256(&mut partial)?;
    if file.check_sha256(&found).is_err() {
        let pinned = &file.sha256;
        return Err(format!("its SHA-256 is {found}, but the manifest pins \"{pinned}\"").into());
    }
    Ok(partial.commit()?)
}

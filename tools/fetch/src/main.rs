//! Downloads and verifies the external corpora of a manifest.

use std::error::Error;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use corpus_tests::external;
use corpus_tests::manifest::{Manifest, PinnedFile, Tier, sha256};
use tempfile::NamedTempFile;
use ureq::Agent;

/// A server that sends more, or takes longer, is not sending a corpus.
const MOST_BYTES: u64 = 1 << 30;
const MOST_WAIT: Duration = Duration::from_secs(30);
const MOST_TIME: Duration = Duration::from_secs(30 * 60);

/// Downloads the manifest's external corpora into the cache (BIN_FLOAT_CACHE, if set).
#[derive(Parser)]
struct Arguments {
    /// The path of corpora.json
    manifest: PathBuf,
}

fn main() -> ExitCode {
    fetch_all(&Arguments::parse().manifest).unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::from(2)
    })
}

fn fetch_all(manifest: &Path) -> Result<ExitCode, Box<dyn Error>> {
    let manifest = Manifest::load(manifest)?;
    let cache = external::cache()?;
    let agent: Agent = Agent::config_builder()
        .timeout_connect(Some(MOST_WAIT))
        .timeout_recv_response(Some(MOST_WAIT))
        .timeout_global(Some(MOST_TIME))
        .build()
        .into();
    let mut status = ExitCode::SUCCESS;
    for (_, file) in manifest.files(&[Tier::External]) {
        let url = file
            .url
            .as_deref()
            .expect("an external file has an address");
        let path = cache.join(&file.path);
        if digest(&path).is_ok_and(|found| file.check_sha256(&found).is_ok()) {
            println!("have    {}", path.display());
        } else if let Err(error) = download(&agent, url, file, &path) {
            eprintln!("{}: cannot fetch {url}: {error}", file.path);
            status = ExitCode::FAILURE;
        } else {
            println!("fetched {}", path.display());
        }
    }
    Ok(status)
}

/// Puts the file at `path` only once all of it has come and its digest is the pinned one.
fn download(
    agent: &Agent,
    url: &str,
    file: &PinnedFile,
    path: &Path,
) -> Result<(), Box<dyn Error>> {
    let body = agent.get(url).call()?.into_body();
    let folder = path.parent().expect("it lies inside the cache");
    fs::create_dir_all(folder)?;
    let mut partial = NamedTempFile::new_in(folder)?;
    io::copy(
        &mut body.into_with_config().limit(MOST_BYTES).reader(),
        &mut partial,
    )?;
    let found = digest(partial.path())?;
    if file.check_sha256(&found).is_err() {
        let pinned = &file.sha256;
        return Err(format!("its SHA-256 is {found}, but the manifest pins \"{pinned}\"").into());
    }
    partial.as_file().sync_all()?;
    partial.persist(path)?;
    Ok(())
}

fn digest(path: &Path) -> io::Result<String> {
    sha256(File::open(path)?)
}

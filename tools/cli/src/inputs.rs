//! The files that a run reads, and the digests by which `merge` knows them.

use std::{
    cell::OnceCell,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use corpus_tests::{ReadOptions, engine::Input, manifest::sha256};
use sha2::{Digest, Sha256};

use crate::run::InputFile;

/// The `FILE` arguments of one run.
pub struct Inputs<'a> {
    /// Each with the digest of its stream, once that has been read to its end.
    paths: Vec<(&'a Path, OnceCell<String>)>,
    wants_digests: bool,
}

impl<'a> Inputs<'a> {
    pub fn new(paths: impl IntoIterator<Item = &'a PathBuf>, wants_digests: bool) -> Self {
        let paths = paths.into_iter().map(|path| (&**path, OnceCell::new()));
        Self {
            paths: paths.collect(),
            wants_digests,
        }
    }

    /// Whether one of them can be read only once.
    pub fn has_stream(&self) -> bool {
        self.paths.iter().any(|(path, _)| is_stream(path))
    }

    pub fn stored_size(&self) -> Option<u64> {
        let sizes = (self.paths.iter()).map(|(path, _)| Input::path(path).stored_size());
        sizes.sum()
    }

    pub fn open(&self, options: ReadOptions) -> impl Iterator<Item = Input<'_>> {
        self.paths.iter().map(move |(path, digest)| {
            // The engine reports what cannot be opened.
            let input = match (self.wants_digests && is_stream(path)).then(|| open_stream(path)) {
                Some(Ok(stream)) => Input::reader(
                    path,
                    Digesting {
                        stream,
                        hasher: Sha256::new(),
                        digest,
                    },
                ),
                _ => Input::path(path),
            };
            input.with_options(options.clone())
        })
    }

    /// Each file, also under a folder, with its digest. Asked after the run, which reports any
    /// that cannot be read.
    pub fn digests(&self) -> Vec<InputFile> {
        let mut all = Vec::new();
        for (root, streamed) in self.paths.iter().filter(|_| self.wants_digests) {
            let files = Input::path(root).stored_files().unwrap_or_default();
            if files.is_empty() {
                all.push(InputFile {
                    path: root.display().to_string(),
                    sha256: streamed.get().cloned(),
                });
            }
            all.extend(files.iter().map(|file| InputFile {
                path: file.display().to_string(),
                sha256: File::open(file).and_then(sha256).ok(),
            }));
        }
        all
    }
}

/// Whether this is standard input, a pipe or a device.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-") || fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

fn open_stream(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path)?),
    })
}

/// Hashes a stream as it passes, so that a shard whose generator died is told from the others.
struct Digesting<'a> {
    stream: Box<dyn Read>,
    hasher: Sha256,
    digest: &'a OnceCell<String>,
}

impl Read for Digesting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.hasher.update(&buffer[..length]);
        if length == 0 && !buffer.is_empty() {
            (self.digest).get_or_init(|| const_hex::encode(self.hasher.finalize_reset()));
        }
        Ok(length)
    }
}

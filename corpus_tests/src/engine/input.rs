//! Where rows come from.

use std::{
    fmt,
    io::{self, Read},
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use crate::ReadOptions;

/// A file, an archive, a folder or a stream. A name that ends in `.xz`, `.tar` or `.tar.xz`
/// is unpacked.
pub struct Input<'a> {
    pub(super) path: PathBuf,
    pub(super) stream: Option<Box<dyn Read + 'a>>,
    pub(super) options: ReadOptions,
}

impl<'a> Input<'a> {
    /// A file, all files under a folder, or standard input for `-`.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let stream = (path == Path::new("-")).then(|| Box::new(io::stdin()) as Box<dyn Read>);
        Self {
            path,
            stream,
            options: ReadOptions::default(),
        }
    }

    /// A stream, treated as a file of this name. An error in reading it becomes a diagnostic.
    pub fn reader(name: impl Into<PathBuf>, stream: impl Read + 'a) -> Self {
        Self {
            path: name.into(),
            stream: Some(Box::new(stream)),
            options: ReadOptions::default(),
        }
    }

    /// States what the names and rows of the input's files do not.
    #[must_use]
    pub fn with_options(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// The input's size before unpacking, if that can be known in advance.
    pub fn stored_size(&self) -> Option<u64> {
        let size = |file: &PathBuf| Some(file.metadata().ok()?.len());
        self.stored_files()?.iter().map(size).sum()
    }

    /// The files that will be read, unless one is absent or is a stream, which can be read once.
    pub fn stored_files(&self) -> Option<Vec<PathBuf>> {
        if self.stream.is_some() {
            return None;
        }
        files(&self.path)
            .map(|file| file.ok().filter(|file| file.is_file()))
            .collect()
    }
}

/// The file at `path`, or the row files under it in the order of their names.
pub(super) fn files(path: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_companion(entry.path()))
        .filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()))
        .map(|entry| entry.map(walkdir::DirEntry::into_path))
}

/// Whether this is one of the files that accompany rows in a folder or an archive. Any other
/// file there must hold rows, so that a damaged one is never passed over.
pub(super) fn is_companion(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let starts = [".", "readme", "license", "licence", "copying", "index."];
    starts.iter().any(|start| name.starts_with(start))
        || name.ends_with(".md")
        || name.ends_with(".json")
}

/// One file of rows: a file on its own, or a member of an archive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The file or the archive.
    pub path: PathBuf,
    /// The member's path within the archive.
    pub member: Option<String>,
}

impl Source {
    /// The last component of the member's path, or else of the file's.
    pub fn file_name(&self) -> String {
        let path = self
            .member
            .as_deref()
            .map_or(self.path.as_path(), Path::new);
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.member
            .iter()
            .try_for_each(|member| write!(f, "/{member}"))
    }
}

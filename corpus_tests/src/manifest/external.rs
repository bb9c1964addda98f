//! Where the files of external corpora are looked for and downloaded to.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::environment::{from_shell, setting};
use super::{Manifest, PinnedFile};

const CORPORA: &str = "BIN_FLOAT_CORPORA";
const CACHE: &str = "BIN_FLOAT_CACHE";

/// The environment variables that decide where they are found.
#[cfg(feature = "harness")]
pub(crate) const VARIABLES: [&str; 2] = [CORPORA, CACHE];

/// The folder that `just fetch` fills: `BIN_FLOAT_CACHE`, or `bin_float/corpora` in the user's cache.
///
/// # Errors
/// If the variable is not set and the user has no home folder.
pub fn cache() -> Result<PathBuf, String> {
    if let Some(folder) = setting(CACHE) {
        return Ok(from_shell(folder));
    }
    let folders =
        etcetera::choose_base_strategy().map_err(|error| format!("{error}; set {CACHE}"))?;
    Ok(folders.cache_dir().join("bin_float").join("corpora"))
}

/// The path of any file of `manifest`. An external one is looked for under `BIN_FLOAT_CORPORA`,
/// then in the [`cache`].
///
/// # Errors
/// How to get an external file that is in neither place.
pub fn locate(manifest: &Manifest, file: &PinnedFile) -> Result<PathBuf, String> {
    if file.url.is_none() {
        return Ok(manifest.path_of(file));
    }
    let path = &file.path;
    let folders = [setting(CORPORA).map(from_shell), cache().ok()];
    let mut places = folders
        .into_iter()
        .flatten()
        .map(|folder| folder.join(path));
    places.find(|place| place.exists()).ok_or_else(|| {
        format!("{path} is absent; run `just fetch`, or set {CORPORA} to a folder that holds it")
    })
}

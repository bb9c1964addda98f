//! Settings that come from environment variables.

use std::env;
use std::path::{Path, PathBuf};

/// The value of an environment variable that is set and not empty.
pub(crate) fn setting(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}

/// A path from the environment, as the user meant it: cargo starts a test in its package's
/// folder, but `PWD` still names the one where the command was typed.
pub(crate) fn from_shell(path: impl AsRef<Path>) -> PathBuf {
    PathBuf::from(env::var_os("PWD").unwrap_or_default()).join(path)
}

//! Users' names in the commands that rerun a row.

use std::ffi::OsStr;

use os_display::Quoted;

/// `word` as one word of a shell command. Control characters and bytes that are not UTF-8 are
/// written as `$'\n'`, so the command stays on one line and can be pasted.
///
/// ```
/// use corpus_tests::engine::shell_word;
///
/// assert_eq!(["a:1", "$a b", "a!b", "a\nb"].map(shell_word), ["a:1", "'$a b'", "'a!b'", r"$'a\nb'"]);
/// ```
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let bytes = word.as_ref().as_encoded_bytes();
    // An interactive shell expands `!` in the middle of a word too.
    let quoted = Quoted::unix_raw(bytes).force(bytes.contains(&b'!'));
    quoted.to_string()
}

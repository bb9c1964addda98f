//! Tells a title from a damaged row.
//!
//! Every row is mostly numbers, so a line in which nothing resembles one was never a row.

use crate::{ParseError, cases::is_number, text};

/// Whether `line`, which has fields, cannot be a damaged row of any format.
pub(crate) fn is_title(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    match text::fields(line.as_bytes()).as_deref() {
        Ok(&[word]) => !resembles_number(word) && !may_be_lone_argument(word),
        Ok(fields) => !fields.iter().any(|field| resembles_number(field)),
        Err(_) => false,
    }
}

/// True of `3C0O`, `O.5`, `"nan"` and `FFFF`, but not of `x2`, `log10(x)` or `2^x`.
fn resembles_number(field: &str) -> bool {
    const SHORTEST_ENCODING: usize = 4;
    let core = field.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    let digits = digit_count(core);
    is_number(core)
        || (core.starts_with(|c: char| c.is_ascii_digit()) && !core.contains('^'))
        || (digits > 0 && core.contains('.'))
        || (digits > 2 && 2 * digits > core.len())
        || (core.len() >= SHORTEST_ENCODING && core.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// A row of one field has no second number to give it away, so any word that could be a mistyped
/// `1`, `inf` or `-snan` counts.
fn may_be_lone_argument(word: &str) -> bool {
    let is_short = word.len() <= "snan".len() && !word.eq_ignore_ascii_case("x");
    let word = word.to_ascii_lowercase();
    is_short || digit_count(&word) > 0 || word.starts_with(['+', '-']) || word.contains("nan")
}

fn digit_count(field: &str) -> usize {
    field.bytes().filter(u8::is_ascii_digit).count()
}

/// Adds the remedy to the cause of a bad line that may have been meant as a title.
pub(crate) fn with_hint(cause: ParseError, fields: &[&str]) -> ParseError {
    if 2 * fields.iter().filter(|field| digit_count(field) > 0).count() < fields.len() {
        ParseError::new(format!(
            "{cause}; if this line is a title, start it with `#`"
        ))
    } else {
        cause
    }
}

//! Tells a title from a damaged row.
//!
//! Every row is mostly numbers, so a line that is mostly words was never a row.

use crate::{
    ParseError,
    spec::find_function,
    text::{self, number::is_number},
};

/// Whether `line`, which has fields, cannot be a damaged row of any format.
pub(crate) fn is_title(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    match text::fields(line.as_bytes()).as_deref() {
        Ok(&[word]) => !resembles_number(word) && !may_be_lone_argument(word),
        Ok(fields) => !fields.iter().any(|field| resembles_number(field)) || is_prose(fields),
        Err(_) => false,
    }
}

/// Whether `fields` start with a word, as a row with a remark that lacks its `#` seldom does, and
/// hold more than two words for each number. A row has more numbers than words.
fn is_prose(fields: &[&str]) -> bool {
    let is_word = |field: &str| {
        field.chars().filter(|c| c.is_alphabetic()).count() > 1 && !resembles_number(field)
    };
    let count = |is: &dyn Fn(&str) -> bool| fields.iter().filter(|field| is(field)).count();
    fields.first().is_some_and(|first| is_word(first))
        && count(&is_word) > 2 * count(&resembles_number)
}

/// True of `3C0O`, `O.5`, `'nan'`, `∞` and `FFFF`, but not of `x2`, `log10(x)` or `2^x`.
fn resembles_number(field: &str) -> bool {
    const SHORTEST_ENCODING: usize = 4;
    let core = field.trim_matches(|c: char| !c.is_ascii_alphanumeric());
    let digits = digit_count(core);
    is_number(core)
        || field.contains('∞')
        || core.to_ascii_lowercase().starts_with("infin")
        || (core.starts_with(|c: char| c.is_ascii_digit()) && !core.contains('^'))
        || (digits > 0 && core.contains('.'))
        || (digits > 2 && 2 * digits > core.len())
        || (core.len() >= SHORTEST_ENCODING && core.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// A row of one field has no second number to give it away, so any word that could be a mistyped
/// `1`, `inf` or `-snan` counts. Of the functions' names, only such as `tan` and `sinf` could.
fn may_be_lone_argument(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    if find_function(&word).is_some() {
        return word.ends_with("an") || word.ends_with("inf");
    }
    let is_short = word.chars().count() <= "snan".len() && word != "x";
    let is_signed = !word.starts_with(char::is_alphabetic);
    is_short || is_signed || digit_count(&word) > 0 || word.contains("nan")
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

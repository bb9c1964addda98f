//! Lines, comments and fields, which all row formats share.

use crate::ParseError;

/// The first line of `text` without its line ending, and what follows it.
pub(crate) fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    match memchr::memchr(b'\n', text) {
        Some(end) => (text[..end].trim_ascii_end(), &text[end + 1..]),
        None => (text.trim_ascii_end(), &[]),
    }
}

pub(crate) fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        (!text.is_empty()).then(|| {
            let (line, rest) = split_line(text);
            text = rest;
            line
        })
    })
}

fn is_separator(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b','
}

/// Whether `line` holds anything but separators and a comment.
pub(crate) fn has_fields(line: &[u8]) -> bool {
    line.iter()
        .find(|byte| !is_separator(byte))
        .is_some_and(|&byte| byte != b'#')
}

/// The fields before any comment. The comment itself may be in any encoding.
pub(crate) fn fields(line: &[u8]) -> Result<Vec<&str>, ParseError> {
    let end = memchr::memchr(b'#', line).unwrap_or(line.len());
    line[..end]
        .split(is_separator)
        .filter(|field| !field.is_empty())
        .map(|field| str::from_utf8(field).map_err(|_| ParseError::new("the line is not text")))
        .collect()
}

/// The words of a line that is all comment.
pub(crate) fn comment_words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let comment = line.trim_ascii_start().strip_prefix(b"#");
    let words = comment.unwrap_or_default().split(is_separator);
    words.filter(|word| !word.is_empty())
}

pub(crate) fn wrong_field_count(wanted: usize, columns: &str, found: usize) -> ParseError {
    ParseError::new(format!(
        "expected {wanted} fields ({columns}), found {found}"
    ))
}

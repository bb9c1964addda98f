//! Lines, comments and fields, which all row formats share.

use crate::{ParseError, limits};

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

/// No field holds a separator, so a spreadsheet's quotes may as well separate too.
fn is_separator(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b';' | b'"')
}

/// What stands before the first `#`, and what follows it.
fn split_comment(line: &[u8]) -> (&[u8], &[u8]) {
    match memchr::memchr(b'#', line) {
        Some(mark) => (&line[..mark], &line[mark + 1..]),
        None => (line, &[]),
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `line` holds anything but separators and a comment.
pub(crate) fn has_fields(line: &[u8]) -> bool {
    line.iter()
        .find(|byte| !is_separator(byte))
        .is_some_and(|&byte| byte != b'#')
}

/// The fields before any comment. The comment itself may be in any encoding.
pub(crate) fn fields(line: &[u8]) -> Result<Vec<&str>, ParseError> {
    words(split_comment(line).0)
        .map(|field| str::from_utf8(field).map_err(|_| ParseError::new("the line is not text")))
        .collect()
}

/// The words of a line's comment, up to a second `#`.
pub(crate) fn comment_words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    words(split_comment(split_comment(line).1).0)
}

/// Refuses what is wrong with a line in any format.
pub(crate) fn check_line(line: &[u8]) -> Result<(), ParseError> {
    if line.len() > limits::MAX_LINE_BYTES {
        return Err(limits::line_too_long());
    }
    // Without an early exit this compiles to vector instructions, and it settles most rows.
    let is_unusual = |byte: u8| byte.is_ascii_control() | matches!(byte, b'#' | b';' | b'"');
    if !line.iter().fold(false, |any, &byte| any | is_unusual(byte)) {
        return Ok(());
    }
    let (content, comment) = split_comment(line);
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let cause = if let Some(byte) = content.iter().find(is_control) {
        format!("not plain text: the line holds the control character {byte:#04x}")
    } else if line.trim_ascii_start().contains(&b'\r') {
        // Otherwise one comment would swallow the rows behind it.
        "a carriage return inside the line; end lines with LF or CRLF".into()
    } else if has_decimal_comma(content) {
        "a comma that may be a decimal comma; write numbers with a decimal point".into()
    } else if let Some(value) = lost_number(content, comment) {
        format!("`#{value}` stands where a number was lost; write the number, `inf` or `nan`")
    } else {
        return Ok(());
    };
    Err(ParseError::new(cause))
}

/// Whether a comma joins two digits inside quotes, or in a line that semicolons separate.
fn has_decimal_comma(content: &[u8]) -> bool {
    let joins_digits = |text: &[u8]| {
        (text.windows(3)).any(|three| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']))
    };
    let mut quoted = content.split(|&byte| byte == b'"').skip(1).step_by(2);
    quoted.any(joins_digits) || (content.contains(&b';') && joins_digits(content))
}

/// A value that would pass for a comment. A spreadsheet saves `-inf` as `#NAME?`, and older
/// Windows runtimes print an infinity as `1.#INF`.
fn lost_number(content: &[u8], comment: &[u8]) -> Option<&'static str> {
    let values: &[&str] = if content.ends_with(b"1.") {
        &["INF", "IND", "QNAN", "SNAN"]
    } else {
        &["NAME?", "NUM!", "DIV/0!", "VALUE!", "REF!", "N/A"]
    };
    (values.iter().copied()).find(|value| comment.starts_with(value.as_bytes()))
}

pub(crate) fn wrong_field_count(wanted: usize, columns: &str, found: usize) -> ParseError {
    ParseError::new(format!(
        "expected {wanted} fields ({columns}), found {found}"
    ))
}

//! The limits past which input is refused, or a report is shortened.

use crate::ParseError;

/// The greatest precision that a row may ask for, in bits.
pub const MAX_PRECISION: u32 = 1 << 22;

/// The longest line, in bytes. Three numbers of [`MAX_PRECISION`] bits fit twice over.
pub const MAX_LINE_BYTES: usize = 8 << 20;

/// How many bad lines of one file are reported before the rest of it is given up.
pub const MAX_DIAGNOSTICS: usize = 20;

/// The most memory that decompressing one `.xz` stream may take, in KiB. `xz -9` needs half.
pub const MAX_XZ_MEMORY_KIB: u32 = 130 << 10;

/// The longest operand or result that a [`Failure`](crate::Failure) holds in full, in bytes.
pub const MAX_SHOWN_BYTES: usize = 4200;

pub(crate) fn line_too_long() -> ParseError {
    let mebibytes = MAX_LINE_BYTES >> 20;
    ParseError::new(format!("the line is longer than {mebibytes} MiB"))
}

pub(crate) fn too_many_diagnostics() -> ParseError {
    ParseError::new(format!(
        "more than {MAX_DIAGNOSTICS} bad lines; giving up on this file"
    ))
}

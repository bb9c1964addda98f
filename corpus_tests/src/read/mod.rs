//! From bytes to typed rows: detects a file's format, then reads each line by it.

mod detect;
pub(crate) mod reader;
mod shard;
mod title;

pub(crate) use detect::detect;
pub use shard::Shard;
#[cfg(feature = "engine")]
pub(crate) use title::is_title;

use crate::{Diagnostic, NumberedRow, ReadOptions, limits};

/// Reads a whole file, whose name supplies what `options` omit.
///
/// ```
/// use corpus_tests::{BinFloatSubject, ReadOptions, Verdict, read_rows};
///
/// let text = b"# 1 + 1\n3C00 3C00 4000 00\n";
/// let rows = read_rows("f16_add.testfloat", text, &ReadOptions::default()).unwrap();
/// assert_eq!(rows[0].name().to_string(), "testfloat::f16_add_rnear_even_after:2");
/// assert_eq!(rows[0].row.judge(&BinFloatSubject), Verdict::Passed);
/// ```
///
/// # Errors
///
/// One diagnostic for each bad line, up to [`limits::MAX_DIAGNOSTICS`], or one for a file that
/// has no rows or is in no known format.
pub fn read_rows(
    file_name: &str,
    bytes: &[u8],
    options: &ReadOptions,
) -> Result<Vec<NumberedRow>, Vec<Diagnostic>> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let reader = detect(file_name, text.as_bytes(), options).map_err(|error| vec![error])?;
    let (mut rows, mut diagnostics) = (Vec::new(), Vec::new());
    reader.read(text.as_bytes(), 1, |line, row| {
        match row {
            Ok(row) => rows.push(NumberedRow {
                line,
                row: row.clone(),
            }),
            Err(_) if diagnostics.len() == limits::MAX_DIAGNOSTICS => {
                diagnostics.push(Diagnostic::new(
                    file_name,
                    Some(line),
                    limits::too_many_diagnostics(),
                ));
            }
            Err(cause) => diagnostics.push(Diagnostic::new(file_name, Some(line), cause)),
        }
        diagnostics.len() <= limits::MAX_DIAGNOSTICS
    });
    if diagnostics.is_empty() {
        Ok(rows)
    } else {
        Err(diagnostics)
    }
}

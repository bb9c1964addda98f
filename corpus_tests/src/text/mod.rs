//! Lines, fields, numbers and names, and what can be wrong with them. It knows no row format.

mod error;
pub mod limits;
mod line;
pub(crate) mod number;
pub(crate) mod spelling;

pub use error::{Diagnostic, ParseError};
pub(crate) use line::{
    check_line, comment_words, fields, has_fields, lines, split_line, wrong_field_count,
};

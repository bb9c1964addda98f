//! The formats whose rows are plain numbers of one interchange format: `hard-cases`, and
//! `inputs`, which is the same without results.

mod file;
mod hard_case;
mod input;
mod number;

pub(crate) use file::{CaseFile, CaseHeader};
pub use hard_case::HardCaseRow;
pub use input::InputRow;
pub(crate) use number::is_number;
pub(crate) use {file::find_function, number::nearest};

//! The formats whose rows are plain numbers of interchange formats: `hard-cases`; `inputs`, which
//! is the same without results; and `decimal`.

mod decimal;
mod file;
mod hard_case;
mod input;
mod number;

pub use {decimal::DecimalRow, hard_case::HardCaseRow, input::InputRow};

pub(crate) use file::{CaseFile, CaseHeader, find_function, stem, whole_format};
pub(crate) use input::without_errno;
#[cfg(feature = "accuracy")]
pub(crate) use number::bound;
pub(crate) use number::{is_number, nearest};

//! The formats whose rows are plain numbers of interchange formats: `hard-cases`; `inputs`, which
//! is the same without results; and `decimal`.

mod decimal;
mod file;
mod hard_case;
mod input;
mod number;

pub use decimal::DecimalRow;
pub(crate) use file::{CaseFile, CaseHeader, stem};
pub use hard_case::HardCaseRow;
pub use input::InputRow;
pub(crate) use number::is_number;
pub(crate) use {file::find_function, number::nearest};

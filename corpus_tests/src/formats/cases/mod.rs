//! The formats whose rows are plain numbers of interchange formats: `hard-cases`; `inputs`, which
//! is the same without results; and `decimal`.

mod decimal;
mod file;
mod hard_case;
mod input;

pub use {decimal::DecimalRow, hard_case::HardCaseRow, input::InputRow};

pub(crate) use file::{CaseFile, CaseHeader, stem};
pub(crate) use input::without_errno;

//! The three formats whose expected values come from MPFR.

mod claim;
mod data;
mod elementary;
pub(crate) mod field;
mod pow;

pub(crate) use claim::same_datum;
pub use data::{DataRounding, DataRow};
pub use elementary::ElementaryRow;
pub(crate) use elementary::Version;
pub use pow::PowRow;

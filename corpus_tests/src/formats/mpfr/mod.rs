//! The three formats whose expected values come from MPFR.

mod claim;
mod data;
mod elementary;
mod field;
mod pow;

pub use data::{DataRounding, DataRow};
pub use elementary::ElementaryRow;
pub(crate) use elementary::Version;
pub use pow::PowRow;

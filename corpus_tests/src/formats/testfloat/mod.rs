//! The `testfloat` format: Berkeley TestFloat's vectors, unchanged.

mod hex;
mod layout;
mod name;
mod row;

pub(crate) use layout::read_field;
pub use row::TestFloatRow;

//! The `testfloat` format: Berkeley TestFloat's vectors, unchanged.

mod function;
mod hex;
mod integer;
mod layout;
mod row;
mod spec;

pub(crate) use function::{FORMATS, split_format};
pub use {
    function::TestFloatFunction, integer::IntegerType, row::TestFloatRow, spec::TestFloatSpec,
};

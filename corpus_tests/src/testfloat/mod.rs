//! The `testfloat` format: Berkeley TestFloat's vectors, unchanged.

mod function;
mod hex;
mod integer;
mod layout;
mod name;
mod row;
mod spec;

pub(crate) use function::{FORMATS, split_format};
pub(crate) use layout::read_field;
pub use {
    function::TestFloatFunction, integer::IntegerType, row::TestFloatRow, spec::TestFloatSpec,
};

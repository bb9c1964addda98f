//! What is to be computed: a function in a format, its rounding, and its encoded operands.

pub(crate) mod encoding;
mod function;
mod integer;
mod names;
mod testfloat;

pub(crate) use function::{FORMATS, FormatName};
pub(crate) use names::{find_function, fitting, whole_format};
pub use {function::TestFloatFunction, integer::IntegerType, testfloat::TestFloatSpec};

//! Operators, and the traits of other crates.

mod operators;
mod primitive;
#[cfg(feature = "num-traits")]
mod with_num_traits;
#[cfg(feature = "serde")]
mod with_serde;

pub use primitive::Primitive;

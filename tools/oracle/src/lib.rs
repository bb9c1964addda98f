//! MPFR as an independent source of right answers, and the row files made of them.

mod answer;
mod convert;
mod draw;
mod exponent;
mod function;
mod rows;

pub use answer::answer;
pub use convert::{from_mpfr, mpfr_rounding, to_mpfr};
pub use function::{Function, elementary_functions, function};
pub use rows::RowFile;

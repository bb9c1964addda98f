//! MPFR as an independent source of right answers, and the row files made of them.

mod answer;
mod auxiliary;
mod compare;
mod convert;
mod decimal;
mod discrete;
mod domain;
mod draw;
mod elementary;
mod exponent;
mod function;
mod question;
mod rows;
mod shrink;
mod stress;

pub use answer::answer;
pub use auxiliary::auxiliary_operations;
pub use compare::{Outcome, exhaustive};
pub use convert::{from_mpfr, mpfr_rounding, to_mpfr};
pub use decimal::{parse_decimal, print_decimal};
pub use domain::moved_into;
pub use function::{Function, elementary_functions, function};
pub use question::{Kind, Question};
pub use rows::RowFile;
pub use shrink::Shrunk;
pub use stress::stress;

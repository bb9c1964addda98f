//! MPFR as an independent source of right answers.

mod convert;
mod exponent;

pub use convert::{from_mpfr, mpfr_rounding, to_mpfr};

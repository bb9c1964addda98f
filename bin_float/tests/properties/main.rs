//! Seeded property tests of the public API against a slow model on `num-bigint`.
//!
//! `BIN_FLOAT_SEED=N` draws other cases, and `BIN_FLOAT_SOAK=N` draws N times as many.

mod arguments;
mod arithmetic;
mod check;
mod comparison;
mod conversion;
mod cost;
mod decimal;
mod derived;
mod draw;
mod elementary;
mod exhaustive;
mod fixed;
mod fixed_surface;
mod formats;
mod habits;
mod hex;
mod history;
mod integers;
mod keys;
mod layers;
mod model;
mod places;
mod power;
#[cfg(feature = "serde")]
mod released;
mod storage;
mod table;
mod tracked;

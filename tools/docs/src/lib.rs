//! Runs the Rust examples of the README and of `docs/` as doctests.
//!
//! This crate is never published, so it may read files outside its folder. `check.py`, beside it,
//! fails if a page with a Rust example is missing here.

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guides/computing.md")]
mod computing {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guides/fpu.md")]
mod fpu {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/own-library.md")]
mod own_library {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/reference/formats.md")]
mod formats {}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/reference/ulp.md")]
mod ulp {}

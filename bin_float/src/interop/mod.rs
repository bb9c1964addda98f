//! The traits of other crates, each behind its feature.

#[cfg(feature = "num-bigint-04")]
mod with_num_bigint_04;
#[cfg(feature = "num-traits")]
mod with_num_traits;
#[cfg(feature = "serde")]
mod with_serde;

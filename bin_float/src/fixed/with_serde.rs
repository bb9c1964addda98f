//! `serde`, in the stored form of [`BinFloat`], so that each type reads what the other wrote.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Fixed;
use crate::BinFloat;

/// As a [`BinFloat`] of `P` bits.
impl<const P: u32, const N: usize, const W: usize> Serialize for Fixed<P, N, W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.exact().serialize(serializer)
    }
}

/// Never rounds: a value that `P` bits do not hold is an error, whatever its stored precision.
impl<'de, const P: u32, const N: usize, const W: usize> Deserialize<'de> for Fixed<P, N, W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = BinFloat::deserialize(deserializer)?;
        // Rounding would quiet a signaling NaN.
        let value = if stored.is_nan() {
            Self::holding(&stored)
        } else {
            Self::with_val(&stored)
        };
        if value.exact().total_cmp(&stored).is_ne() {
            return Err(D::Error::custom(format_args!(
                "the value does not fit {P} bits"
            )));
        }
        Ok(value)
    }
}

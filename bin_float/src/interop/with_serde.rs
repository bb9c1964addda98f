//! `serde`: the precision and the exact hexadecimal text.

use alloc::string::String;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{BinFloat, BinaryContext, BinaryRoundingMode};

/// The stored form. Its fields and their order never change.
#[derive(Serialize, Deserialize)]
#[serde(rename = "BinFloat")]
struct Stored {
    precision: u32,
    hex: String,
}

/// Lossless, NaNs included: the precision and [`to_hex`](BinFloat::to_hex), as in
/// `{"precision":53,"hex":"-0x1bp-3"}`.
impl Serialize for BinFloat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (precision, hex) = (self.precision, self.to_hex());
        Stored { precision, hex }.serialize(serializer)
    }
}

/// Never rounds: a value that its precision does not hold is an error.
impl<'de> Deserialize<'de> for BinFloat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { precision, hex } = Stored::deserialize(deserializer)?;
        let (value, flags) = BinaryContext::new(precision, BinaryRoundingMode::TiesToEven, None)
            .and_then(|ctx| Self::from_hex_ctx(&hex, &ctx))
            .map_err(D::Error::custom)?;
        let exact = flags.is_empty().then_some(value);
        exact.ok_or_else(|| D::Error::custom("the value does not fit its precision"))
    }
}

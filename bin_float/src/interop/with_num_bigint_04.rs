//! The integers of `num-bigint` 0.4, which the other `num` crates use. Each converts as the
//! [`BigInt`] of the same value does.

use num_bigint_04 as old;

use crate::{BigInt, BinFloat, Error, ErrorKind};

impl From<&old::BigInt> for BinFloat {
    /// Exact, as from a [`BigInt`].
    fn from(n: &old::BigInt) -> Self {
        Self::from(n.magnitude()).copysign(if n.sign() == old::Sign::Minus { -1 } else { 1 })
    }
}

impl From<&old::BigUint> for BinFloat {
    /// Exact, as from a [`BigInt`].
    fn from(n: &old::BigUint) -> Self {
        BigInt::new(num_bigint::Sign::Plus, n.to_u32_digits()).into()
    }
}

/// Exact or an error, as for a [`BigInt`].
impl TryFrom<&BinFloat> for old::BigInt {
    type Error = Error;

    fn try_from(x: &BinFloat) -> Result<Self, Error> {
        let sign = if x.negative {
            old::Sign::Minus
        } else {
            old::Sign::Plus
        };
        Ok(Self::new(
            sign,
            BigInt::try_from(x)?.magnitude().to_u32_digits(),
        ))
    }
}

/// Exact or an error, as for a [`BigInt`]. A negative number is an error too.
impl TryFrom<&BinFloat> for old::BigUint {
    type Error = Error;

    fn try_from(x: &BinFloat) -> Result<Self, Error> {
        Self::try_from(old::BigInt::try_from(x)?)
            .map_err(|_| Error::new(ErrorKind::Range, "the integer is negative"))
    }
}

macro_rules! by_value {
    ($($integer:ty),*) => {$(
        impl From<$integer> for BinFloat {
            /// As from a reference.
            fn from(n: $integer) -> Self {
                Self::from(&n)
            }
        }

        /// As from `&BinFloat`.
        impl TryFrom<BinFloat> for $integer {
            type Error = Error;

            fn try_from(x: BinFloat) -> Result<Self, Error> {
                Self::try_from(&x)
            }
        }
    )*};
}

by_value!(old::BigInt, old::BigUint);

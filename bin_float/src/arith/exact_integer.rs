//! `TryFrom` for integers, which never rounds.

use crate::{BigInt, BinFloat, Error, ErrorKind, PrimitiveInteger};

impl BinFloat {
    fn integer_or_error(&self) -> Result<&Self, Error> {
        let error = Error::new(ErrorKind::Range, "the number is not an integer");
        self.is_integer().then_some(self).ok_or(error)
    }

    fn to_primitive_integer<T: PrimitiveInteger>(&self) -> Result<T, Error> {
        let (integer, _) = self.integer_or_error()?.to_int_ctx(&self.own_context());
        integer.ok_or(Error::new(
            ErrorKind::Range,
            "the integer does not fit the type",
        ))
    }
}

macro_rules! try_from {
    ($convert:expr => $($integer:ty),*) => {$(
        /// Exact. A fraction, an infinity, a NaN or a number that does not fit is an
        /// [`ErrorKind::Range`]. To round, call [`BinFloat::round`] or its kin first.
        impl TryFrom<&BinFloat> for $integer {
            type Error = Error;

            fn try_from(x: &BinFloat) -> Result<Self, Error> {
                $convert(x)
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

try_from!(BinFloat::to_primitive_integer => i8, i16, i32, i64, i128, isize);
try_from!(BinFloat::to_primitive_integer => u8, u16, u32, u64, u128, usize);
try_from!(|x: &BinFloat| x.integer_or_error()?.to_bigint() => BigInt);

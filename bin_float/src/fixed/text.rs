//! Text, in the forms of [`BinFloat`].

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use super::Fixed;
use crate::{BinFloat, BinaryFlags, BinaryRoundingMode, Error, ErrorKind};

impl<const P: u32, const N: usize, const W: usize> Fixed<P, N, W> {
    /// As [`BinFloat::from_decimal`] at `P` bits.
    ///
    /// # Errors
    ///
    /// If the text is not a decimal number.
    pub fn from_decimal(text: &str) -> Result<Self, Error> {
        BinFloat::from_decimal(text, P).map(|x| Self::holding(&x))
    }

    /// As [`BinFloat::from_hex`] at `P` bits.
    ///
    /// # Errors
    ///
    /// If the text is not a hexadecimal number.
    pub fn from_hex(text: &str) -> Result<Self, Error> {
        BinFloat::from_hex(text, P).map(|x| Self::holding(&x))
    }

    /// As [`BinFloat::to_hex`].
    #[must_use]
    pub fn to_hex(self) -> String {
        self.exact().to_hex()
    }

    /// As [`BinFloat::to_decimal`].
    ///
    /// # Errors
    ///
    /// If `digits` is 0 or above [`BinFloat::MAX_DECIMAL_DIGITS`].
    pub fn to_decimal(
        self,
        digits: usize,
        rounding: BinaryRoundingMode,
    ) -> Result<(String, BinaryFlags), Error> {
        self.exact().to_decimal(digits, rounding)
    }

    /// As [`BinFloat::to_places`].
    ///
    /// # Errors
    ///
    /// As for that method.
    pub fn to_places(
        self,
        places: usize,
        rounding: BinaryRoundingMode,
    ) -> Result<(String, BinaryFlags), Error> {
        self.exact().to_places(places, rounding)
    }
}

/// Reads decimal text, or hexadecimal text that starts with `0x`, rounded once to `P` bits.
/// An exponent beyond ±[`MAX_EXPONENT`](BinFloat::MAX_EXPONENT) is an error.
///
/// ```
/// type Real = bin_float::Float![200];
///
/// assert_eq!("0.1".parse::<Real>()?, Real::ONE / 10);
/// assert_eq!("-0x1.8p1".parse::<Real>()?, -3);
/// # Ok::<(), bin_float::Error>(())
/// ```
impl<const P: u32, const N: usize, const W: usize> FromStr for Fixed<P, N, W> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unsigned = text.trim_start_matches(['+', '-']);
        let read = match unsigned.as_bytes() {
            [b'0', b'x' | b'X', ..] => BinFloat::from_hex_ctx,
            _ => BinFloat::from_decimal_ctx,
        };
        Self::in_range(read(text, &Self::CONTEXT)?)
    }
}

impl<const P: u32, const N: usize, const W: usize> Fixed<P, N, W> {
    /// A number that was read in this type's context, unless it was beyond the exponent limits.
    pub(super) fn in_range((value, flags): (BinFloat, BinaryFlags)) -> Result<Self, Error> {
        if flags.intersects(BinaryFlags::OVERFLOW | BinaryFlags::UNDERFLOW) {
            return Err(Error::new(ErrorKind::Range, "the number is beyond 2^±2^61"));
        }
        Ok(Self::holding(&value))
    }
}

macro_rules! formats {
    ($($format:ident),*) => {$(
        /// As for a [`BinFloat`] of `P` bits.
        impl<const P: u32, const N: usize, const W: usize> fmt::$format for Fixed<P, N, W> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::$format::fmt(&self.exact(), f)
            }
        }
    )*};
}

formats!(Display, Debug, LowerExp, UpperExp, LowerHex);

//! The integer types that TestFloat converts from and to.

use std::ops::RangeInclusive;

use bin_float::BinFloat;

use crate::Operation;

/// The type of the operand of a conversion such as `i32_to_f64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerType {
    /// `i32`
    I32,
    /// `i64`
    I64,
    /// `ui32`
    U32,
    /// `ui64`
    U64,
}

impl IntegerType {
    pub(super) const ALL: [Self; 4] = [Self::I32, Self::I64, Self::U32, Self::U64];

    /// TestFloat's name.
    pub const fn name(self) -> &'static str {
        ["i32", "i64", "ui32", "ui64"][self as usize]
    }

    /// The number of bits.
    pub const fn width(self) -> u32 {
        match self {
            Self::I32 | Self::U32 => 32,
            Self::I64 | Self::U64 => 64,
        }
    }

    /// The type that `operation` converts to, if it gives an integer.
    pub(crate) fn result_of(operation: Operation) -> Option<Self> {
        match operation {
            Operation::ToI32 | Operation::ToI32Exact => Some(Self::I32),
            Operation::ToI64 | Operation::ToI64Exact => Some(Self::I64),
            Operation::ToU32 | Operation::ToU32Exact => Some(Self::U32),
            Operation::ToU64 | Operation::ToU64Exact => Some(Self::U64),
            _ => None,
        }
    }

    pub(crate) fn range(self) -> RangeInclusive<i128> {
        let count = 1 << self.width();
        match self {
            Self::I32 | Self::I64 => -count / 2..=count / 2 - 1,
            Self::U32 | Self::U64 => 0..=count - 1,
        }
    }

    /// The integer in the low bits of `bits`, in two's complement.
    pub fn decode(self, bits: u128) -> BinFloat {
        match self {
            Self::I32 => (bits as i32).into(),
            Self::I64 => (bits as i64).into(),
            Self::U32 => (bits as u32).into(),
            Self::U64 => (bits as u64).into(),
        }
    }
}

//! Interchange encodings of any size (IEEE 754-2019, clauses 3.4 and 6.2).

use bin_float::{BinaryContext, BinaryRoundingMode};

use super::{Kind, Number};

/// A sign bit, a biased exponent and a fraction without its leading bit.
#[derive(Clone, Copy)]
pub struct Layout {
    pub exponent_bits: u32,
    pub precision: u32,
}

impl Layout {
    pub const BINARY16: Self = Self {
        exponent_bits: 5,
        precision: 11,
    };
    pub const BINARY32: Self = Self {
        exponent_bits: 8,
        precision: 24,
    };
    pub const BINARY64: Self = Self {
        exponent_bits: 11,
        precision: 53,
    };
    pub const BINARY128: Self = Self {
        exponent_bits: 15,
        precision: 113,
    };

    pub fn width(self) -> u32 {
        self.exponent_bits + self.precision
    }

    fn emax(self) -> i64 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    pub fn context(self, mode: BinaryRoundingMode) -> BinaryContext {
        BinaryContext::new(self.precision, mode, Some(1 - self.emax()..=self.emax())).unwrap()
    }

    pub fn decode(self, bits: u128) -> Number {
        let negative = bits >> (self.width() - 1) == 1;
        let (leading_bit, fields) = (1 << (self.precision - 1), 1 << self.exponent_bits);
        let (field, fraction) = (bits / leading_bit % fields, bits % leading_bit);
        if field == fields - 1 {
            let quiet_bit = leading_bit / 2;
            let nan = Kind::Nan {
                signaling: fraction < quiet_bit,
                payload: (fraction % quiet_bit) << (130 - self.precision),
            };
            return Number::new(negative, if fraction == 0 { Kind::Infinite } else { nan });
        }
        let coefficient = if field == 0 {
            fraction
        } else {
            leading_bit + fraction
        };
        let exponent = field.max(1).cast_signed() - i128::from(self.emax());
        Number::finite(
            negative,
            coefficient.into(),
            exponent - i128::from(self.precision) + 1,
        )
    }
}

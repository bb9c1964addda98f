//! The table's functions and the constants as plain methods: nearest-even at the larger operand
//! precision, with an unbounded exponent and no flags.

use super::entry::Rounded;
use crate::{BinFloat, BinaryContext};

/// A plain method has no way to return an error, and must not guess.
fn value_or_nan(result: Rounded, precision: u32) -> BinFloat {
    result.map_or_else(|_| BinFloat::nan(precision), |(value, _)| value)
}

macro_rules! plain {
    (Unary $($names:ident)*) => {
        plain!($($names)*; fn (&self) with (self) at self.precision);
    };
    (Binary $($names:ident)*) => {
        plain!($($names)*; fn (&self, other: &Self) with (self, other) at self.precision.max(other.precision));
    };
    (WithInteger $($names:ident)*) => {
        plain!($($names)*; fn (&self, n: i64) with (self, n) at self.precision);
    };
    (Constant $($names:ident)*) => {
        plain!($($names)*; fn (precision: u32) with () at precision);
    };
    ($name:ident $in_context:ident; fn $parameters:tt with ($($argument:expr),*) at $precision:expr) => {
        #[doc = concat!("[`", stringify!($in_context), "`](Self::", stringify!($in_context), ")")]
        /// as a [plain method](crate#plain-methods).
        #[must_use]
        pub fn $name $parameters -> Self {
            value_or_nan(Self::$in_context($($argument,)* &BinaryContext::nearest($precision)), $precision)
        }
    };
}

macro_rules! plain_methods {
    (
        basic $basic:tt
        certified { $($variant:ident $name:literal $shape:ident($plain:ident, $in_context:ident) $($option:ident $value:tt)*;)* }
        pairs { $($pair:ident $pair_name:literal $results:tt ($both:ident, $both_in_context:ident) $($pair_option:ident $pair_value:tt)*;)* }
    ) => {
        $(plain!($shape $plain $in_context);)*
        $(
            #[doc = concat!("[`", stringify!($both_in_context), "`](Self::", stringify!($both_in_context), ")")]
            /// as a [plain method](crate#plain-methods).
            #[must_use]
            pub fn $both(&self) -> (Self, Self) {
                match self.$both_in_context(&BinaryContext::nearest(self.precision)) {
                    Ok([(first, _), (second, _)]) => (first, second),
                    Err(_) => (Self::nan(self.precision), Self::nan(self.precision)),
                }
            }
        )*
    };
}

impl BinFloat {
    operation_table!(plain_methods);
    plain!(Constant pi pi_ctx);
    plain!(Constant e e_ctx);
    plain!(Constant ln_2 ln_2_ctx);
    plain!(Constant ln_10 ln_10_ctx);
}

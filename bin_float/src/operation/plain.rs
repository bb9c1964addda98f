//! The table's functions and the constants as plain methods: nearest-even at the larger operand
//! precision, with an unbounded exponent and no flags.

use super::entry::Rounded;
use crate::{Argument, BinFloat, BinaryContext};

/// A plain method has no way to return an error, and must not guess.
fn value_or_nan(result: Rounded, precision: u32) -> BinFloat {
    result.map_or_else(|_| BinFloat::nan(precision), |(value, _)| value)
}

macro_rules! plain {
    ($shape:ident $name:ident $in_context:ident) => {
        plain! {
            #[doc = concat!("[`", stringify!($in_context), "`](Self::", stringify!($in_context), ")")]
            /// as a [plain method](crate#plain-methods).
            #[must_use]
            => $shape $name $in_context
        }
    };
    ($(#[$attribute:meta])* => Binary $name:ident $in_context:ident) => {
        $(#[$attribute])*
        pub fn $name(&self, other: impl Argument) -> Self {
            self.plainly(other, |x, y, ctx| value_or_nan(x.$in_context(y, ctx), ctx.precision))
        }
    };
    ($(#[$attribute:meta])* => Unary $name:ident $in_context:ident) => {
        $(#[$attribute])*
        pub fn $name(&self) -> Self {
            value_or_nan(self.$in_context(&self.own_context()), self.precision)
        }
    };
    ($(#[$attribute:meta])* => WithInteger $name:ident $in_context:ident) => {
        $(#[$attribute])*
        pub fn $name(&self, n: i64) -> Self {
            value_or_nan(self.$in_context(n, &self.own_context()), self.precision)
        }
    };
    ($(#[$attribute:meta])* => Constant $name:ident $in_context:ident) => {
        $(#[$attribute])*
        pub fn $name(precision: u32) -> Self {
            value_or_nan(Self::$in_context(&BinaryContext::nearest(precision)), precision)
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

    /// [`pow_int`](Self::pow_int) with the name and the argument of `f64::powi`. Unlike that, it
    /// rounds once.
    ///
    /// ```
    /// assert_eq!(bin_float::BinFloat::from(10).powi(-300), 1e-300);
    /// ```
    #[must_use]
    pub fn powi(&self, n: i32) -> Self {
        self.pow_int(n.into())
    }
}

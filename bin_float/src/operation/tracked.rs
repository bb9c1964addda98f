//! Functions, comparisons and printing for a [`Tracked`] number.

use core::cmp::Ordering;
use core::fmt;

use super::entry::Rounded;
use super::integral;
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged, Primitive, Tracked};

/// What stands for a result that was refused. It must not pass for a number.
fn refused(ctx: &BinaryContext) -> Flagged {
    (BinFloat::nan(ctx.precision), BinaryFlags::INVALID)
}

macro_rules! function {
    (Unary $name:ident $in_context:ident) => {
        function!($name() = $in_context() by apply_or_refuse);
    };
    (Binary $name:ident $in_context:ident) => {
        function!($name(other: impl Into<BinFloat>) = $in_context(&other.into()) by apply_or_refuse);
    };
    (WithInteger $name:ident $in_context:ident) => {
        function!($name(n: i64) = $in_context(n) by apply_or_refuse);
    };
    ($name:ident($($parameter:ident: $type:ty),*) = $in_context:ident($($argument:expr),*) by $apply:ident) => {
        #[doc = concat!("[`BinFloat::", stringify!($in_context), "`] in the calculation.")]
        pub fn $name(&self, $($parameter: $type),*) -> Self {
            self.$apply(|x, ctx| x.$in_context($($argument,)* ctx))
        }
    };
}

macro_rules! table_functions {
    (
        basic $basic:tt
        certified { $($variant:ident $name:literal $shape:ident($plain:ident, $in_context:ident) $($option:ident $value:tt)*;)* }
        pairs { $($pair:ident $pair_name:literal $results:tt ($both:ident, $both_in_context:ident) $($pair_option:ident $pair_value:tt)*;)* }
    ) => {
        $(function!($shape $plain $in_context);)*
        $(
            #[doc = concat!("[`BinFloat::", stringify!($both_in_context), "`] in the calculation.")]
            pub fn $both(&self) -> (Self, Self) {
                let calculation = self.calculation();
                let ctx = calculation.context();
                let results = self.value().$both_in_context(ctx);
                let results = results.unwrap_or_else(|_| [refused(ctx), refused(ctx)]);
                results.map(|result| calculation.record(result)).into()
            }
        )*
    };
}

macro_rules! integer_parts {
    ($($name:ident)*) => {$(
        #[doc = concat!("[`BinFloat::", stringify!($name), "`] in the calculation. Dropping a fraction raises no flag.")]
        pub fn $name(&self) -> Self {
            self.apply_or_refuse(|x, ctx| integral(BinFloat::$name, x, ctx))
        }
    )*};
}

/// Each function takes its other operands exactly, rounds in the calculation's context and raises
/// its flags there. [Past the limits](crate#limits) the result is a NaN, with invalid;
/// [`try_apply`](Self::try_apply) gives the error instead.
impl Tracked<'_> {
    // The table gives its basic operations no method names.
    function!(sqrt() = sqrt_ctx() by apply);
    function!(mul_add(factor: impl Into<BinFloat>, addend: impl Into<BinFloat>) = mul_add_ctx(&factor.into(), &addend.into()) by apply);
    function!(min(other: impl Into<BinFloat>) = minimum_number_ctx(&other.into()) by apply);
    function!(max(other: impl Into<BinFloat>) = maximum_number_ctx(&other.into()) by apply);
    function!(minimum(other: impl Into<BinFloat>) = minimum_ctx(&other.into()) by apply);
    function!(maximum(other: impl Into<BinFloat>) = maximum_ctx(&other.into()) by apply);
    function!(fdim(other: impl Into<BinFloat>) = fdim_ctx(&other.into()) by apply);
    function!(scaleb(n: i64) = scaleb_ctx(n) by apply);
    function!(next_up() = next_up_ctx() by apply);
    function!(next_down() = next_down_ctx() by apply);
    function!(powi(n: i32) = pow_int_ctx(n.into()) by apply_or_refuse);
    integer_parts!(floor ceil trunc round round_ties_even);
    operation_table!(table_functions);

    /// The number with a clear sign bit. It raises no flag.
    pub fn abs(&self) -> Self {
        self.apply(|x, _| (x.abs(), BinaryFlags::empty()))
    }

    /// `1 / self` in the calculation.
    pub fn recip(&self) -> Self {
        self.apply(|x, ctx| BinFloat::from(1).div_ctx(x, ctx))
    }

    /// `self * self` in the calculation.
    pub fn square(&self) -> Self {
        self.apply(|x, ctx| x.mul_ctx(x, ctx))
    }

    fn apply_or_refuse(&self, function: impl FnOnce(&BinFloat, &BinaryContext) -> Rounded) -> Self {
        self.apply(|x, ctx| function(x, ctx).unwrap_or_else(|_| refused(ctx)))
    }
}

/// IEEE's quiet equality: only a signaling NaN raises invalid.
impl PartialEq<BinFloat> for Tracked<'_> {
    fn eq(&self, other: &BinFloat) -> bool {
        let (is_equal, flags) = self.value().eq_quiet(other);
        self.calculation().raise(flags);
        is_equal
    }
}

/// IEEE's signaling comparisons, as C's `<` is: any NaN raises invalid.
impl PartialOrd<BinFloat> for Tracked<'_> {
    fn partial_cmp(&self, other: &BinFloat) -> Option<Ordering> {
        let order = self.value().partial_cmp(other);
        self.calculation()
            .raise(BinaryFlags::INVALID.when(order.is_none()));
        order
    }
}

macro_rules! comparisons {
    ($([$($generics:tt)*] $other:ident: $type:ty => $value:expr;)*) => {$(
        /// As with a [`BinFloat`].
        impl<$($generics)*> PartialEq<$type> for Tracked<'_> {
            fn eq(&self, $other: &$type) -> bool {
                PartialEq::<BinFloat>::eq(self, $value)
            }
        }

        /// As with a [`BinFloat`].
        impl<$($generics)*> PartialOrd<$type> for Tracked<'_> {
            fn partial_cmp(&self, $other: &$type) -> Option<Ordering> {
                PartialOrd::<BinFloat>::partial_cmp(self, $value)
            }
        }
    )*};
}

comparisons! {
    ['a] other: Tracked<'a> => other.value();
    [T: Primitive] other: T => &(*other).into();
}

macro_rules! printing {
    ($($trait:ident)*) => {$(
        /// As for its [value](Self::value). It raises no flag.
        impl fmt::$trait for Tracked<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::$trait::fmt(self.value(), f)
            }
        }
    )*};
}

printing!(Display LowerExp UpperExp LowerHex);

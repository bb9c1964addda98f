//! The elementary functions as plain methods: nearest-even at the larger operand
//! precision, with an unbounded exponent and no flags.

use super::Certified;
use crate::{BinFloat, BinaryContext};

/// A plain method has no way to return an error, and must not guess.
fn value_or_nan(result: Certified, precision: u32) -> BinFloat {
    result.map_or_else(|_| BinFloat::nan(precision), |(value, _)| value)
}

macro_rules! plain {
    ($($name:ident = $in_context:ident),* ; fn $parameters:tt with $arguments:tt at $precision:expr) => {
        $(plain!(@one $name, $in_context, $parameters, $arguments, $precision);)*
    };
    (@one $name:ident, $in_context:ident, $parameters:tt, ($($argument:expr),*), $precision:expr) => {
        #[doc = concat!("[`", stringify!($in_context), "`](Self::", stringify!($in_context), ")")]
        /// as a [plain method](crate#plain-methods).
        #[must_use]
        pub fn $name $parameters -> Self {
            value_or_nan(Self::$in_context($($argument,)* &BinaryContext::nearest($precision)), $precision)
        }
    };
}

impl BinFloat {
    plain! {
        exp = exp_ctx, exp2 = exp2_ctx, exp10 = exp10_ctx, expm1 = expm1_ctx,
        ln = ln_ctx, log2 = log2_ctx, log10 = log10_ctx, log1p = log1p_ctx, cbrt = cbrt_ctx,
        sin = sin_ctx, cos = cos_ctx, tan = tan_ctx,
        sinpi = sinpi_ctx, cospi = cospi_ctx, tanpi = tanpi_ctx,
        asin = asin_ctx, acos = acos_ctx, atan = atan_ctx,
        sinh = sinh_ctx, cosh = cosh_ctx, tanh = tanh_ctx,
        asinh = asinh_ctx, acosh = acosh_ctx, atanh = atanh_ctx,
        exp2m1 = exp2m1_ctx, exp10m1 = exp10m1_ctx, log2p1 = log2p1_ctx, log10p1 = log10p1_ctx,
        rsqrt = rsqrt_ctx, asinpi = asinpi_ctx, acospi = acospi_ctx, atanpi = atanpi_ctx;
        fn (&self) with (self) at self.precision
    }

    plain! {
        pow = pow_ctx, hypot = hypot_ctx, atan2 = atan2_ctx, powr = powr_ctx, atan2pi = atan2pi_ctx;
        fn (&self, other: &Self) with (self, other) at self.precision.max(other.precision)
    }

    plain! {
        pow_int = pow_int_ctx, rootn = rootn_ctx, compound = compound_ctx;
        fn (&self, n: i64) with (self, n) at self.precision
    }

    plain! {
        pi = pi_ctx, e = e_ctx, ln_2 = ln_2_ctx, ln_10 = ln_10_ctx;
        fn (precision: u32) with () at precision
    }

    /// [`sin_cos_ctx`](Self::sin_cos_ctx) as a [plain method](crate#plain-methods).
    #[must_use]
    pub fn sin_cos(&self) -> (Self, Self) {
        match self.sin_cos_ctx(&BinaryContext::nearest(self.precision)) {
            Ok([(sin, _), (cos, _)]) => (sin, cos),
            Err(_) => (Self::nan(self.precision), Self::nan(self.precision)),
        }
    }
}

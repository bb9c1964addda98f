//! Conversions from and to Rust's `f32` and `f64`.

use crate::{BinFloat, BinaryContext, BinaryFlags, BinaryInterchange, BinaryInterchangeFormat};

macro_rules! primitive_float {
    ($float:ident, $bits:ty, $format:ident, $to:ident, $to_ctx:ident) => {
        impl From<$float> for BinFloat {
            /// Exact, at the type's precision. A NaN keeps its sign, kind and payload.
            #[inline]
            fn from(x: $float) -> Self {
                let format = BinaryInterchangeFormat::$format;
                BinaryInterchange::from_bits(format, x.to_bits().into()).to_bin_float()
            }
        }

        impl BinFloat {
            #[doc = concat!("The nearest `", stringify!($float), "`, ties to even, rounded once.")]
            /// A NaN keeps its sign, its kind and the leading bits of its payload.
            #[must_use]
            #[inline]
            pub fn $to(&self) -> $float {
                let format = BinaryInterchangeFormat::$format;
                let (pattern, _) = self.to_interchange(format, &format.context());
                $float::from_bits(pattern.to_bits() as $bits)
            }

            #[doc = concat!("Rounds once to `", stringify!($float), "`, with the context's")]
            /// rounding mode, tininess rule and NaN policy: IEEE's convertFormat. A signaling NaN is
            /// quieted and raises invalid.
            ///
            /// ```
            /// use bin_float::{BinFloat, BinaryContext, BinaryRoundingMode::TowardZero};
            ///
            /// let huge = BinFloat::from_hex("0x1p5000", 1)?;
            /// let ctx = BinaryContext::binary64().with_rounding(TowardZero);
            #[doc = concat!("assert_eq!(huge.", stringify!($to_ctx), "(&ctx).0, ", stringify!($float), "::MAX);")]
            /// # Ok::<(), bin_float::Error>(())
            /// ```
            #[must_use]
            #[inline]
            pub fn $to_ctx(&self, ctx: &BinaryContext) -> ($float, BinaryFlags) {
                let format = BinaryInterchangeFormat::$format;
                let (pattern, flags) = if self.is_nan() {
                    format.convert_nan(&self.lend(), ctx)
                } else {
                    self.to_interchange(format, ctx)
                };
                ($float::from_bits(pattern.to_bits() as $bits), flags)
            }
        }
    };
}

primitive_float!(f32, u32, BINARY32, to_f32, to_f32_ctx);
primitive_float!(f64, u64, BINARY64, to_f64, to_f64_ctx);

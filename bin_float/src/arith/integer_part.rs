//! Integer parts, and conversions from and to integers of any size.

use num_bigint::{BigInt, Sign};

use crate::BinaryRoundingMode::{
    self, TiesToAway, TiesToEven, TowardNegative, TowardPositive, TowardZero,
};
use crate::number::DEFAULT_PRECISION;
use crate::{BinFloat, BinaryContext, BinaryFlags, Error, ErrorKind, PrimitiveInteger};

/// From this exponent on, an integer would fill over 32 MiB.
const REFUSED_EXPONENT: i64 = 1 << 28;

macro_rules! integer_parts {
    ($($(#[$doc:meta])* $name:ident: $mode:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// Exact, at this number's precision. A zero result keeps the sign.
        #[must_use]
        #[inline]
        pub fn $name(&self) -> Self {
            self.round_to_int_ctx(&self.own_context().with_rounding($mode)).0
        }
    )*};
}

impl BinFloat {
    integer_parts! {
        /// The greatest integer that is not above this number.
        floor: TowardNegative;
        /// The least integer that is not below this number.
        ceil: TowardPositive;
        /// The integer part.
        trunc: TowardZero;
        /// The nearest integer; on a tie, the one farther from zero.
        ///
        /// ```
        /// let x = bin_float::BinFloat::from(-2.5);
        /// assert_eq!([x.floor(), x.ceil(), x.round(), x.round_ties_even()], [-3, -2, -3, -2]);
        /// ```
        round: TiesToAway;
        /// The nearest integer; on a tie, the even one.
        round_ties_even: TiesToEven;
    }

    /// `self - self.trunc()`, which is exact, as `f64::fract`.
    #[must_use]
    pub fn fract(&self) -> Self {
        self - self.trunc()
    }

    /// Whether this is finite and has no fraction.
    #[must_use]
    #[inline]
    pub fn is_integer(&self) -> bool {
        self.is_finite() && self.exponent2() >= 0
    }

    /// A primitive integer, rounded once: IEEE's convertFromInt.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let (x, flags) = BinFloat::from_int_ctx(u64::MAX, &BinaryContext::binary32());
    /// assert_eq!((x.to_hex().as_str(), flags), ("0x1p64", BinaryFlags::INEXACT));
    /// ```
    #[must_use]
    #[inline]
    pub fn from_int_ctx<T: PrimitiveInteger + Into<Self>>(
        n: T,
        ctx: &BinaryContext,
    ) -> (Self, BinaryFlags) {
        n.into().round_ctx(ctx)
    }

    /// An integer of any size, rounded once.
    #[must_use]
    pub fn from_bigint_ctx(n: &BigInt, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        Self::from_parts(n.sign() == Sign::Minus, n.magnitude(), 0, ctx)
    }

    /// Converts to an integer in the context's rounding direction, and raises inexact if that
    /// changes the value. The rest of the context is not read.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Range`], at once, for a NaN, an infinity or a magnitude of 2^(2^28) or more.
    ///
    /// ```
    /// use bin_float::{BigInt, BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let ctx = BinaryContext::binary64();
    /// assert_eq!(BinFloat::from(-1.5).to_bigint_ctx(&ctx)?, (BigInt::from(-2), BinaryFlags::INEXACT));
    /// assert!(BinFloat::from(1).scaleb(1 << 50).to_bigint_ctx(&ctx).is_err());
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn to_bigint_ctx(&self, ctx: &BinaryContext) -> Result<(BigInt, BinaryFlags), Error> {
        self.rounded_bigint(ctx.rounding)
    }

    /// The integer part.
    ///
    /// # Errors
    ///
    /// As for [`to_bigint_ctx`](Self::to_bigint_ctx).
    pub fn to_bigint(&self) -> Result<BigInt, Error> {
        Ok(self.rounded_bigint(TowardZero)?.0)
    }

    fn rounded_bigint(&self, rounding: BinaryRoundingMode) -> Result<(BigInt, BinaryFlags), Error> {
        let refusal = |reason| Err(Error::new(ErrorKind::Range, reason));
        if !self.is_finite() {
            return refusal("an infinity or a NaN is no integer");
        }
        if self.exponent >= REFUSED_EXPONENT {
            return refusal("the integer would have more than 2^28 bits");
        }
        let (integer, flags) =
            self.round_to_int_exact_ctx(&self.own_context().with_rounding(rounding));
        let sign = if self.negative {
            Sign::Minus
        } else {
            Sign::Plus
        };
        let magnitude = integer.coefficient() << integer.exponent2();
        Ok((BigInt::from_biguint(sign, magnitude), flags))
    }
}

impl From<&BigInt> for BinFloat {
    /// Exact, at the integer's length or 53 bits, whichever is more. Only an integer longer than
    /// the greatest precision is rounded.
    fn from(n: &BigInt) -> Self {
        let length = u32::try_from(n.bits()).unwrap_or(u32::MAX);
        Self::from_bigint_ctx(n, &BinaryContext::nearest(length.max(DEFAULT_PRECISION))).0
    }
}

impl From<BigInt> for BinFloat {
    /// As from `&BigInt`.
    fn from(n: BigInt) -> Self {
        Self::from(&n)
    }
}

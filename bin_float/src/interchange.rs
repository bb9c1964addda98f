//! IEEE 754 interchange formats: bit patterns in and out.

use crate::float::Kind;
use crate::{BinFloat, BinaryContext, BinaryFlags};

/// The layout of a bit pattern: a sign, a biased exponent and a fraction.
///
/// ```
/// use bin_float::{BinaryContext, BinaryInterchangeFormat};
///
/// let half = BinaryInterchangeFormat::BINARY16;
/// assert_eq!((half.width(), half.exponent_bits(), half.precision()), (16, 5, 11));
/// assert_eq!(half.context(), BinaryContext::binary16());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BinaryInterchangeFormat {
    exponent_bits: u32,
    fraction_bits: u32,
}

impl BinaryInterchangeFormat {
    /// Half precision.
    pub const BINARY16: Self = Self {
        exponent_bits: 5,
        fraction_bits: 10,
    };
    /// Single precision: `f32`.
    pub const BINARY32: Self = Self {
        exponent_bits: 8,
        fraction_bits: 23,
    };
    /// Double precision: `f64`.
    pub const BINARY64: Self = Self {
        exponent_bits: 11,
        fraction_bits: 52,
    };
    /// Quadruple precision.
    pub const BINARY128: Self = Self {
        exponent_bits: 15,
        fraction_bits: 112,
    };

    /// The number of bits in a pattern.
    #[must_use]
    #[inline]
    pub const fn width(self) -> u32 {
        1 + self.exponent_bits + self.fraction_bits
    }

    /// The number of bits in the exponent field.
    #[must_use]
    #[inline]
    pub const fn exponent_bits(self) -> u32 {
        self.exponent_bits
    }

    /// The number of significant bits, the implicit one included.
    #[must_use]
    #[inline]
    pub const fn precision(self) -> u32 {
        self.fraction_bits + 1
    }

    /// The context whose results are this format's numbers: nearest-even, with
    /// tininess after rounding.
    #[must_use]
    #[inline]
    pub const fn context(self) -> BinaryContext {
        BinaryContext::nearest(self.precision()).with_limits(1 - self.bias(), self.bias())
    }

    #[inline(always)]
    const fn bias(self) -> i64 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    /// The exponent field of infinities and NaNs.
    #[inline(always)]
    const fn special_field(self) -> u64 {
        (1 << self.exponent_bits) - 1
    }

    #[inline(always)]
    const fn quiet_bit(self) -> u128 {
        1 << (self.fraction_bits - 1)
    }

    #[inline(always)]
    fn pack(self, negative: bool, field: u64, fraction: u128) -> BinaryInterchange {
        let top = u64::from(negative) << self.exponent_bits | field;
        BinaryInterchange {
            format: self,
            bits: (u128::from(top) << self.fraction_bits) + fraction,
        }
    }

    /// Encodes one of this format's normal numbers.
    #[inline(always)]
    fn pack_normal(self, x: &BinFloat) -> BinaryInterchange {
        // The implicit bit carries into the exponent field.
        self.pack(
            x.negative,
            (x.exponent + self.bias() - 1) as u64,
            x.head() >> (127 - self.fraction_bits),
        )
    }

    /// Encodes any number.
    #[cold]
    #[inline(never)]
    fn round_and_pack(self, x: &BinFloat, ctx: &BinaryContext) -> (u128, BinaryFlags) {
        if x.is_nan() {
            let payload = x.head() >> (129 - self.fraction_bits);
            // A signaling NaN with no payload would read as infinity.
            let fraction = if x.is_signaling_nan() {
                payload.max(1)
            } else {
                payload | self.quiet_bit()
            };
            return (
                self.pack(x.negative, self.special_field(), fraction).bits,
                BinaryFlags::empty(),
            );
        }
        let ctx = self
            .context()
            .with_rounding(ctx.rounding)
            .with_tininess(ctx.tininess);
        let (x, flags) = x.round_ctx(&ctx);
        let packed = match x.kind {
            Kind::Zero => self.pack(x.negative, 0, 0),
            Kind::Infinite => self.pack(x.negative, self.special_field(), 0),
            _ if x.exponent >= ctx.min_exponent => self.pack_normal(&x),
            _ => self.pack(
                x.negative,
                0,
                x.head() >> (127 - x.exponent + ctx.last_place(x.exponent)),
            ),
        };
        (packed.bits, flags)
    }
}

/// A bit pattern in an interchange format. `==` compares the bits.
///
/// ```
/// use bin_float::{BinaryFlags, BinaryInterchange, BinaryInterchangeFormat};
///
/// let format = BinaryInterchangeFormat::BINARY16;
/// let ctx = format.context();
/// let x = BinaryInterchange::from_bits(format, 0x0400).to_bin_float();
/// let y = BinaryInterchange::from_bits(format, 0x3bff).to_bin_float();
/// let (product, flags) = x.mul_ctx(&y, &ctx);
/// assert_eq!(product.to_interchange(format, &ctx).0.to_bits(), 0x0400);
/// assert_eq!(flags, BinaryFlags::INEXACT | BinaryFlags::UNDERFLOW);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BinaryInterchange {
    format: BinaryInterchangeFormat,
    bits: u128,
}

impl BinaryInterchange {
    /// The pattern in the low [`width`](BinaryInterchangeFormat::width) bits of `bits`.
    #[must_use]
    #[inline]
    pub const fn from_bits(format: BinaryInterchangeFormat, bits: u128) -> Self {
        Self {
            format,
            bits: bits & u128::MAX >> (128 - format.width()),
        }
    }

    /// The pattern, in the low bits.
    #[must_use]
    #[inline]
    pub const fn to_bits(self) -> u128 {
        self.bits
    }

    /// The pattern's format.
    #[must_use]
    #[inline]
    pub const fn format(self) -> BinaryInterchangeFormat {
        self.format
    }

    /// The number that the pattern stands for, exactly, at the format's precision.
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn to_bin_float(self) -> BinFloat {
        let Self { format, bits } = self;
        let ctx = format.context();
        let negative = bits >> (format.width() - 1) != 0;
        let field = (bits >> format.fraction_bits) as u64 & format.special_field();
        // The fraction, below the place of the implicit bit.
        let aligned = bits << (127 - format.fraction_bits);
        if field.wrapping_sub(1) < format.special_field() - 1 {
            let exponent = field as i64 - format.bias();
            return BinFloat::inline(
                ctx.kind,
                negative,
                exponent,
                aligned | 1 << 127,
                ctx.precision,
            );
        }
        crate::cold_path();
        let (kind, exponent, head) = if aligned << 1 == 0 {
            (
                if field == 0 {
                    Kind::Zero
                } else {
                    Kind::Infinite
                },
                0,
                0,
            )
        } else if field == 0 {
            let zeros = aligned.leading_zeros();
            (
                ctx.kind,
                ctx.min_exponent - i64::from(zeros),
                aligned << zeros,
            )
        } else {
            let quiet = bits & format.quiet_bit() != 0;
            let kind = if quiet {
                Kind::QuietNan
            } else {
                Kind::SignalingNan
            };
            (kind, 0, aligned << 2)
        };
        BinFloat::inline(kind, negative, exponent, head, ctx.precision)
    }
}

impl BinFloat {
    /// Rounds once into `format` and encodes the result. The format gives the
    /// precision and the exponent limits, and the context the rest.
    ///
    /// A NaN is encoded as it is, with no flag, so every pattern survives decoding
    /// and encoding. For IEEE's convertFormat, which quiets a signaling NaN, call
    /// [`round_ctx`](Self::round_ctx) in the format's context first.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryFlags, BinaryInterchangeFormat};
    ///
    /// let half = BinaryInterchangeFormat::BINARY16;
    /// let (pattern, flags) = BinFloat::from(0.1).to_interchange(half, &half.context());
    /// assert_eq!((pattern.to_bits(), flags), (0x2e66, BinaryFlags::INEXACT));
    /// ```
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn to_interchange(
        &self,
        format: BinaryInterchangeFormat,
        ctx: &BinaryContext,
    ) -> (BinaryInterchange, BinaryFlags) {
        let normal = (1 - format.bias()..=format.bias()).contains(&self.exponent);
        if self.is_regular() && normal && self.precision <= format.precision() {
            return (format.pack_normal(self), BinaryFlags::empty());
        }
        // Bits past the first 128 are only sticky. The copy keeps `self` in registers.
        let head = self.head() | u128::from(self.heap.is_some());
        let copy = Self::inline(
            self.kind,
            self.negative,
            self.exponent,
            head,
            self.precision,
        );
        let (bits, flags) = format.round_and_pack(&copy, ctx);
        (BinaryInterchange { format, bits }, flags)
    }
}

//! Bit patterns in and out.

mod primitive;
mod slices;
mod wide;

use core::fmt;

pub use slices::FloatElement;

use crate::number::Kind;
use crate::round::in_registers;
use crate::{BinFloat, BinaryContext, BinaryFlags, BinaryInterchangeFormat, SpecialValues};

/// Encoding, for formats of up to 128 bits.
impl BinaryInterchangeFormat {
    #[inline(always)]
    const fn quiet_bit(self) -> u128 {
        1 << (self.fraction_bits - 1)
    }

    #[inline(always)]
    const fn fraction_mask(self) -> u128 {
        (1 << self.fraction_bits) - 1
    }

    #[cfg_attr(full_speed, inline(always))]
    fn pack(self, negative: bool, field: u64, fraction: u128) -> u128 {
        let top = u64::from(negative) << self.exponent_bits | field;
        let bits = (u128::from(top) << self.fraction_bits) + fraction;
        if !self.explicit_bit {
            return bits;
        }
        let top = bits >> self.fraction_bits;
        let leading = u128::from(top as u64 & self.special_field() != 0);
        (top << 1 | leading) << self.fraction_bits | bits & self.fraction_mask()
    }

    /// Encodes one of this format's normal numbers.
    #[cfg_attr(full_speed, inline(always))]
    fn pack_normal(self, x: &BinFloat) -> u128 {
        // The implicit bit carries into the exponent field.
        self.pack(
            x.negative,
            (x.exponent + self.bias() - 1) as u64,
            x.head() >> (127 - self.fraction_bits),
        )
    }

    fn pack_nan(self, x: &BinFloat) -> (u128, BinaryFlags) {
        let payload = x.head() >> 1 >> (128 - self.fraction_bits);
        let fraction = match self.specials {
            // A signaling NaN with no payload would read as infinity.
            SpecialValues::Ieee if x.is_signaling_nan() => payload.max(1),
            SpecialValues::Ieee => payload | self.quiet_bit(),
            SpecialValues::NanOnly => self.fraction_mask(),
            SpecialValues::FiniteOnly => return (0, BinaryFlags::INVALID),
        };
        let bits = self.pack(x.negative, self.special_field(), fraction);
        (bits, BinaryFlags::empty())
    }

    /// Encodes any number.
    #[cold]
    #[inline(never)]
    fn round_and_pack(self, x: &BinFloat, ctx: &BinaryContext) -> (u128, BinaryFlags) {
        if x.is_nan() {
            return self.pack_nan(x);
        }
        let ctx = self.context_like(ctx);
        let (x, flags) = x.round_ctx(&ctx);
        let bits = match x.kind {
            Kind::Zero => self.pack(x.negative, 0, 0),
            Kind::Infinite => self.pack(x.negative, self.special_field(), 0),
            Kind::QuietNan => self.pack_nan(&x).0,
            _ if x.exponent >= ctx.min_exponent => self.pack_normal(&x),
            _ => self.pack(
                x.negative,
                0,
                x.head() >> (127 - x.exponent + ctx.last_place(x.exponent)),
            ),
        };
        (bits, flags)
    }

    /// The pattern without its stored leading bit, or `None` if the 80387 rejects it.
    #[cfg_attr(full_speed, inline(always))]
    fn hide_leading_bit(self, bits: u128) -> Option<u128> {
        let top = bits >> self.precision();
        let is_least = top as u64 & self.special_field() == 0;
        let leading = bits >> self.fraction_bits & 1 != 0;
        // A pseudo-denormal is the normal number with the same significand.
        let top = top | u128::from(is_least && leading);
        (is_least || leading).then_some(top << self.fraction_bits | bits & self.fraction_mask())
    }

    /// IEEE's convertFormat. `ctx` is one of this format.
    #[inline(always)]
    fn convert(self, x: &BinFloat, ctx: &BinaryContext) -> (BinaryInterchange, BinaryFlags) {
        let (rounded, flags) = x.round_ctx(ctx);
        let (pattern, more) = rounded.to_interchange(self, ctx);
        (pattern, flags | more)
    }

    /// [`convert`](Self::convert) out of line, in any context.
    #[cold]
    pub(crate) fn convert_nan(
        self,
        x: &BinFloat,
        ctx: &BinaryContext,
    ) -> (BinaryInterchange, BinaryFlags) {
        self.convert(x, &self.context_like(ctx))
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
    /// The low word first.
    words: [u128; 2],
}

impl BinaryInterchange {
    /// The pattern in the low [`width`](BinaryInterchangeFormat::width) bits of `bits`.
    #[must_use]
    #[inline]
    pub const fn from_bits(format: BinaryInterchangeFormat, bits: u128) -> Self {
        Self::from_words(format, [bits, 0])
    }

    /// [`from_bits`](Self::from_bits) for any width. The low 128 bits come first.
    ///
    /// ```
    /// use bin_float::{BinaryInterchange, BinaryInterchangeFormat};
    ///
    /// let one = [0, 0x3ffff << 108];
    /// let pattern = BinaryInterchange::from_words(BinaryInterchangeFormat::BINARY256, one);
    /// assert_eq!(pattern.to_bin_float().to_f64(), 1.0);
    /// ```
    #[must_use]
    #[inline]
    pub const fn from_words(format: BinaryInterchangeFormat, [low, high]: [u128; 2]) -> Self {
        let mask = u128::MAX >> (format.width().wrapping_neg() % 128);
        let words = if format.is_wide() {
            [low, high & mask]
        } else {
            [low & mask, 0]
        };
        Self { format, words }
    }

    /// The pattern, in the low bits. A format of more than 128 bits needs
    /// [`to_words`](Self::to_words), since this is only the first word.
    #[must_use]
    #[inline]
    pub const fn to_bits(self) -> u128 {
        self.words[0]
    }

    /// The pattern of any width. The low 128 bits come first.
    #[must_use]
    #[inline]
    pub const fn to_words(self) -> [u128; 2] {
        self.words
    }

    /// IEEE's convertFormat: rounds once into `format`, and quiets a signaling NaN. The
    /// context is read as by [`BinFloat::to_interchange`], and gives the NaN policy too.
    ///
    /// ```
    /// use bin_float::{BinaryInterchange, BinaryInterchangeFormat as Format};
    ///
    /// let pi = BinaryInterchange::from_bits(Format::BFLOAT16, 0x4049);
    /// let (byte, _) = pi.convert(Format::FP8_E4M3, &Format::FP8_E4M3.context());
    /// assert_eq!(format!("{byte:#x}"), "0x45");
    /// ```
    #[must_use]
    pub fn convert(
        self,
        format: BinaryInterchangeFormat,
        ctx: &BinaryContext,
    ) -> (Self, BinaryFlags) {
        format.convert(&self.to_bin_float(), &format.context_like(ctx))
    }

    /// The pattern's format.
    #[must_use]
    #[inline]
    pub const fn format(self) -> BinaryInterchangeFormat {
        self.format
    }

    /// The number that the pattern stands for, exactly, at the format's precision.
    #[must_use]
    #[cfg_attr(full_speed, inline(always))]
    pub fn to_bin_float(self) -> BinFloat {
        let (format, mut bits) = (self.format, self.to_bits());
        let ctx = format.context();
        if format.is_wide() {
            return in_registers((wide::decode(format, self.words), BinaryFlags::empty())).0;
        }
        if format.explicit_bit {
            match format.hide_leading_bit(bits) {
                Some(hidden) => bits = hidden,
                // Quieted, this is the x87's default NaN.
                None => return BinFloat::special(Kind::SignalingNan, true, &ctx),
            }
        }
        let negative = bits >> (format.exponent_bits + format.fraction_bits) != 0;
        let field = (bits >> format.fraction_bits) as u64 & format.special_field();
        // The fraction, below the place of the implicit bit.
        let aligned = bits << (127 - format.fraction_bits);
        let top_is_number = match format.specials {
            SpecialValues::Ieee => false,
            SpecialValues::NanOnly => !bits & format.fraction_mask() != 0,
            SpecialValues::FiniteOnly => true,
        };
        if field.wrapping_sub(1) < format.special_field() - u64::from(!top_is_number) {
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
        } else if !format.has_infinities() {
            (Kind::QuietNan, 0, 0)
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

macro_rules! hex_digits {
    ($($trait:ident $spec:literal),*) => {$(
        /// Every digit of the pattern, leading zeros included.
        impl fmt::$trait for BinaryInterchange {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let digits = alloc::format!($spec, self.words[1], self.words[0]);
                let unused = (256 - self.format.width() as usize) / 4;
                f.pad_integral(true, "0x", &digits[unused..])
            }
        }
    )*};
}

hex_digits!(LowerHex "{:032x}{:032x}", UpperHex "{:032X}{:032X}");

impl BinFloat {
    /// Rounds once into `format` and encodes the result. The format gives the
    /// precision, the exponent limits and the special values, and the context the rest.
    ///
    /// A NaN is encoded as it is, with no flag, so every pattern survives decoding
    /// and encoding. For IEEE's convertFormat, which quiets a signaling NaN, call
    /// [`round_ctx`](Self::round_ctx) in the format's context first.
    /// A format with no NaN encodes one as zero, and raises invalid.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryFlags, BinaryInterchangeFormat};
    ///
    /// let half = BinaryInterchangeFormat::BINARY16;
    /// let (pattern, flags) = BinFloat::from(0.1).to_interchange(half, &half.context());
    /// assert_eq!((pattern.to_bits(), flags), (0x2e66, BinaryFlags::INEXACT));
    /// ```
    #[must_use]
    #[cfg_attr(full_speed, inline(always))]
    pub fn to_interchange(
        &self,
        format: BinaryInterchangeFormat,
        ctx: &BinaryContext,
    ) -> (BinaryInterchange, BinaryFlags) {
        if format.is_wide() {
            let (words, flags) = wide::encode(format, &self.lend(), ctx);
            return (BinaryInterchange { format, words }, flags);
        }
        let pattern = |bits| BinaryInterchange {
            format,
            words: [bits, 0],
        };
        let normal = (1 - format.bias()..=format.bias()).contains(&self.exponent);
        if self.is_regular() && normal && self.precision <= format.precision() {
            return (pattern(format.pack_normal(self)), BinaryFlags::empty());
        }
        // Bits past the first 128 are only sticky. The copy keeps `self` in registers.
        let head = self.head() | u128::from(self.is_longer_than(2));
        let copy = Self::inline(
            self.kind,
            self.negative,
            self.exponent,
            head,
            self.precision,
        );
        let (bits, flags) = format.round_and_pack(&copy, ctx);
        (pattern(bits), flags)
    }
}

//! Formats as data: the widths of the fields, and the special values.

use core::{fmt, str::FromStr};

use crate::{BinaryContext, Error, ErrorKind};

/// What a format's greatest exponent field stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SpecialValues {
    /// Infinities and NaNs.
    #[default]
    Ieee,
    /// Numbers, except that a fraction of all ones is NaN, as in FP8 E4M3. A result that
    /// would be infinite is NaN.
    NanOnly,
    /// Numbers, as in FP6 and FP4. A result that would be infinite is the largest number.
    FiniteOnly,
}

/// The layout of a bit pattern: a sign, a biased exponent and a fraction.
///
/// ```
/// use bin_float::{BinaryContext, BinaryInterchangeFormat};
///
/// let half = BinaryInterchangeFormat::BINARY16;
/// assert_eq!((half.width(), half.exponent_bits(), half.precision()), (16, 5, 11));
/// assert_eq!(half.context(), BinaryContext::binary16());
/// assert_eq!("f16".parse(), Ok(half));
/// assert_eq!(half.to_string(), "binary16");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BinaryInterchangeFormat {
    pub(crate) exponent_bits: u32,
    pub(crate) fraction_bits: u32,
    pub(crate) specials: SpecialValues,
    /// Whether the significand's leading bit is stored, as in x87's format alone.
    pub(crate) explicit_bit: bool,
}

macro_rules! named_formats {
    ($($(#[$doc:meta])* $constant:ident $name:literal $aliases:tt = $format:expr;)*) => {
        $($(#[$doc])* pub const $constant: Self = $format;)*

        /// Every format above, with the name that it is displayed by.
        pub const NAMED: &[(&str, Self)] = &[$(($name, Self::$constant)),*];

        const ALIASES: &[&[&str]] = &[$(&$aliases),*];
    };
}

/// What the names of unnamed formats start with, in the order of [`SpecialValues`].
const FAMILIES: [(&str, SpecialValues); 3] = [
    ("ieee", SpecialValues::Ieee),
    ("nan", SpecialValues::NanOnly),
    ("finite", SpecialValues::FiniteOnly),
];

impl BinaryInterchangeFormat {
    named_formats! {
        /// Half precision.
        BINARY16 "binary16" ["f16", "fp16", "half"] = Self::ieee(5, 10);
        /// Single precision: `f32`.
        BINARY32 "binary32" ["f32", "fp32", "single"] = Self::ieee(8, 23);
        /// Double precision: `f64`.
        BINARY64 "binary64" ["f64", "fp64", "double"] = Self::ieee(11, 52);
        /// Quadruple precision.
        BINARY128 "binary128" ["f128", "fp128", "quad"] = Self::ieee(15, 112);
        /// Octuple precision. Its patterns go in and out as
        /// [words](crate::BinaryInterchange::from_words).
        BINARY256 "binary256" ["f256", "fp256"] = Self::ieee(19, 236);
        /// The upper half of binary32.
        BFLOAT16 "bfloat16" ["bf16"] = Self::ieee(8, 7);
        /// TensorFloat-32: the upper 19 bits of binary32.
        TF32 "tf32" [] = Self::ieee(8, 10);
        /// The x87's 80-bit format, which stores the significand's leading bit.
        ///
        /// Patterns are read as by the 80387 and later: a pseudo-denormal has its value,
        /// and an unnormal, pseudo-infinity or pseudo-NaN is a signaling NaN.
        X87_EXTENDED "x87" ["extF80", "f80"] = Self { explicit_bit: true, ..Self::ieee(15, 63) };
        /// OCP FP8 E4M3: no infinity, one NaN of each sign, and numbers up to 448.
        FP8_E4M3 "e4m3" ["fp8-e4m3", "e4m3fn"] = Self::of(4, 3, SpecialValues::NanOnly);
        /// OCP FP8 E5M2: the upper half of binary16.
        FP8_E5M2 "e5m2" ["fp8-e5m2"] = Self::ieee(5, 2);
        /// OCP FP6 E2M3: only numbers, up to 7.5.
        FP6_E2M3 "e2m3" ["fp6-e2m3"] = Self::of(2, 3, SpecialValues::FiniteOnly);
        /// OCP FP6 E3M2: only numbers, up to 28.
        FP6_E3M2 "e3m2" ["fp6-e3m2"] = Self::of(3, 2, SpecialValues::FiniteOnly);
        /// OCP FP4 E2M1: only numbers, up to 6.
        FP4_E2M1 "e2m1" ["fp4-e2m1", "fp4"] = Self::of(2, 1, SpecialValues::FiniteOnly);
    }

    /// A format with IEEE's bias, subnormal numbers, infinities and NaNs.
    ///
    /// # Errors
    ///
    /// Unless there are 2 to 60 exponent bits, at least 1 fraction bit, and at most
    /// 256 bits with the sign.
    ///
    /// ```
    /// use bin_float::{BinaryInterchangeFormat as Format, SpecialValues};
    ///
    /// assert_eq!(Format::new(8, 7)?, Format::BFLOAT16);
    /// let own = Format::new(3, 4)?.with_special_values(SpecialValues::NanOnly)?;
    /// assert_eq!(own.to_string(), "nan-e3m4");
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub const fn new(exponent_bits: u32, fraction_bits: u32) -> Result<Self, Error> {
        let problem = if exponent_bits < 2 || exponent_bits > 60 {
            "a format needs 2 to 60 exponent bits"
        } else if fraction_bits == 0 {
            "a format needs at least 1 fraction bit"
        } else if fraction_bits > 255 - exponent_bits {
            "a format has at most 256 bits"
        } else {
            return Ok(Self::ieee(exponent_bits, fraction_bits));
        };
        Err(Error::new(ErrorKind::Context, problem))
    }

    /// The same fields, with another use of the greatest exponent.
    ///
    /// # Errors
    ///
    /// If that takes the infinities from x87's format or one of more than 128 bits.
    pub const fn with_special_values(self, specials: SpecialValues) -> Result<Self, Error> {
        if (self.is_wide() || self.explicit_bit) && !matches!(specials, SpecialValues::Ieee) {
            let problem = "a format without infinities has an implicit bit and at most 128 bits";
            return Err(Error::new(ErrorKind::Context, problem));
        }
        Ok(Self { specials, ..self })
    }

    /// The number of bits in a pattern.
    #[must_use]
    #[inline]
    pub const fn width(self) -> u32 {
        1 + self.exponent_bits + self.explicit_bit as u32 + self.fraction_bits
    }

    /// The number of bits in the exponent field.
    #[must_use]
    #[inline]
    pub const fn exponent_bits(self) -> u32 {
        self.exponent_bits
    }

    /// The number of significant bits, the leading one included.
    #[must_use]
    #[inline]
    pub const fn precision(self) -> u32 {
        self.fraction_bits + 1
    }

    /// Which patterns are not numbers.
    #[must_use]
    #[inline]
    pub const fn special_values(self) -> SpecialValues {
        self.specials
    }

    /// The context whose results are this format's numbers: nearest-even, with
    /// tininess after rounding.
    #[must_use]
    #[inline]
    pub const fn context(self) -> BinaryContext {
        let max_exponent = self.bias() + !self.has_infinities() as i64;
        BinaryContext::nearest(self.precision())
            .with_limits(1 - self.bias(), max_exponent)
            .with_special_values(self.specials)
    }

    /// This format's numbers, with every other setting from `ctx`.
    #[inline]
    pub(crate) const fn context_like(self, ctx: &BinaryContext) -> BinaryContext {
        self.context()
            .with_rounding(ctx.rounding)
            .with_tininess(ctx.tininess)
            .with_saturation(ctx.saturates())
            .with_nan_policy(ctx.nan_policy())
    }

    const fn ieee(exponent_bits: u32, fraction_bits: u32) -> Self {
        Self::of(exponent_bits, fraction_bits, SpecialValues::Ieee)
    }

    const fn of(exponent_bits: u32, fraction_bits: u32, specials: SpecialValues) -> Self {
        Self {
            exponent_bits,
            fraction_bits,
            specials,
            explicit_bit: false,
        }
    }

    #[inline(always)]
    pub(crate) const fn has_infinities(self) -> bool {
        matches!(self.specials, SpecialValues::Ieee)
    }

    #[inline(always)]
    pub(crate) const fn is_wide(self) -> bool {
        self.width() > 128
    }

    #[inline(always)]
    pub(crate) const fn bias(self) -> i64 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    /// The greatest exponent field, which infinities and NaNs have.
    #[inline(always)]
    pub(crate) const fn special_field(self) -> u64 {
        (1 << self.exponent_bits) - 1
    }
}

impl fmt::Display for BinaryInterchangeFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = Self::NAMED.iter().find(|(_, format)| format == self) {
            return f.pad(name);
        }
        let (family, _) = FAMILIES[self.specials as usize];
        let (exponent, fraction) = (self.exponent_bits, self.fraction_bits);
        f.pad(&alloc::format!("{family}-e{exponent}m{fraction}"))
    }
}

impl FromStr for BinaryInterchangeFormat {
    type Err = Error;

    /// Reads a [name](Self::NAMED), a common alias such as `f32` or `bf16`, or widths as in
    /// `ieee-e6m9`, `nan-e3m4` and `finite-e3m3`. Letter case, `-` and `_` do not matter.
    fn from_str(text: &str) -> Result<Self, Error> {
        let word = crate::plain_name(text);
        let is_word = |name: &&str| crate::plain_name(name) == word;
        let mut named = Self::NAMED.iter().zip(Self::ALIASES);
        if let Some(((_, format), _)) =
            named.find(|((name, _), aliases)| is_word(name) || aliases.iter().any(is_word))
        {
            return Ok(*format);
        }
        let fields = FAMILIES.iter().find_map(|&(family, specials)| {
            let widths = word.strip_prefix(family)?.strip_prefix('e')?;
            let (exponent, fraction) = widths.split_once('m')?;
            Some((exponent.parse().ok()?, fraction.parse().ok()?, specials))
        });
        let (exponent_bits, fraction_bits, specials) = fields.ok_or(Error::new(
            ErrorKind::Syntax,
            "expected binary16, binary32, binary64, binary128, binary256, bfloat16, tf32, x87, \
             e4m3, e5m2, e2m3, e3m2, e2m1, or widths as in ieee-e6m9",
        ))?;
        Self::new(exponent_bits, fraction_bits)?.with_special_values(specials)
    }
}

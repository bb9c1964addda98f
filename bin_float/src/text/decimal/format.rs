//! Printing: the methods, and the traits of [`core::fmt`].

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use core::ops::Range;

use super::digits::Digits;
use super::shortest::shortest;
use crate::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode, Error, ErrorKind};

/// The powers of ten at which `f64`'s `Debug` needs no exponent.
const READABLE: Range<i64> = -4..16;

/// `Display` pads the shortest digits with no more zeros than this, which covers binary128.
const MAX_PADDING: i64 = 5000;

/// `to_places`, and `Display` with a precision, write out the integer part of numbers below two to this power.
const MAX_WHOLE_BITS: i64 = 1 << 22;

impl BinFloat {
    /// The most digits that [`to_decimal`](Self::to_decimal) writes.
    pub const MAX_DECIMAL_DIGITS: usize = 100_000_000;

    /// The number rounded to `digits` significant digits, with an exponent as `{:e}` writes it.
    /// The flags say whether that is inexact. Special values are `inf`, `-inf` and `NaN`.
    ///
    /// # Errors
    ///
    /// If `digits` is 0 or above [`MAX_DECIMAL_DIGITS`](Self::MAX_DECIMAL_DIGITS).
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryFlags, BinaryRoundingMode::TowardPositive};
    ///
    /// let (text, flags) = BinFloat::from(0.1).to_decimal(4, TowardPositive)?;
    /// assert_eq!((text.as_str(), flags), ("1.001e-1", BinaryFlags::INEXACT));
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn to_decimal(
        &self,
        digits: usize,
        rounding: BinaryRoundingMode,
    ) -> Result<(String, BinaryFlags), Error> {
        if !(1..=Self::MAX_DECIMAL_DIGITS).contains(&digits) {
            let message = "the number of digits must be from 1 to 100,000,000";
            return Err(Error::new(ErrorKind::Range, message));
        }
        let (rounded, inexact) = if self.is_regular() {
            Digits::significant(self, digits, rounding)
        } else if self.is_zero() {
            (Digits::default(), false)
        } else {
            return Ok((self.special_value().to_string(), BinaryFlags::empty()));
        };
        let text = rounded.scientific(self.negative, digits, b'e');
        Ok((text, BinaryFlags::INEXACT.when(inexact)))
    }

    /// The number rounded to `places` digits after the point, laid out as `{:.N}` does. The flags
    /// say whether that is inexact. Special values are `inf`, `-inf` and `NaN`.
    ///
    /// # Errors
    ///
    /// If `places` is above [`MAX_DECIMAL_DIGITS`](Self::MAX_DECIMAL_DIGITS), or the number is
    /// finite and its magnitude is 2^(2^22) or more.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryRoundingMode::{TiesToEven, TowardPositive}};
    ///
    /// let x = BinFloat::from(2.675); // 2.67499999999999982...
    /// assert_eq!(x.to_places(2, TiesToEven)?.0, "2.67");
    /// assert_eq!(x.to_places(2, TowardPositive)?.0, "2.68");
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn to_places(
        &self,
        places: usize,
        rounding: BinaryRoundingMode,
    ) -> Result<(String, BinaryFlags), Error> {
        let refusal = |reason| Err(Error::new(ErrorKind::Range, reason));
        if places > Self::MAX_DECIMAL_DIGITS {
            return refusal("the number of places must be at most 100,000,000");
        }
        if self.exponent >= MAX_WHOLE_BITS {
            return refusal("the integer part would have more than 2^22 bits");
        }
        let (rounded, inexact) = if self.is_regular() {
            Digits::down_to(self, -(places as i64), rounding)
        } else if self.is_zero() {
            (Digits::default(), false)
        } else {
            return Ok((self.special_value().to_string(), BinaryFlags::empty()));
        };
        let text = rounded.positional(self.negative, places);
        Ok((text, BinaryFlags::INEXACT.when(inexact)))
    }

    /// The fewest digits that read back as this number in `ctx` under nearest-even, laid out as
    /// `f64`'s `{:?}` does. A number that the context does not hold is first rounded into it.
    ///
    /// Unlike `Display`, this knows that a subnormal number has fewer bits.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext};
    ///
    /// let least = BinFloat::from(5e-324);
    /// assert_eq!(least.to_shortest(&BinaryContext::binary64()), "5e-324");
    /// assert_eq!(format!("{least:e}"), "4.9406564584124654e-324");
    /// assert_eq!(BinFloat::from(3.14159).to_shortest(&BinaryContext::binary16()), "3.14");
    /// ```
    #[must_use]
    pub fn to_shortest(&self, ctx: &BinaryContext) -> String {
        let rounded;
        let x = if self.is_regular()
            && self.precision <= ctx.precision
            && ctx.is_well_inside(self.exponent)
        {
            self
        } else {
            rounded = self.round_ctx(ctx).0;
            &rounded
        };
        if !x.is_regular() {
            let decimals = usize::from(x.is_zero());
            return format!("{:.decimals$}", x.special_value());
        }
        let digits = shortest(x, ctx);
        if READABLE.contains(&digits.exponent) {
            digits.positional(x.negative, 1)
        } else {
            digits.scientific(x.negative, 1, b'e')
        }
    }

    /// A zero, an infinity or a NaN, for `f64` to print. A signaling NaN would raise the
    /// processor's invalid flag on the way.
    fn special_value(&self) -> f64 {
        if self.is_nan() {
            f64::NAN
        } else {
            self.to_f64()
        }
    }

    fn shortest_digits(&self) -> Digits {
        shortest(self, &BinaryContext::nearest(self.precision))
    }

    fn fmt_scientific(&self, f: &mut fmt::Formatter<'_>, marker: u8) -> fmt::Result {
        let count = f.precision().map(|decimals| decimals + 1);
        let digits = match count {
            Some(count) => Digits::significant(self, count, BinaryRoundingMode::TiesToEven).0,
            None => self.shortest_digits(),
        };
        let text = digits.scientific(false, count.unwrap_or(1), marker);
        f.pad_integral(!self.negative, "", &text)
    }
}

/// As for `f64`: the shortest digits that read back at the number's precision or, with `{:.N}`,
/// `N` decimals rounded to nearest-even. It writes an exponent, as `{:e}` does, only in place of
/// more than 5,000 zeros or, with `{:.N}`, from 2^(2^22) up.
///
/// ```
/// use bin_float::BinFloat;
///
/// let x = BinFloat::from(-1234.5678);
/// assert_eq!(format!("{x} {x:010.2} {x:.1e}"), "-1234.5678 -001234.57 -1.2e3");
/// let huge = BinFloat::from_hex("0x1p1000000000000000", 53)?;
/// assert_eq!(format!("{huge:.3}"), "1.568e301029995663981");
/// # Ok::<(), bin_float::Error>(())
/// ```
impl fmt::Display for BinFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match f.precision() {
            _ if !self.is_regular() => return fmt::Display::fmt(&self.special_value(), f),
            Some(_) if self.exponent >= MAX_WHOLE_BITS => return self.fmt_scientific(f, b'e'),
            Some(decimals) => {
                let (digits, _) =
                    Digits::down_to(self, -(decimals as i64), BinaryRoundingMode::TiesToEven);
                digits.positional(false, decimals)
            }
            None => match self.shortest_digits() {
                digits if digits.last_place().max(-digits.exponent) > MAX_PADDING => {
                    digits.scientific(false, 1, b'e')
                }
                digits => digits.positional(false, 0),
            },
        };
        f.pad_integral(!self.negative, "", &text)
    }
}

impl fmt::LowerExp for BinFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_regular() {
            self.fmt_scientific(f, b'e')
        } else {
            fmt::LowerExp::fmt(&self.special_value(), f)
        }
    }
}

impl fmt::UpperExp for BinFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_regular() {
            self.fmt_scientific(f, b'E')
        } else {
            fmt::UpperExp::fmt(&self.special_value(), f)
        }
    }
}

/// `1.f` in hexadecimal and a power of two: exact or, with `{:.Nx}`, with `N` digits of `f`
/// rounded to nearest-even. `{:#x}` adds `0x`.
///
/// ```
/// use bin_float::BinFloat;
///
/// let x = BinFloat::from(0.1);
/// assert_eq!(format!("{x:#x} {x:+.2x}"), "0x1.999999999999ap-4 +1.9ap-4");
/// ```
impl fmt::LowerHex for BinFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_finite() {
            return f.pad_integral(!self.negative, "", &self.abs().to_hex());
        }
        let x = match f.precision() {
            Some(count) if self.is_regular() => {
                let place = self.exponent - 4 * count as i64;
                self.unpack().round_at(place, &BinaryContext::EXACT).0
            }
            _ => self.clone(),
        };
        let fraction_bits = (x.exponent - x.exponent2()) as usize;
        let count = f.precision().unwrap_or(fraction_bits.div_ceil(4));
        let mut digits = format!("{:x}", x.coefficient() << (4 * count - fraction_bits));
        digits += &"0".repeat(count + 1 - digits.len());
        if count > 0 {
            digits.insert(1, '.');
        }
        f.pad_integral(!self.negative, "0x", &format!("{digits}p{}", x.exponent))
    }
}

/// The shortest digits and the precision, as in `0.1 (53 bits)`. A NaN shows its sign, its kind
/// and its payload. `{:.N?}` and `{:+?}` are as for `f64`, and a width pads the whole.
///
/// ```
/// use bin_float::BinFloat;
///
/// let x = BinFloat::from(1234.5678);
/// assert_eq!(format!("{x:?}, {x:+.2?}"), "1234.5678 (53 bits), +1234.57 (53 bits)");
/// ```
impl fmt::Debug for BinFloat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = match f.precision() {
            _ if self.is_nan() => self.to_hex(),
            Some(decimals) => format!("{self:.decimals$}"),
            None => self.to_shortest(&self.own_context()),
        };
        let text = format!(
            "{} ({} bits)",
            value.trim_start_matches('-'),
            self.precision
        );
        f.pad_integral(!self.negative, "", &text)
    }
}

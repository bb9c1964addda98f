//! Reading decimal text.

use core::str::FromStr;

use smallvec::SmallVec;

use super::shortest::prints_as;
use super::{radix, scale};
use crate::arith::{LONG_PRECISION, if_short_and_exact};
use crate::number::DEFAULT_PRECISION;
use crate::round::round_integer;
use crate::text::hex::{parse_exponent, split_sign, strip_prefix, syntax};
use crate::{
    BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode, Error, ErrorKind, Flagged, limbs,
};

/// Decimal exponents are clamped to this. `10^(2^60) > 2^(3 * 2^60)`, which is beyond the greatest
/// exponent, `2^61`, by more than any text's digits can make up for.
const FAR: i128 = 1 << 60;

/// So many digits tell any two numbers of 53 bits apart.
const DOUBLE_DIGITS: usize = 17;

impl BinFloat {
    /// Reads decimal text, rounded to nearest-even at `precision` bits.
    ///
    /// The form is that of `f64`, `[+-]digits[.digits][e[+-]digits]`, with any number of digits
    /// in each part. Special values are spelled as for [`from_hex`](Self::from_hex).
    ///
    /// # Errors
    ///
    /// If the text has another form, or `precision` is 0.
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// assert_eq!(BinFloat::from_decimal("0.1", 53)?.to_f64(), 0.1);
    /// assert_eq!(BinFloat::from_decimal("0.1", 4)?.to_hex(), "0xdp-7");
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn from_decimal(text: &str, precision: u32) -> Result<Self, Error> {
        let ctx = BinaryContext::new(precision, BinaryRoundingMode::TiesToEven, None)?;
        Ok(Self::from_decimal_ctx(text, &ctx)?.0)
    }

    /// Reads the text of [`from_decimal`](Self::from_decimal), rounded once in a context.
    ///
    /// # Errors
    ///
    /// If the text is not a decimal number.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let (x, flags) = BinFloat::from_decimal_ctx("65520", &BinaryContext::binary16())?;
    /// assert!(x.is_infinite());
    /// assert_eq!(flags, BinaryFlags::OVERFLOW | BinaryFlags::INEXACT);
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub fn from_decimal_ctx(text: &str, ctx: &BinaryContext) -> Result<(Self, BinaryFlags), Error> {
        let (negative, unsigned) = split_sign(text);
        if is_special(unsigned) {
            return Self::from_hex_ctx(text, ctx);
        }
        let mut digits = Text::new();
        let tens = scan(unsigned, &mut digits)?;
        Ok(round(negative, &digits, tens, ctx))
    }
}

/// Reads decimal text, to nearest at a precision that the text decides. Then:
///
/// - printing the number gives the typed digits back;
/// - [`to_f64`](BinFloat::to_f64) gives what `f64` reads from the same text;
/// - what any `f64` prints, as a `BinFloat`, reads back as that number.
///
/// Other text gets `d * log2(10) + 1` bits rounded up, for `d` digits from the first that is not
/// zero, and at least 53. It gets more where the number would otherwise be rounded to halfway
/// between two `f64`s or two `f32`s. Text that starts with `0x` is hexadecimal and read exactly.
///
/// An exponent beyond ±[`MAX_EXPONENT`](BinFloat::MAX_EXPONENT) is an error.
///
/// ```
/// use bin_float::BinFloat;
///
/// let pi: BinFloat = "3.14159265358979323846264338327950288".parse()?;
/// assert_eq!(pi.precision(), 121);
/// assert_eq!(pi.to_string(), "3.14159265358979323846264338327950288");
/// assert_eq!("0.1".parse::<BinFloat>()?, BinFloat::from(0.1));
/// assert_eq!("3.141592653589793".parse::<BinFloat>()?, std::f64::consts::PI);
/// # Ok::<(), bin_float::Error>(())
/// ```
impl FromStr for BinFloat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (negative, unsigned) = split_sign(text);
        if is_special(unsigned) || strip_prefix(unsigned, "0x").is_some() {
            return Self::from_hex_exact(text);
        }
        let mut digits = Text::new();
        let tens = scan(unsigned, &mut digits)?;
        let is_padded =
            unsigned.ends_with('0') && radix::split_digits(unsigned.as_bytes()).1.is_empty();
        if let Some(x) = as_printed(negative, &digits, tens, is_padded) {
            return Ok(x);
        }
        // d digits read back from ceil(d log2 10) + 1 bits (Matula), and log2 10 = 1 + log2 5.
        let typed_bits = digits.len() as i64 + scale::log2_of_fives(digits.len() as i64) + 2;
        let mut bits = typed_bits.max(DEFAULT_PRECISION.into());
        loop {
            let precision = u32::try_from(bits)
                .map_err(|_| Error::new(ErrorKind::Range, "the digits need 2^32 bits or more"))?;
            let (x, flags) = round(negative, &digits, tens, &BinaryContext::nearest(precision));
            if flags.intersects(BinaryFlags::OVERFLOW | BinaryFlags::UNDERFLOW) {
                return Err(Error::new(ErrorKind::Range, "the number is beyond 2^±2^61"));
            }
            // A later conversion to f64 or f32 rounds a second time. That errs only if this
            // rounding lands on a tie of that format. If it did so inexactly, the text is not that
            // tie, so enough bits will tell them apart.
            let is_tie = is_halfway(&x, &BinaryContext::binary64())
                || is_halfway(&x, &BinaryContext::binary32());
            if flags.is_empty() || !is_tie {
                return Ok(x);
            }
            bits += 8;
        }
    }
}

/// The number of 53 bits that prints as `±digits * 10^tens`, if there is one and it is no tie
/// between subnormal `f64`s. The zeros that end a plain integer are padding, and not counted.
#[cfg_attr(full_speed, inline(always))]
fn as_printed(negative: bool, digits: &[u8], tens: i64, is_padded: bool) -> Option<BinFloat> {
    let count = match is_padded {
        true => digits.iter().rposition(|&digit| digit != b'0')? + 1,
        false => digits.len(),
    };
    if !(1..=DOUBLE_DIGITS).contains(&count) {
        return None;
    }
    let (mut n, tens) = ([0], tens + (digits.len() - count) as i64);
    radix::read(&mut n, &digits[..count]);
    let (x, flags) = round_scaled(
        negative,
        &n,
        tens,
        &BinaryContext::nearest(DEFAULT_PRECISION),
    );
    // 10^15 < 2^52, so up to 15 digits always come back from 53 bits.
    let is_printed = BinaryFlags::INEXACT.contains(flags)
        && !is_halfway(&x, &BinaryContext::binary64())
        && (count <= f64::DIGITS as usize || prints_as(&x, n[0], tens));
    is_printed.then_some(x)
}

/// Whether `x` lies halfway between two numbers of the context, or at its threshold of overflow.
#[inline(always)]
fn is_halfway(x: &BinFloat, ctx: &BinaryContext) -> bool {
    x.exponent <= ctx.max_exponent() && x.exponent2() == ctx.last_place(x.exponent) - 1
}

type Text = SmallVec<[u8; 128]>;

/// Whether the text starts like an infinity or a NaN, neither of which has a hexadecimal digit there.
#[inline]
fn is_special(text: &str) -> bool {
    text.starts_with(|first: char| first > '9')
        && ["inf", "nan", "snan"]
            .iter()
            .any(|name| strip_prefix(text, name).is_some())
}

/// Collects the digits from the first that is not zero. Returns the power of ten of the last.
#[cfg_attr(full_speed, inline(always))]
fn scan(text: &str, digits: &mut Text) -> Result<i64, Error> {
    const NO_DIGIT: Error = syntax("expected a decimal digit");
    let (whole, rest) = radix::split_digits(text.as_bytes());
    let (fraction, rest) = match rest {
        [b'.', rest @ ..] => radix::split_digits(rest),
        _ => (&[][..], rest),
    };
    let exponent = match rest {
        _ if whole.is_empty() && fraction.is_empty() => return Err(NO_DIGIT),
        [] => 0,
        [b'e' | b'E', rest @ ..] => parse_exponent(&text[text.len() - rest.len()..])?,
        _ => return Err(NO_DIGIT),
    };
    for mut part in [whole, fraction] {
        while let ([b'0', rest @ ..], true) = (part, digits.is_empty()) {
            part = rest;
        }
        digits.extend_from_slice(part);
    }
    Ok((exponent - fraction.len() as i128).clamp(-FAR, FAR) as i64)
}

/// Rounds `±digits * 10^tens`, where the first digit, if any, is not zero.
fn round(negative: bool, digits: &[u8], tens: i64, ctx: &BinaryContext) -> Flagged {
    if digits.is_empty() {
        return BinFloat::exact_zero(negative, ctx);
    }
    // A digit is worth over 3 bits, so p / 3 digits cover the precision. With 24 more, the rest
    // matter only very near a boundary. This choice affects only speed.
    let needed = ctx.precision as usize / 3 + 24;
    if digits.len() > 2 * needed
        && let Some(rounded) = round_leading(negative, digits, needed, tens, ctx)
    {
        return rounded;
    }
    scratch!(integer, radix::limbs_for(digits.len()));
    radix::read(integer, digits);
    let n = limbs::trim_high(integer);
    if ctx.precision >= LONG_PRECISION
        && let Some(exact) = short_fraction(negative, n, tens, ctx)
    {
        return exact;
    }
    round_scaled(negative, n, tens, ctx)
}

/// The result, if it is exact and far shorter than the precision. For `tens < 0` it is exact only
/// if `5^-tens` divides `n`, and then it has no more bits than `n`.
#[cold]
fn short_fraction(negative: bool, n: &[u64], tens: i64, ctx: &BinaryContext) -> Option<Flagged> {
    if_short_and_exact(n.len(), ctx, |short| {
        (tens < 0).then(|| round_scaled(negative, n, tens, short))
    })
}

/// The result, if the first `count` digits decide it. Read as an integer `n`, they put the value
/// between `n` and `n + 1`, times a power of ten.
#[cold]
fn round_leading(
    negative: bool,
    digits: &[u8],
    count: usize,
    tens: i64,
    ctx: &BinaryContext,
) -> Option<Flagged> {
    let tens = tens + (digits.len() - count) as i64;
    scratch!(integer, radix::limbs_for(count));
    radix::read(integer, &digits[..count]);
    // Rounding to odd is monotonic, so if both ends give one inexact result, so does the value. By
    // lemma Sticky bit (docs/lemmas.md), at p + 2 bits that result rounds as the value does.
    let wider = BinaryContext::unbounded(ctx.precision.checked_add(2)?, BinaryRoundingMode::ToOdd);
    let (low, flags) = round_scaled(negative, limbs::trim_high(integer), tens, &wider);
    limbs::add_limb(integer, 1);
    let (high, _) = round_scaled(negative, limbs::trim_high(integer), tens, &wider);
    (flags == BinaryFlags::INEXACT && low == high).then(|| low.round_ctx(ctx))
}

/// Rounds `±n * 10^tens`, where the top limb of `n` is not zero.
#[cfg_attr(full_speed, inline(always))]
fn round_scaled(negative: bool, n: &[u64], tens: i64, ctx: &BinaryContext) -> Flagged {
    // With b bits, 2^(b - 1) <= n < 2^b, and log2_of_fives errs by under 0.1 upward and 1.1
    // downward. So 2^(exponent - 1) < value < 2^(exponent + 3). Far outside the context's range,
    // 2^exponent rounds as the value does, and no power of five is needed.
    let exponent = limbs::bit_length(n) as i64 - 1 + tens + scale::log2_of_fives(tens);
    let precision = i64::from(ctx.precision);
    if exponent > ctx.max_exponent() + 1 || exponent + 3 < ctx.min_exponent - precision {
        return round_integer(negative, &[1], exponent.into(), ctx);
    }
    // In units of 2^place the value exceeds 2^(p + 1), so its floor has the p + 2 bits that lemma
    // Sticky bit (docs/lemmas.md) needs. For tens >= 0 the value is a multiple of 2^tens, so it is
    // already exact at that place.
    let mut place = exponent - precision - 2;
    if tens >= 0 {
        place = place.max(tens);
    }
    scratch!(scaled, scale::room(n, tens - place, tens));
    let inexact = scale::floor(scaled, n, tens - place, tens);
    scaled[0] |= u64::from(inexact);
    round_integer(negative, scaled, place.into(), ctx)
}

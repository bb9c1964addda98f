//! The unrounded value of a function, placed among the numbers of a format.

use bin_float::{
    BinFloat, BinaryContext, BinaryInterchangeFormat as Format,
    BinaryRoundingMode::{self, *},
};

use crate::spec::encoding::{bias, evaluate, infinity, is_within, sign_bit, unpack};
use crate::{Operation, ParseError, TestFloatFunction};

/// The most bits that are computed beyond a format's precision.
pub(super) const EXTRA_BITS: u32 = 60;
const HALF: u64 = 1 << 63;
/// 2^-64.
const UNIT: f64 = 0.5 / HALF as f64;

/// A finite value other than zero. It was rounded to odd with many bits to spare, which keeps it
/// on the same side of every rounding boundary as the true value.
#[derive(Clone, Copy, Debug)]
pub struct Exact {
    /// The sign.
    pub negative: bool,
    /// The encoding of the magnitude rounded toward zero, or of infinity if it is out of range.
    pub floor: u128,
    /// What `floor` leaves over, in units of 2^-64 ulp.
    pub fraction: u64,
}

impl Exact {
    /// The value of `function` at encoded `arguments`, with a fraction that is right to 2^-60 ulp.
    /// `None` for a zero, an infinity, a NaN or a value beyond the format's largest binade.
    ///
    /// # Errors
    ///
    /// If the function takes other arguments.
    pub fn of(function: TestFloatFunction, arguments: &[u128]) -> Result<Option<Self>, ParseError> {
        let (operation, format) = (function.operation(), function.format());
        let exact = match is_within(format, Format::BINARY64) {
            true => Self::by_way_of(Format::BINARY128, operation, format, arguments),
            false => Self::by_way_of_integers(operation, format, arguments),
        };
        Ok(exact?.filter(|exact| exact.floor != infinity(format)))
    }

    /// Computes in the wider format `carrier`. `None` for a zero, an infinity or a NaN.
    #[inline(always)]
    pub(super) fn by_way_of(
        carrier: Format,
        operation: Operation,
        format: Format,
        arguments: &[u128],
    ) -> Result<Option<Self>, ParseError> {
        let context = carrier.context().with_rounding(ToOdd);
        let (value, _) = evaluate(operation, format, arguments, &context)?;
        if !value.is_finite() || value.is_zero() {
            return Ok(None);
        }
        let bits = value.to_interchange(carrier, &context).0.to_bits();
        let (significand, field) = unpack(carrier, bits & !sign_bit(carrier));
        let field = field - bias(carrier) + bias(format);
        let spare = i64::from(carrier.precision() - format.precision()) + (1 - field).max(0);
        let (whole, rest) = match u32::try_from(spare) {
            Ok(spare @ ..128) => (significand >> spare, significand << (128 - spare)),
            Ok(spare @ 128..192) => {
                let lost = significand.trailing_zeros() < spare - 128;
                (0, significand >> (spare - 128) | u128::from(lost))
            }
            _ => (0, 1),
        };
        let fraction = (rest >> 64) as u64 | u64::from(rest as u64 != 0);
        Ok(Some(Self::new(format, &value, field, whole, fraction)))
    }

    /// Computes for a format that no other is wider than.
    pub(super) fn by_way_of_integers(
        operation: Operation,
        format: Format,
        arguments: &[u128],
    ) -> Result<Option<Self>, ParseError> {
        let limits = -2 * bias(format)..=2 * bias(format);
        let context = BinaryContext::new(format.precision() + EXTRA_BITS, ToOdd, Some(limits))
            .expect("the precision and the limits are valid");
        let (value, _) = evaluate(operation, format, arguments, &context)?;
        if !value.is_finite() || value.is_zero() {
            return Ok(None);
        }
        let (coefficient, exponent) = (value.coefficient(), value.exponent2());
        let field = exponent + coefficient.bits() as i64 - 1 + bias(format);
        let last_place = field.max(1) - bias(format) - i64::from(format.precision() - 1);
        let shift = exponent - (last_place - 64);
        // The coefficient is odd, so shifting right always loses a bit.
        let scaled = match shift {
            0.. => coefficient << shift,
            _ => coefficient >> -shift,
        };
        let mut digits = scaled.iter_u64_digits();
        let mut next = || digits.next().unwrap_or(0);
        let fraction = next() | u64::from(shift < 0);
        let whole = u128::from(next()) | u128::from(next()) << 64;
        Ok(Some(Self::new(format, &value, field, whole, fraction)))
    }

    #[inline(always)]
    fn new(format: Format, value: &BinFloat, field: i64, whole: u128, fraction: u64) -> Self {
        let floor = if field > 2 * bias(format) {
            infinity(format)
        } else {
            (((field - 1).max(0) as u128) << (format.precision() - 1)) + whole
        };
        Self {
            negative: value.is_sign_negative(),
            floor,
            fraction,
        }
    }

    /// The encoding of the correctly rounded value.
    #[inline(always)]
    pub fn rounded(self, format: Format, rounding: BinaryRoundingMode) -> u128 {
        let (floor, fraction) = if self.floor == infinity(format) {
            (self.floor - 1, u64::MAX)
        } else {
            (self.floor, self.fraction)
        };
        let goes_up = rounding.rounds_away(self.negative, floor & 1 == 1, fraction);
        (u128::from(self.negative) << (format.width() - 1)) | (floor + u128::from(goes_up))
    }

    /// The distance to the nearest rounding boundary, in units of 2^-64 ulp.
    #[inline(always)]
    pub fn distance(self, rounding: BinaryRoundingMode) -> u64 {
        let boundary = match rounding {
            TiesToEven | TiesToAway => HALF,
            _ => 0,
        };
        (self.fraction.wrapping_sub(boundary) as i64).unsigned_abs()
    }

    /// The signed error of the encoding `got`, in which infinity counts as the next power of two.
    /// It is rounded away from zero, so that an error just past a limit exceeds it.
    #[inline(always)]
    pub(super) fn error_of(self, format: Format, got: u128) -> f64 {
        let same_sign = (got & sign_bit(format) != 0) == self.negative;
        let magnitude = got & !sign_bit(format);
        let steps = magnitude.wrapping_sub(self.floor);
        let outward = if same_sign && steps <= 1 {
            steps as u8 as f64 - self.short_fraction(steps == 0)
        } else {
            self.far_error(format, same_sign, magnitude)
        };
        if self.negative {
            0.0 - outward
        } else {
            outward
        }
    }

    /// The fraction, rounded up or down to a multiple of 2^-53.
    #[inline(always)]
    fn short_fraction(self, up: bool) -> f64 {
        let units = (self.fraction >> 11) + u64::from(up & (self.fraction << 53 != 0));
        units as i64 as f64 * (2048.0 * UNIT)
    }

    #[cold]
    fn far_error(self, format: Format, same_sign: bool, magnitude: u128) -> f64 {
        let (ours, our_field) = unpack(format, self.floor);
        let (theirs, their_field) = unpack(format, magnitude);
        let theirs = if same_sign { 1 } else { -1 } * theirs as i128;
        let (ours, shift) = (ours as i128, (their_field - our_field) as i32);
        // Only neighbouring binades can cancel, and those are subtracted exactly.
        let whole = match shift {
            0..=1 => ((theirs << shift) - ours) as f64,
            -1 => (theirs - 2 * ours) as f64 / 2.0,
            _ => theirs as f64 * 2f64.powi(shift) - ours as f64,
        };
        let fraction = self.short_fraction(whole <= 0.0);
        let nearest = whole - fraction;
        let lost = whole - nearest - fraction;
        let error = match nearest > 0.0 {
            true if lost > 0.0 => nearest.next_up(),
            false if lost < 0.0 => nearest.next_down(),
            _ => nearest,
        };
        error.clamp(f64::MIN, f64::MAX)
    }
}

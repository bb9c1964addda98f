//! How a result is rounded: precision, mode, exponent limits and tininess rule.

use core::fmt;
use core::ops::RangeInclusive;

use crate::number::Kind;
use crate::{
    BinFloat, BinaryInterchangeFormat, BinaryRoundingMode, Error, ErrorKind, NanPolicy,
    SpecialValues,
};

/// When a result counts as tiny. A tiny, inexact result raises underflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tininess {
    /// When it is below the smallest normal number after rounding to the full
    /// precision with an unbounded exponent, as on x86 and RISC-V.
    #[default]
    AfterRounding,
    /// When the exact result is below the smallest normal number, as on Arm.
    BeforeRounding,
}

/// The set of numbers that a result is rounded to, and the way to round.
///
/// ```
/// use bin_float::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode, Tininess};
///
/// let arm = BinaryContext::binary32()
///     .with_rounding(BinaryRoundingMode::TowardZero)
///     .with_tininess(Tininess::BeforeRounding);
/// let (rounded, flags) = BinFloat::from(1e-40).round_ctx(&arm);
/// assert_eq!(rounded.to_f32().to_bits(), 0x0001_16c2);
/// assert_eq!(flags, BinaryFlags::UNDERFLOW | BinaryFlags::INEXACT);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BinaryContext {
    pub(crate) min_exponent: i64,
    /// The greatest exponent minus the least, so that one unsigned comparison checks both limits.
    pub(crate) exponent_span: u64,
    pub(crate) precision: u32,
    pub(crate) rounding: BinaryRoundingMode,
    pub(crate) tininess: Tininess,
    /// The narrowest kind that holds every finite result.
    pub(crate) kind: Kind,
    /// The settings that only infinite and NaN results read. They share a byte, which keeps
    /// a context at three words.
    rare: u8,
}

/// The fields of [`BinaryContext::rare`].
const NAN_POLICY: u8 = 0b111;
const SPECIAL_VALUES: u8 = 0b11 << 3;
const SATURATION: u8 = 1 << 5;

impl BinaryContext {
    /// For sums and products that must not be rounded. They cost what their bits need.
    pub(crate) const EXACT: Self = Self::nearest(u32::MAX);

    /// A context of `precision` bits whose exponent is limited only by
    /// [`BinFloat::MAX_EXPONENT`].
    ///
    /// # Panics
    ///
    /// If `precision` is 0. [`new`](Self::new) returns an error instead.
    #[must_use]
    #[inline]
    #[track_caller]
    pub const fn unbounded(precision: u32, rounding: BinaryRoundingMode) -> Self {
        assert!(precision > 0, "precision must be at least 1 bit");
        Self {
            min_exponent: -BinFloat::MAX_EXPONENT,
            exponent_span: 2 * BinFloat::MAX_EXPONENT as u64,
            precision,
            rounding,
            tininess: Tininess::AfterRounding,
            kind: Kind::holding(precision as u64),
            rare: 0,
        }
    }

    /// Nearest-even at `precision` bits, with an [unbounded](Self::unbounded) exponent: the context
    /// of operators and plain methods.
    ///
    /// # Panics
    ///
    /// If `precision` is 0.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryContext, BinaryFlags};
    ///
    /// let (root, flags) = BinFloat::from(2).sqrt_ctx(&BinaryContext::nearest(200));
    /// assert_eq!((root.precision(), flags), (200, BinaryFlags::INEXACT));
    /// ```
    #[must_use]
    #[inline]
    #[track_caller]
    pub const fn nearest(precision: u32) -> Self {
        Self::unbounded(precision, BinaryRoundingMode::TiesToEven)
    }

    /// A context with any precision and, optionally, exponent limits.
    ///
    /// The limits are IEEE's `emin..=emax`: normal numbers are `1.f * 2^e` with
    /// `e` in that range, and subnormal numbers fill the gap down to zero.
    ///
    /// # Errors
    ///
    /// If `precision` is 0, or the limits are empty or reach beyond
    /// ±[`BinFloat::MAX_EXPONENT`].
    ///
    /// ```
    /// use bin_float::{BinaryContext, BinaryRoundingMode::TiesToEven};
    ///
    /// let single = BinaryContext::new(24, TiesToEven, Some(-126..=127))?;
    /// assert_eq!(single, BinaryContext::binary32());
    /// assert!(BinaryContext::new(0, TiesToEven, None).is_err());
    /// # Ok::<(), bin_float::Error>(())
    /// ```
    pub const fn new(
        precision: u32,
        rounding: BinaryRoundingMode,
        exponent_limits: Option<RangeInclusive<i64>>,
    ) -> Result<Self, Error> {
        const LIMIT: i64 = BinFloat::MAX_EXPONENT;
        let (min, max) = match &exponent_limits {
            Some(limits) => (*limits.start(), *limits.end()),
            None => (-LIMIT, LIMIT),
        };
        let problem = if precision == 0 {
            "precision must be at least 1 bit"
        } else if min > max {
            "the least exponent exceeds the greatest"
        } else if min < -LIMIT || max > LIMIT {
            "exponent limits must lie between -2^61 and 2^61"
        } else {
            return Ok(Self::unbounded(precision, rounding).with_limits(min, max));
        };
        Err(Error::new(ErrorKind::Context, problem))
    }

    /// IEEE binary16: 11 bits, nearest-even, tininess after rounding.
    #[must_use]
    #[inline]
    pub const fn binary16() -> Self {
        BinaryInterchangeFormat::BINARY16.context()
    }

    /// IEEE binary32 (`f32`): 24 bits, nearest-even, tininess after rounding.
    #[must_use]
    #[inline]
    pub const fn binary32() -> Self {
        BinaryInterchangeFormat::BINARY32.context()
    }

    /// IEEE binary64 (`f64`): 53 bits, nearest-even, tininess after rounding.
    #[must_use]
    #[inline]
    pub const fn binary64() -> Self {
        BinaryInterchangeFormat::BINARY64.context()
    }

    /// IEEE binary128: 113 bits, nearest-even, tininess after rounding.
    #[must_use]
    #[inline]
    pub const fn binary128() -> Self {
        BinaryInterchangeFormat::BINARY128.context()
    }

    /// This context with another rounding mode.
    #[must_use]
    #[inline]
    pub const fn with_rounding(self, rounding: BinaryRoundingMode) -> Self {
        Self { rounding, ..self }
    }

    /// This context with another tininess rule.
    #[must_use]
    #[inline]
    pub const fn with_tininess(self, tininess: Tininess) -> Self {
        Self { tininess, ..self }
    }

    /// This context with another way to choose NaN results.
    #[must_use]
    #[inline]
    pub const fn with_nan_policy(self, policy: NanPolicy) -> Self {
        self.with_rare(NAN_POLICY, policy as u8)
    }

    /// This context, saturating or not. One that saturates returns its largest finite
    /// number in place of any infinity, and raises overflow and inexact.
    ///
    /// ```
    /// use bin_float::{BinFloat, BinaryInterchangeFormat};
    ///
    /// let (x, e4m3) = (BinFloat::from(500), BinaryInterchangeFormat::FP8_E4M3.context());
    /// assert!(x.round_ctx(&e4m3).0.is_nan());
    /// assert_eq!(x.round_ctx(&e4m3.with_saturation(true)).0.to_f64(), 448.0);
    /// ```
    #[must_use]
    #[inline]
    pub const fn with_saturation(self, saturates: bool) -> Self {
        self.with_rare(SATURATION, saturates as u8)
    }

    #[inline]
    pub(crate) const fn with_special_values(self, specials: SpecialValues) -> Self {
        self.with_rare(SPECIAL_VALUES, specials as u8)
    }

    #[inline]
    const fn with_rare(self, field: u8, value: u8) -> Self {
        let rare = self.rare & !field | value << field.trailing_zeros();
        Self { rare, ..self }
    }

    #[inline]
    const fn rare(&self, field: u8) -> usize {
        ((self.rare & field) >> field.trailing_zeros()) as usize
    }

    /// How NaN results are chosen.
    #[must_use]
    #[inline]
    pub const fn nan_policy(&self) -> NanPolicy {
        NanPolicy::ALL[self.rare(NAN_POLICY)]
    }

    /// Whether [saturation](Self::with_saturation) was asked for.
    #[must_use]
    #[inline]
    pub const fn saturates(&self) -> bool {
        self.rare(SATURATION) != 0
    }

    /// The special values of the format that the context came from, or else IEEE's.
    #[must_use]
    #[inline]
    pub const fn special_values(&self) -> SpecialValues {
        use SpecialValues::*;
        [Ieee, NanOnly, FiniteOnly][self.rare(SPECIAL_VALUES)]
    }

    #[inline]
    pub(crate) const fn with_limits(self, min_exponent: i64, max_exponent: i64) -> Self {
        Self {
            min_exponent,
            exponent_span: max_exponent.abs_diff(min_exponent),
            ..self
        }
    }

    #[inline]
    pub(crate) const fn max_exponent(&self) -> i64 {
        self.min_exponent + self.exponent_span as i64
    }

    /// The number of significant bits in a result.
    #[must_use]
    #[inline]
    pub const fn precision(&self) -> u32 {
        self.precision
    }

    /// The rounding mode.
    #[must_use]
    #[inline]
    pub const fn rounding(&self) -> BinaryRoundingMode {
        self.rounding
    }

    /// The tininess rule.
    #[must_use]
    #[inline]
    pub const fn tininess(&self) -> Tininess {
        self.tininess
    }

    /// IEEE's `emin..=emax`, or `None` for an unbounded context.
    #[must_use]
    pub const fn exponent_limits(&self) -> Option<RangeInclusive<i64>> {
        const LIMIT: i64 = BinFloat::MAX_EXPONENT;
        if self.min_exponent == -LIMIT && self.max_exponent() == LIMIT {
            None
        } else {
            Some(self.min_exponent..=self.max_exponent())
        }
    }

    /// Whether a result with this exponent is normal, and cannot overflow by a carry.
    #[inline(always)]
    pub(crate) const fn is_well_inside(&self, exponent: i64) -> bool {
        ((exponent - self.min_exponent) as u64) < self.exponent_span
    }

    /// The exponent of the last place of this context's numbers around `2^exponent`.
    #[inline]
    pub(crate) fn last_place(&self, exponent: i64) -> i64 {
        exponent.max(self.min_exponent) - i64::from(self.precision - 1)
    }
}

impl fmt::Debug for BinaryContext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BinaryContext")
            .field("precision", &self.precision)
            .field("rounding", &self.rounding)
            .field("exponent_limits", &self.exponent_limits())
            .field("tininess", &self.tininess)
            .field("special_values", &self.special_values())
            .field("saturates", &self.saturates())
            .field("nan_policy", &self.nan_policy())
            .finish()
    }
}

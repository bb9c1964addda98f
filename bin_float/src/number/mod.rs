//! Numbers, formats, contexts and flags, as data. Nothing here rounds.

mod class;
mod compare;
mod context;
mod flags;
mod format;
mod integer;
mod mode;
pub(crate) mod nan;
mod ordered;

pub use class::BinaryClass;
pub use context::{BinaryContext, Tininess};
pub use flags::BinaryFlags;
pub use format::{BinaryInterchangeFormat, SpecialValues};
pub use integer::PrimitiveInteger;
pub use mode::BinaryRoundingMode;
pub use nan::NanPolicy;
pub use ordered::OrderedBinFloat;

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::limbs::word::{Native, join, split};
use crate::{BinCoeff, limbs};

/// A rounded result and the exceptions that it raised.
pub(crate) type Flagged = (BinFloat, BinaryFlags);

/// The limbs that a number holds without the heap.
pub(crate) const INLINE: usize = 4;

/// The least precision of a number read exactly or from its digits alone. It is that of `f64`, so
/// that operators on a short number do not round early.
pub(crate) const DEFAULT_PRECISION: u32 = f64::MANTISSA_DIGITS;

/// What a number is and, if it is finite and nonzero, how wide it may be.
///
/// The values are chosen so that `|` of several kinds is the widest of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Kind {
    /// The significand has at most 53 bits, and is worked on as a `u64`.
    Single = 0,
    /// The significand has at most 124 bits, and is worked on as a `u128`.
    Double = 1,
    /// The significand has any length.
    Wide = 3,
    Zero = 4,
    Infinite = 5,
    QuietNan = 6,
    SignalingNan = 7,
}

impl Kind {
    /// The narrowest kind for a significand of `bits` bits.
    #[inline(always)]
    pub(crate) const fn holding(bits: u64) -> Self {
        if bits <= u64::MAX_PRECISION as u64 {
            Self::Single
        } else if bits <= u128::MAX_PRECISION as u64 {
            Self::Double
        } else {
            Self::Wide
        }
    }
}

/// A binary floating-point number of any precision.
///
/// It has a sign, a precision, and is one of: zero, infinity, a quiet or
/// signaling NaN with a payload, or `coefficient() * 2^exponent2()` with an odd
/// coefficient of at most `precision()` bits.
///
/// `==` and `<` are IEEE's, as for `f64`; see also
/// [`is_identical`](Self::is_identical) and [`total_cmp`](Self::total_cmp).
///
/// ```
/// use bin_float::{BinCoeff, BinFloat};
///
/// let x = BinFloat::from_hex("-0x1.8p3", 200)?;
/// assert_eq!(x, BinFloat::from(-12));
/// assert_eq!((x.coefficient(), x.exponent2()), (BinCoeff::from(3u8), 2));
/// assert_eq!(x.precision(), 200);
/// # Ok::<(), bin_float::Error>(())
/// ```
pub struct BinFloat {
    /// The leading 256 bits of the significand, low limb first, with the top bit
    /// set. For a NaN, the payload; for zero and infinity, 0.
    pub(crate) leading: [u64; INLINE],
    /// The whole significand, laid out like `leading`, if and only if it has more
    /// bits. Its lowest limb is not zero. Likewise a NaN's payload.
    pub(crate) heap: Option<Box<[u64]>>,
    /// The `e` of `1.f * 2^e`; 0 for zero, infinity and NaN.
    pub(crate) exponent: i64,
    pub(crate) precision: u32,
    pub(crate) negative: bool,
    pub(crate) kind: Kind,
}

impl Clone for BinFloat {
    #[inline]
    fn clone(&self) -> Self {
        let heap = self.heap.clone();
        Self { heap, ..*self }
    }

    /// Keeps the storage, if it has the right length.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let mut heap = self.heap.take();
        heap.clone_from(&source.heap);
        *self = Self { heap, ..*source };
    }
}

impl BinFloat {
    /// The bound on exponents, 2^61. An unbounded context overflows and
    /// underflows as if its limits were `-MAX_EXPONENT..=MAX_EXPONENT`.
    pub const MAX_EXPONENT: i64 = 1 << 61;

    /// Positive zero.
    ///
    /// # Panics
    ///
    /// If `precision` is 0.
    #[must_use]
    #[track_caller]
    pub const fn zero(precision: u32) -> Self {
        Self::special(Kind::Zero, false, &BinaryContext::nearest(precision))
    }

    /// Positive infinity.
    ///
    /// # Panics
    ///
    /// If `precision` is 0.
    #[must_use]
    #[track_caller]
    pub const fn infinity(precision: u32) -> Self {
        Self::special(Kind::Infinite, false, &BinaryContext::nearest(precision))
    }

    /// The precision in bits: that of the context which produced the number.
    #[must_use]
    #[inline]
    pub const fn precision(&self) -> u32 {
        self.precision
    }

    /// The odd integer `c` with `|self| = c * 2^exponent2()`; 0 for zero, infinity and NaN.
    #[must_use]
    pub fn coefficient(&self) -> BinCoeff {
        if !self.is_regular() {
            return BinCoeff::ZERO;
        }
        let limbs = self.limbs();
        let halves: Vec<u32> = limbs
            .iter()
            .flat_map(|&l| [l as u32, (l >> 32) as u32])
            .collect();
        BinCoeff::new(halves) >> limbs[0].trailing_zeros()
    }

    /// The exponent of the lowest set bit; 0 for zero, infinity and NaN.
    #[must_use]
    #[inline]
    pub fn exponent2(&self) -> i64 {
        if self.is_regular() {
            self.exponent + 1 - self.significant_bits() as i64
        } else {
            0
        }
    }

    /// Whether the sign bit is set, as it is for `-0` and may be for a NaN.
    #[must_use]
    #[inline]
    pub const fn is_sign_negative(&self) -> bool {
        self.negative
    }

    /// Whether this is `+0` or `-0`.
    #[must_use]
    #[inline]
    pub const fn is_zero(&self) -> bool {
        matches!(self.kind, Kind::Zero)
    }

    /// Whether this is neither infinite nor NaN.
    #[must_use]
    #[inline]
    pub const fn is_finite(&self) -> bool {
        self.is_regular() || self.is_zero()
    }

    /// Whether this is `+inf` or `-inf`.
    #[must_use]
    #[inline]
    pub const fn is_infinite(&self) -> bool {
        matches!(self.kind, Kind::Infinite)
    }

    /// The same number with a clear sign bit. Exact, even for a signaling NaN.
    #[must_use]
    #[inline]
    pub fn abs(&self) -> Self {
        Self {
            negative: false,
            ..self.clone()
        }
    }

    /// A zero, an infinity, or a NaN with no payload.
    #[inline(always)]
    pub(crate) const fn special(kind: Kind, negative: bool, ctx: &BinaryContext) -> Self {
        Self::inline(kind, negative, 0, 0, ctx.precision)
    }

    /// A number of at most 128 bits.
    #[inline(always)]
    pub(crate) const fn inline(
        kind: Kind,
        negative: bool,
        exponent: i64,
        head: u128,
        precision: u32,
    ) -> Self {
        let (high, low) = split(head);
        Self {
            leading: [0, 0, low, high],
            heap: None,
            exponent,
            precision,
            negative,
            kind,
        }
    }

    /// `±2^exponent`, whether or not that is in range.
    pub(crate) const fn power_of_two(negative: bool, exponent: i64) -> Self {
        Self::inline(Kind::Single, negative, exponent, 1 << 127, 1)
    }

    /// An exact zero result.
    #[inline(always)]
    pub(crate) const fn exact_zero(negative: bool, ctx: &BinaryContext) -> Flagged {
        (
            Self::special(Kind::Zero, negative, ctx),
            BinaryFlags::empty(),
        )
    }

    /// Whether this is finite and not zero.
    #[inline(always)]
    pub(crate) const fn is_regular(&self) -> bool {
        matches!(self.kind, Kind::Single | Kind::Double | Kind::Wide)
    }

    /// The leading 64 bits.
    #[inline(always)]
    pub(crate) const fn top(&self) -> u64 {
        self.leading[3]
    }

    /// The leading 128 bits.
    #[inline(always)]
    pub(crate) const fn head(&self) -> u128 {
        join(self.leading[3], self.leading[2])
    }

    /// Whether a bit is set below the leading `count` limbs.
    #[inline(always)]
    pub(crate) fn is_longer_than(&self, count: usize) -> bool {
        if count > INLINE {
            return self.heap.as_ref().is_some_and(|limbs| limbs.len() > count);
        }
        let lower = &self.leading[..INLINE - count];
        (lower.iter().fold(0, |any, limb| any | limb) != 0) | self.heap.is_some()
    }

    /// A regular number with another exponent, whether or not that is in range.
    pub(crate) fn with_exponent(&self, exponent: i64) -> Self {
        Self {
            exponent,
            ..self.clone()
        }
    }

    /// This number with the given significand or payload, whose lowest limb is not zero.
    pub(crate) fn with_limbs(self, limbs: &[u64]) -> Self {
        Self {
            leading: limbs::leading(limbs),
            heap: (limbs.len() > INLINE).then(|| limbs.into()),
            ..self
        }
    }

    /// The significand of a regular number: top bit set, lowest limb not zero.
    #[inline]
    pub(crate) fn limbs(&self) -> &[u64] {
        match self.heap.as_deref() {
            Some(limbs) => limbs,
            None => limbs::trim_low(&self.leading),
        }
    }

    /// This number, for an out-of-line call. Lending a copy lets a caller who has
    /// just built the number keep it in registers on the other paths.
    #[inline(always)]
    pub(crate) fn lend(&self) -> Cow<'_, Self> {
        if self.is_longer_than(2) {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Self::inline(
            self.kind,
            self.negative,
            self.exponent,
            self.head(),
            self.precision,
        ))
    }

    /// The length of a regular number's odd coefficient.
    #[inline]
    pub(crate) fn significant_bits(&self) -> u64 {
        if !self.is_longer_than(2) {
            return (128 - self.head().trailing_zeros()).into();
        }
        let limbs = self.limbs();
        64 * limbs.len() as u64 - u64::from(limbs[0].trailing_zeros())
    }
}

/// A name in lower case, without `-` and `_`.
pub(crate) fn plain_name(name: &str) -> alloc::string::String {
    name.trim().to_ascii_lowercase().replace(['-', '_'], "")
}

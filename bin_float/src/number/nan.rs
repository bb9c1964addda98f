//! NaNs: their payloads, and which one an operation returns.

use core::{fmt, ops::RangeInclusive, str::FromStr};

use crate::number::Kind;

use crate::{BinFloat, BinaryContext, BinaryFlags, Error, ErrorKind, Flagged, limbs};

/// Which NaN an operation returns. IEEE 754 leaves that open, and processors differ.
///
/// The processors' policies give the bits of Berkeley SoftFloat's models of them. A fused
/// multiply-add chooses as a product followed by a sum does.
///
/// ```
/// use bin_float::{BinFloat, BinaryContext, NanPolicy};
///
/// let root_of_minus_one = |policy| {
///     let ctx = BinaryContext::binary32().with_nan_policy(policy);
///     BinFloat::from(-1).sqrt_ctx(&ctx).0.to_f32().to_bits()
/// };
/// assert_eq!(root_of_minus_one(NanPolicy::X86Sse), 0xffc0_0000);
/// assert_eq!(root_of_minus_one(NanPolicy::Arm), 0x7fc0_0000);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NanPolicy {
    /// The first NaN operand, with its whole payload. The default NaN is positive.
    #[default]
    FirstOperand,
    /// The first NaN operand. The default NaN is negative.
    X86Sse,
    /// A quiet operand before a signaling one, then the greater payload, then the positive
    /// one. The default NaN is negative.
    X87,
    /// The first signaling operand, or else the first quiet one. The default NaN is positive.
    Arm,
    /// Always the default NaN, which is positive. Arm's default-NaN mode does the same.
    RiscV,
}

impl NanPolicy {
    /// Every policy.
    pub const ALL: &[Self] = &[
        Self::FirstOperand,
        Self::X86Sse,
        Self::X87,
        Self::Arm,
        Self::RiscV,
    ];

    /// The integer that the processor returns when converting `x` is invalid, for an integer type
    /// with this `range`. The default policy gives what Rust's `as` does.
    ///
    /// | Policy | Too large | Too small | NaN |
    /// |---|---|---|---|
    /// | `X86Sse`, `X87`, signed | least | least | least |
    /// | `X86Sse`, `X87`, unsigned | greatest | greatest | greatest |
    /// | `Arm`, `FirstOperand` | greatest | least | 0 |
    /// | `RiscV` | greatest | least | greatest |
    ///
    /// ```
    /// use bin_float::{BinFloat, NanPolicy};
    ///
    /// let (nan, byte) = (BinFloat::nan(24), -128..=127);
    /// assert_eq!(NanPolicy::X86Sse.invalid_integer(&nan, byte.clone()), -128);
    /// assert_eq!(NanPolicy::RiscV.invalid_integer(&nan, byte), 127);
    /// ```
    #[must_use]
    pub fn invalid_integer(self, x: &BinFloat, range: RangeInclusive<i128>) -> i128 {
        let (least, greatest) = range.into_inner();
        match self {
            Self::X86Sse | Self::X87 if least < 0 => least,
            Self::X86Sse | Self::X87 => greatest,
            Self::RiscV if x.is_nan() => greatest,
            Self::FirstOperand | Self::Arm if x.is_nan() => 0,
            Self::FirstOperand | Self::Arm | Self::RiscV if x.negative => least,
            Self::FirstOperand | Self::Arm | Self::RiscV => greatest,
        }
    }

    const fn name(self) -> &'static str {
        ["first", "x86-sse", "x87", "arm", "risc-v"][self as usize]
    }

    /// Whether the NaN `later` is returned rather than a NaN before it among the operands.
    fn prefers(self, later: &BinFloat, earlier: &BinFloat) -> bool {
        match self {
            Self::FirstOperand | Self::X86Sse | Self::RiscV => false,
            Self::X87 => {
                let by_sign = earlier.negative.cmp(&later.negative);
                later.cmp_magnitude(earlier).then(by_sign).is_gt()
            }
            Self::Arm => later.is_signaling_nan() && !earlier.is_signaling_nan(),
        }
    }
}

impl fmt::Display for NanPolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for NanPolicy {
    type Err = Error;

    /// Reads `first`, `x86-sse`, `x87`, `arm` or `risc-v`. Letter case, `-` and `_` do not matter.
    fn from_str(text: &str) -> Result<Self, Error> {
        let word = crate::plain_name(text);
        let mut policies = Self::ALL.iter().copied();
        let found = policies.find(|policy| crate::plain_name(policy.name()) == word);
        found.ok_or(Error::new(
            ErrorKind::Syntax,
            "expected the NaN policy x86-sse, x87, arm, risc-v or first",
        ))
    }
}

impl BinFloat {
    /// The positive quiet NaN with payload 0, which invalid operations return by default.
    ///
    /// # Panics
    ///
    /// If `precision` is 0.
    #[must_use]
    #[track_caller]
    pub const fn nan(precision: u32) -> Self {
        Self::quiet_nan(0, precision)
    }

    /// A positive quiet NaN.
    ///
    /// The payload is aligned to the left: its top bit comes right after the quiet
    /// bit. So it means the same at every precision, and a format keeps as many of
    /// its leading bits as fit, as hardware does.
    ///
    /// # Panics
    ///
    /// If `precision` is 0.
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// let nan = BinFloat::quiet_nan(1 << 106, 24);
    /// assert_eq!(nan.to_f32().to_bits(), 0x7fc0_0001);
    /// assert_eq!(nan.to_f64().to_bits(), 0x7ff8_0000_2000_0000);
    /// ```
    #[must_use]
    #[track_caller]
    pub const fn quiet_nan(payload: u128, precision: u32) -> Self {
        Self::with_payload(Kind::QuietNan, payload, &BinaryContext::nearest(precision))
    }

    /// A positive signaling NaN. See [`quiet_nan`](Self::quiet_nan) for the payload.
    ///
    /// # Panics
    ///
    /// If `precision` is 0.
    #[must_use]
    #[track_caller]
    pub const fn signaling_nan(payload: u128, precision: u32) -> Self {
        Self::with_payload(
            Kind::SignalingNan,
            payload,
            &BinaryContext::nearest(precision),
        )
    }

    /// Whether this is a quiet or a signaling NaN.
    #[must_use]
    #[inline]
    pub const fn is_nan(&self) -> bool {
        matches!(self.kind, Kind::QuietNan | Kind::SignalingNan)
    }

    /// Whether this is a signaling NaN.
    #[must_use]
    #[inline]
    pub const fn is_signaling_nan(&self) -> bool {
        matches!(self.kind, Kind::SignalingNan)
    }

    /// The [left-aligned](Self::quiet_nan) payload of a NaN; `None` for any other number.
    /// Of a longer payload, as binary256 has, these are the leading 128 bits.
    #[must_use]
    pub fn nan_payload(&self) -> Option<u128> {
        self.is_nan().then(|| self.head())
    }

    #[inline]
    pub(crate) const fn with_payload(kind: Kind, payload: u128, ctx: &BinaryContext) -> Self {
        Self::inline(kind, false, 0, payload, ctx.precision)
    }

    /// A NaN whose left-aligned payload has two limbs or more.
    pub(crate) fn with_long_payload(
        kind: Kind,
        negative: bool,
        payload: &[u64],
        ctx: &BinaryContext,
    ) -> Self {
        Self::special(kind, negative, ctx).with_limbs(limbs::trim_low(payload))
    }

    /// The result of an invalid operation.
    pub(crate) const fn invalid(ctx: &BinaryContext) -> Flagged {
        let negative = matches!(ctx.nan_policy(), NanPolicy::X86Sse | NanPolicy::X87);
        (
            Self::special(Kind::QuietNan, negative, ctx),
            BinaryFlags::INVALID,
        )
    }
}

/// The result of an operation with a NaN among its operands.
#[inline]
pub(crate) fn propagate<const N: usize>(
    operands: [&BinFloat; N],
    ctx: &BinaryContext,
) -> Option<Flagged> {
    operands
        .iter()
        .any(|x| x.is_nan())
        .then(|| choose(&operands, ctx))
}

/// The NaN that the context's policy picks from operands that hold one, quieted.
fn choose(operands: &[&BinFloat], ctx: &BinaryContext) -> Flagged {
    let policy = ctx.nan_policy();
    let flags = BinaryFlags::INVALID.when(operands.iter().any(|x| x.is_signaling_nan()));
    let nans = operands.iter().copied().filter(|x| x.is_nan());
    let chosen = nans.reduce(|best, x| if policy.prefers(x, best) { x } else { best });
    let Some(nan) = chosen.filter(|_| policy != NanPolicy::RiscV) else {
        return (BinFloat::invalid(ctx).0, flags);
    };
    // A processor's register has no room for the rest of a payload.
    let quiet = |head| BinFloat::inline(Kind::QuietNan, nan.negative, 0, head, ctx.precision);
    match u128::MAX.checked_shr(ctx.precision.saturating_sub(2)) {
        Some(lost) if policy != NanPolicy::FirstOperand => (quiet(nan.head() & !lost), flags),
        _ => (quiet(0).with_limbs(nan.limbs()), flags),
    }
}

//! NaNs: their payloads, and which one an operation returns.

use crate::float::Kind;
use crate::{BinFloat, BinaryContext, BinaryFlags, Flagged};

impl BinFloat {
    /// The positive quiet NaN with payload 0, which invalid operations return.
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
    #[must_use]
    pub fn nan_payload(&self) -> Option<u128> {
        self.is_nan().then(|| self.head())
    }

    #[inline]
    pub(crate) const fn with_payload(kind: Kind, payload: u128, ctx: &BinaryContext) -> Self {
        Self::inline(kind, false, 0, payload, ctx.precision)
    }

    /// The result of an invalid operation.
    pub(crate) const fn invalid(ctx: &BinaryContext) -> Flagged {
        (
            Self::with_payload(Kind::QuietNan, 0, ctx),
            BinaryFlags::INVALID,
        )
    }
}

/// The result of an operation with a NaN among its operands: the first, quieted.
#[inline]
pub(crate) fn propagate<const N: usize>(
    operands: [&BinFloat; N],
    ctx: &BinaryContext,
) -> Option<Flagged> {
    let nan = operands.iter().find(|x| x.is_nan())?;
    let signaling = operands.iter().any(|x| x.is_signaling_nan());
    let quiet = BinFloat::inline(Kind::QuietNan, nan.negative, 0, nan.head(), ctx.precision);
    Some((quiet, BinaryFlags::INVALID.when(signaling)))
}

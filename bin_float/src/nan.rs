//! NaNs: their payloads, and which one an operation returns.

use crate::float::Kind;
use crate::{BinCoeff, BinFloat, BinaryContext, BinaryFlags, Flagged};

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
    /// The payload fills a field of `precision - 2` bits, or more if it needs
    /// them. Encoding in a format of another precision keeps the leading bits of
    /// that field, as hardware does.
    ///
    /// # Panics
    ///
    /// If `precision` is 0.
    ///
    /// ```
    /// use bin_float::BinFloat;
    ///
    /// let nan = BinFloat::quiet_nan(1, 24);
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

    /// The payload of a NaN, without the quiet bit; `None` for any other number.
    #[must_use]
    pub fn nan_payload(&self) -> Option<BinCoeff> {
        self.is_nan().then(|| self.head().into())
    }

    #[inline]
    pub(crate) const fn with_payload(kind: Kind, payload: u128, ctx: &BinaryContext) -> Self {
        let (field, needed) = (
            ctx.precision.saturating_sub(2),
            128 - payload.leading_zeros(),
        );
        let width = if needed > field { needed } else { field };
        Self::inline(kind, false, width as i64, payload, ctx.precision)
    }

    /// A NaN's payload, aligned to the top of a field of `width < 128` bits.
    #[inline]
    pub(crate) fn payload_in_field(&self, width: u32) -> u128 {
        match (self.exponent as u32).checked_sub(width) {
            Some(excess) => self.head().unbounded_shr(excess),
            None => self.head() << (width - self.exponent as u32),
        }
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
    let quiet = BinFloat::inline(
        Kind::QuietNan,
        nan.negative,
        nan.exponent,
        nan.head(),
        ctx.precision,
    );
    Some((quiet, BinaryFlags::INVALID.when(signaling)))
}

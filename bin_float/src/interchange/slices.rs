//! Whole arrays in and out of a format.

use super::{BinaryInterchange, BinaryInterchangeFormat};
use crate::{BinFloat, BinaryContext, BinaryFlags, NanPolicy};

/// `f32` or `f64`, as the element of a slice.
pub trait FloatElement: Copy + Into<BinFloat> + sealed::Sealed {}

mod sealed {
    use crate::{BinFloat, BinaryContext, BinaryFlags};

    pub trait Sealed: Sized {
        fn rounded(x: &BinFloat, ctx: &BinaryContext) -> (Self, BinaryFlags);
    }
}

macro_rules! float_elements {
    ($($float:ty: $to_ctx:ident),*) => {$(
        impl FloatElement for $float {}

        impl sealed::Sealed for $float {
            #[inline(always)]
            fn rounded(x: &BinFloat, ctx: &BinaryContext) -> (Self, BinaryFlags) {
                x.$to_ctx(ctx)
            }
        }
    )*};
}

float_elements!(f32: to_f32_ctx, f64: to_f64_ctx);

impl BinaryInterchangeFormat {
    /// Rounds each of `values` once into this format, writes one pattern to each element of
    /// `patterns`, and returns all flags raised. Each value is converted as by
    /// [`BinaryInterchange::convert`]. `B` is an unsigned integer.
    ///
    /// # Panics
    ///
    /// If the lengths differ, or `B` cannot hold every pattern.
    ///
    /// ```
    /// use bin_float::{BinaryFlags, BinaryInterchangeFormat};
    ///
    /// let e4m3 = BinaryInterchangeFormat::FP8_E4M3;
    /// let ctx = e4m3.context().with_saturation(true);
    /// let (mut bytes, mut back) = ([0u8; 3], [0f32; 3]);
    /// let flags = e4m3.encode_slice(&[1.0f32, -0.3, 1e9], &mut bytes, &ctx);
    /// assert_eq!(bytes, [0x38, 0xaa, 0x7e]);
    /// assert_eq!(flags, BinaryFlags::INEXACT | BinaryFlags::OVERFLOW);
    /// e4m3.decode_slice(&bytes, &mut back, &ctx);
    /// assert_eq!(back, [1.0, -0.3125, 448.0]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn encode_slice<T: Copy + Into<BinFloat>, B: TryFrom<u128>>(
        self,
        values: &[T],
        patterns: &mut [B],
        ctx: &BinaryContext,
    ) -> BinaryFlags {
        let all_ones = BinaryInterchange::from_bits(self, u128::MAX).to_bits();
        let fits = !self.is_wide() && B::try_from(all_ones).is_ok();
        assert!(fits, "the elements are too narrow for {self}");
        let ctx = self.context_like(ctx);
        map_into(values, patterns, |value| {
            let (pattern, flags) = self.convert(&value.into(), &ctx);
            let element = B::try_from(pattern.to_bits()).ok();
            (element.expect("every pattern fits"), flags)
        })
    }

    /// Writes the number of each pattern to `values`, and returns all flags raised. Each is
    /// converted as by [`BinFloat::to_f64_ctx`], so NaNs follow the context's policy.
    ///
    /// # Panics
    ///
    /// If the lengths differ, or `B` is narrower than this format.
    #[inline]
    #[track_caller]
    pub fn decode_slice<B: Copy + Into<u128>, T: FloatElement>(
        self,
        patterns: &[B],
        values: &mut [T],
        ctx: &BinaryContext,
    ) -> BinaryFlags {
        let fits = self.width() as usize <= 8 * size_of::<B>();
        assert!(fits, "the elements are too narrow for {self}");
        // Saturation is about this format's range, not that of `T`.
        let ctx = ctx.with_saturation(false);
        map_into(patterns, values, |bits| {
            let value = BinaryInterchange::from_bits(self, bits.into()).to_bin_float();
            T::rounded(&value, &ctx)
        })
    }
}

impl BinaryContext {
    /// Rounds each of `values` to this context, in place, and returns all flags raised.
    /// A result that `T` lacks is rounded again.
    ///
    /// ```
    /// use bin_float::BinaryInterchangeFormat;
    ///
    /// let mut weights = [0.7f32, -2.4, 100.0];
    /// BinaryInterchangeFormat::FP4_E2M1.context().round_slice(&mut weights);
    /// assert_eq!(weights, [0.5, -2.0, 6.0]);
    /// ```
    #[inline]
    pub fn round_slice<T: FloatElement>(&self, values: &mut [T]) -> BinaryFlags {
        // Rounding applies the NaN policy, and storing keeps what it chose.
        let storing = self.with_nan_policy(NanPolicy::FirstOperand);
        let mut raised = BinaryFlags::empty();
        for value in values {
            let (rounded, flags) = (*value).into().round_ctx(self);
            let (stored, more) = T::rounded(&rounded, &storing);
            *value = stored;
            raised |= flags | more;
        }
        raised
    }
}

#[cfg_attr(full_speed, inline(always))]
#[track_caller]
fn map_into<A: Copy, B>(
    from: &[A],
    to: &mut [B],
    convert: impl Fn(A) -> (B, BinaryFlags),
) -> BinaryFlags {
    assert_eq!(from.len(), to.len(), "the slices differ in length");
    let mut raised = BinaryFlags::empty();
    for (&from, to) in from.iter().zip(to) {
        let flags;
        (*to, flags) = convert(from);
        raised |= flags;
    }
    raised
}

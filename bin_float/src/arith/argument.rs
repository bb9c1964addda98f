//! What a plain method takes as its other operands.

use alloc::borrow::Cow;

use crate::{BinFloat, BinaryContext, Flagged, Primitive};

/// An operand of a [plain method](crate#plain-methods): a [`BinFloat`], a reference to one, or a
/// [`Primitive`]. It is taken exactly, and counts toward the result's precision as it does beside
/// an operator.
///
/// ```
/// use bin_float::BinFloat;
///
/// let x = BinFloat::with_val(200, 9);
/// assert_eq!([x.pow(0.5), x.max(0), x.hypot(12), x.min(&x / 3)], [3, 9, 15, 3]);
/// assert_eq!(x.pow(0.5).precision(), 200);
/// ```
#[diagnostic::on_unimplemented(
    note = "pass a `BinFloat`, a `&BinFloat` or a primitive number",
    note = "if `y` is a reference or a smart pointer, write `&*y` in place of `&y`"
)]
pub trait Argument: sealed::Sealed {}

mod sealed {
    use super::{BinFloat, Cow};

    pub trait Sealed {
        /// The exact value, and the least precision of a result.
        fn operand(&self) -> (Cow<'_, BinFloat>, u32);
    }
}

// `&BinFloat` must stay the only shared reference here: that is how the compiler infers the type in
// `x.pow(&2.into())`.
macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Argument for $type {}

        impl sealed::Sealed for $type {
            #[inline]
            fn operand(&self) -> (Cow<'_, BinFloat>, u32) {
                (Cow::Borrowed(self), self.precision)
            }
        }
    )*};
}

numbers!(BinFloat, &BinFloat, &mut BinFloat);

impl<T: Primitive> Argument for T {}

impl<T: Primitive> sealed::Sealed for T {
    #[inline]
    fn operand(&self) -> (Cow<'_, BinFloat>, u32) {
        (Cow::Owned((*self).into()), T::PRECISION)
    }
}

impl BinFloat {
    /// Calls a `_ctx` method in the context of a plain one.
    #[inline]
    pub(crate) fn plainly<R>(
        &self,
        other: impl Argument,
        method: impl FnOnce(&Self, &Self, &BinaryContext) -> R,
    ) -> R {
        let (other, precision) = other.operand();
        method(
            self,
            &other,
            &BinaryContext::nearest(self.precision.max(precision)),
        )
    }

    /// The same for a method that is exact if its context holds both operands. It stays exact with
    /// an integer that is longer than the plain method's precision.
    #[inline]
    pub(super) fn exactly(
        &self,
        other: impl Argument,
        method: impl FnOnce(&Self, &Self, &BinaryContext) -> Flagged,
    ) -> Self {
        self.plainly(other, |x, y, ctx| {
            let (result, _) = method(x, y, &x.common_context(y));
            if result.precision == ctx.precision {
                result
            } else {
                result.with_at_least(ctx.precision)
            }
        })
    }
}

//! The five operations. They are those of [`sized`], but for quotients and roots of up to 124 bits,
//! where [`BinFloat`]'s own need fewer divisions.

use super::{Fixed, sized};
use crate::number::Kind;
use crate::{BinFloat, BinaryContext, Flagged};

type InContext = fn(&BinFloat, &BinFloat, &BinaryContext) -> Flagged;

/// Longer operations are called rather than inlined, since their limbs do not fit in registers.
const INLINED_LIMBS: usize = 5;

macro_rules! operation {
    ($name:ident = $in_context:ident, |$x:ident, $y:ident| $sized:expr) => {
        #[cfg_attr(full_speed, inline(always))]
        pub(super) fn $name(self, other: Self) -> Self {
            if !(self.is_regular() & other.is_regular()) {
                crate::cold_path();
                Self::with_special(self, other, BinFloat::$in_context)
            } else if const { N <= INLINED_LIMBS } {
                let ($x, $y) = (self.operand(), other.operand());
                $sized
            } else {
                apart(|| {
                    let ($x, $y) = (self.operand(), other.operand());
                    $sized
                })
            }
        }
    };
}

#[inline(never)]
fn apart<T>(compute: impl FnOnce() -> T) -> T {
    compute()
}

impl<const P: u32, const N: usize, const W: usize> Fixed<P, N, W> {
    const IS_NARROW: bool = !matches!(Self::CONTEXT.kind, Kind::Wide);

    operation!(sum = add_ctx, |x, y| match sized::add(x, y) {
        Some(sum) => Self::rounded(sum),
        None => Self::ZERO,
    });
    operation!(product = mul_ctx, |x, y| Self::rounded(sized::mul(
        x,
        y,
        &Self::CONTEXT
    )));
    operation!(sized_quotient = div_ctx, |x, y| Self::rounded(sized::div(
        x,
        y,
        &Self::CONTEXT
    )));

    #[cfg_attr(full_speed, inline(always))]
    pub(super) fn quotient(self, other: Self) -> Self {
        // From 54 to 64 bits, a `BinFloat` divides by two limbs where one does.
        if const { Self::IS_NARROW && (N > 1 || P <= 53) } && self.is_regular() & other.is_regular()
        {
            Self::holding(&self.narrow().div_ctx(&other.narrow(), &Self::CONTEXT).0)
        } else {
            self.sized_quotient(other)
        }
    }

    /// A NaN keeps its sign.
    #[cfg_attr(full_speed, inline(always))]
    pub(super) fn difference(self, other: Self) -> Self {
        let negative = other.negative ^ !other.is_nan();
        self.sum(Self { negative, ..other })
    }

    /// A regular number of at most 124 bits. Its kind is a constant, which settles the path.
    #[inline(always)]
    fn narrow(self) -> BinFloat {
        BinFloat {
            kind: Self::CONTEXT.kind,
            ..self.shortened()
        }
    }

    /// The result where an operand is zero, infinite or a NaN.
    #[inline(never)]
    fn with_special(x: Self, y: Self, operation: InContext) -> Self {
        let operand = |x: Self| if x.is_nan() { x.exact() } else { x.shortened() };
        match operation(&operand(x), &operand(y), &Self::CONTEXT).0 {
            // Only a sum with zero is regular, and it is the other term.
            result if result.is_regular() && x.is_zero() => y,
            result if result.is_regular() => x,
            result => Self::holding(&result),
        }
    }

    /// The square root, to nearest. That of a negative number is NaN.
    ///
    /// ```
    /// assert!(<bin_float::Float![1000]>::with_val(6.25).sqrt() == 2.5);
    /// ```
    #[must_use]
    #[cfg_attr(full_speed, inline(always))]
    pub fn sqrt(self) -> Self {
        if !self.is_regular() || self.negative {
            Self::with_special(self, Self::ZERO, |x, _, ctx| x.sqrt_ctx(ctx))
        } else if const { Self::IS_NARROW } {
            Self::holding(&self.narrow().sqrt_ctx(&Self::CONTEXT).0)
        } else {
            Self::rounded(sized::sqrt(self.operand(), &Self::CONTEXT))
        }
    }

    /// `self * self`.
    #[must_use]
    #[cfg_attr(full_speed, inline(always))]
    pub fn square(self) -> Self {
        self.product(self)
    }

    /// An operation on a primitive number, which is taken exactly even if it has more than `P` bits.
    #[cfg_attr(full_speed, inline(always))]
    pub(super) fn with_primitive(
        self,
        other: BinFloat,
        if_held: impl FnOnce(Self, Self) -> Self,
        otherwise: InContext,
    ) -> Self {
        // From 128 bits on, every primitive is held.
        if P >= 128 || Self::holds(&other) {
            if_held(self, Self::holding(&other))
        } else {
            crate::cold_path();
            Self::holding(&otherwise(&self.exact(), &other, &Self::CONTEXT).0)
        }
    }
}

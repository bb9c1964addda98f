//! `Float![P]`: a `Copy` number with its precision in the type.

#[cfg(feature = "num-traits")]
#[macro_use]
mod trait_macros;

mod arithmetic;
mod functions;
mod methods;
mod operators;
#[cfg(feature = "num-traits")]
mod quotients;
mod text;
#[cfg(feature = "nalgebra")]
mod with_nalgebra;
#[cfg(feature = "ndarray")]
mod with_ndarray;
#[cfg(feature = "num-traits")]
mod with_num_traits;
#[cfg(feature = "serde")]
mod with_serde;

use crate::arith::sized::{self, Operand, Wider};
use crate::number::Kind;
use crate::round::Unrounded;
use crate::{BinFloat, BinaryContext, limbs};

/// The [`Fixed`] number type of `P` bits, for any `P` from 1 to 2,048.
///
/// ```
/// use bin_float::BinFloat;
///
/// type Real = bin_float::Float![256];
///
/// let x = Real::with_val(2);
/// let root = (x * x + x / 4).sqrt();
/// assert_eq!(format!("{:.30}", BinFloat::from(root)), "2.121320343559642573202533086315");
/// ```
#[macro_export]
macro_rules! Float {
    ($precision:expr) => {
        $crate::Fixed<
            { $precision as u32 },
            { ($precision as usize).div_ceil(64) },
            { ($precision as usize).div_ceil(64) + 1 },
        >
    };
}

/// A floating-point number of `P` bits that is `Copy`. Name it as [`Float![P]`](Float), which works
/// out `N`, its number of limbs, and `W`, which is one more.
///
/// Every result is that of [`BinFloat`] at `P` bits, to nearest-even. A primitive operand is taken
/// exactly. Up to 1,024 bits, arithmetic allocates nothing, except on NaNs and at the exponent limits of ±2^61. A NaN
/// keeps the leading `64 N` bits of its payload.
#[derive(Clone, Copy)]
pub struct Fixed<const P: u32, const N: usize, const W: usize> {
    /// The significand, low limb first, with the top bit set. As in a [`BinFloat`], a NaN has its
    /// payload here, and zero and infinity have 0.
    limbs: [u64; N],
    /// The `e` of `1.f * 2^e`; 0 for zero, infinity and NaN.
    exponent: i64,
    negative: bool,
    /// For a finite number other than zero, that of the context.
    kind: Kind,
}

impl<const P: u32, const N: usize, const W: usize> Fixed<P, N, W> {
    /// The number of bits in the significand.
    pub const PRECISION: u32 = P;
    /// Positive zero.
    pub const ZERO: Self = Self::special(Kind::Zero);
    /// One.
    pub const ONE: Self = {
        let mut one = Self::special(Self::CONTEXT.kind);
        one.limbs[N - 1] = 1 << 63;
        one
    };
    /// Positive infinity.
    pub const INFINITY: Self = Self::special(Kind::Infinite);
    /// A quiet NaN.
    pub const NAN: Self = Self::special(Kind::QuietNan);

    /// Every value is made through this, so it carries the check of the parameters.
    const CONTEXT: BinaryContext = {
        assert!(
            P >= 1 && P <= 2048,
            "the precision must be from 1 to 2,048 bits"
        );
        assert!(
            N == limbs::count(P as u64) && W == N + 1,
            "name the type as `Float![P]`"
        );
        BinaryContext::nearest(P)
    };

    const fn special(kind: Kind) -> Self {
        let _ = Self::CONTEXT;
        Self {
            limbs: [0; N],
            exponent: 0,
            negative: false,
            kind,
        }
    }

    /// `value`, rounded to nearest. It may be a [`BinFloat`], a reference to one, a primitive number
    /// or a `Float!` of any precision.
    ///
    /// ```
    /// type Short = bin_float::Float![4];
    ///
    /// assert!(Short::with_val(19) == 20);
    /// ```
    #[must_use]
    #[inline]
    pub fn with_val(value: impl Into<BinFloat>) -> Self {
        let value = value.into();
        if Self::holds(&value) {
            Self::holding(&value)
        } else {
            Self::holding(&value.round_ctx(&Self::CONTEXT).0)
        }
    }

    /// Whether `x` is plainly a number of this type.
    #[inline(always)]
    fn holds(x: &BinFloat) -> bool {
        let is_in_range = Self::CONTEXT.is_well_inside(x.exponent);
        x.is_regular() && is_in_range && (x.precision <= P || x.significant_bits() <= P.into())
    }

    /// `x`, which this type holds.
    #[inline(always)]
    fn holding(x: &BinFloat) -> Self {
        Self {
            limbs: match &x.heap {
                Some(limbs) if N > 4 => limbs::leading(limbs),
                _ => limbs::leading(&x.leading),
            },
            exponent: x.exponent,
            negative: x.negative,
            kind: if x.is_regular() {
                Self::CONTEXT.kind
            } else {
                x.kind
            },
        }
    }

    /// The same number, at a precision of `P` bits.
    #[inline]
    pub(crate) fn exact(self) -> BinFloat {
        let shortened = self.shortened();
        if N > 4 {
            shortened.with_limbs(limbs::trim_low(&self.limbs))
        } else {
            shortened
        }
    }

    /// The same number without any limbs past the first four, which would need the heap.
    #[inline(always)]
    fn shortened(self) -> BinFloat {
        BinFloat {
            leading: limbs::word::Multi::leading(&self.limbs).0,
            ..BinFloat::inline(self.kind, self.negative, self.exponent, 0, P)
        }
    }

    #[inline(always)]
    const fn is_regular(self) -> bool {
        self.kind as u8 == Self::CONTEXT.kind as u8
    }

    /// A regular number, ready for arithmetic.
    #[inline(always)]
    fn operand(self) -> Operand<N> {
        Unrounded {
            negative: self.negative,
            exponent: self.exponent,
            significand: self.limbs,
        }
    }

    /// Rounds a result of [`sized`].
    #[inline(always)]
    fn rounded(x: Wider<W>) -> Self {
        if !Self::CONTEXT.is_well_inside(x.exponent) {
            return Self::rounded_at_limits(x);
        }
        let mut limbs = limbs::word::Multi::leading(&x.significand.0).0;
        let (exponent, _) = x
            .with(x.significand.0[0])
            .keep_limbs(&mut limbs, P, &Self::CONTEXT);
        Self {
            limbs,
            exponent,
            negative: x.negative,
            kind: Self::CONTEXT.kind,
        }
    }

    #[cold]
    #[inline(never)]
    fn rounded_at_limits(x: Wider<W>) -> Self {
        Self::holding(&x.with(&x.significand.0[..]).round_apart(&Self::CONTEXT).0)
    }

    /// Whether this is `+0` or `-0`.
    #[must_use]
    #[inline]
    pub const fn is_zero(self) -> bool {
        matches!(self.kind, Kind::Zero)
    }

    /// Whether this is neither infinite nor NaN.
    #[must_use]
    #[inline]
    pub const fn is_finite(self) -> bool {
        self.is_regular() || self.is_zero()
    }

    /// Whether this is `+inf` or `-inf`.
    #[must_use]
    #[inline]
    pub const fn is_infinite(self) -> bool {
        matches!(self.kind, Kind::Infinite)
    }

    /// Whether this is a NaN.
    #[must_use]
    #[inline]
    pub const fn is_nan(self) -> bool {
        matches!(self.kind, Kind::QuietNan | Kind::SignalingNan)
    }

    /// Whether the sign bit is set, as it is for `-0` and may be for a NaN.
    #[must_use]
    #[inline]
    pub const fn is_sign_negative(self) -> bool {
        self.negative
    }

    /// The same number with a clear sign bit.
    #[must_use]
    #[inline]
    pub const fn abs(self) -> Self {
        Self {
            negative: false,
            ..self
        }
    }
}

/// Positive zero.
impl<const P: u32, const N: usize, const W: usize> Default for Fixed<P, N, W> {
    fn default() -> Self {
        Self::ZERO
    }
}

/// Exact, at a precision of `P` bits.
impl<const P: u32, const N: usize, const W: usize> From<Fixed<P, N, W>> for BinFloat {
    #[inline]
    fn from(x: Fixed<P, N, W>) -> Self {
        x.exact()
    }
}

/// Exact, at a precision of `P` bits.
impl<const P: u32, const N: usize, const W: usize> From<&Fixed<P, N, W>> for BinFloat {
    #[inline]
    fn from(x: &Fixed<P, N, W>) -> Self {
        x.exact()
    }
}

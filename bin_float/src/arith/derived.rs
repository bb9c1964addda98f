//! The functions of `f64` and of C's `math.h` that are a step or two of other operations.

use crate::{Argument, BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode};

/// How many low bits of the quotient `remquo` gives: all that an `i64` holds beside a sign.
const QUOTIENT_BITS: u32 = 63;

impl BinFloat {
    /// `1 / self`, at this number's precision.
    #[must_use]
    #[inline]
    pub fn recip(&self) -> Self {
        1 / self
    }

    /// `self * self`.
    #[must_use]
    #[inline]
    pub fn square(&self) -> Self {
        self * self
    }

    /// This number with the sign bit of `sign`: IEEE's copySign. Exact, even for a signaling NaN.
    ///
    /// ```
    /// assert_eq!(bin_float::BinFloat::from(2).copysign(-0.0), -2);
    /// ```
    #[must_use]
    #[inline]
    pub fn copysign(&self, sign: impl Argument) -> Self {
        Self {
            negative: sign.operand().0.negative,
            ..self.clone()
        }
    }

    /// The number from `min` to `max` that is nearest to this one, as [`f64::clamp`]. A NaN stays
    /// one. The result is exact, with a precision as for [`min`](Self::min).
    ///
    /// # Panics
    ///
    /// If `min > max`, or either is a NaN.
    ///
    /// ```
    /// assert_eq!(bin_float::BinFloat::pi(200).clamp(-1, 1), 1);
    /// ```
    #[must_use]
    #[track_caller]
    pub fn clamp(&self, min: impl Argument, max: impl Argument) -> Self {
        let ((min, min_precision), (max, max_precision)) = (min.operand(), max.operand());
        assert!(min <= max, "min > max, or either is a NaN");
        let chosen = if *self < *min {
            &min
        } else if *self > *max {
            &max
        } else {
            self
        };
        chosen.with_at_least(self.precision.max(min_precision).max(max_precision))
    }

    /// `self - other` if that is positive, and else `+0`: C's `fdim`. A NaN operand gives a NaN.
    #[must_use]
    pub fn fdim_ctx(&self, other: &Self, ctx: &BinaryContext) -> (Self, BinaryFlags) {
        if self <= other {
            Self::exact_zero(false, ctx)
        } else {
            self.sub_ctx(other, ctx)
        }
    }

    /// [`fdim_ctx`](Self::fdim_ctx) as a [plain method](crate#plain-methods).
    ///
    /// ```
    /// let x = bin_float::BinFloat::from(5);
    /// assert_eq!([x.fdim(3), x.fdim(7)], [2, 0]);
    /// ```
    #[must_use]
    pub fn fdim(&self, other: impl Argument) -> Self {
        self.plainly(other, Self::fdim_ctx).0
    }

    /// The `m` and `e` with `self = m * 2^e` and `0.5 <= |m| < 1`: C's `frexp`. A zero, an infinity
    /// or a NaN comes back as it is, with 0.
    ///
    /// ```
    /// let (fraction, exponent) = bin_float::BinFloat::from(-12).frexp();
    /// assert_eq!((fraction.to_f64(), exponent), (-0.75, 4));
    /// ```
    #[must_use]
    pub fn frexp(&self) -> (Self, i64) {
        match self.ilogb() {
            Some(exponent) => (self.with_exponent(-1), exponent + 1),
            None => (self.clone(), 0),
        }
    }

    /// The fraction and the integer part, both exact and with this number's sign: C's `modf`.
    /// The fraction of an infinity is zero.
    ///
    /// ```
    /// let (fraction, whole) = bin_float::BinFloat::from(-2.75).modf();
    /// assert_eq!([fraction, whole], [-0.75, -2.0]);
    /// ```
    #[must_use]
    pub fn modf(&self) -> (Self, Self) {
        let whole = self.trunc();
        let fraction = if self.is_infinite() {
            Self::zero(self.precision)
        } else {
            self - &whole
        };
        (fraction.copysign(self), whole)
    }

    /// The remainder of [`rem_ctx`](Self::rem_ctx), its quotient, and its flags: C's `remquo`.
    ///
    /// The quotient has the sign of `self / divisor` and the low 63 bits of its magnitude. It is 0
    /// if the remainder is a NaN.
    #[must_use]
    pub fn remquo_ctx(&self, divisor: &Self, ctx: &BinaryContext) -> (Self, i64, BinaryFlags) {
        let (rest, flags) = self.rem_ctx(divisor, ctx);
        (rest, low_quotient(self, divisor), flags)
    }

    /// [`remquo_ctx`](Self::remquo_ctx) as a [plain method](crate#plain-methods). The remainder is
    /// exact, with a precision as for [`min`](Self::min).
    ///
    /// ```
    /// let (rest, quotient) = bin_float::BinFloat::from(29).remquo(3);
    /// assert_eq!((rest.to_f64(), quotient), (-1.0, 10));
    /// ```
    #[must_use]
    pub fn remquo(&self, divisor: impl Argument) -> (Self, i64) {
        let quotient = low_quotient(self, &divisor.operand().0);
        (self.exactly(divisor, Self::rem_ctx), quotient)
    }
}

/// The integer nearest to `x / y`, even on a tie, with its magnitude cut to [`QUOTIENT_BITS`].
fn low_quotient(x: &BinFloat, y: &BinFloat) -> i64 {
    if !x.is_regular() || !y.is_regular() {
        return 0;
    }
    // Taking multiples of 2^63 y from x is exact, and changes no low bit of the quotient.
    let period = y.with_exponent(y.exponent + i64::from(QUOTIENT_BITS));
    let (reduced, _) = x.fmod_ctx(&period, &x.common_context(y));
    // Rounded to odd with two bits after the point, the quotient keeps its side of every tie.
    let to_odd = BinaryContext::unbounded(QUOTIENT_BITS + 2, BinaryRoundingMode::ToOdd);
    let (quotient, _) = reduced.div_ctx(y, &to_odd);
    let (nearest, _) = quotient.to_int_ctx::<i128>(&BinaryContext::binary64());
    (nearest.expect("the quotient is at most 2^63") % (1 << QUOTIENT_BITS)) as i64
}

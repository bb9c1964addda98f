//! Many operations in one context, with their flags gathered.

use core::cell::Cell;
use core::fmt;
use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use crate::{BinFloat, BinaryContext, BinaryFlags};

/// A context and the flags raised in it so far: a processor's status register, but local.
///
/// Operators and functions on its [`Tracked`] values round in the context, and any other `_ctx`
/// method can be applied.
///
/// ```
/// use bin_float::{BinFloat, BinaryContext, BinaryFlags, Calculation};
///
/// let half = Calculation::new(BinaryContext::binary16());
/// let (x, y) = (half.value(3), half.value(4));
/// let length = (&x * &x + &y * &y).sqrt();
/// assert!(length == 5 && half.flags().is_empty());
///
/// let huge = (length * 10).try_apply(BinFloat::exp_ctx)?;
/// assert!(huge.value().is_infinite());
/// assert_eq!(half.flags(), BinaryFlags::OVERFLOW | BinaryFlags::INEXACT);
/// # Ok::<(), bin_float::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Calculation {
    context: BinaryContext,
    flags: Cell<BinaryFlags>,
}

impl Calculation {
    /// A calculation with no flag raised.
    #[must_use]
    pub const fn new(context: BinaryContext) -> Self {
        Self {
            context,
            flags: Cell::new(BinaryFlags::empty()),
        }
    }

    /// The context of every operation.
    #[must_use]
    pub const fn context(&self) -> &BinaryContext {
        &self.context
    }

    /// Rounds a number into the calculation.
    pub fn value(&self, x: impl Into<BinFloat>) -> Tracked<'_> {
        self.record(x.into().round_ctx(&self.context))
    }

    /// Takes in the result of a `_ctx` method, as in `c.record(BinFloat::pi_ctx(c.context())?)`.
    #[inline]
    pub fn record(&self, (value, flags): (BinFloat, BinaryFlags)) -> Tracked<'_> {
        self.raise(flags);
        Tracked {
            value,
            calculation: self,
        }
    }

    #[inline]
    pub(crate) fn raise(&self, flags: BinaryFlags) {
        self.flags.set(self.flags.get() | flags);
    }

    /// Every flag raised so far.
    #[must_use]
    pub fn flags(&self) -> BinaryFlags {
        self.flags.get()
    }

    /// Returns the flags and lowers them.
    pub fn take_flags(&self) -> BinaryFlags {
        self.flags.take()
    }
}

/// A number within a [`Calculation`].
///
/// An operator takes its right operand exactly: a `Tracked`, a [`BinFloat`], a reference to
/// either, or a primitive number. The result belongs to the left operand's calculation, and so
/// do the flags of a comparison.
#[derive(Clone)]
#[must_use]
pub struct Tracked<'a> {
    value: BinFloat,
    calculation: &'a Calculation,
}

impl<'a> Tracked<'a> {
    pub(crate) const fn calculation(&self) -> &'a Calculation {
        self.calculation
    }

    /// The number. [`BinFloat::from`] takes it without a copy.
    #[must_use]
    pub const fn value(&self) -> &BinFloat {
        &self.value
    }

    /// Applies a `_ctx` method, as in `x.apply(|x, ctx| x.rem_ctx(y.value(), ctx))`.
    #[inline]
    pub fn apply(
        &self,
        operation: impl FnOnce(&BinFloat, &BinaryContext) -> (BinFloat, BinaryFlags),
    ) -> Self {
        let calculation = self.calculation;
        calculation.record(operation(&self.value, &calculation.context))
    }

    /// Applies a `_ctx` method that can fail.
    ///
    /// # Errors
    ///
    /// The method's own. No flag is raised then.
    pub fn try_apply<E>(
        &self,
        operation: impl FnOnce(&BinFloat, &BinaryContext) -> Result<(BinFloat, BinaryFlags), E>,
    ) -> Result<Self, E> {
        let calculation = self.calculation;
        Ok(calculation.record(operation(&self.value, &calculation.context)?))
    }
}

/// As for its [value](Self::value).
impl fmt::Debug for Tracked<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.value, f)
    }
}

impl From<Tracked<'_>> for BinFloat {
    fn from(x: Tracked) -> Self {
        x.value
    }
}

impl From<&Tracked<'_>> for BinFloat {
    fn from(x: &Tracked) -> Self {
        x.value.clone()
    }
}

impl From<&Self> for BinFloat {
    fn from(x: &Self) -> Self {
        x.clone()
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident, $assign:ident::$assign_method:ident, $in_context:ident;)*) => {$(
        impl<'a, T: Into<BinFloat>> $trait<T> for &Tracked<'a> {
            type Output = Tracked<'a>;

            #[inline]
            fn $method(self, other: T) -> Tracked<'a> {
                self.apply(|x, ctx| x.$in_context(&other.into(), ctx))
            }
        }

        impl<T: Into<BinFloat>> $trait<T> for Tracked<'_> {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                (&self).$method(other)
            }
        }

        impl<T: Into<BinFloat>> $assign<T> for Tracked<'_> {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = (&*self).$method(other);
            }
        }
    )*};
}

operators! {
    Add::add, AddAssign::add_assign, add_ctx;
    Sub::sub, SubAssign::sub_assign, sub_ctx;
    Mul::mul, MulAssign::mul_assign, mul_ctx;
    Div::div, DivAssign::div_assign, div_ctx;
    Rem::rem, RemAssign::rem_assign, fmod_ctx;
}

impl Neg for Tracked<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            value: -self.value,
            ..self
        }
    }
}

impl<'a> Neg for &Tracked<'a> {
    type Output = Tracked<'a>;

    fn neg(self) -> Tracked<'a> {
        -self.clone()
    }
}

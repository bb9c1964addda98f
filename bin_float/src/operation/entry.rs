//! What the table says of an operation.

use crate::{BinFloat, BinaryContext, BinaryFlags, Error};

pub(super) type Rounded = Result<(BinFloat, BinaryFlags), Error>;

/// The shape of an operation, with the method that computes it.
///
/// ```
/// use bin_float::{BinFloat, BinaryContext, Method, Operation};
///
/// let Method::Unary(cbrt) = Operation::Cbrt.method() else { unreachable!() };
/// assert_eq!(cbrt(&BinFloat::from(27), &BinaryContext::binary32())?.0, 3);
/// # Ok::<(), bin_float::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Method {
    /// `f(x)`.
    Unary(fn(&BinFloat, &BinaryContext) -> Rounded),
    /// `f(x, y)`.
    Binary(fn(&BinFloat, &BinFloat, &BinaryContext) -> Rounded),
    /// `f(x, y, z)`.
    Ternary(fn(&BinFloat, &BinFloat, &BinFloat, &BinaryContext) -> Rounded),
    /// `f(x, n)` for an integer `n`.
    WithInteger(fn(&BinFloat, i64, &BinaryContext) -> Rounded),
    /// Conversion to an integer of the given width, which is `None` when invalid.
    ToInteger(
        u32,
        fn(&BinFloat, &BinaryContext) -> (Option<i128>, BinaryFlags),
    ),
    /// A predicate of two operands.
    Comparison(fn(&BinFloat, &BinFloat) -> (bool, BinaryFlags)),
}

/// A [`Method`] without its function, so that asking for an arity compiles none of them.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Unary,
    Binary,
    Ternary,
    WithInteger,
    ToInteger,
    Comparison,
}

/// The first operands for which an operation is real, whatever its other operands are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Domain {
    /// Any number.
    Any,
    /// Those above 0.
    Positive,
    /// Those above -1.
    AboveMinusOne,
    /// Those above 1.
    AboveOne,
    /// Those between -1 and 1.
    Unit,
}

/// A line of the table. Its methods are the options that a line may have.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub name: &'static str,
    pub shape: Shape,
    pub is_certified: bool,
    pub domain: Domain,
    pub aliases: &'static [&'static str],
    pub c: &'static [&'static str],
    pub mpfr: Option<&'static str>,
}

impl Entry {
    pub const fn basic(name: &'static str, shape: Shape) -> Self {
        Self {
            name,
            shape,
            is_certified: false,
            domain: Domain::Any,
            aliases: &[],
            c: &[],
            mpfr: None,
        }
    }

    pub const fn certified(name: &'static [&'static str; 1], shape: Shape) -> Self {
        Self {
            is_certified: true,
            ..Self::basic(name[0], shape).c(name).mpfr(name[0])
        }
    }

    pub const fn domain(self, domain: Domain) -> Self {
        Self { domain, ..self }
    }

    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn c(self, c: &'static [&'static str]) -> Self {
        Self { c, ..self }
    }

    pub const fn mpfr(self, name: &'static str) -> Self {
        let mpfr = Some(name);
        Self { mpfr, ..self }
    }
}

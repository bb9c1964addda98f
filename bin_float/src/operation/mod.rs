//! Operations as values, for programs that choose one at run time.

#[macro_use]
mod table;

mod entry;
mod plain;
mod tracked;

use core::{fmt, str::FromStr};

pub use entry::{Domain, Method};
use entry::{Entry, Rounded, Shape};

use crate::{BinFloat, BinaryContext, BinaryFlags, Error, ErrorKind};

/// Computes both results of a [`Pair`].
pub type PairMethod = fn(&BinFloat, &BinaryContext) -> Result<[(BinFloat, BinaryFlags); 2], Error>;

macro_rules! enums {
    (
        basic { $($basic:ident $basic_name:literal $basic_shape:ident $method:tt $($basic_option:ident $basic_value:tt)*;)* }
        certified { $($variant:ident $name:literal $shape:ident($plain:ident, $in_context:ident) $($option:ident $value:tt)*;)* }
        pairs { $($pair:ident $pair_name:literal [$first:ident, $second:ident] ($both:ident, $both_in_context:ident) $($pair_option:ident $pair_value:tt)*;)* }
    ) => {
        /// An operation with one result. It is read from its name, an alias, or C's or MPFR's name.
        ///
        /// ```
        /// use bin_float::{Domain, Operation};
        ///
        /// let operation: Operation = "log".parse()?;
        /// assert_eq!((operation.name(), operation.arity()), ("ln", 1));
        /// assert_eq!(operation.domain(), Domain::Positive);
        /// # Ok::<(), bin_float::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Operation {
            $(#[doc = concat!("`", $basic_name, "`")] $basic,)*
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Operation {
            /// Every operation.
            pub const ALL: &[Self] = &[$(Self::$basic,)* $(Self::$variant,)*];

            const ENTRIES: &[Entry] = &[
                $(Entry::basic($basic_name, Shape::$basic_shape) $(.$basic_option $basic_value)*,)*
                $(Entry::certified(&[$name], Shape::$shape) $(.$option $value)*,)*
            ];

            /// The operation's shape, and how it is computed.
            #[inline]
            #[must_use]
            pub const fn method(self) -> Method {
                const METHODS: &[Method] = &[
                    $(Method::$basic_shape $method,)*
                    $(Method::$shape(BinFloat::$in_context),)*
                ];
                METHODS[self as usize]
            }
        }

        /// A function with two results, which costs less than its two [operations](Self::results) do.
        ///
        /// ```
        /// use bin_float::{BinFloat, BinaryContext, Operation, Pair};
        ///
        /// assert_eq!(Pair::SinCos.results(), [Operation::Sin, Operation::Cos]);
        /// let [_, (cos, _)] = Pair::SinCos.method()(&BinFloat::from(0), &BinaryContext::binary64())?;
        /// assert_eq!(cos, 1);
        /// # Ok::<(), bin_float::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Pair {
            $(#[doc = concat!("`", $pair_name, "`")] $pair,)*
        }

        impl Pair {
            /// Every such function.
            pub const ALL: &[Self] = &[$(Self::$pair,)*];

            const ENTRIES: &[Entry] = &[
                $(Entry::certified(&[$pair_name], Shape::Unary) $(.$pair_option $pair_value)*,)*
            ];

            /// The operations that give each result by itself.
            #[must_use]
            pub const fn results(self) -> [Operation; 2] {
                [$([Operation::$first, Operation::$second],)*][self as usize]
            }

            /// How both results are computed.
            #[inline]
            #[must_use]
            pub const fn method(self) -> PairMethod {
                [$(BinFloat::$both_in_context as PairMethod,)*][self as usize]
            }
        }
    };
}

operation_table!(enums);

macro_rules! names {
    ($($table:ident)*) => {$(
        impl $table {
            #[inline]
            const fn entry(self) -> &'static Entry {
                &Self::ENTRIES[self as usize]
            }

            /// The name that rows, tests and reports carry.
            #[must_use]
            pub const fn name(self) -> &'static str {
                self.entry().name
            }

            /// C23's names for it on `double`. Most operations have one; `add` has none.
            #[must_use]
            pub const fn c_names(self) -> &'static [&'static str] {
                self.entry().c
            }

            /// MPFR's name for it, without `mpfr_`.
            #[must_use]
            pub const fn mpfr_name(self) -> Option<&'static str> {
                self.entry().mpfr
            }

            /// Where it is real.
            #[must_use]
            pub const fn domain(self) -> Domain {
                self.entry().domain
            }
        }

        impl fmt::Display for $table {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    )*};
}

names!(Operation Pair);

impl Operation {
    /// Other accepted names. TestFloat's comes first, if it has its own.
    #[must_use]
    pub const fn aliases(self) -> &'static [&'static str] {
        self.entry().aliases
    }

    /// How many floating-point operands it takes.
    #[inline]
    #[must_use]
    pub const fn arity(self) -> usize {
        match self.entry().shape {
            Shape::Unary | Shape::WithInteger | Shape::ToInteger => 1,
            Shape::Binary | Shape::Comparison => 2,
            Shape::Ternary => 3,
        }
    }

    /// Whether it takes an integer as well.
    #[inline]
    #[must_use]
    pub const fn takes_integer(self) -> bool {
        matches!(self.entry().shape, Shape::WithInteger)
    }

    /// Whether its result is a floating-point number.
    #[inline]
    #[must_use]
    pub const fn returns_float(self) -> bool {
        !matches!(self.entry().shape, Shape::ToInteger | Shape::Comparison)
    }

    /// Whether its result is refined until its rounding is certain, as those of `exp` and `cbrt` are.
    /// Only such an operation can return an error.
    #[must_use]
    pub const fn is_certified(self) -> bool {
        self.entry().is_certified
    }

    /// The operation that has `word` as its name or an alias, apart from letter case, `_` and `-`.
    ///
    /// Unlike `parse`, it passes over C's and MPFR's other names, such as `min` and `set`, so it
    /// suits words that may mean nothing.
    #[must_use]
    pub fn find(word: &str) -> Option<Self> {
        Self::find_by(word, |entry| {
            [entry.name]
                .into_iter()
                .chain(entry.aliases.iter().copied())
        })
    }

    fn find_by<N: Iterator<Item = &'static str>>(
        word: &str,
        names: fn(&Entry) -> N,
    ) -> Option<Self> {
        fn letters(word: &str) -> impl Iterator<Item = u8> {
            (word.bytes().filter(|byte| !b"_-".contains(byte)))
                .map(|byte| byte.to_ascii_lowercase())
        }
        let is_named =
            |operation: &Self| names(operation.entry()).any(|name| letters(name).eq(letters(word)));
        Self::ALL.iter().copied().find(is_named)
    }
}

impl FromStr for Operation {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        (Self::find(word))
            .or_else(|| Self::find_by(word, |entry| entry.c.iter().copied().chain(entry.mpfr)))
            .ok_or(Error::new(ErrorKind::Syntax, "expected a known operation"))
    }
}

/// An exact integer part, rounded to the context. A signaling NaN is left to raise invalid there.
fn integral(part: fn(&BinFloat) -> BinFloat, x: &BinFloat, context: &BinaryContext) -> Rounded {
    Ok(if x.is_nan() {
        x.round_ctx(context)
    } else {
        part(x).round_ctx(context)
    })
}

fn widen<T: Into<i128>>((value, flags): (Option<T>, BinaryFlags)) -> (Option<i128>, BinaryFlags) {
    (value.map(Into::into), flags)
}

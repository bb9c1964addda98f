//! The one table of operations, from which readers, subjects and generators derive.

use std::{fmt, str::FromStr};

use bin_float::{BinFloat, BinaryContext, BinaryFlags, Error};

use crate::{ParseError, text::spelling::same_word};

type Rounded = Result<(BinFloat, BinaryFlags), Error>;

/// The shape of an operation, with the `bin_float` method that computes it.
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

macro_rules! operations {
    ($($variant:ident $name:literal $aliases:tt $method:expr;)*) => {
        /// An operation that a row can ask for.
        ///
        /// ```
        /// use corpus_tests::Operation;
        ///
        /// let operation: Operation = "mulAdd".parse()?;
        /// assert_eq!((operation.name(), operation.arity()), ("mul_add", 3));
        /// # Ok::<(), corpus_tests::ParseError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Operation {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Operation {
            /// Every operation.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that rows and tests carry.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// Other accepted names. TestFloat's comes first, if it has its own.
            pub const fn aliases(self) -> &'static [&'static str] {
                const ALIASES: &[&[&str]] = &[$(&$aliases),*];
                ALIASES[self as usize]
            }

            /// The operation's shape, and how `bin_float` computes it.
            #[inline]
            pub const fn method(self) -> Method {
                use Method::*;
                const METHODS: &[Method] = &[$($method),*];
                METHODS[self as usize]
            }
        }
    };
}

operations! {
    Add "add" [] Binary(|x, y, c| Ok(x.add_ctx(y, c)));
    Sub "sub" [] Binary(|x, y, c| Ok(x.sub_ctx(y, c)));
    Mul "mul" [] Binary(|x, y, c| Ok(x.mul_ctx(y, c)));
    Div "div" [] Binary(|x, y, c| Ok(x.div_ctx(y, c)));
    Sqrt "sqrt" [] Unary(|x, c| Ok(x.sqrt_ctx(c)));
    MulAdd "mul_add" ["mulAdd", "fma"] Ternary(|x, y, z, c| Ok(x.mul_add_ctx(y, z, c)));
    Rem "rem" ["rem", "remainder"] Binary(|x, y, c| Ok(x.rem_ctx(y, c)));
    Round "round" ["convert"] Unary(|x, c| Ok(x.round_ctx(c)));
    RoundToInt "round_to_int" ["roundToInt"] Unary(|x, c| Ok(x.round_to_int_ctx(c)));
    RoundToIntExact "round_to_int_exact" [] Unary(|x, c| Ok(x.round_to_int_exact_ctx(c)));
    ToI32 "to_i32" [] ToInteger(32, |x, c| widen(x.to_int_ctx::<i32>(c)));
    ToI32Exact "to_i32_exact" [] ToInteger(32, |x, c| widen(x.to_int_exact_ctx::<i32>(c)));
    ToI64 "to_i64" [] ToInteger(64, |x, c| widen(x.to_int_ctx::<i64>(c)));
    ToI64Exact "to_i64_exact" [] ToInteger(64, |x, c| widen(x.to_int_exact_ctx::<i64>(c)));
    ToU32 "to_u32" ["to_ui32"] ToInteger(32, |x, c| widen(x.to_int_ctx::<u32>(c)));
    ToU32Exact "to_u32_exact" [] ToInteger(32, |x, c| widen(x.to_int_exact_ctx::<u32>(c)));
    ToU64 "to_u64" ["to_ui64"] ToInteger(64, |x, c| widen(x.to_int_ctx::<u64>(c)));
    ToU64Exact "to_u64_exact" [] ToInteger(64, |x, c| widen(x.to_int_exact_ctx::<u64>(c)));
    EqQuiet "eq_quiet" ["eq"] Comparison(BinFloat::eq_quiet);
    EqSignaling "eq_signaling" [] Comparison(BinFloat::eq_signaling);
    LtQuiet "lt_quiet" [] Comparison(BinFloat::lt_quiet);
    LtSignaling "lt_signaling" ["lt"] Comparison(BinFloat::lt_signaling);
    LeQuiet "le_quiet" [] Comparison(BinFloat::le_quiet);
    LeSignaling "le_signaling" ["le"] Comparison(BinFloat::le_signaling);
    Fmod "fmod" [] Binary(|x, y, c| Ok(x.fmod_ctx(y, c)));
    NextUp "next_up" [] Unary(|x, c| Ok(x.next_up_ctx(c)));
    NextDown "next_down" [] Unary(|x, c| Ok(x.next_down_ctx(c)));
    Ulp "ulp" [] Unary(|x, c| Ok(x.ulp_ctx(c)));
    Scaleb "scaleb" ["ldexp", "scalbn"] WithInteger(|x, n, c| Ok(x.scaleb_ctx(n, c)));
    Logb "logb" [] Unary(|x, c| Ok(x.logb_ctx(c)));
    Floor "floor" [] Unary(|x, c| integral(BinFloat::floor, x, c));
    Ceil "ceil" [] Unary(|x, c| integral(BinFloat::ceil, x, c));
    Trunc "trunc" [] Unary(|x, c| integral(BinFloat::trunc, x, c));
    RoundTiesAway "round_ties_away" [] Unary(|x, c| integral(BinFloat::round, x, c));
    Minimum "minimum" [] Binary(|x, y, c| Ok(x.minimum_ctx(y, c)));
    Maximum "maximum" [] Binary(|x, y, c| Ok(x.maximum_ctx(y, c)));
    MinimumNumber "minimum_number" ["fmin"] Binary(|x, y, c| Ok(x.minimum_number_ctx(y, c)));
    MaximumNumber "maximum_number" ["fmax"] Binary(|x, y, c| Ok(x.maximum_number_ctx(y, c)));
    MinimumMagnitude "minimum_magnitude" [] Binary(|x, y, c| Ok(x.minimum_magnitude_ctx(y, c)));
    MaximumMagnitude "maximum_magnitude" [] Binary(|x, y, c| Ok(x.maximum_magnitude_ctx(y, c)));
    MinimumMagnitudeNumber "minimum_magnitude_number" [] Binary(|x, y, c| Ok(x.minimum_magnitude_number_ctx(y, c)));
    MaximumMagnitudeNumber "maximum_magnitude_number" [] Binary(|x, y, c| Ok(x.maximum_magnitude_number_ctx(y, c)));
    Pown "pown" ["pow_int", "pow_si"] WithInteger(BinFloat::pow_int_ctx);
    Rootn "rootn" [] WithInteger(BinFloat::rootn_ctx);
    Pow "pow" [] Binary(BinFloat::pow_ctx);
    Hypot "hypot" [] Binary(BinFloat::hypot_ctx);
    Atan2 "atan2" [] Binary(BinFloat::atan2_ctx);
    Exp "exp" [] Unary(BinFloat::exp_ctx);
    Exp2 "exp2" [] Unary(BinFloat::exp2_ctx);
    Exp10 "exp10" [] Unary(BinFloat::exp10_ctx);
    Expm1 "expm1" ["exp_m1"] Unary(BinFloat::expm1_ctx);
    Ln "ln" ["log"] Unary(BinFloat::ln_ctx);
    Log2 "log2" [] Unary(BinFloat::log2_ctx);
    Log10 "log10" [] Unary(BinFloat::log10_ctx);
    Log1p "log1p" ["ln_1p", "logp1"] Unary(BinFloat::log1p_ctx);
    Cbrt "cbrt" [] Unary(BinFloat::cbrt_ctx);
    Sin "sin" [] Unary(BinFloat::sin_ctx);
    Cos "cos" [] Unary(BinFloat::cos_ctx);
    Tan "tan" [] Unary(BinFloat::tan_ctx);
    Sinpi "sinpi" [] Unary(BinFloat::sinpi_ctx);
    Cospi "cospi" [] Unary(BinFloat::cospi_ctx);
    Tanpi "tanpi" [] Unary(BinFloat::tanpi_ctx);
    Asin "asin" [] Unary(BinFloat::asin_ctx);
    Acos "acos" [] Unary(BinFloat::acos_ctx);
    Atan "atan" [] Unary(BinFloat::atan_ctx);
    Sinh "sinh" [] Unary(BinFloat::sinh_ctx);
    Cosh "cosh" [] Unary(BinFloat::cosh_ctx);
    Tanh "tanh" [] Unary(BinFloat::tanh_ctx);
    Asinh "asinh" [] Unary(BinFloat::asinh_ctx);
    Acosh "acosh" [] Unary(BinFloat::acosh_ctx);
    Atanh "atanh" [] Unary(BinFloat::atanh_ctx);
    Exp2m1 "exp2m1" [] Unary(BinFloat::exp2m1_ctx);
    Exp10m1 "exp10m1" [] Unary(BinFloat::exp10m1_ctx);
    Log2p1 "log2p1" [] Unary(BinFloat::log2p1_ctx);
    Log10p1 "log10p1" [] Unary(BinFloat::log10p1_ctx);
    Rsqrt "rsqrt" [] Unary(BinFloat::rsqrt_ctx);
    Asinpi "asinpi" [] Unary(BinFloat::asinpi_ctx);
    Acospi "acospi" [] Unary(BinFloat::acospi_ctx);
    Atanpi "atanpi" [] Unary(BinFloat::atanpi_ctx);
    Compound "compound" [] WithInteger(BinFloat::compound_ctx);
    Powr "powr" [] Binary(BinFloat::powr_ctx);
    Atan2pi "atan2pi" [] Binary(BinFloat::atan2pi_ctx);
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

impl Operation {
    /// How many floating-point operands it takes.
    #[inline]
    pub const fn arity(self) -> usize {
        match self.method() {
            Method::Unary(_) | Method::WithInteger(_) | Method::ToInteger(..) => 1,
            Method::Binary(_) | Method::Comparison(_) => 2,
            Method::Ternary(_) => 3,
        }
    }

    /// Whether it takes an integer as well.
    pub const fn takes_integer(self) -> bool {
        matches!(self.method(), Method::WithInteger(_))
    }

    /// Whether its result is a floating-point number.
    #[inline]
    pub const fn returns_float(self) -> bool {
        !matches!(self.method(), Method::ToInteger(..) | Method::Comparison(_))
    }

    /// Whether it is a power, a root other than the square root, or a transcendental function.
    pub const fn is_elementary(self) -> bool {
        self as usize >= Self::Pown as usize
    }

    pub(crate) fn find(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|operation| {
            same_word(word, operation.name())
                || operation.aliases().iter().any(|name| same_word(word, name))
        })
    }
}

impl FromStr for Operation {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        Self::find(word).ok_or_else(|| ParseError::expected("a known operation", word))
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

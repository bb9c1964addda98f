//! Binary floating point at any precision and in any IEEE 754 format,
//! correctly rounded, with exact flags.
//!
//! Correctly rounded means that each operation behaves as if it computed the exact result and
//! rounded it once. The answer is therefore the same on every processor.
//!
//! ```
//! use bin_float::BinFloat;
//!
//! let two = BinFloat::with_val(200, 2); // 200 bits, or about 60 digits
//! assert_eq!(format!("{:.40}", two.sqrt()), "1.4142135623730950488016887242096980785697");
//! ```
//!
//! Three types do most of the work, and there is no global state:
//!
//! - A [`BinFloat`] is a number, which carries its own precision.
//! - A [`BinaryContext`] says how to round: the precision, the rounding mode, the exponent limits,
//!   and whether a result counts as tiny before or after rounding.
//! - [`BinaryFlags`] are the five exceptions of IEEE 754. Each method whose name ends in `_ctx`
//!   takes a context, and returns the flags with its result.
//!
//! # Examples
//!
//! - [Compute with more digits](#compute-with-more-digits)
//! - [Read and print decimals](#read-and-print-decimals)
//! - [Enclose a value](#enclose-a-value)
//! - [Round a function correctly to `f64`](#round-a-function-correctly-to-f64)
//! - [Work with bit patterns](#work-with-bit-patterns)
//! - [Collect the flags of a formula](#collect-the-flags-of-a-formula)
//!
//! ## Compute with more digits
//!
//! Operators round to nearest at the greater precision of their operands, so one precise operand
//! is enough. Here an `f64` loses the small term, and 200 bits keep it.
//!
//! ```
//! use bin_float::BinFloat;
//!
//! assert_eq!((1.0 + 1e-30) - 1.0, 0.0);
//!
//! let one = BinFloat::with_val(200, 1);
//! let sum = &one + 1e-30;
//! assert_eq!((sum - one).to_f64(), 1e-30);
//! ```
//!
//! Arithmetic on operands and results of up to 256 bits does not allocate. Beyond that, an owned
//! left operand lends its storage to the result, as in `sum * &x + &c` and `sum += 1`.
//!
//! ## Read and print decimals
//!
//! Converting an `f64` is exact, so it keeps the error that the `f64` already had. To get a decimal
//! constant at a higher precision, read it from text.
//!
//! ```
//! use bin_float::BinFloat;
//!
//! let converted = BinFloat::from(0.1);
//! assert_eq!(format!("{converted:.25}"), "0.1000000000000000055511151");
//!
//! let read = BinFloat::from_decimal("0.1", 200)?;
//! assert_eq!(format!("{read:.25}"), "0.1000000000000000000000000");
//!
//! // Without a count of digits, a number prints the fewest that read back.
//! assert_eq!(read.to_string(), "0.1");
//! # Ok::<(), bin_float::Error>(())
//! ```
//!
//! ## Enclose a value
//!
//! Round once downward and once upward, and the true value lies between the two results. The
//! inexact flag says whether anything was rounded off.
//!
//! ```
//! use bin_float::BinaryRoundingMode::{TowardNegative, TowardPositive};
//! use bin_float::{BinFloat, BinaryContext, BinaryFlags};
//!
//! let (one, three) = (BinFloat::from(1), BinFloat::from(3));
//! let ctx = BinaryContext::nearest(12);
//! let (low, flags) = one.div_ctx(&three, &ctx.with_rounding(TowardNegative));
//! let (high, _) = one.div_ctx(&three, &ctx.with_rounding(TowardPositive));
//!
//! assert_eq!(low.to_f64(), 2730.0 / 8192.0);
//! assert_eq!(high.to_f64(), 2731.0 / 8192.0);
//! assert_eq!(flags, BinaryFlags::INEXACT);
//! ```
//!
//! ## Round a function correctly to `f64`
//!
//! [`BinaryContext::binary64`] has the precision and the range of an `f64`, so results overflow and
//! underflow where an `f64` does. An elementary function returns a `Result`, because it refuses
//! what is past its [limits](#limits).
//!
//! ```
//! use bin_float::{BinFloat, BinaryContext, BinaryFlags};
//!
//! let ctx = BinaryContext::binary64();
//! let (sine, _) = BinFloat::from(1e22).sin_ctx(&ctx)?;
//! assert_eq!(sine.to_f64(), -0.8522008497671888);
//!
//! let (huge, flags) = BinFloat::from(710).exp_ctx(&ctx)?;
//! assert!(huge.is_infinite());
//! assert_eq!(flags, BinaryFlags::OVERFLOW | BinaryFlags::INEXACT);
//! # Ok::<(), bin_float::Error>(())
//! ```
//!
//! ## Work with bit patterns
//!
//! A [`BinaryInterchangeFormat`] describes a format, from FP4 to binary256, and a
//! [`BinaryInterchange`] holds one of its bit patterns. This divides 1 by 3 in binary16.
//!
//! ```
//! use bin_float::{BinaryInterchange, BinaryInterchangeFormat as Format};
//!
//! let ctx = Format::BINARY16.context();
//! let decode = |bits| BinaryInterchange::from_bits(Format::BINARY16, bits).to_bin_float();
//!
//! let (third, _) = decode(0x3c00).div_ctx(&decode(0x4200), &ctx);
//! let (encoded, _) = third.to_interchange(Format::BINARY16, &ctx);
//! assert_eq!(encoded.to_bits(), 0x3555);
//! ```
//!
//! ## Collect the flags of a formula
//!
//! A [`Calculation`] lets you write ordinary operators and functions in one context, and gathers
//! their flags as a processor's status register does. The square of 300 is too large for
//! binary16.
//!
//! ```
//! use bin_float::{BinaryContext, BinaryFlags, Calculation};
//!
//! let half = Calculation::new(BinaryContext::binary16());
//! let x = half.value(300);
//! let result = &x * &x / &x;
//!
//! assert!(result.value().is_infinite());
//! assert!(half.flags().contains(BinaryFlags::OVERFLOW));
//! ```
//!
//! # Plain methods
//!
//! Operators and methods without `_ctx`, such as [`exp`](BinFloat::exp), round to
//! nearest-even at the larger operand precision, with an unbounded exponent, and
//! drop the flags. Where the `_ctx` method returns an error they return NaN. Those
//! that take a precision panic if it is 0. Their other operands may be primitives,
//! as in `x.pow(0.5)`: see [`Argument`].
//!
//! # The thread's floating-point mode
//!
//! No result depends on the thread's rounding mode, or on whether it flushes subnormals to zero,
//! and no call changes them. Nor does a call raise the processor's exception flags or trap, with
//! one exception: on x86-64, a square root of at most 53 bits starts from the processor's, which
//! may raise inexact. `sqrt`, `rootn` of degree 2, `pow` and `powr` take such roots.
//!
//! # Limits
//!
//! An elementary function returns a result only when it has proved the rounding.
//! It returns [`ErrorKind::Uncertified`] instead:
//!
//! - at once, for a precision of 2^28 bits or more, unless the result is a special value or
//!   short and exact. Operands that long may be refused too;
//! - at once, for the sine, cosine or tangent of 2^(2^24) radians or more;
//! - if a working precision of 4096 bits, plus 8 times the precisions of the result
//!   and the operands, or of 2^30 bits, does not settle the rounding. No such input is known.

#![no_std]

extern crate alloc;

mod error;

// The layers, from the lowest up. Each uses only those before it, and a test keeps it so.
#[macro_use]
mod limbs;

mod number;

mod round;

mod arith;

mod interchange;

mod text;

mod ball;

mod certify;

mod functions;

mod interop;

#[macro_use]
mod operation;

mod fixed;

#[cfg(test)]
mod tests;

pub use arith::{Argument, Calculation, Primitive, Tracked};
pub use error::{Error, ErrorKind};
pub use fixed::Fixed;
pub use interchange::{BinaryInterchange, FloatElement};
pub use limbs::BinCoeff;
use limbs::cold_path;
#[cfg(bin_float_tuning)]
#[doc(hidden)]
pub use limbs::tuning;
pub use num_bigint::BigInt;
pub use number::{
    BinFloat, BinaryClass, BinaryContext, BinaryFlags, BinaryInterchangeFormat, BinaryRoundingMode,
    NanPolicy, OrderedBinFloat, PrimitiveInteger, SpecialValues, Tininess,
};
use number::{Flagged, nan, plain_name};
pub use operation::{Domain, Method, Operation, Pair, PairMethod};

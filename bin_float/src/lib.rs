//! Binary floating point at any precision and in any IEEE 754 format,
//! correctly rounded, with exact flags.
//!
//! A [`BinFloat`] is a number. A [`BinaryContext`] says how to round: precision,
//! rounding mode, exponent limits and tininess rule. Each `_ctx` method computes
//! the exact result, rounds it once, and returns it with its [`BinaryFlags`].
//! There is no global state.
//!
//! ```
//! use bin_float::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode};
//!
//! let (one, three) = (BinFloat::from(1), BinFloat::from(3));
//! let upward = BinaryContext::unbounded(12, BinaryRoundingMode::TowardPositive);
//! let (third, flags) = one.div_ctx(&three, &upward);
//! assert_eq!(third.to_hex(), "0xaabp-13");
//! assert_eq!(flags, BinaryFlags::INEXACT);
//!
//! // Operators round to nearest-even at the larger precision and drop the flags.
//! assert_eq!((BinFloat::from(0.1) + BinFloat::from(0.2)).to_f64(), 0.1 + 0.2);
//! ```
//!
//! [`BinaryInterchange`] moves bit patterns in and out. Arithmetic on operands
//! and results of up to 256 bits does not allocate, and beyond that `+=`, `-=`, `*=` and `/=` keep the
//! storage of their left side.
//!
//! # Plain methods
//!
//! Operators and methods without `_ctx`, such as [`exp`](BinFloat::exp), round to
//! nearest-even at the larger operand precision, with an unbounded exponent, and
//! drop the flags. Where the `_ctx` method returns an error they return NaN. Those
//! that take a precision panic if it is 0.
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

#[cfg(test)]
mod tests;

pub use arith::{Calculation, Primitive, Tracked};
pub use error::{Error, ErrorKind};
pub use interchange::{BinaryInterchange, FloatElement};
pub use limbs::BinCoeff;
use limbs::cold_path;
#[cfg(bin_float_tuning)]
#[doc(hidden)]
pub use limbs::tuning;
pub use num_bigint::BigInt;
pub use number::{
    BinFloat, BinaryClass, BinaryContext, BinaryFlags, BinaryInterchangeFormat, BinaryRoundingMode,
    NanPolicy, PrimitiveInteger, SpecialValues, Tininess,
};
use number::{Flagged, nan, plain_name};

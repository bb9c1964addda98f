//! IEEE 754 at any precision, as plainly as possible: an exact rational result, rounded once.
//!
//! The model shares no arithmetic with the library. It borrows only the types that name a context
//! and the flags.

mod encoding;
mod operations;
mod round;

use std::cmp::Ordering;
use std::ops::Neg;

use bin_float::{BinFloat, BinaryFlags};
use num_bigint::BigUint;

pub use encoding::Layout;
pub use operations::{
    add, convert, div, mul, mul_add, pow_int, rem, round_to_int, sqrt, sub, to_int,
};
pub use round::limits;

/// A result and the flags that it raises.
pub type Outcome = (Number, BinaryFlags);

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    pub negative: bool,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Zero,
    /// An odd coefficient times two to an exponent.
    Finite(BigUint, i128),
    Infinite,
    Nan {
        signaling: bool,
        payload: u128,
    },
}

impl Number {
    pub fn new(negative: bool, kind: Kind) -> Self {
        Self { negative, kind }
    }

    /// `±coefficient * 2^exponent`, for any coefficient.
    pub fn finite(negative: bool, coefficient: BigUint, exponent: i128) -> Self {
        let kind = match coefficient.trailing_zeros() {
            None => Kind::Zero,
            Some(zeros) => Kind::Finite(coefficient >> zeros, exponent + i128::from(zeros)),
        };
        Self { negative, kind }
    }

    pub fn is_nan(&self) -> bool {
        matches!(self.kind, Kind::Nan { .. })
    }

    pub fn is_signaling(&self) -> bool {
        matches!(
            self.kind,
            Kind::Nan {
                signaling: true,
                ..
            }
        )
    }

    /// The `e` with `2^e <= |self| < 2^(e + 1)`, if there is one.
    pub fn exponent(&self) -> Option<i128> {
        match &self.kind {
            Kind::Finite(coefficient, exponent) => {
                Some(exponent + i128::from(coefficient.bits()) - 1)
            }
            _ => None,
        }
    }

    /// IEEE's comparison, by the sign of the exact difference.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        let side = |negative| {
            if negative {
                Ordering::Less
            } else {
                Ordering::Greater
            }
        };
        match (&self.kind, &other.kind) {
            _ if self.is_nan() || other.is_nan() => None,
            _ if self == other => Some(Ordering::Equal),
            (Kind::Zero, Kind::Zero) => Some(Ordering::Equal),
            (Kind::Infinite, _) | (_, Kind::Zero) => Some(side(self.negative)),
            (_, Kind::Infinite) | (Kind::Zero, _) => Some(side(!other.negative)),
            _ => Some(side(operations::sum(self, &-other.clone(), 1).negative)),
        }
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            negative: !self.negative,
            ..self
        }
    }
}

/// What a library value says that it is. An even coefficient would equal no result of the model.
impl From<&BinFloat> for Number {
    fn from(x: &BinFloat) -> Self {
        let kind = if let Some(payload) = x.nan_payload() {
            Kind::Nan {
                signaling: x.is_signaling_nan(),
                payload,
            }
        } else if x.is_infinite() {
            Kind::Infinite
        } else if x.is_zero() {
            Kind::Zero
        } else {
            Kind::Finite(x.coefficient(), x.exponent2().into())
        };
        Self::new(x.is_sign_negative(), kind)
    }
}

/// The library's hexadecimal form, so that a failing case can be pasted into `from_hex`.
impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(if self.negative { "-" } else { "" })?;
        match &self.kind {
            Kind::Zero => f.write_str("0x0p0"),
            Kind::Finite(coefficient, exponent) => write!(f, "{coefficient:#x}p{exponent}"),
            Kind::Infinite => f.write_str("inf"),
            Kind::Nan { signaling, payload } => {
                f.write_str(if *signaling { "snan" } else { "nan" })?;
                if *payload == 0 {
                    Ok(())
                } else {
                    let digits = 32 - payload.trailing_zeros() as usize / 4;
                    write!(f, "(0x.{})", &format!("{payload:032x}")[..digits])
                }
            }
        }
    }
}

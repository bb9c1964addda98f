//! The one rounding and the range step (IEEE 754-2019, clauses 4.3, 7.4 and 7.5).

use std::cmp::Ordering;

use bin_float::BinaryRoundingMode::{self, *};
use bin_float::{BinFloat, BinaryContext, BinaryFlags, Tininess};
use num_bigint::BigUint;

use super::{Kind, Number, Outcome};

/// `emin` and `emax`. An unbounded context has the widest that the library can hold.
pub fn limits(context: &BinaryContext) -> (i128, i128) {
    let limits = context
        .exponent_limits()
        .unwrap_or(-BinFloat::MAX_EXPONENT..=BinFloat::MAX_EXPONENT);
    ((*limits.start()).into(), (*limits.end()).into())
}

/// `±numerator / denominator * 2^scale`, which is not zero.
pub struct Ratio {
    pub negative: bool,
    pub numerator: BigUint,
    pub denominator: BigUint,
    pub scale: i128,
}

impl Ratio {
    pub fn dyadic(negative: bool, numerator: BigUint, scale: i128) -> Self {
        Self {
            negative,
            numerator,
            denominator: 1u8.into(),
            scale,
        }
    }

    /// `|self| / 2^unit` as a numerator and a denominator.
    fn in_units(&self, unit: i128) -> (BigUint, BigUint) {
        let shift = self.scale - unit;
        (
            &self.numerator << shift.max(0),
            &self.denominator << (-shift).max(0),
        )
    }

    fn exponent(&self) -> i128 {
        let most =
            self.scale + i128::from(self.numerator.bits()) - i128::from(self.denominator.bits());
        let (numerator, denominator) = self.in_units(most);
        if numerator >= denominator {
            most
        } else {
            most - 1
        }
    }

    /// Rounds to a multiple of `2^unit`, and says whether that changed the value.
    pub fn to_multiple(&self, unit: i128, mode: BinaryRoundingMode) -> (Number, bool) {
        // Everything below a quarter of a unit rounds alike, so a huge unit need not be formed.
        let (numerator, denominator) = self.in_units(unit.min(self.exponent() + 3));
        let (whole, rest) = (&numerator / &denominator, &numerator % &denominator);
        let inexact = rest != BigUint::ZERO;
        let half = (rest * 2u8).cmp(&denominator);
        let away = match mode {
            TiesToEven => half == Ordering::Greater || (half == Ordering::Equal && whole.bit(0)),
            TiesToAway => half != Ordering::Less,
            TowardZero => false,
            TowardPositive => !self.negative,
            TowardNegative => self.negative,
            AwayFromZero => true,
            ToOdd => !whole.bit(0),
        };
        (
            Number::finite(self.negative, whole + u8::from(inexact && away), unit),
            inexact,
        )
    }

    pub fn round(&self, context: &BinaryContext) -> Outcome {
        let (precision, mode) = (i128::from(context.precision()), context.rounding());
        let (emin, emax) = limits(context);
        let exponent = self.exponent();
        let (unbounded, _) = self.to_multiple(exponent - precision + 1, mode);
        let rounded_exponent = unbounded.exponent().expect("a leading bit was kept");
        if rounded_exponent > emax {
            return (
                self.overflowed(context),
                BinaryFlags::OVERFLOW | BinaryFlags::INEXACT,
            );
        }
        let tiny = match context.tininess() {
            Tininess::BeforeRounding => exponent < emin,
            Tininess::AfterRounding => rounded_exponent < emin,
        };
        let (result, inexact) = self.to_multiple(exponent.max(emin) - precision + 1, mode);
        let mut flags = BinaryFlags::empty();
        flags.set(BinaryFlags::INEXACT, inexact);
        flags.set(BinaryFlags::UNDERFLOW, inexact && tiny);
        (result, flags)
    }

    fn overflowed(&self, context: &BinaryContext) -> Number {
        let infinite = match context.rounding() {
            TiesToEven | TiesToAway | AwayFromZero => true,
            TowardZero | ToOdd => false,
            TowardPositive => !self.negative,
            TowardNegative => self.negative,
        };
        if infinite {
            return Number::new(self.negative, Kind::Infinite);
        }
        let all_ones = (BigUint::from(1u8) << context.precision()) - 1u8;
        Number::finite(
            self.negative,
            all_ones,
            limits(context).1 - i128::from(context.precision()) + 1,
        )
    }
}

//! Printing to a number of places after the point.

use bin_float::BinaryRoundingMode::{self, TiesToEven, TowardNegative, TowardPositive};
use bin_float::{BinFloat, BinaryContext};
use num_bigint::BigUint;

use crate::check::{Operand, for_all};
use crate::model::{self, Kind, Number};

#[test]
fn places_are_the_scaled_number_rounded_to_an_integer() {
    for_all(3000, |draw| {
        let (bits, places) = (draw.precision().min(400), draw.rng.usize(..30));
        // Few binary places make ties, and many make numbers below the last decimal place.
        let any = draw.rng.i128(-i128::from(bits) - 150..20);
        let exponent = draw.pick(&[any, -1 - places as i128]);
        let (negative, coefficient) = (draw.rng.bool(), draw.significand(bits));
        let scaled = &coefficient * BigUint::from(10u8).pow(places as u32);
        let scaled = Number::finite(negative, scaled, exponent);
        let x = Operand::new(Number::finite(negative, coefficient, exponent), bits);
        for mode in BinaryRoundingMode::ALL {
            let exact = BinaryContext::unbounded(1000, mode);
            let (units, raised) = model::round_to_int(&scaled, true, &exact);
            let units = match units.kind {
                Kind::Finite(coefficient, exponent) => coefficient << exponent,
                _ => BigUint::ZERO,
            };
            let mut expected = format!("{units:00$}", places + 1);
            if places > 0 {
                expected.insert(expected.len() - places, '.');
            }
            expected.insert_str(0, if negative { "-" } else { "" });
            assert_eq!(
                x.float.to_places(places, mode),
                Ok((expected, raised)),
                "{x:?}, {mode:?}"
            );
        }
    });
}

#[test]
fn a_direction_is_followed_however_small_the_rest() {
    let text = |x: &BinFloat, mode| x.to_places(2, mode).unwrap().0;
    assert_eq!(text(&2.675.into(), TowardPositive), "2.68");
    assert_eq!(text(&9.991.into(), TowardPositive), "10.00");
    let (least, _) = BinFloat::zero(53).next_up_ctx(&BinaryContext::nearest(53));
    assert_eq!(text(&least, TowardPositive), "0.01");
    assert_eq!(text(&-&least, TowardPositive), "-0.00");
    assert_eq!(text(&-least, TowardNegative), "-0.01");
    for x in [0.0, -0.0, 2.675, f64::NEG_INFINITY, f64::NAN] {
        assert_eq!(text(&x.into(), TiesToEven), format!("{x:.2}"));
    }
}

#[test]
fn too_many_digits_are_refused() {
    let one = BinFloat::from(1);
    assert!(one.to_places(usize::MAX, TiesToEven).is_err());
    assert!((one << (1 << 22)).to_places(0, TiesToEven).is_err());
}

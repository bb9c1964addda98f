//! The table of operations.

use bin_float::{BinFloat, BinaryContext, Domain, Method, Operation};

#[test]
fn every_name_means_its_operation() {
    for &operation in Operation::ALL {
        let own = [operation.name()]
            .into_iter()
            .chain(operation.aliases().iter().copied());
        for name in own
            .chain(operation.c_names().iter().copied())
            .chain(operation.mpfr_name())
        {
            // C's `round` is `round_ties_away`.
            let meant = if name == "round" {
                Operation::Round
            } else {
                operation
            };
            assert_eq!(name.to_uppercase().parse(), Ok(meant), "{name}");
        }
    }
    assert!("tan_h2".parse::<Operation>().is_err());
    assert_eq!(Operation::find("min"), None);
}

#[test]
fn a_function_is_real_in_its_domain_and_nowhere_else() {
    for &operation in Operation::ALL {
        for x in [-2.5, -0.5, 0.5, 2.5] {
            let is_inside = match operation.domain() {
                Domain::Any => true,
                Domain::Positive => x > 0.0,
                Domain::AboveMinusOne => x > -1.0,
                Domain::AboveOne => x > 1.0,
                Domain::Unit => x * x < 1.0,
                other => panic!("{other:?} is not tested"),
            };
            let (x, other, context) = (&x.into(), &BinFloat::from(0.5), &BinaryContext::binary64());
            let result = match operation.method() {
                Method::Unary(f) => f(x, context),
                Method::Binary(f) => f(x, other, context),
                Method::Ternary(f) => f(x, other, other, context),
                Method::WithInteger(f) => f(x, 2, context),
                Method::ToInteger(..) | Method::Comparison(_) => continue,
            };
            assert_eq!(!result.unwrap().0.is_nan(), is_inside, "{operation}({x})");
        }
    }
}

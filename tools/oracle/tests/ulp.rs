//! Errors in ulps, rounded results and hardness against MPFR.

use bin_float::{BinaryInterchangeFormat as Format, BinaryRoundingMode};
use corpus_tests::ulp::{MAX_HARDNESS, Number, is_measurable, measure};
use corpus_tests::{Call, Operation, TestFloatFunction};
use fastrand::Rng;
use oracle::{answer, function, to_mpfr};
use rug::{Float, float::Round};

const FORMATS: [Format; 4] = [
    Format::BINARY16,
    Format::BINARY32,
    Format::BINARY64,
    Format::BINARY128,
];
const PRECISION: u32 = 400;

#[test]
fn measurements_agree_with_mpfr() {
    let mut random = Rng::with_seed(1);
    let mut compared = 0;
    for format in FORMATS {
        let functions =
            (Operation::ALL.iter()).filter_map(|&op| TestFloatFunction::new(format, op));
        for function in functions.filter(|&function| is_measurable(function)) {
            compared += (0..300).filter(|_| compare(function, &mut random)).count();
        }
    }
    assert!(compared > 25_000, "only {compared} errors were compared");
}

/// Any encoding, or more often one near 1.
fn draw(format: Format, random: &mut Rng) -> u128 {
    let (fraction_bits, bias) = (
        format.precision() - 1,
        (1 << (format.exponent_bits() - 1)) - 1,
    );
    let bits = random.u128(..) >> (128 - format.width());
    let field = match random.u8(..8) {
        0 => 0,
        1 | 2 => random.u128(..=2 * bias + 1),
        _ => random.u128(bias - 6..bias + 12),
    };
    bits & !((2 * bias + 1) << fraction_bits) | field << fraction_bits
}

/// Whether the row had an error to compare.
fn compare(measured: TestFloatFunction, random: &mut Rng) -> bool {
    let (format, operation) = (measured.format(), measured.operation());
    let rounding = random.choice(BinaryRoundingMode::ALL).unwrap();
    let value = |bits| Number::new(format, bits).0.to_bin_float();
    let arguments = Vec::from_iter((0..operation.arity()).map(|_| draw(format, random)));
    let context = format.context().with_rounding(rounding);
    let operands = Vec::from_iter(arguments.iter().copied().map(value));
    let inputs = Vec::from_iter(operands.iter().map(to_mpfr));
    let call = Call {
        operation,
        operands,
        integer: 0,
        context,
    };
    let rounded = answer(&call).0;
    let expected = rounded.to_interchange(format, &context).0.to_bits();
    let got = match random.u8(..4) {
        0 => draw(format, random),
        _ => Number::new(format, expected.wrapping_add_signed(random.i128(-2..=2)))
            .0
            .to_bits(),
    };
    let result = measure(measured, rounding, &arguments, got).unwrap();
    let row = format!("{measured} {rounding:?} {arguments:X?}: {result:X?}");
    if rounded.is_nan() {
        assert_eq!(result.correct, value(got).is_nan(), "{row}");
        return false;
    }
    assert_eq!(
        (result.expected, result.correct),
        (expected, got == expected),
        "{row}"
    );

    let mut exact = Float::new(PRECISION);
    function(operation).unwrap()(&mut exact, &Vec::from_iter(&inputs), 0, Round::Zero);
    // Far outside every format, the exponent no longer fits `get_exp`.
    let far = Float::with_val(1, 1) << 1_000_000u32;
    if *exact.as_abs() > far || *exact.as_abs() < far.recip() {
        return false;
    }
    let (least, most) = context.exponent_limits().unwrap().into_inner();
    let exponent = exact.get_exp().map(|exponent| i64::from(exponent) - 1);
    let Some(exponent) = exponent.filter(|&exponent| exponent <= most) else {
        return false;
    };
    let is_zero_sign = got != expected && value(got).is_zero() && rounded.is_zero();
    if !value(got).is_finite() || is_zero_sign {
        return false;
    }
    let last_place = (exponent.max(least) + 1 - i64::from(format.precision())) as i32;
    let error = Float::with_val(PRECISION, &to_mpfr(&value(got)) - &exact);
    let error = (error >> last_place).to_f64().clamp(f64::MIN, f64::MAX);
    assert!(
        (result.error - error).abs() <= 1e-8 + 1e-15 * error.abs(),
        "{row}, not {error}"
    );

    let fraction = (exact.abs() >> last_place).fract();
    let from_middle = (fraction - 0.5f64).abs();
    let distance = match rounding {
        BinaryRoundingMode::TiesToEven | BinaryRoundingMode::TiesToAway => from_middle,
        _ => 0.5f64 - from_middle,
    };
    let hardness = (1..=MAX_HARDNESS).rfind(|&k| distance <= 0.5f64.powi(k.into()));
    assert_eq!(result.hardness, hardness, "{row}");
    true
}

/// exp(x) is just above 1 + x, so each of these errors is past its limit by far less than a
/// binary64 number can show.
#[test]
fn an_error_just_past_a_limit_exceeds_it() {
    let exp = TestFloatFunction::new(Format::BINARY64, Operation::Exp).unwrap();
    let ulp = f64::EPSILON;
    for (x, got, limit) in [
        (ulp / 2.0, 1.0, 0.5),
        (ulp, 1.0, 1.0),
        (1e-200, 1.0, 0.0),
        (1e-200, 1.0 - ulp, 1.0),
        (1e-200, 1.0 - 4.0 * ulp, 4.0),
        (-1e-200, 1.0 + ulp, 2.0),
    ] {
        let [x, got] = [x, got].map(|value: f64| value.to_bits().into());
        let measured = measure(exp, BinaryRoundingMode::TiesToEven, &[x], got).unwrap();
        let error = measured.error.abs();
        assert!(error > limit && error < limit + 1e-14, "{measured:?}");
    }
}

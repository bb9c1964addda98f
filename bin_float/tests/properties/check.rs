//! Runs a property, and holds the library's answers against the model's.

use std::env::{self, VarError};
use std::fmt::{self, Debug};

use bin_float::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode};

use crate::draw::Draw;
use crate::model::{self, Kind, Number, Outcome};

/// Runs `property` on `cases` seeded draws.
pub fn for_all(cases: u64, mut property: impl FnMut(&mut Draw)) {
    let mut draw = Draw::new(setting("BIN_FLOAT_SEED"));
    for _ in 0..cases * setting("BIN_FLOAT_SOAK") {
        property(&mut draw);
    }
}

fn setting(name: &str) -> u64 {
    let text = match env::var(name) {
        Err(VarError::NotPresent) => return 1,
        text => text.unwrap_or_default(),
    };
    text.parse()
        .ok()
        .filter(|&n| n > 0)
        .unwrap_or_else(|| panic!("{name} must be a positive integer"))
}

/// One value, as the model and as the library hold it.
#[derive(Clone)]
pub struct Operand {
    pub number: Number,
    pub float: BinFloat,
}

impl Operand {
    /// `number` must fit in `precision` bits.
    pub fn new(number: Number, precision: u32) -> Self {
        let magnitude = match &number.kind {
            Kind::Zero => BinFloat::zero(precision),
            Kind::Infinite => BinFloat::infinity(precision),
            Kind::Nan { signaling, payload } => {
                let nan = if *signaling {
                    BinFloat::signaling_nan
                } else {
                    BinFloat::quiet_nan
                };
                nan(*payload, precision)
            }
            Kind::Finite(coefficient, exponent) => {
                let context = BinaryContext::unbounded(precision, BinaryRoundingMode::TiesToEven);
                BinFloat::from_parts(
                    false,
                    coefficient,
                    (*exponent).try_into().unwrap(),
                    &context,
                )
                .0
            }
        };
        let float = if number.negative {
            -magnitude
        } else {
            magnitude
        };
        assert_value(&float, &number, precision, &"a new operand");
        Self { number, float }
    }
}

impl Debug for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at {} bits", self.number, self.float.precision())
    }
}

#[track_caller]
pub fn assert_value(actual: &BinFloat, expected: &Number, precision: u32, case: &dyn Debug) {
    let number = Number::from(actual);
    assert!(
        number == *expected && actual.precision() == precision,
        "{case:?}\n  actual {number} at {} bits\nexpected {expected} at {precision} bits",
        actual.precision()
    );
}

#[track_caller]
pub fn assert_outcome(
    actual: (BinFloat, BinaryFlags),
    expected: Outcome,
    context: &BinaryContext,
    case: &dyn Debug,
) {
    assert_value(
        &actual.0,
        &expected.0,
        context.precision(),
        &(case, context),
    );
    assert!(
        actual.1 == expected.1,
        "{case:?}, {context:?}\ngives {} with flags {}, expected {}",
        expected.0,
        actual.1,
        expected.1
    );
}

/// An operation on two numbers, in the library and in the model.
pub struct Binary {
    name: &'static str,
    library: fn(&BinFloat, &BinFloat, &BinaryContext) -> (BinFloat, BinaryFlags),
    pub model: fn(&Number, &Number, &BinaryContext) -> Outcome,
}

pub const ADD: Binary = Binary {
    name: "add",
    library: BinFloat::add_ctx,
    model: model::add,
};
pub const SUB: Binary = Binary {
    name: "sub",
    library: BinFloat::sub_ctx,
    model: model::sub,
};
pub const MUL: Binary = Binary {
    name: "mul",
    library: BinFloat::mul_ctx,
    model: model::mul,
};
pub const DIV: Binary = Binary {
    name: "div",
    library: BinFloat::div_ctx,
    model: model::div,
};
pub const REM: Binary = Binary {
    name: "rem",
    library: BinFloat::rem_ctx,
    model: model::rem,
};

impl Binary {
    pub fn check(&self, x: &Operand, y: &Operand, context: &BinaryContext) {
        let expected = (self.model)(&x.number, &y.number, context);
        assert_outcome(
            (self.library)(&x.float, &y.float, context),
            expected,
            context,
            &(self.name, x, y),
        );
    }
}

pub fn mul_add(x: &Operand, y: &Operand, z: &Operand, context: &BinaryContext) {
    let expected = model::mul_add(&x.number, &y.number, &z.number, context);
    assert_outcome(
        x.float.mul_add_ctx(&y.float, &z.float, context),
        expected,
        context,
        &("mul_add", x, y, z),
    );
}

pub fn sqrt(x: &Operand, context: &BinaryContext) {
    assert_outcome(
        x.float.sqrt_ctx(context),
        model::sqrt(&x.number, context),
        context,
        &("sqrt", x),
    );
}

pub fn round(x: &Operand, context: &BinaryContext) {
    assert_outcome(
        x.float.round_ctx(context),
        model::convert(&x.number, context),
        context,
        &("round", x),
    );
}

pub fn round_to_int(x: &Operand, context: &BinaryContext) {
    for (exact, actual) in [
        (false, x.float.round_to_int_ctx(context)),
        (true, x.float.round_to_int_exact_ctx(context)),
    ] {
        assert_outcome(
            actual,
            model::round_to_int(&x.number, exact, context),
            context,
            &("round_to_int", exact, x),
        );
    }
}

pub fn pow_int(x: &Operand, n: i64, context: &BinaryContext) {
    let case = ("pow_int", x, n);
    let actual = x
        .float
        .pow_int_ctx(n, context)
        .unwrap_or_else(|error| panic!("{case:?}, {context:?}: {error}"));
    assert_outcome(
        actual,
        model::pow_int(&x.number, n, context),
        context,
        &case,
    );
}

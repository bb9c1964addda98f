//! Every operation on every number of a tiny format, in every mode and under both tininess rules.

use bin_float::{BinaryContext, BinaryRoundingMode, Tininess};

use crate::check::{self, ADD, Binary, DIV, MUL, Operand, REM, SUB};
use crate::comparison;
use crate::model::Layout;

const EIGHT_BITS: Layout = Layout {
    exponent_bits: 4,
    precision: 4,
};

/// Triples of eight-bit numbers would be 235 million cases.
const FIVE_BITS: Layout = Layout {
    exponent_bits: 2,
    precision: 3,
};

fn numbers(layout: Layout) -> Vec<Operand> {
    (0..1 << layout.width())
        .map(|bits| Operand::new(layout.decode(bits), layout.precision))
        .collect()
}

fn contexts(layout: Layout) -> impl Iterator<Item = BinaryContext> {
    BinaryRoundingMode::ALL.into_iter().flat_map(move |mode| {
        [Tininess::AfterRounding, Tininess::BeforeRounding]
            .map(|rule| layout.context(mode).with_tininess(rule))
    })
}

fn for_pairs(layout: Layout, check: impl Fn(&Operand, &Operand)) {
    let numbers = numbers(layout);
    for x in &numbers {
        numbers.iter().for_each(|y| check(x, y));
    }
}

fn check_binary(operation: &Binary) {
    for context in contexts(EIGHT_BITS) {
        for_pairs(EIGHT_BITS, |x, y| operation.check(x, y, &context));
    }
}

#[test]
fn add_and_sub() {
    [ADD, SUB].iter().for_each(check_binary);
}

#[test]
fn mul_and_div() {
    [MUL, DIV].iter().for_each(check_binary);
}

#[test]
fn rem() {
    check_binary(&REM);
}

#[test]
fn comparisons() {
    for_pairs(EIGHT_BITS, comparison::check);
}

#[test]
fn unary_operations_and_powers() {
    for x in numbers(EIGHT_BITS) {
        for context in contexts(EIGHT_BITS) {
            check::sqrt(&x, &context);
            check::round_to_int(&x, &context);
            (-9..=9).for_each(|n| check::pow_int(&x, n, &context));
        }
        contexts(FIVE_BITS).for_each(|context| check::round(&x, &context));
    }
}

#[test]
fn mul_add() {
    for context in contexts(FIVE_BITS) {
        for z in numbers(FIVE_BITS) {
            for_pairs(FIVE_BITS, |x, y| check::mul_add(x, y, &z, &context));
        }
    }
}

//! From an expression to its value, with each literal and operation rounded once.

mod fault;
mod names;
mod parse;

use bin_float::{BinFloat, BinaryContext, BinaryFlags, Error};
use corpus_tests::Method;

use fault::Fault;
pub use names::help;
use parse::{Action, Step};

/// The value of `text`, and every flag that was raised on the way.
pub fn evaluate(text: &str, context: &BinaryContext) -> Result<(BinFloat, BinaryFlags), Fault> {
    let (mut stack, mut raised) = (Vec::new(), BinaryFlags::empty());
    for Step { action, place } in parse::steps(text)? {
        let operands = stack.split_off(stack.len() - action.arity());
        let (value, flags) =
            perform(&action, &operands, context).map_err(|error| Fault::new(place, error))?;
        stack.push(value);
        raised |= flags;
    }
    Ok((stack.pop().expect("an expression has a value"), raised))
}

fn perform(
    action: &Action,
    operands: &[BinFloat],
    context: &BinaryContext,
) -> Result<(BinFloat, BinaryFlags), Error> {
    let exactly = |value| Ok((value, BinaryFlags::empty()));
    match (action, operands) {
        (Action::Decimal(text), []) => BinFloat::from_decimal_ctx(text, context),
        (Action::Hex(text), []) => BinFloat::from_hex_ctx(text, context),
        (Action::Constant(constant), []) => constant(context),
        (Action::Negate, [x]) => exactly(-x),
        (Action::Abs, [x]) => exactly(x.abs()),
        (Action::CopySign, [x, y]) => exactly(x.copysign(y)),
        (&Action::Operation(operation, n), _) => match (operation.method(), operands) {
            (Method::Unary(f), [x]) => f(x, context),
            (Method::Binary(f), [x, y]) => f(x, y, context),
            (Method::Ternary(f), [x, y, z]) => f(x, y, z, context),
            (Method::WithInteger(f), [x]) => f(x, n, context),
            _ => unreachable!("{operation} returns a number"),
        },
        _ => unreachable!("an action gets as many operands as it takes"),
    }
}

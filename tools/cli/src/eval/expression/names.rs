//! The names that an expression may use: the table of operations, and a few more.

use std::borrow::Cow;

use bin_float::BinFloat;
use corpus_tests::Operation;

use super::parse::Action;

/// These come before the table, whose `round` rounds to a context and not to an integer.
const OWN: [(&str, Action); 12] = [
    ("pi", Action::Constant(BinFloat::pi_ctx)),
    ("e", Action::Constant(BinFloat::e_ctx)),
    ("ln_2", Action::Constant(BinFloat::ln_2_ctx)),
    ("ln_10", Action::Constant(BinFloat::ln_10_ctx)),
    ("inf", Action::Hex(Cow::Borrowed("inf"))),
    ("nan", Action::Hex(Cow::Borrowed("nan"))),
    ("snan", Action::Hex(Cow::Borrowed("snan"))),
    ("abs", Action::Abs),
    ("copysign", Action::CopySign),
    ("min", Action::Operation(Operation::MinimumNumber, 0)),
    ("max", Action::Operation(Operation::MaximumNumber, 0)),
    ("round", Action::Operation(Operation::RoundTiesAway, 0)),
];

/// What a name means, in any letter case.
pub fn meaning(name: &str) -> Result<Action, &'static str> {
    if let Some((_, action)) = OWN
        .into_iter()
        .find(|(own, _)| own.eq_ignore_ascii_case(name))
    {
        return Ok(action);
    }
    match name.parse::<Operation>() {
        Ok(operation) if operation.returns_float() => Ok(Action::Operation(operation, 0)),
        Ok(_) => Err("this operation does not give a floating-point number"),
        Err(_) => Err("unknown name; `binfloat eval --help` lists the names"),
    }
}

/// How a name is used, as in `rootn(x, n)`.
pub fn signature(name: &str, action: &Action) -> String {
    let mut parameters = ["x", "y", "z"][..action.arity()].to_vec();
    if matches!(
        action,
        Action::Operation(Operation::Atan2 | Operation::Atan2pi, _)
    ) {
        parameters.reverse();
    }
    parameters.extend(action.takes_integer().then_some("n"));
    match parameters[..] {
        [] => name.to_owned(),
        _ => format!("{name}({})", parameters.join(", ")),
    }
}

pub fn help() -> String {
    let table = Operation::ALL
        .iter()
        .filter(|&&operation| operation != Operation::Round);
    let names = (OWN.map(|(name, _)| name).into_iter()).chain(table.map(|f| f.name()));
    let signatures = names.filter_map(|name| Some(signature(name, &meaning(name).ok()?)));
    let signatures = Vec::from_iter(signatures);
    let lines = Vec::from_iter(signatures.chunks(4).map(|line| line.join("  ")));
    format!(
        "Numbers: 12, 1.5e-3, 0x1.8p3\n\
         Operators: + - * / % (fmod), ^ or ** (pow), and parentheses\n\
         Names, where n is an integer written in digits:\n  {}\n\n\
         Examples:\n  \
         binfloat eval 'sin(1e22)' --precision 200\n  \
         binfloat eval '1/3' --format binary16 --rounding toward-positive --output bits",
        lines.join("\n  ")
    )
}

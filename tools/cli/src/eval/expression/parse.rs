//! From an expression to its steps, in postfix order.
//!
//! ```text
//! sum     = product (("+" | "-") product)*
//! product = signed (("*" | "/" | "%") signed)*
//! signed  = ("+" | "-") signed | atom (("^" | "**") signed)?
//! atom    = number | constant | function "(" sum ("," sum)* ")" | "(" sum ")"
//! ```

use std::{borrow::Cow, ops::Range};

use bin_float::{BinFloat, BinaryContext, BinaryFlags, Error};
use corpus_tests::Operation::{self, Add, Div, Fmod, Mul, Pow, Sub};

use super::{fault::Fault, names};

/// How deeply parentheses, calls, signs and powers may nest.
const MAX_DEPTH: usize = 200;

/// Takes its operands from a stack of values and leaves its result there.
pub enum Action {
    Decimal(String),
    Hex(Cow<'static, str>),
    Constant(fn(&BinaryContext) -> Result<(BinFloat, BinaryFlags), Error>),
    Negate,
    Abs,
    CopySign,
    /// With its integer operand, or 0.
    Operation(Operation, i64),
}

impl Action {
    /// How many values it takes from the stack.
    pub fn arity(&self) -> usize {
        match self {
            Self::Decimal(_) | Self::Hex(_) | Self::Constant(_) => 0,
            Self::Negate | Self::Abs => 1,
            Self::CopySign => 2,
            Self::Operation(operation, _) => operation.arity(),
        }
    }

    pub fn takes_integer(&self) -> bool {
        matches!(self, Self::Operation(operation, _) if operation.takes_integer())
    }
}

pub struct Step {
    pub action: Action,
    /// In bytes of the expression.
    pub place: Range<usize>,
}

pub fn steps(text: &str) -> Result<Vec<Step>, Fault> {
    let mut parser = Parser {
        text,
        token: token_from(text, 0),
        depth: 0,
        steps: Vec::new(),
    };
    parser.sum()?;
    parser.expect("", "expected an operator")?;
    Ok(parser.steps)
}

/// The next number, name or symbol. At the end it is empty.
fn token_from(text: &str, from: usize) -> Range<usize> {
    let rest = text[from..].trim_start();
    let exponent_mark = if is_hex(rest) { 'p' } else { 'e' };
    let mut previous = ' ';
    let word = rest.chars().take_while(|&c| {
        let signs_exponent = is_number(rest) && previous.eq_ignore_ascii_case(&exponent_mark);
        previous = c;
        c.is_ascii_alphanumeric() || "._".contains(c) || (signs_exponent && "+-".contains(c))
    });
    let length = match word.count() {
        0 if rest.starts_with("**") => 2,
        0 => rest.chars().next().map_or(0, char::len_utf8),
        length => length,
    };
    let start = text.len() - rest.len();
    start..start + length
}

fn is_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
}

fn is_hex(text: &str) -> bool {
    text.starts_with("0x") || text.starts_with("0X")
}

fn is_power(token: &str) -> bool {
    matches!(token, "^" | "**")
}

type Parsed = Result<(), Fault>;

struct Parser<'a> {
    text: &'a str,
    token: Range<usize>,
    depth: usize,
    steps: Vec<Step>,
}

impl<'a> Parser<'a> {
    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Add), ("-", Sub)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain(&[("*", Mul), ("/", Div), ("%", Fmod)], Self::signed)
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operation)],
        operand: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        operand(self)?;
        while let Some(&(_, operation)) = operators.iter().find(|(text, _)| *text == self.peek()) {
            let place = self.advance();
            operand(self)?;
            self.emit(Action::Operation(operation, 0), place);
        }
        Ok(())
    }

    /// Every recursion passes through here.
    fn signed(&mut self) -> Parsed {
        if self.depth > MAX_DEPTH {
            let cause = format!("nested more than {MAX_DEPTH} deep");
            return Err(Fault::new(self.token.clone(), cause));
        }
        self.depth += 1;
        match self.peek() {
            "+" => {
                self.advance();
                self.signed()?;
            }
            "-" => self.negation()?,
            _ => self.power()?,
        }
        self.depth -= 1;
        Ok(())
    }

    /// The sign of a number is part of it, so that `-0.1` rounds in the direction asked for.
    fn negation(&mut self) -> Parsed {
        let place = self.advance();
        let following = &self.text[token_from(self.text, self.token.end)];
        if is_number(self.peek()) && !is_power(following) {
            self.number("-");
        } else {
            self.signed()?;
            self.emit(Action::Negate, place);
        }
        Ok(())
    }

    fn power(&mut self) -> Parsed {
        self.atom()?;
        if is_power(self.peek()) {
            let place = self.advance();
            self.signed()?;
            self.emit(Action::Operation(Pow, 0), place);
        }
        Ok(())
    }

    fn atom(&mut self) -> Parsed {
        if is_number(self.peek()) {
            self.number("");
            Ok(())
        } else if self.peek().starts_with(|c: char| c.is_ascii_alphabetic()) {
            self.named()
        } else {
            self.expect("(", "expected a number, a name or `(`")?;
            self.sum()?;
            self.expect(")", "expected an operator or `)`")
        }
    }

    fn number(&mut self, sign: &str) {
        let text = [sign, self.peek()].concat();
        let action = if is_hex(self.peek()) {
            Action::Hex(text.into())
        } else {
            Action::Decimal(text)
        };
        let place = self.advance();
        self.emit(action, place);
    }

    fn named(&mut self) -> Parsed {
        let (name, place) = (self.peek(), self.advance());
        let mut action = names::meaning(name).map_err(|cause| Fault::new(place.clone(), cause))?;
        let (arity, takes_integer) = (action.arity(), action.takes_integer());
        let signature = names::signature(name, &action);
        let expect = |parser: &mut Self, symbol| {
            parser.expect(symbol, &format!("expected `{symbol}`, as in {signature}"))
        };
        for before in ["(", ",", ","].into_iter().take(arity) {
            expect(self, before)?;
            self.sum()?;
        }
        if takes_integer && let Action::Operation(_, n) = &mut action {
            expect(self, ",")?;
            *n = self.integer()?;
        }
        if arity > 0 {
            expect(self, ")")?;
        }
        self.emit(action, place);
        Ok(())
    }

    /// An integer operand, which is never rounded.
    fn integer(&mut self) -> Result<i64, Fault> {
        let mut text = String::new();
        if matches!(self.peek(), "+" | "-") {
            text += self.peek();
            self.advance();
        }
        text += self.peek();
        let place = self.advance();
        (text.parse()).map_err(|_| Fault::new(place, "expected an integer of up to 64 bits"))
    }

    fn peek(&self) -> &'a str {
        &self.text[self.token.clone()]
    }

    /// Moves past the token, and returns its place.
    fn advance(&mut self) -> Range<usize> {
        let next = token_from(self.text, self.token.end);
        std::mem::replace(&mut self.token, next)
    }

    fn expect(&mut self, token: &str, otherwise: &str) -> Parsed {
        let (found, place) = (self.peek(), self.advance());
        (found == token)
            .then_some(())
            .ok_or_else(|| Fault::new(place, otherwise))
    }

    fn emit(&mut self, action: Action, place: Range<usize>) {
        self.steps.push(Step { action, place });
    }
}

//! Rust's standard library as a subject.

use std::fmt;

use bin_float::{BinaryInterchangeFormat as Format, BinaryRoundingMode::TiesToEven};

use super::{Answers, BatchSubject, Question, Session, Stopped};
use crate::Operation::*;

/// The methods of `f32` and `f64`, which round only to nearest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standard;

impl fmt::Display for Standard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rust's std")
    }
}

impl BatchSubject for Standard {
    fn start(&self) -> Result<Box<dyn Session + '_>, String> {
        Ok(Box::new(Self))
    }
}

macro_rules! answer_in {
    ($float:ty, $question:ident, $results:expr) => {
        answer_in!($float, $question, $results, Sqrt sqrt, Cbrt cbrt, Exp exp, Exp2 exp2,
            Expm1 exp_m1, Ln ln, Log2 log2, Log10 log10, Log1p ln_1p, Sin sin, Cos cos, Tan tan,
            Asin asin, Acos acos, Atan atan, Sinh sinh, Cosh cosh, Tanh tanh, Asinh asinh,
            Acosh acosh, Atanh atanh, Floor floor, Ceil ceil, Trunc trunc, RoundTiesAway round)
    };
    ($float:ty, $question:ident, $results:expr, $($operation:ident $method:ident),*) => {{
        let function: fn([$float; 3]) -> $float = match $question.function.operation() {
            $($operation => |[x, ..]| x.$method(),)*
            Add => |[x, y, _]| x + y,
            Sub => |[x, y, _]| x - y,
            Mul => |[x, y, _]| x * y,
            Div => |[x, y, _]| x / y,
            Fmod => |[x, y, _]| x % y,
            MinimumNumber => |[x, y, _]| x.min(y),
            MaximumNumber => |[x, y, _]| x.max(y),
            Pow => |[x, y, _]| x.powf(y),
            Hypot => |[x, y, _]| x.hypot(y),
            Atan2 => |[y, x, _]| y.atan2(x),
            MulAdd => |[x, y, z]| x.mul_add(y, z),
            _ => return Err(Stopped::Lacking),
        };
        $results.extend($question.rows().map(|row| {
            let argument = |place| <$float>::from_bits(row.get(place).map_or(0, |&bits| bits as _));
            u128::from(function(std::array::from_fn(argument)).to_bits())
        }))
    }};
}

impl Session for Standard {
    fn ask(&mut self, question: Question, answers: &mut Answers) -> Result<(), Stopped> {
        match (question.function.format(), question.rounding) {
            (Format::BINARY32, TiesToEven) => answer_in!(f32, question, answers.results),
            (Format::BINARY64, TiesToEven) => answer_in!(f64, question, answers.results),
            _ => return Err(Stopped::Lacking),
        }
        answers.may_give_either_zero =
            matches!(question.function.operation(), MinimumNumber | MaximumNumber);
        Ok(())
    }
}

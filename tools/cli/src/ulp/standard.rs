//! Rust's standard library as a subject.

use bin_float::BinaryRoundingMode::TiesToEven;
use corpus_tests::Operation::*;

use super::protocol::{Question, Stopped};

macro_rules! answer_in {
    ($float:ty, $question:ident, $results:ident) => {
        answer_in!($float, $question, $results, Sqrt sqrt, Cbrt cbrt, Exp exp, Exp2 exp2,
            Expm1 exp_m1, Ln ln, Log2 log2, Log10 log10, Log1p ln_1p, Sin sin, Cos cos, Tan tan,
            Asin asin, Acos acos, Atan atan, Sinh sinh, Cosh cosh, Tanh tanh, Asinh asinh,
            Acosh acosh, Atanh atanh)
    };
    ($float:ty, $question:ident, $results:ident, $($operation:ident $method:ident),*) => {{
        let function: fn([$float; 3]) -> $float = match $question.function.operation() {
            $($operation => |[x, ..]| x.$method(),)*
            Add => |[x, y, _]| x + y,
            Sub => |[x, y, _]| x - y,
            Mul => |[x, y, _]| x * y,
            Div => |[x, y, _]| x / y,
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

/// Rust computes only to nearest, in binary32 and binary64.
pub fn answer(question: Question, results: &mut Vec<u128>) -> Result<(), Stopped> {
    match (question.function.format().width(), question.rounding) {
        (32, TiesToEven) => answer_in!(f32, question, results),
        (64, TiesToEven) => answer_in!(f64, question, results),
        _ => return Err(Stopped::Lacking),
    }
    Ok(())
}

//! `astro-float`, with a cache of constants. It rounds a precision up to whole limbs.

use astro_float_num::RoundingMode::ToEven;
use astro_float_num::{BigFloat, Consts, Radix, Sign};
use corpus_tests::Operation;
use rug::Float;

use super::{Function, Library, Parser, Printer, from_parts, functions, parts};

#[derive(Clone, Copy)]
pub struct AstroFloat;

fn cache() -> Consts {
    Consts::new().expect("there is memory")
}

impl Library for AstroFloat {
    type Number = BigFloat;
    type Digits = String;

    fn number(self, x: &Float) -> BigFloat {
        let (negative, limbs, exponent) = parts(x);
        let sign = if negative { Sign::Neg } else { Sign::Pos };
        BigFloat::from_words(&limbs, sign, exponent + 64 * limbs.len() as i32)
    }

    fn value(self, x: &BigFloat, precision: u32) -> Float {
        let limbs = x.mantissa_digits().unwrap_or_default();
        let exponent = x.exponent().unwrap_or(0) as isize - 64 * limbs.len() as isize;
        from_parts(x.is_negative(), limbs, exponent, precision)
    }

    fn function(self, operation: Operation, n: i64, precision: u32) -> Option<Function<BigFloat>> {
        let (p, mut cache) = (precision as usize, cache());
        functions! { operation, |x, y, z|
            Add => x.add(y, p, ToEven),
            Sub => x.sub(y, p, ToEven),
            Mul => x.mul(y, p, ToEven),
            Div => x.div(y, p, ToEven),
            Sqrt => x.sqrt(p, ToEven),
            Pown if n > 0 => x.powi(n as usize, p, ToEven),
            Cbrt => x.cbrt(p, ToEven),
            Pow => x.pow(y, p, ToEven, &mut cache),
            Powr => x.pow(y, p, ToEven, &mut cache),
            Exp => x.exp(p, ToEven, &mut cache),
            Ln => x.ln(p, ToEven, &mut cache),
            Log2 => x.log2(p, ToEven, &mut cache),
            Log10 => x.log10(p, ToEven, &mut cache),
            Sin => x.sin(p, ToEven, &mut cache),
            Cos => x.cos(p, ToEven, &mut cache),
            Tan => x.tan(p, ToEven, &mut cache),
            Asin => x.asin(p, ToEven, &mut cache),
            Acos => x.acos(p, ToEven, &mut cache),
            Atan => x.atan(p, ToEven, &mut cache),
            Sinh => x.sinh(p, ToEven, &mut cache),
            Cosh => x.cosh(p, ToEven, &mut cache),
            Tanh => x.tanh(p, ToEven, &mut cache),
            Asinh => x.asinh(p, ToEven, &mut cache),
            Acosh => x.acosh(p, ToEven, &mut cache),
            Atanh => x.atanh(p, ToEven, &mut cache),
        }
    }

    fn parser(self, precision: u32) -> Parser<BigFloat> {
        let (p, mut cache) = (precision as usize, cache());
        Box::new(move |out, text| *out = BigFloat::parse(text, Radix::Dec, p, ToEven, &mut cache))
    }

    /// It chooses the number of digits itself.
    fn printer(self, _: usize) -> Printer<BigFloat, String> {
        let mut cache = cache();
        Box::new(move |x| {
            x.format(Radix::Dec, ToEven, &mut cache)
                .expect("there is memory")
        })
    }

    fn text(digits: &String) -> String {
        digits.clone()
    }
}

//! `dashu-float` in base 2, through its context, with a cache of constants.

use corpus_tests::Operation;
use dashu_float::round::mode::HalfEven;
use dashu_float::{ConstCache, Context, FBig, Repr};
use dashu_int::{IBig, Sign, UBig};
use rug::Float;

use super::{Function, Library, Parser, Printer, from_parts, functions, parts};

type Number = FBig<HalfEven, 2>;

#[derive(Clone, Copy)]
pub struct Dashu;

impl Library for Dashu {
    type Number = Number;
    type Digits = String;

    fn number(self, x: &Float) -> Number {
        let (negative, limbs, exponent) = parts(x);
        let significand = IBig::from_parts(negative.into(), UBig::from_words(&limbs));
        let repr = Repr::new(significand, exponent as isize);
        Number::from_repr(repr, Context::new(x.prec() as usize))
    }

    fn value(self, x: &Number, precision: u32) -> Float {
        let (sign, limbs) = x.repr().significand().as_sign_words();
        from_parts(
            sign == Sign::Negative,
            limbs,
            x.repr().exponent(),
            precision,
        )
    }

    fn function(self, operation: Operation, n: i64, precision: u32) -> Option<Function<Number>> {
        let c = Context::<HalfEven>::new(precision as usize);
        let mut cache = ConstCache::new();
        /// The value of a method of the context, or of one that takes the cache last.
        macro_rules! call {
            (cached $method:ident($($argument:expr),*)) => { call!($method($($argument,)* Some(&mut cache))) };
            ($method:ident($($argument:expr),*)) => { c.unwrap_fp(c.$method($($argument),*)) };
        }
        functions! { operation, |x, y, z|
            Add => call!(add(x.repr(), y.repr())),
            Sub => call!(sub(x.repr(), y.repr())),
            Mul => call!(mul(x.repr(), y.repr())),
            Div => call!(div(x.repr(), y.repr())),
            Sqrt => call!(sqrt(x.repr())),
            MulAdd => call!(fma(x.repr(), y.repr(), z.repr(), Sign::Positive)),
            Pown => call!(powi(x.repr(), n.into())),
            Rootn if n > 0 => call!(nth_root(n as usize, x.repr())),
            Hypot => call!(hypot(x.repr(), y.repr())),
            Cbrt => call!(cbrt(x.repr())),
            Pow => call!(cached powf(x.repr(), y.repr())),
            Powr => call!(cached powf(x.repr(), y.repr())),
            Exp => call!(cached exp(x.repr())),
            Expm1 => call!(cached exp_m1(x.repr())),
            Ln => call!(cached ln(x.repr())),
            Log2 => call!(cached log2(x.repr())),
            Log10 => call!(cached log10(x.repr())),
            Log1p => call!(cached ln_1p(x.repr())),
            Sin => call!(cached sin(x.repr())),
            Cos => call!(cached cos(x.repr())),
            Tan => call!(cached tan(x.repr())),
            Sinpi => call!(cached sin_pi(x.repr())),
            Cospi => call!(cached cos_pi(x.repr())),
            Tanpi => call!(cached tan_pi(x.repr())),
            Asin => call!(cached asin(x.repr())),
            Acos => call!(cached acos(x.repr())),
            Atan => call!(cached atan(x.repr())),
            Atan2 => call!(cached atan2(x.repr(), y.repr())),
            Asinpi => call!(cached asin_unit(x.repr(), 2)),
            Acospi => call!(cached acos_unit(x.repr(), 2)),
            Atanpi => call!(cached atan_unit(x.repr(), 2)),
            Atan2pi => call!(cached atan2_unit(x.repr(), y.repr(), 2)),
            Sinh => call!(cached sinh(x.repr())),
            Cosh => call!(cached cosh(x.repr())),
            Tanh => call!(cached tanh(x.repr())),
            Asinh => call!(cached asinh(x.repr())),
            Acosh => call!(cached acosh(x.repr())),
            Atanh => call!(cached atanh(x.repr())),
        }
    }

    fn parser(self, precision: u32) -> Parser<Number> {
        Box::new(move |out, text| {
            let decimal: FBig<HalfEven, 10> = text.parse().expect("a decimal number");
            *out = decimal.with_base_and_precision(precision as usize).value();
        })
    }

    fn printer(self, digits: usize) -> Printer<Number, String> {
        Box::new(move |x| {
            x.clone()
                .with_base_and_precision::<10>(digits)
                .value()
                .to_string()
        })
    }

    fn text(digits: &String) -> String {
        digits.clone()
    }
}

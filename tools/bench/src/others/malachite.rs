//! `malachite-float`, through its methods that borrow their operands.

use corpus_tests::Operation;
use malachite_base::rounding_modes::RoundingMode::Nearest;
use malachite_float::Float as Number;
use malachite_float::float::conversion::string::{get_str::get_str, strtofr::strtofr};
use malachite_nz::natural::Natural;
use rug::Float;

use super::{Function, Library, Parser, Printer, from_parts, functions, parts};

#[derive(Clone, Copy)]
pub struct Malachite;

impl Library for Malachite {
    type Number = Number;
    /// The digits after the point, with their sign, and the exponent.
    type Digits = (Vec<u8>, i64);

    fn number(self, x: &Float) -> Number {
        let (negative, limbs, exponent) = parts(x);
        let significand = Natural::from_owned_limbs_asc(limbs);
        let magnitude = Number::from_natural_prec(significand, x.prec().into()).0 << exponent;
        if negative { -magnitude } else { magnitude }
    }

    fn value(self, x: &Number, precision: u32) -> Float {
        let limbs = x
            .significand_ref()
            .map_or_else(Vec::new, Natural::to_limbs_asc);
        let exponent = x.get_exponent().unwrap_or(0) as isize - 64 * limbs.len() as isize;
        from_parts(x.is_sign_negative(), &limbs, exponent, precision)
    }

    fn function(self, operation: Operation, n: i64, precision: u32) -> Option<Function<Number>> {
        let p = u64::from(precision);
        functions! { operation, |x, y, z|
            Add => x.add_prec_ref_ref(y, p).0,
            Sub => x.sub_prec_ref_ref(y, p).0,
            Mul => x.mul_prec_ref_ref(y, p).0,
            Div => x.div_prec_ref_ref(y, p).0,
            Sqrt => x.sqrt_prec_ref(p).0,
            MulAdd => z.add_mul_prec_ref_ref_ref(x, y, p).0,
            Pown => x.pow_s_prec_ref(n, p).0,
            Rootn => x.root_s_prec_ref(n, p).0,
            Compound => x.compound_prec_ref(n, p).0,
            Pow => x.pow_prec_ref_ref(y, p).0,
            Powr => x.powr_prec_ref_ref(y, p).0,
            Hypot => x.hypot_prec_ref_ref(y, p).0,
            Cbrt => x.cbrt_prec_ref(p).0,
            Rsqrt => x.reciprocal_sqrt_prec_ref(p).0,
            Exp => x.exp_prec_ref(p).0,
            Exp2 => Number::power_of_2_of_float_prec_ref(x, p).0,
            Exp10 => Number::power_of_10_of_float_prec_ref(x, p).0,
            Expm1 => x.exp_x_minus_1_prec_ref(p).0,
            Exp2m1 => x.power_of_2_x_minus_1_prec_ref(p).0,
            Exp10m1 => x.power_of_10_x_minus_1_prec_ref(p).0,
            Ln => x.ln_prec_ref(p).0,
            Log2 => x.log_base_2_prec_ref(p).0,
            Log10 => x.log_base_10_prec_ref(p).0,
            Log1p => x.ln_1_plus_x_prec_ref(p).0,
            Log2p1 => x.log_base_2_1_plus_x_prec_ref(p).0,
            Log10p1 => x.log_base_10_1_plus_x_prec_ref(p).0,
            Sin => x.sin_prec_ref(p).0,
            Cos => x.cos_prec_ref(p).0,
            Tan => x.tan_prec_ref(p).0,
            Sinpi => x.sin_pi_prec_ref(p).0,
            Cospi => x.cos_pi_prec_ref(p).0,
            Tanpi => x.tan_pi_prec_ref(p).0,
            Asin => x.asin_prec_ref(p).0,
            Acos => x.acos_prec_ref(p).0,
            Atan => x.atan_prec_ref(p).0,
            Atan2 => x.atan2_prec_ref_ref(y, p).0,
            Asinpi => x.asin_pi_prec_ref(p).0,
            Acospi => x.acos_pi_prec_ref(p).0,
            Atanpi => x.atan_pi_prec_ref(p).0,
            Atan2pi => x.atan2_pi_prec_ref_ref(y, p).0,
            Sinh => x.sinh_prec_ref(p).0,
            Cosh => x.cosh_prec_ref(p).0,
            Tanh => x.tanh_prec_ref(p).0,
            Asinh => x.asinh_prec_ref(p).0,
            Acosh => x.acosh_prec_ref(p).0,
            Atanh => x.atanh_prec_ref(p).0,
        }
    }

    fn parser(self, precision: u32) -> Parser<Number> {
        Box::new(move |out, text| *out = strtofr(text, 10, precision.into(), Nearest).0)
    }

    fn printer(self, digits: usize) -> Printer<Number, Self::Digits> {
        Box::new(move |x| {
            let (digits, exponent, _) = get_str(x, 10, digits, Nearest).expect("10 is a base");
            (digits, exponent)
        })
    }

    fn text((digits, exponent): &Self::Digits) -> String {
        let count = digits.iter().filter(|byte| byte.is_ascii_digit()).count();
        format!(
            "{}e{}",
            String::from_utf8_lossy(digits),
            exponent - count as i64
        )
    }
}

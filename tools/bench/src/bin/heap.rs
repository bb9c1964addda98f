//! `heap OPERATION PRECISION` prints the most bytes that a first call holds at once: its result,
//! its scratch space and the caches that it fills.

use std::env;
use std::hint::black_box;

use bin_float::{BinCoeff, BinFloat, BinaryContext, BinaryRoundingMode::TiesToEven};

fn main() {
    let [_, operation, precision] = &Vec::from_iter(env::args())[..] else {
        panic!("usage: heap mul|div|sqrt PRECISION");
    };
    let precision: u32 = precision.parse().expect("a precision");
    let context = BinaryContext::unbounded(precision, TiesToEven);
    let mut rng = fastrand::Rng::with_seed(1);
    let [x, y] = [(); 2].map(|()| {
        let digits = (0..precision.div_ceil(32)).map(|_| rng.u32(..));
        BinFloat::from_parts(false, &BinCoeff::new(digits.collect()), 0, &context).0
    });
    let heap = allocation_counter::measure(|| {
        black_box(match operation.as_str() {
            "mul" => x.mul_ctx(&y, &context),
            "div" => x.div_ctx(&y, &context),
            "sqrt" => x.sqrt_ctx(&context),
            _ => panic!("{operation} is not mul, div or sqrt"),
        });
    });
    println!("{}", heap.bytes_max);
}

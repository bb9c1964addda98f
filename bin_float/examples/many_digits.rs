//! Ramanujan's constant, `e^(pi sqrt 163)`, which `f64` cannot tell from an integer.

use bin_float::BinFloat;

fn main() {
    let precision = 200;
    let root = (BinFloat::zero(precision) + 163u8).sqrt();
    let constant = (BinFloat::pi(precision) * root).exp();
    println!("{constant:.30}");
    println!("{:.3e} from an integer", &constant - constant.round());
}

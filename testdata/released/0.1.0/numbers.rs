//! Prints `numbers.json`. It needs `serde_json`, and `bin_float` with the feature `serde`.

use bin_float::BinFloat;

fn main() {
    let exact =
        |hex: &str, precision| BinFloat::from_hex(hex, precision).expect("a hexadecimal number");
    let numbers = [
        BinFloat::zero(1),
        BinFloat::from(-0.0),
        BinFloat::infinity(24),
        -BinFloat::infinity(113),
        BinFloat::nan(53),
        -BinFloat::quiet_nan(0x123, 24),
        BinFloat::signaling_nan(1, 11),
        -BinFloat::signaling_nan((1 << 110) + 5, 113),
        BinFloat::quiet_nan(u128::MAX, 256),
        BinFloat::from(0.1_f32),
        BinFloat::from(-3.375),
        BinFloat::from(f64::MAX),
        BinFloat::from(5e-324),
        exact("0x1p0", 1),
        exact("0x1p2305843009213693952", 2),
        exact("-0x3p-2305843009213693952", 1_000_000),
        exact(&format!("0x{}p-64", "f".repeat(32)), 128),
        exact(&format!("-0x1{}1p-1000", "0".repeat(249)), 1001),
    ];
    println!("{}", serde_json::to_string_pretty(&numbers).unwrap());
}

//! Prints `bin_float/src/ball/kernel/tables.rs`.
//!
//! It does not depend on `bin_float`, so it runs even when that file is broken.

use rug::Float;
use rug::float::Constant;
use rug::integer::Order;

/// So far beyond the widest entry that the floor of a value is that of the true one.
const PRECISION: u32 = 8192;

/// The limbs of constants and of the factors' values: 4,096 bits, and the guard limbs of any function.
const WIDEST: usize = 70;

fn main() {
    print!("{}", source());
}

fn real(numerator: u32, shift: u32) -> Float {
    Float::with_val(PRECISION, numerator) >> shift
}

/// The leading limbs of a fraction, lowest first. 1 becomes the greatest fraction.
fn limbs(fraction: Float, count: usize) -> String {
    let bits = 64 * count as u32;
    let floor = (fraction << bits)
        .floor()
        .to_integer()
        .expect("a finite value");
    let mut digits = if floor.significant_bits() > bits {
        floor - 1u8
    } else {
        floor
    }
    .to_digits::<u64>(Order::Lsf);
    digits.resize(count, 0);
    let digits: Vec<String> = digits.iter().map(|limb| format!("{limb:#018x}")).collect();
    format!("[{}]", digits.join(", "))
}

fn constant(name: &str, value: Float) -> String {
    let exponent = value.get_exp().expect("a regular value");
    format!(
        "pub(super) static {name}: [u64; {WIDEST}] = {};\n",
        limbs(value >> exponent, WIDEST)
    )
}

fn table(name: &str, meaning: &str, count: usize, entry: impl Fn(u32) -> Float) -> String {
    rows(name, meaning, count, (0..256).map(entry).collect())
}

/// A function of `c / 16^l` for `c` and `l` from 1 to 15, in rising order.
fn factor_table(name: &str, meaning: &str, function: fn(Float) -> Float) -> String {
    let slopes = (1..=15)
        .rev()
        .flat_map(|l| (1..=15).map(move |c| real(c, 4 * l)));
    let meaning =
        format!("{meaning} for `t = c / 16^l`, with `c` and `l` from 1 to 15, in rising order.");
    rows(name, &meaning, WIDEST, slopes.map(function).collect())
}

fn rows(name: &str, meaning: &str, count: usize, entries: Vec<Float>) -> String {
    let length = entries.len();
    let rows: String = entries
        .into_iter()
        .map(|entry| format!("    {},\n", limbs(entry, count)))
        .collect();
    format!("\n/// {meaning}\npub(super) static {name}: [[u64; {count}]; {length}] = [\n{rows}];\n")
}

fn source() -> String {
    let pi = || Float::with_val(PRECISION, Constant::Pi);
    let ln = |n| real(n, 0).ln();
    // The power of two that brings i / 256 to at least 1/2.
    let scale = |i: u32| i.leading_zeros() - 24;
    [
        "//! Written by `just tables`. Each entry is a fraction, truncated, lowest limb first.\n\n"
            .into(),
        "// The mantissas of constants.\n".into(),
        constant("PI", pi()),
        constant("INVERSE_PI", pi().recip()),
        constant("LN_2", ln(2)),
        constant("LOG2_E", ln(2).recip()),
        constant("LN_10", ln(10)),
        constant("LOG10_E", ln(10).recip()),
        constant("LOG2_10", ln(10) / ln(2)),
        table("EXP2_COARSE", "`2^(i / 2^8) / 2`.", 5, |i| {
            real(i, 8).exp2() >> 1
        }),
        table("EXP2_FINE", "`2^(i / 2^16) - 1`.", 5, |i| {
            real(i, 16).exp2() - 1
        }),
        table(
            "LN_COARSE",
            "`ln(floor(2^25 / (257 + i)) / 2^16)`.",
            7,
            |i| real((1 << 25) / (257 + i), 16).ln(),
        ),
        table("LN_FINE", "`ln(1 + i / 2^16)`.", 7, |i| real(i, 16).ln_1p()),
        table("LN_FINEST", "`ln(1 + i / 2^23)`.", 7, |i| {
            real(i, 23).ln_1p()
        }),
        table(
            "SIN",
            "`sin(i / 2^8)`, times the power of two that normalises `i / 2^8`.",
            5,
            |i| real(i, 8).sin() << scale(i),
        ),
        table("COS", "`cos(i / 2^8)`; 1 is one unit short.", 5, |i| {
            real(i, 8).cos()
        }),
        table("ATAN", "`atan(i / 2^8)`, scaled like `SIN`.", 5, |i| {
            real(i, 8).atan() << scale(i)
        }),
        factor_table("FACTOR_LOGARITHMS", "`ln(1 + t)`", Float::ln_1p),
        factor_table("FACTOR_ANGLES", "`atan t`", Float::atan),
    ]
    .concat()
}

#[test]
fn the_committed_tables_are_what_mpfr_gives() {
    let committed = include_str!("../../../bin_float/src/ball/kernel/tables.rs");
    assert!(committed.lines().eq(source().lines()), "run `just tables`");
}

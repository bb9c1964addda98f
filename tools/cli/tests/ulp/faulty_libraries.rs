//! The default gate against faults of the kinds that real libraries have had.
//!
//! Each library is the system's libm with one fault. The same functions without it pass.
#![cfg(target_env = "gnu")]

use std::collections::BTreeSet;

use crate::{binfloat, small_library};

/// The right function as `export!` takes it, up to its body; then that body.
fn right(function: &str) -> (String, String) {
    let (name, is_single) = match function.strip_suffix('f') {
        Some(name) => (name, true),
        None => (function, false),
    };
    if function == "fmaf" {
        return ("fmaf(x, y, z): f32".into(), "system::fmaf(x, y, z)".into());
    }
    let arguments = match name {
        "fma" => "x, y, z",
        "pow" | "atan2" | "hypot" | "fmod" | "fmax" => "x, y",
        _ => "x",
    };
    let widened = arguments.replace(',', " as f64,");
    let kind = if is_single { "f32" } else { "f64" };
    (
        format!("{function}({arguments}): {kind}"),
        format!("system::{name}({widened} as f64) as {kind}"),
    )
}

/// In `body`, `RIGHT` stands for the right result.
fn assert_fails(name: &str, function: &str, reported: &str, body: &str) {
    let (signature, right) = right(function);
    let body = body.replace("RIGHT", &format!("({right})"));
    let library = small_library(name, &format!("export!({signature} = {body});"));
    // A fused operation must be correctly rounded.
    let limit = if reported.ends_with("mul_add") {
        0.5
    } else {
        1.0
    };
    let (status, _, stderr) = binfloat(&format!("ulp --lib {library} --max-ulp {limit}"));
    let named = format!("fails --max-ulp {limit} in {reported}:");
    assert!(status == 1 && stderr.contains(&named), "{status}: {stderr}");
}

macro_rules! faults {
    ($($name:ident: $function:ident as $reported:ident = $body:expr;)*) => {
        const FUNCTIONS: &[&str] = &[$(stringify!($function)),*];
        $(
            #[test]
            fn $name() {
                assert_fails(stringify!($name), stringify!($function), stringify!($reported), stringify!($body));
            }
        )*
    };
}

faults! {
    wrong_at_zero: exp as f64_exp = if x == 0.0 { 2.0 } else { RIGHT };
    nan_falls_through_a_comparison: exp as f64_exp = if x.is_nan() { 1.0 } else { RIGHT };
    nan_seen_in_the_upper_word_only: atan as f64_atan =
        if x.to_bits() >> 32 == 0x7FF0_0000 { FRAC_PI_2 } else { RIGHT };
    infinite_angle_reduced_to_zero: sinf as f32_sin = if x.is_infinite() { 0.0 } else { RIGHT };
    sign_of_zero_lost: expm1 as f64_expm1 = RIGHT + 0.0;
    overflows_an_ulp_early: exp as f64_exp = if x >= 709.782712893384 { f64::INFINITY } else { RIGHT };
    overflows_inside: sinhf as f32_sinh = if x.abs() > 88.7229 { x * f32::INFINITY } else { RIGHT };
    subnormal_results_flushed: exp2 as f64_exp2 = if x < -1022.0 { 0.0 } else { RIGHT };
    subnormal_arguments_not_scaled: log as f64_ln = system::log(if x > 0.0 { x.max(f64::MIN_POSITIVE) } else { x });
    exponent_wraps_in_an_integer: exp2f as f32_exp2 = if x.is_finite() && x > 2e9 { 0.0 } else { RIGHT };
    end_of_domain_left_out: acos as f64_acos = if x == -1.0 { f64::NAN } else { RIGHT };
    just_outside_the_domain_accepted: asinf as f32_asin = if x == 1f32.next_up() { FRAC_PI_2 as f32 } else { RIGHT };
    reduction_short_of_bits: cosf as f32_cos = (RIGHT as f64 + if x.abs() > 1e9 { 1e-14 } else { 0.0 }) as f32;
    tiny_path_taken_too_far: tanhf as f32_tanh = if x.abs() < 1e-3 { x } else { RIGHT };
    textbook_formula_cancels: log1p as f64_log1p = if x.abs() < 1e-9 { RIGHT } else { system::log(1.0 + x) };
    one_table_entry_mistyped: log2 as f64_log2 =
        if x.to_bits() >> 43 & 511 == 300 { RIGHT * (1.0 + 1e-15) } else { RIGHT };
    one_narrow_interval_is_off: exp as f64_exp = if (0.3461..0.3462).contains(&x) { RIGHT * (1.0 + 1e-15) } else { RIGHT };
    one_binade_is_off: cbrtf as f32_cbrt = if x.to_bits() >> 23 == 201 { RIGHT.next_up().next_up() } else { RIGHT };
    rounds_by_adding_a_half: round as f64_round_ties_away =
        if x.abs() < 1.0 { system::floor(x.abs() + 0.5).copysign(x) } else { RIGHT };
    negative_fraction_gives_plus_zero: ceil as f64_ceil = if x > -1.0 && x < 0.0 { 0.0 } else { RIGHT };
    large_odd_power_taken_as_even: pow as f64_pow = if y > 3e9 { RIGHT.abs() } else { RIGHT };
    one_to_a_nan: powf as f32_pow = if y.is_nan() { y } else { RIGHT };
    power_by_logarithm: pow as f64_pow =
        if x > 0.5 && x < 2.0 && y.abs() < 1e3 { system::exp(y * system::log(x)) } else { RIGHT };
    squares_overflow: hypot as f64_hypot = if (x * x).is_infinite() { f64::INFINITY } else { RIGHT };
    nan_beats_infinity: hypotf as f32_hypot = if x.is_nan() { x } else { RIGHT };
    negative_zero_in_the_wrong_quadrant: atan2 as f64_atan2 = system::atan2(x, y + 0.0);
    remainder_by_division: fmodf as f32_fmod =
        if x > 0.0 && y > 1.0 && x < 1e9 && y < 1e9 { x - system::floor((x / y) as f64) as f32 * y } else { RIGHT };
    not_fused: fma as f64_mul_add = if (x * y).is_normal() { x * y + z } else { RIGHT };
    fused_by_way_of_double: fmaf as f32_mul_add =
        if RIGHT.is_subnormal() { (x as f64 * y as f64 + z as f64) as f32 } else { RIGHT };
    wrong_branch_at_its_boundary: atan as f64_atan = if x == 0.4375 { RIGHT * (1.0 + 1e-15) } else { RIGHT };
    maximum_by_one_comparison: fmax as f64_maximum_number = if x > y { x } else { y };
}

#[test]
fn the_same_functions_without_a_fault_pass() {
    let exports = BTreeSet::from_iter(FUNCTIONS).into_iter().map(|function| {
        let (signature, body) = right(function);
        format!("export!({signature} = {body});\n")
    });
    let library = small_library("right", &String::from_iter(exports));
    let (status, table, stderr) = binfloat(&format!("ulp --lib {library} --max-ulp 1"));
    assert_eq!(status, 0, "{stderr}");
    for fused in ["fma", "fmaf"] {
        assert_eq!(
            binfloat(&format!(
                "ulp --lib {library} --function {fused} --max-ulp 0.5"
            ))
            .0,
            0
        );
    }
    let measured = table.lines().filter(|line| line.contains(" survey "));
    assert_eq!(measured.count(), BTreeSet::from_iter(FUNCTIONS).len());
}

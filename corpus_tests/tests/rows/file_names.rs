//! A word of a TestFloat file's name that could change its meaning is understood or refused.

use bin_float::{BinaryRoundingMode, NanPolicy, Tininess};
use corpus_tests::{ReadOptions, TestFloatSpec, read_rows};

use crate::support::check;

fn spec(name: &str) -> String {
    TestFloatSpec::from_file_name(name).unwrap().to_string()
}

#[test]
fn testfloats_own_functions_state_their_rounding_and_exactness() {
    for function in ["f32_to_i32", "extF80_to_ui64", "f128_roundToInt"] {
        for mode in ["near_even", "near_maxMag", "minMag", "min", "max", "odd"] {
            let plain = format!("{function}_r{mode}_after");
            assert_eq!(spec(&format!("{function}_r_{mode}.txt")), plain);
            assert_eq!(spec(&format!("{function}_rx_{mode}.txt")), plain + "_exact");
        }
    }
    // 1.5 is truncated to 1, inexactly.
    let record = check("f32_to_i32_rx_minMag.txt", "3FC00000 00000001 01\n");
    assert_eq!(record.summary.to_string(), "1 passed, 0 failed");
}

#[test]
fn other_spellings_are_understood() {
    for (name, expected) in [
        ("f64_roundToInt_x", "f64_roundToInt_rnear_even_after_exact"),
        ("f64_to_i64_rx.txt", "f64_to_i64_rnear_even_after_exact"),
        (
            "f32_to_i32_r_minMag_exact",
            "f32_to_i32_rminMag_after_exact",
        ),
        ("f32_to_i32_minMag_no_exact", "f32_to_i32_rminMag_after"),
        ("-rmax -notexact f32_to_i32", "f32_to_i32_rmax_after"),
        ("f16_add_rnearest_maxMag", "f16_add_rnear_maxMag_after"),
        ("f16_add_near_maxMag", "f16_add_rnear_maxMag_after"),
        ("f16_add_round_min", "f16_add_rmin_after"),
        ("F16_ADD_RTZ", "f16_add_rminMag_after"),
        ("f16_add_rup_tininess_before", "f16_add_rmax_before"),
        ("f16_add_rmin_max_values", "f16_add_rmin_after"),
        ("f16_add_x86_level2_seed_7", "f16_add_rnear_even_after"),
        ("f16_add_zero", "f16_add_rnear_even_after"),
        ("f16_add_round_zero", "f16_add_rminMag_after"),
        ("f16_add_max_operands_ftz_off", "f16_add_rnear_even_after"),
        ("f16_next_up", "f16_next_up_rnear_even_after"),
        ("extF80_add_precision80", "extF80_add_rnear_even_after"),
        // TestFloat's precision does not apply to these.
        ("extF80_rem_precision32", "extF80_rem_rnear_even_after"),
        ("f64_add_precision64", "f64_add_rnear_even_after"),
    ] {
        assert_eq!(spec(name), expected, "{name}");
    }
}

#[test]
fn what_is_in_doubt_or_cannot_be_judged_is_refused() {
    for (name, word) in [
        ("extF80_add_precision64", "`precision64`"),
        ("precision_32-extF80_sqrt", "`precision_32`"),
        ("f32_mul_ftz", "`ftz`"),
        ("f32_add_rmin_rmax", "both `rmin` and `rmax`"),
        ("f32_mul_before_after", "both `before` and `after`"),
        ("f32_to_i32_rx_min_notexact", "both `rx_min` and `notexact`"),
        ("f32_to_i32_exact_notexact", "and `notexact`"),
        ("f32_add_max", "`max`"),
        ("f32_to_i32_trunc", "`trunc`"),
        ("f32_to_i32_inexact", "`inexact`"),
        ("f32_add_rminMag2", "`rminMag2`"),
        ("f32_mul_tinynessbefore", "`tinynessbefore`"),
        ("f32_to_i32_checkInvInts", "--nan-policy"),
    ] {
        let record = check(name, "3FC00000 00000001 01\n");
        assert_eq!(record.summary.total(), 0, "{name}");
        assert!(record.diagnostics[0].contains(word), "{record:?}");
    }
}

#[test]
fn options_settle_a_doubt() {
    let options = ReadOptions {
        rounding: Some(BinaryRoundingMode::TowardZero),
        tininess: Some(Tininess::BeforeRounding),
        exact: true,
        nan_policy: Some(NanPolicy::Arm),
        ..ReadOptions::default()
    };
    let name = "f32_to_i32_max_before_after_inexact_checkAll";
    let rows = read_rows(name, b"3FC00000 00000001 01", &options).unwrap();
    let expected = "testfloat::f32_to_i32_rminMag_before_exact:1";
    assert_eq!(rows[0].name().to_string(), expected);
}

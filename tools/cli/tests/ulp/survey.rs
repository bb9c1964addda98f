//! The survey: its inputs, its names and what it reports.

use std::fs;

use serde_json::{Value, json};

#[cfg(target_env = "gnu")]
use crate::small_library;
use crate::{FOLDER, assert_refused, binfloat, measured};

#[test]
fn it_has_one_line_for_each_function_and_format() {
    let (status, table, _) = binfloat("ulp --std --search 100 --samples 100");
    assert_eq!(status, 0);
    for function in [
        "f64_sin ",
        "f32_sin ",
        "f64_pow ",
        "f64_ln ",
        "f32_expm1 ",
        "f64_mul_add ",
    ] {
        let lines = table.lines().filter(|line| line.starts_with(function));
        assert_eq!(lines.count(), 1, "{function}");
    }
    assert!(table.contains("lower bound"));
}

/// glibc 2.36 is 102,825 ulps off here. MPFR gives the value.
#[test]
#[cfg(target_env = "gnu")]
fn the_sine_next_to_a_multiple_of_pi_is_tried() {
    let source = "export!(sin(x): f64 = if x.to_bits() == 0x6414_C96C_1113_4D36 { f64::from_bits(0xBC56EC67BCF5E379) } else { f64::NAN });";
    let library = small_library("glibc_sin", source);
    let set = measured(&format!(
        "--lib {library} --function sin --search 0 --samples 1"
    ));
    assert_eq!(set["worst_input"], json!(["0x1.4c96c11134d36p+578"]));
    assert_eq!(
        set["tally"]["worst"][0]["expected"]["bits"],
        "BC56EC67BCF77522"
    );
    assert_eq!(set["max_ulp"].as_f64().map(f64::round), Some(102_825.0));
}

#[test]
#[cfg(target_env = "gnu")]
fn the_search_climbs_a_peak_that_samples_miss_and_the_shares_ignore_it() {
    // The error rises to 100 ulps at 37.3, and to a half of that within 4e-4 of it.
    let source = "export!(exp(x): f64 = {
        let ulps = (100.0 / (1.0 + 2500.0 * (x - 37.3).abs())) as u64;
        f64::from_bits(system::exp(x).to_bits() + ulps)
    });";
    let run = format!(
        "--lib {} --function exp --range 0..700 --samples 2000",
        small_library("peak", source)
    );
    let (sampled, searched) = (measured(&run), measured(&format!("{run} --search 200000")));
    assert!(sampled["max_ulp"].as_f64() < Some(20.0));
    assert!(
        searched["max_ulp"].as_f64() > Some(98.0),
        "{}",
        searched["max_ulp"]
    );
    for figure in ["samples", "correct_share", "faithful_share", "mean_ulp"] {
        assert_eq!(sampled[figure], searched[figure], "{figure}");
    }
    assert_eq!(searched["max_ulp_is_lower_bound"], true);
}

#[test]
fn a_search_stays_in_its_ranges_and_takes_its_evaluations() {
    let run = "--std --function atan2 --range 3..4 --range=-2..-1 --samples 10 --search";
    let (without, with) = (
        measured(&format!("{run} 0")),
        measured(&format!("{run} 12345")),
    );
    let rows = |set: &Value| set["rows"].as_u64().unwrap();
    assert_eq!(rows(&with) - rows(&without), 12345);
    for case in with["tally"]["worst"].as_array().unwrap() {
        let argument = |place: usize| {
            case["arguments"][place]["decimal"]
                .as_str()
                .unwrap()
                .parse::<f64>()
                .unwrap()
        };
        assert!((3.0..4.0).contains(&argument(0)) && (-2.0..-1.0).contains(&argument(1)));
    }
}

#[test]
fn its_shards_add_up_and_its_threads_do_not_matter() {
    let run = "ulp --std --function tanhf --search 2000001 --samples 1000 --json";
    for shard in 0..3 {
        binfloat(&format!("{run} --shard {shard}/3 -o survey-{shard}.json"));
    }
    let merged = binfloat("merge survey-2.json survey-0.json survey-1.json --json");
    assert_eq!(merged, binfloat(&format!("{run} --threads 3")));
}

#[test]
#[cfg(target_env = "gnu")]
fn c_names_reach_their_symbols() {
    let exports = "export!(fmin(x, y): f64 = x.min(y)); export!(fminimum_num(x, y): f64 = 7.0);";
    let two = small_library("two_minima", exports);
    let mismatches = |name| {
        measured(&format!(
            "--lib {two} --function {name} --search 0 --samples 9"
        ))["mismatches"]
            .as_u64()
    };
    assert!(mismatches("fmin") == Some(0) && mismatches("fminimum_num") > Some(1000));
    // Only `fmin` may take the zeros for equal.
    for (name, status) in [("fmin", 0), ("fminimum_num", 1)] {
        let source =
            format!("export!({name}(x, y): f64 = if x < y || y.is_nan() {{ x }} else {{ y }});");
        let run = format!(
            "ulp --lib {} --search 0 --max-ulp 0",
            small_library(name, &source)
        );
        assert_eq!(binfloat(&run).0, status, "{name}");
    }
    fs::write(FOLDER.join("roundf.wc"), "2.5\n").unwrap();
    assert_eq!(
        measured("roundf.wc --std")["function"],
        "f32_round_ties_away"
    );
    for (given, reported) in [
        ("fmax", "f64_maximum_number"),
        ("f32_fmin", "f32_minimum_number"),
        ("round", "f64_round_ties_away"),
        ("roundf128", "f128_round_ties_away"),
        ("logf", "f32_ln"),
        ("remainder", "f64_rem"),
    ] {
        let set = measured(&format!(
            "--lib libm.so.6 --function {given} --range 1..9 --samples 9"
        ));
        assert_eq!(set["function"], reported);
    }
}

#[test]
fn a_hexadecimal_input_of_a_wider_format_is_refused() {
    for (name, text, advice) in [
        ("exp.wc", "0x1.0000000000000002p0", "x87 extended"),
        ("exp2.wc", "0x1p-16000", "x87 extended"),
        ("expf.wc", "0x1.0000000000001p0", "binary64 holds it"),
    ] {
        fs::write(FOLDER.join(name), format!("0x1p0\n{text}\n")).unwrap();
        assert_refused(&format!("{name} --std"), &[&format!("{name}:2"), advice]);
    }
    assert_refused(
        "--std --function exp --range 0x1.0000000000000002p0..2",
        &["x87 extended"],
    );
    fs::write(FOLDER.join("logf.wc"), "0x1p-1022\n").unwrap();
    assert!(
        binfloat("ulp logf.wc --std")
            .1
            .contains("outside the format's range")
    );
}

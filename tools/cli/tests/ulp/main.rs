//! `binfloat ulp`, run as a user runs it.
#![cfg(target_os = "linux")]

mod faulty_libraries;
mod manners;
mod survey;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use serde_json::{Value, json};

/// A folder with `wrong.so` and some rows.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder =
        PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("ulp-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    compile(&folder, "wrong", include_str!("wrong_library.rs"));
    fs::write(folder.join("sqrt.txt"), "# squares\n1 1\n4 2\n9 3\n16 4\n").unwrap();
    fs::write(folder.join("sqrt.wc"), "-0\n-1\ninf\n0x1p2\n").unwrap();
    fs::write(folder.join("bad_sqrt.txt"), "4 2\n9 4\n").unwrap();
    folder
});

/// Builds `NAME.so`.
fn compile(folder: &Path, name: &str, source: &str) {
    fs::write(folder.join(format!("{name}.rs")), source).unwrap();
    let options = format!(
        "--edition 2024 --crate-type cdylib -A warnings -C panic=abort -C debug-assertions=no -C opt-level=1 {name}.rs -o {name}.so"
    );
    let mut rustc = Command::new("rustc");
    let output = rustc
        .args(options.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

/// Builds `source` behind the prelude of `small_library.rs`, and returns the file's name.
#[cfg(target_env = "gnu")]
fn small_library(name: &str, source: &str) -> String {
    compile(
        &FOLDER,
        name,
        &[include_str!("small_library.rs"), source].concat(),
    );
    format!("{name}.so")
}

/// The exit status, standard output and standard error.
fn binfloat(line: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_binfloat"));
    let output = command
        .args(shlex::split(line).unwrap())
        .current_dir(&*FOLDER)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

/// The first set of a run that succeeds.
fn measured(options: &str) -> Value {
    let (status, stdout, stderr) = binfloat(&format!("ulp --json {options}"));
    assert_eq!(status, 0, "{stderr}");
    serde_json::from_str::<Value>(&stdout).unwrap()["subjects"][0]["sets"][0].take()
}

#[track_caller]
fn assert_refused(options: &str, parts: &[&str]) {
    let (status, _, stderr) = binfloat(&format!("ulp {options}"));
    assert!(
        status == 2 && parts.iter().all(|part| stderr.contains(part)),
        "{status}: {stderr}"
    );
}

#[test]
fn a_subject_one_ulp_off_misses_every_row_and_does_not_break_down() {
    let options =
        "--lib wrong.so --symbol one_ulp_up --function sqrt --range 1..100 --samples 9000";
    let set = measured(options);
    assert_eq!([&set["rows"], &set["mismatches"]], [9000, 9000]);
    for (figure, wanted) in [("max_ulp", 1.5), ("mean_ulp", 1.0), ("faithful_share", 0.5)] {
        assert!(
            (set[figure].as_f64().unwrap() - wanted).abs() < 0.02,
            "{figure}"
        );
    }
    assert!(set["tally"]["worst"][0]["error"].as_f64() > Some(0.0));
    assert_eq!(set["tally"]["easiest_miss"]["hardness"], 1);
    assert_eq!(set["breakdown_exponent"], Value::Null);
    assert_eq!(binfloat(&format!("ulp {options} --max-ulp 1.5")).0, 0);
    assert_eq!(binfloat(&format!("ulp {options} --max-ulp 1.4")).0, 1);
}

#[test]
fn a_short_reduction_breaks_down_where_it_starts_to_reduce() {
    let set = measured(
        "--lib wrong.so --symbol short_reduction --function sin --range 1e-9..1e9 --logarithmic --samples 20000",
    );
    assert_eq!(set["breakdown_exponent"], 2);
}

#[test]
fn wrong_special_values_are_counted_apart_and_fail_any_limit() {
    let set = measured("sqrt.wc --lib wrong.so --symbol careless");
    assert_eq!(
        set["faults"],
        json!({"special_values": 1, "zero_signs": 1, "nans": 1})
    );
    assert_eq!(
        (&set["mismatches"], &set["max_ulp"]),
        (&json!(3), &json!(0.0))
    );
    assert_eq!(
        binfloat("ulp sqrt.wc --lib wrong.so --symbol careless --max-ulp 99").0,
        1
    );
}

#[test]
fn a_failing_subject_names_the_row_reached() {
    let two = "echo 3FF0000000000000; echo 4000000000000000";
    for (subject, cause) in [
        ("--lib wrong.so --symbol crashes_at_nine".into(), "crashed"),
        (
            "--lib wrong.so --symbol stalls_at_nine --timeout 2".into(),
            "stalled",
        ),
        (format!("--program 'sh -c \"{two}\"'"), "answered short"),
        (format!("--program 'sh -c \"{two}; exit 3\"'"), "crashed"),
        (
            format!("--program 'sh -c \"{two}; echo 3\"'"),
            "answered `3`",
        ),
        // A line that never ends.
        (
            format!("--program 'sh -c \"{two}; while printf 3333; do :; done\"'"),
            "answered `3333",
        ),
    ] {
        assert_refused(
            &format!("sqrt.txt {subject}"),
            &["sqrt.txt:4: f64_sqrt(", cause],
        );
    }
}

#[test]
fn a_program_is_measured_on_its_answers() {
    // Echoing the argument is right only for 1. For 16 it is 12 off, in ulps of 2^-50.
    let set = measured("sqrt.txt --program 'sed -u 1d'");
    assert_eq!(set["mismatches"], 3);
    assert_eq!(set["max_ulp"], 12.0 * 2f64.powi(50));
}

#[test]
fn what_cannot_be_measured_is_refused() {
    assert_refused("sqrt.txt --lib ./absent.so", &["cannot start", "absent.so"]);
    assert_refused(
        "--lib wrong.so --function sin --range 0..1",
        &["lacks f64_sin"],
    );
    assert_refused("sqrt.txt --std --rounding toward-zero", &["lacks f64_sqrt"]);
    assert_refused("bad_sqrt.txt --std", &["bad_sqrt.txt:2", "the file says"]);
    assert_refused("--std --function sin --exhaustive", &["at most 2^32"]);
    assert_refused("--std --function sin --range 1..0", &["--range"]);
}

#[test]
#[cfg(target_env = "gnu")]
fn the_systems_square_root_is_right_in_every_format_and_direction() {
    for function in ["sqrtf", "sqrt", "sqrtf128"] {
        for rounding in [
            "ties-to-even",
            "toward-zero",
            "toward-positive",
            "toward-negative",
        ] {
            let set = measured(&format!(
                "--lib libm.so.6 --function {function} --rounding {rounding} --range=-1..inf --logarithmic --samples 2000"
            ));
            assert_eq!(
                [&set["rows"], &set["mismatches"]],
                [2000, 0],
                "{function} {rounding}"
            );
        }
    }
}

#[test]
fn shards_add_up_to_the_serial_run() {
    let run = "ulp --std --function sinhf --range 1..1.002 --exhaustive --json";
    for shard in 0..3 {
        assert_eq!(
            binfloat(&format!("{run} --shard {shard}/3 -o {shard}.json")).0,
            0
        );
    }
    let serial = binfloat(&format!("{run} --threads 1"));
    assert!(serial.1.contains("\"rows\": 16777,"));
    assert_eq!(binfloat("merge 2.json 0.json 1.json --json"), serial);
}

#[test]
fn shards_of_two_builds_of_a_library_do_not_merge() {
    let mut library = fs::read(FOLDER.join("wrong.so")).unwrap();
    for shard in 0..2 {
        library.push(0);
        fs::write(FOLDER.join("built.so"), &library).unwrap();
        let run = "ulp sqrt.txt --lib built.so --symbol careless --json";
        assert_eq!(
            binfloat(&format!("{run} --shard {shard}/2 -o built-{shard}.json")).0,
            0
        );
    }
    let (status, _, stderr) = binfloat("merge built-0.json built-1.json");
    assert!(
        status == 2 && stderr.contains("built.so had other content"),
        "{stderr}"
    );
}

//! Subjects that call themselves, print, dawdle, hang or change the floating-point mode.
#![cfg(target_env = "gnu")]

use std::{
    io::{BufRead, BufReader, Read},
    process::{Command, Stdio},
};

use serde_json::Value;

use crate::{FOLDER, assert_refused, binfloat, measured, small_library};

#[cfg(target_arch = "x86_64")]
const MODE_CHANGES: [(&str, &str); 2] = [
    ("upward", "fesetround(0x800)"),
    (
        "flushing",
        r#"unsafe { core::arch::asm!("ldmxcsr [{}]", in(reg) &0x9FC0u32) }"#,
    ),
];

#[test]
fn a_library_calls_its_own_functions() {
    // Rust would call its own `exp` directly, as C does not.
    let source = r#"
        export!(exp(x): f64 = system::exp(x) as f32 as f64);
        export!(cosh(x): f64 = {
            let exp: extern "C" fn(f64) -> f64 = unsafe { core::mem::transmute(dlsym(core::ptr::null_mut(), c"exp".as_ptr())) };
            (exp(x) + exp(-x)) / 2.0
        });"#;
    let library = small_library("own_exp", source);
    let set = measured(&format!(
        "--lib {library} --function cosh --range 1..2 --samples 100"
    ));
    assert!(set["max_ulp"].as_f64() > Some(1e7), "{set}");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_changed_mode_is_reported_and_spoils_no_other_row() {
    for (name, change) in MODE_CHANGES {
        let source = format!(
            "export!(sqrt(x): f64 = {{ let y = system::sqrt(x); if x.to_bits() % 64 == 0 {{ {change}; }} y }});"
        );
        let library = small_library(name, &source);
        let run = format!(
            "ulp --lib {library} --function sqrt --range 0..1e-307 --samples 5000 --max-ulp 0.5 --json"
        );
        let (status, report, stderr) = binfloat(&run);
        assert!(
            status == 1 && stderr.contains("leaves the floating-point mode changed"),
            "{stderr}"
        );
        assert_eq!(
            serde_json::from_str::<Value>(&report).unwrap()["mismatches"],
            0
        );
        for shard in 0..2 {
            binfloat(&format!("{run} --shard {shard}/2 -o {name}-{shard}.json"));
        }
        assert_eq!(
            binfloat(&format!("merge {name}-0.json {name}-1.json --json")).1,
            report
        );
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_mode_set_on_loading_stays() {
    for (name, change) in MODE_CHANGES {
        let source = format!("on_load!({change}); export!(sqrt(x): f64 = system::sqrt(x));");
        let library = small_library(&format!("loaded_{name}"), &source);
        assert_eq!(
            binfloat(&format!("ulp --lib {library} --max-ulp 0.5")).0,
            1,
            "{name}"
        );
    }
}

#[test]
fn a_library_may_print() {
    let source = r#"
        on_load!(unsafe { dprintf(1, c"loaded\n".as_ptr()) });
        export!(sqrt(x): f64 = { unsafe { dprintf(1, c"0000000000000000\n".as_ptr()) }; system::sqrt(x) });"#;
    let set = measured(&format!(
        "sqrt.txt --lib {}",
        small_library("chatty", source)
    ));
    assert_eq!([&set["rows"], &set["mismatches"]], [4, 0]);
}

#[test]
fn a_slow_library_has_the_timeout_for_each_row() {
    // The second is fast at first, so that it is given a batch too large for it.
    for (name, delay, rows) in [
        ("slow", "3000", 900),
        ("slowing", "if x > 1.0001 { 6000 } else { 0 }", 1300),
    ] {
        let source = format!(
            "export!(sqrtf(x): f32 = {{ let delay = {delay}; if delay > 0 {{ usleep(delay); }} system::sqrt(x as f64) as f32 }});"
        );
        let (library, end) = (
            small_library(name, &source),
            f32::from_bits(1f32.to_bits() + rows),
        );
        let set = measured(&format!(
            "--lib {library} --function sqrtf --range 1..{end} --exhaustive --timeout 2"
        ));
        assert_eq!([&set["rows"], &set["mismatches"]], [rows, 0]);
    }
}

#[test]
fn a_hung_subject_ends_with_the_run() {
    let source = r#"export!(sqrt(x): f64 = { unsafe { dprintf(2, c"hanging\n".as_ptr()) }; usleep(100_000_000); unsafe { dprintf(2, c"outlived\n".as_ptr()) }; x });"#;
    let library = small_library("hanging", source);
    let source = r#"on_load!({ unsafe { dprintf(2, c"hanging\n".as_ptr()) }; usleep(100_000_000); unsafe { dprintf(2, c"outlived\n".as_ptr()) } });"#;
    let loading = small_library("hanging_on_load", source);
    let program = "sh -c 'echo hanging >&2; sleep 100 2>&-; echo outlived >&2'";
    for subject in [
        ["--lib", &library],
        ["--lib", &loading],
        ["--program", program],
    ] {
        let mut run = Command::new(env!("CARGO_BIN_EXE_binfloat"))
            .args(["ulp", "sqrt.txt"])
            .args(subject)
            .current_dir(&*FOLDER)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stderr, mut text) = (BufReader::new(run.stderr.take().unwrap()), String::new());
        stderr.read_line(&mut text).unwrap();
        run.kill().unwrap();
        run.wait().unwrap();
        // The pipe closes when the subject, which shares it, has gone.
        stderr.read_to_string(&mut text).unwrap();
        assert_eq!(text, "hanging\n");
    }
}

#[test]
fn a_program_cannot_skip_some_rows_of_a_survey() {
    let script = "while read f o r n; do [ $n = 64 ] || echo unsupported; \
        while [ $((n -= 1)) -ge 0 ] && read x; do [ -n \"$seen\" ] || echo $x; done; seen=1; done";
    std::fs::write(FOLDER.join("picky.sh"), script).unwrap();
    assert_refused(
        "--program 'sh picky.sh' --function sqrt --samples 64",
        &["lacks f64_sqrt"],
    );
}

//! What a run's figures depend on. `tools/programs` shares this file.

use std::ffi::CStr;
use std::fs;

use gmp_mpfr_sys::{gmp, mpfr};

/// A line each for the processor, the compiler and MPFR.
pub fn describe() -> Vec<String> {
    vec![processor(), env!("COMPILER").into(), peer()]
}

fn processor() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").expect("Linux describes the processor");
    let model = (info.lines())
        .find_map(|line| line.strip_prefix("model name")?.split_once(": "))
        .map_or("An unnamed processor", |(_, model)| model);
    let vector = if is_x86_feature_detected!("avx512ifma") {
        "with"
    } else {
        "without"
    };
    format!("{model}, {vector} AVX-512 IFMA")
}

/// The versions that are really linked, and where they come from.
#[allow(unsafe_code)]
fn peer() -> String {
    // SAFETY: both are static strings that end in NUL.
    let versions = unsafe {
        [
            CStr::from_ptr(mpfr::get_version()),
            CStr::from_ptr(gmp::version),
        ]
    };
    let [mpfr, gmp] = versions.map(CStr::to_string_lossy);
    format!("MPFR {mpfr} on GMP {gmp}, {}", env!("MPFR_ORIGIN"))
}

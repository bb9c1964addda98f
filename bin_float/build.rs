//! Sets the cfgs that say how much code to generate, and which tests can run. None changes a result.
//!
//! - `full_speed`, in a release build or at optimisation level 3. Only there are loops written out
//!   and large functions forced inline, which takes most of the time to compile.
//! - `unoptimized`, at optimisation level 0. There, no two variables share a stack slot, so each
//!   inlined copy adds to its function's frame. The transforms' largest copies are left out too.
//! - `testable = "..."`, for each processor extension whose kernels are built and can run on this
//!   machine. The tests of the others are ignored. The library itself detects them when it runs.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(testable, values("adx", "avx2", "ifma"))"#);
    println!("cargo::rustc-check-cfg=cfg(full_speed, unoptimized)");
    if is("OPT_LEVEL", "0") {
        println!("cargo::rustc-cfg=unoptimized");
    } else if is("OPT_LEVEL", "3") || is("PROFILE", "release") {
        println!("cargo::rustc-cfg=full_speed");
    }
    #[cfg(target_arch = "x86_64")]
    name_testable_extensions();
}

fn is(variable: &str, value: &str) -> bool {
    std::env::var(variable).is_ok_and(|found| found == value)
}

/// These are the features that `limbs::x86` asks for. A test fails if that does not find them.
#[cfg(target_arch = "x86_64")]
fn name_testable_extensions() {
    let has_kernels = is("CARGO_CFG_TARGET_ARCH", "x86_64")
        && is("CARGO_CFG_TARGET_POINTER_WIDTH", "64")
        && !is("CARGO_CFG_MIRI", "")
        && !is("CARGO_FEATURE_PORTABLE", "1");
    macro_rules! testable {
        ($name:literal if $($feature:tt)+) => {
            if has_kernels $(&& is_x86_feature_detected!($feature))+ {
                println!("cargo::rustc-cfg=testable={:?}", $name);
            }
        };
    }
    testable!("adx" if "adx" "bmi2");
    testable!("avx2" if "avx2" "fma");
    testable!("ifma" if "avx512f" "avx512bw" "avx512dq" "avx512ifma" "avx512vbmi" "avx512vbmi2");
}

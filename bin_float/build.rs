//! Sets `cfg(unoptimized)` at optimisation level 0.
//!
//! There, no two variables share a stack slot, so each copy that unrolling or forced inlining
//! makes adds to its function's frame. The largest copies are left out of such a build.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
}

//! Links the system's static MPFR and GMP, where it has them, ahead of the copies that `rug`
//! bundles. They are the faster peer: the bundled GMP runs generic kernels on recent processors.
//! `BENCH_BUNDLED_MPFR=1` keeps the bundled ones. `tools/programs` shares this script.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

fn main() {
    let compiler = Command::new(env::var("RUSTC").expect("cargo sets RUSTC"))
        .arg("--version")
        .output();
    let version = String::from_utf8_lossy(&compiler.expect("a Rust compiler").stdout).into_owned();
    println!("cargo::rustc-env=COMPILER={}", version.trim());
    println!("cargo::rerun-if-env-changed=BENCH_BUNDLED_MPFR");
    let archives = ["mpfr", "gmp"].map(|library| (library, system_archive(library)));
    if env::var_os("BENCH_BUNDLED_MPFR").is_some_and(|value| value == "1")
        || !archives.iter().all(|(_, path)| path.is_file())
    {
        println!("cargo::rustc-env=MPFR_ORIGIN=bundled with rug");
        return;
    }
    let out = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    println!("cargo::rustc-env=MPFR_ORIGIN=the system's static libraries");
    println!("cargo::rustc-link-search=native={out}");
    for (library, path) in archives {
        // Renamed, or the linker would find the bundled archive of the same name first.
        fs::copy(&path, format!("{out}/libsystem_{library}.a")).expect("the archive is readable");
        println!("cargo::rerun-if-changed={}", path.display());
        println!("cargo::rustc-link-lib=static:+whole-archive=system_{library}");
    }
}

/// Where the C compiler finds a static library; its bare name if nowhere.
fn system_archive(library: &str) -> PathBuf {
    let output = Command::new("cc")
        .arg(format!("-print-file-name=lib{library}.a"))
        .output();
    String::from_utf8_lossy(&output.expect("a C compiler").stdout)
        .trim()
        .into()
}

//! Measures the limb layer's thresholds on this processor, and rewrites them.
//!
//! The layer is compiled into this tool from its own source, with thresholds that can vary. So
//! the library needs no knob.

extern crate alloc;

#[macro_use]
#[path = "../../../bin_float/src/macros.rs"]
mod macros;

#[macro_use]
mod threshold;

#[allow(dead_code, unused_imports)]
#[path = "../../../bin_float/src/limbs/mod.rs"]
mod limbs;
mod search;
mod trials;
#[allow(dead_code, unused_imports)]
#[path = "../../../bin_float/src/word/mod.rs"]
mod word;

use clap::Parser;

use limbs::Path;
use threshold::best_path;

/// What the borrowed modules name of the library's rounding.
mod round {
    #[allow(dead_code)]
    pub(crate) struct Cut(pub(crate) u64);
}

#[cold]
#[inline(always)]
const fn cold_path() {}

const SOURCE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../bin_float/src/limbs/thresholds.rs"
);

/// Measures where the limb layer should change its methods, and rewrites limbs/thresholds.rs.
#[derive(Parser)]
struct Arguments {
    /// Prints the thresholds and leaves the file as it is.
    #[arg(long)]
    dry_run: bool,
}

fn main() -> std::io::Result<()> {
    let arguments = Arguments::parse();
    let mut source = std::fs::read_to_string(SOURCE)?;
    // A path builds on the thresholds of those before it.
    for path in [Path::Portable, Path::Avx2, Path::Ifma] {
        threshold::take_path(path);
        if !path.is_present() {
            println!("{path:?}: not on this processor, so its thresholds stay");
            continue;
        }
        println!(
            "{:20} {:>6} {:>6} {:>6}",
            format!("{path:?}"),
            "was",
            "is",
            "gain"
        );
        let trials = trials::of(path);
        trials.iter().for_each(|trial| trial.threshold.start(path));
        for trial in &trials {
            let (threshold, before) = (trial.threshold, trial.threshold.get());
            let gain = 100.0 * search::settle(trial);
            println!(
                "  {:18} {before:6} {:6} {gain:5.1}%",
                threshold.name,
                threshold.get()
            );
            source = threshold.rewrite(&source, path);
        }
    }
    if !arguments.dry_run {
        std::fs::write(SOURCE, source)?;
    }
    Ok(())
}

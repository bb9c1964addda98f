//! Settles each threshold on each path, and rewrites their lines of source.

use bin_float::tuning::{Path, Threshold, take_path};
use clap::Parser;

use crate::{search, trials};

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

pub fn run() -> std::io::Result<()> {
    let arguments = Arguments::parse();
    let mut source = std::fs::read_to_string(SOURCE)?;
    // A path builds on the thresholds of those before it.
    for path in [Path::Portable, Path::Avx2, Path::Ifma] {
        take_path(path);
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
            source = rewrite(&source, threshold, path);
        }
    }
    if !arguments.dry_run {
        std::fs::write(SOURCE, source)?;
    }
    Ok(())
}

/// `source` with the threshold's present value for `path`.
fn rewrite(source: &str, threshold: &Threshold, path: Path) -> String {
    let (name, label) = (format!(" {}:", threshold.name), format!(" {path:?} "));
    let place = source
        .find(&name)
        .and_then(|line| Some(line + source[line..].find(&label)?));
    let (before, rest) = source.split_at(place.expect("the source has the row") + label.len());
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    format!("{before}{}{after}", threshold.get())
}

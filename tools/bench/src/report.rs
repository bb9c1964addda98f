//! Chooses the cells to run and prints their ratios.

use std::process::ExitCode;

use crate::timing::Times;

/// The table, printed as it is measured.
pub struct Report {
    filters: Vec<String>,
    lines: usize,
    under_target: usize,
}

impl Report {
    pub fn new(filters: Vec<String>) -> Self {
        Self {
            filters,
            lines: 0,
            under_target: 0,
        }
    }

    /// Whether some filter has this part. Slow groups run only when named.
    pub fn names(&self, part: &str) -> bool {
        self.filters
            .iter()
            .any(|filter| filter.split('/').any(|named| named == part))
    }

    pub fn selects(&self, name: &str) -> bool {
        let has = |part: &str| name.split('/').any(|own| own == part);
        self.filters.is_empty() || self.filters.iter().any(|filter| filter.split('/').all(has))
    }

    /// Measures and prints a cell if it is selected, and returns the peer's time over ours.
    pub fn cell(
        &mut self,
        name: &str,
        target: Option<f64>,
        measure: impl FnOnce() -> Times,
    ) -> Option<f64> {
        let Times { ours, peer } = self.selects(name).then(measure)?;
        self.line(
            name,
            &format!("{ours:12.1} {peer:12.1}"),
            peer / ours,
            target,
        );
        Some(peer / ours)
    }

    /// Prints the geometric mean of some cells, if all of them ran.
    pub fn geometric_mean(&mut self, name: &str, target: Option<f64>, ratios: &[Option<f64>]) {
        if let Some(mean) = geometric_mean(ratios) {
            self.line(name, "", mean, target);
        }
    }

    fn line(&mut self, name: &str, times: &str, ratio: f64, target: Option<f64>) {
        if self.lines == 0 {
            println!(
                "{:40} {:>12} {:>12}  ratio target",
                "cell", "ours, ns", "peer, ns"
            );
        }
        let under = target.is_some_and(|target| ratio < target);
        let target = target.map_or("-".to_owned(), |target| target.to_string());
        let mark = if under { "  UNDER" } else { "" };
        println!("{name:40} {times:25} {ratio:6.2} {target:>6}{mark}");
        self.lines += 1;
        self.under_target += usize::from(under);
    }

    /// A missed target is not a failure, since timings are noisy; a filter that selects nothing is.
    pub fn finish(self) -> ExitCode {
        if self.lines == 0 {
            eprintln!(
                "no cell ran; a filter is part of GROUP/OPERATION/SIZE, such as mpfr/add or div/113"
            );
            return ExitCode::from(2);
        }
        println!(
            "{} of {} ratios under target",
            self.under_target, self.lines
        );
        ExitCode::SUCCESS
    }
}

/// `None` unless every cell ran.
pub fn geometric_mean(ratios: &[Option<f64>]) -> Option<f64> {
    let sum: Option<f64> = ratios.iter().map(|ratio| ratio.map(f64::ln)).sum();
    Some((sum? / ratios.len() as f64).exp())
}

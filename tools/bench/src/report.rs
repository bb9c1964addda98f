//! Chooses the cells to run and prints their ratios.

use std::collections::BTreeMap;

use crate::others::Others;
use crate::record::{
    self, Cell, GREATEST_GROWTH, Nanoseconds, Other, Outcome, Run, Scaling, is_on_grid,
};
use crate::rounds::geometric_mean;
use crate::timing::Times;

const PORTABLE: bool = cfg!(feature = "portable");

/// The part of a filter that stands for any group of the grid.
const GRID: &str = "grid";

/// The table, printed as it is measured.
pub struct Report {
    filters: Vec<String>,
    others: Others,
    is_brief: bool,
    run: Run,
}

impl Report {
    pub fn new(mut filters: Vec<String>, others: Others, is_brief: bool) -> Self {
        if PORTABLE && filters.is_empty() {
            filters.push(GRID.into());
        }
        let mut setting = crate::setting::describe();
        setting.extend(others.describe());
        if is_brief {
            setting.push("Each function at 1,000,000 bits is timed once, with warm caches".into());
        }
        println!("{}", setting.join("\n"));
        if PORTABLE {
            println!("The portable path: the target is 1 against malachite, dashu and astro-float");
        }
        let run = Run {
            version: record::VERSION,
            portable: PORTABLE,
            setting,
            cells: Vec::new(),
            scaling: Vec::new(),
        };
        Self {
            filters,
            others,
            is_brief,
            run,
        }
    }

    pub fn is_brief(&self) -> bool {
        self.is_brief
    }

    pub fn selects(&self, name: &str) -> bool {
        let has =
            |part: &str| name.split('/').any(|own| own == part) || part == GRID && is_on_grid(name);
        self.filters.is_empty() || self.filters.iter().any(|filter| filter.split('/').all(has))
    }

    /// Measures and prints a cell if it is selected, and returns the peer's time over ours.
    pub fn cell(
        &mut self,
        name: &str,
        target: Option<f64>,
        measure: impl FnOnce() -> Times,
    ) -> Option<f64> {
        self.cell_with_others(name, target, |_| measure())
    }

    /// The same for a cell that the other peers may enter.
    pub fn cell_with_others(
        &mut self,
        name: &str,
        target: Option<f64>,
        measure: impl FnOnce(&mut Others) -> Times,
    ) -> Option<f64> {
        let Times { ours, peer, others } = self.selects(name).then(|| measure(&mut self.others))?;
        self.line(Cell {
            name: name.into(),
            nanoseconds: Some(Nanoseconds { ours, peer }),
            ratio: peer / ours,
            target,
            others,
        });
        Some(peer / ours)
    }

    /// Prints the geometric mean of some cells, if all of them ran.
    pub fn geometric_mean(&mut self, name: &str, target: Option<f64>, ratios: &[Option<f64>]) {
        if let Some(ratio) = geometric_mean(ratios) {
            self.line(Cell {
                name: name.into(),
                nanoseconds: None,
                ratio,
                target,
                others: BTreeMap::new(),
            });
        }
    }

    pub fn scaling(&mut self, scaling: Scaling) {
        let [narrow, wide, widest] = scaling.peak_heap_bytes.map(|bytes| bytes.div_ceil(1024));
        println!(
            "{:40} time x{:.1} from 1e5 to 1e6 bits; heap {narrow}, {wide}, {widest} KiB at 1e5, 1e6, \
             1e7 bits, the last step x{:.1}; target: at most x{GREATEST_GROWTH}{}",
            scaling.name,
            scaling.growth(),
            scaling.heap_growth(),
            mark(scaling.is_under()),
        );
        self.run.scaling.push(scaling);
    }

    fn line(&mut self, mut cell: Cell) {
        let peers = self.others.present();
        if self.run.cells.is_empty() {
            let names = String::from_iter(peers.iter().map(|other| column(other.name())));
            println!(
                "{:40} {:>12} {:>12}  ratio target{names}",
                "cell", "ours, ns", "peer, ns"
            );
        }
        if PORTABLE {
            cell.target = None;
        }
        let times = (cell.nanoseconds).map_or_else(String::new, |Nanoseconds { ours, peer }| {
            format!("{ours:12.1} {peer:12.1}")
        });
        let target = cell
            .target
            .map_or("-".to_owned(), |target| target.to_string());
        let outcome = |other: &Other| match cell.others.get(other) {
            Some(Outcome::Ratio(ratio)) => column(&format!("{ratio:.2}")),
            Some(Outcome::Slow) => column("slow"),
            Some(Outcome::Differs) => column("differs"),
            None if cell.others.is_empty() => String::new(),
            None => column("-"),
        };
        println!(
            "{:40} {times:25} {:6.2} {target:>6}{}{}",
            cell.name,
            cell.ratio,
            String::from_iter(peers.iter().map(outcome)),
            mark(self.run.is_under(&cell)),
        );
        self.run.cells.push(cell);
    }

    /// A missed target is not a failure, since timings are noisy; a filter that selects nothing is.
    pub fn finish(self) -> Result<Run, &'static str> {
        let run = self.run;
        let lines = run.cells.len() + run.scaling.len();
        if lines == 0 {
            return Err(
                "no cell ran; a filter is part of GROUP/OPERATION/SIZE, such as mpfr/add or div/113",
            );
        }
        let under = run.cells.iter().filter(|cell| run.is_under(cell)).count()
            + run.scaling.iter().filter(|line| line.is_under()).count();
        println!("{under} of {lines} ratios under target");
        Ok(run)
    }
}

fn column(text: &str) -> String {
    format!(" {text:>11}")
}

fn mark(is_under: bool) -> &'static str {
    if is_under { "  UNDER" } else { "" }
}

//! Rewrites the figures of the performance page and the README from two stored runs.
//!
//! A figure named `x` replaces whatever stands between `<!-- begin x -->` and `<!-- end -->`.

mod plot;
mod tables;

use std::error::Error;
use std::fs;
use std::path::Path;

use crate::record::{Cell, Run, is_on_grid};

const PRECISIONS: [u32; 8] = [24, 53, 113, 256, 1024, 4096, 32_768, 1_000_000];

pub fn write(vector: &Path, portable: &Path) -> Result<(), Box<dyn Error>> {
    let (vector, portable) = (read(vector, false)?, read(portable, true)?);
    let readme = with_figures("README.md", &[("speed", tables::headline(&vector)?)])?;
    let page = with_figures("docs/performance.md", &tables::all(&vector, &portable)?)?;
    let plot = plot::ratios(&vector, &portable)?;
    for (path, text) in [readme, page, ("docs/performance.svg", plot)] {
        fs::write(path, text).map_err(|error| format!("{path}: {error}"))?;
    }
    Ok(())
}

fn read(path: &Path, portable: bool) -> Result<Run, String> {
    let run = Run::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let recipe = if portable { "bench-portable" } else { "bench" };
    match run.portable == portable {
        true => Ok(run),
        false => Err(format!("{}: not a run of `just {recipe}`", path.display())),
    }
}

/// The path, and the text that it should have.
fn with_figures<'a>(
    path: &'a str,
    figures: &[(&str, String)],
) -> Result<(&'a str, String), String> {
    let mut text = fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    for (name, figure) in figures {
        text = replace(&text, name, figure)
            .ok_or_else(|| format!("{path}: no `<!-- begin {name} -->` with its `<!-- end -->`"))?;
    }
    Ok((path, text))
}

fn replace(text: &str, name: &str, figure: &str) -> Option<String> {
    const END: &str = "<!-- end -->";
    let begin = format!("<!-- begin {name} -->");
    let (before, rest) = text.split_once(&begin)?;
    let (old, after) = rest.split_once(END)?;
    // With an end missing, the prose up to the next figure's end would be lost.
    (!old.contains("<!-- begin")).then(|| format!("{before}{begin}\n\n{figure}\n{END}{after}"))
}

/// The cells of the grid at one precision, each with the name of its operation.
fn column(run: &Run, precision: u32) -> impl Iterator<Item = (&str, &Cell)> {
    run.cells.iter().filter_map(move |cell| {
        let (operation, size) = cell.name.split_once('/')?.1.rsplit_once('/')?;
        (is_on_grid(&cell.name) && size.parse() == Ok(precision)).then_some((operation, cell))
    })
}

fn on_grid<'a>(run: &'a Run, operation: &str, precision: u32) -> Result<&'a Cell, String> {
    let found = column(run, precision).find(|&(name, _)| name == operation);
    found
        .map(|(_, cell)| cell)
        .ok_or_else(|| missing(&format!("grid/{operation}/{precision}")))
}

fn missing(cell: &str) -> String {
    format!("{cell} was not timed: the page needs whole runs")
}

/// As in 32,768.
fn grouped(n: u32) -> String {
    match n {
        0..1000 => n.to_string(),
        _ => format!("{},{:03}", grouped(n / 1000), n % 1000),
    }
}

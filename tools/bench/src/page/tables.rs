//! The Markdown tables of the performance page and the README.

use super::{PRECISIONS, column, grouped, missing, on_grid};
use crate::record::{Cell, GREATEST_GROWTH, Other, Outcome, Run, group, is_on_grid};
use crate::rounds::geometric_mean;

type Text = Result<String, String>;

/// Whether an operation belongs to a family.
type Family = fn(&str) -> bool;

const ARITHMETIC: [&str; 6] = ["add", "sub", "mul", "div", "sqrt", "mul_add"];
const DECIMAL: [&str; 3] = ["parse", "print", "shortest"];
const MEAN: &str = "mean";

const FAMILIES: [(&str, Family); 3] = [
    ("arithmetic", |operation| ARITHMETIC.contains(&operation)),
    ("functions", is_function),
    ("decimal", |operation| DECIMAL.contains(&operation)),
];

const COMMANDS: [(&str, &str); 3] = [
    ("check", "`testfloat_ver`, on 2,000,000 rows"),
    ("ulp", "a loop over MPFR"),
    ("mine", "a plain search with MPFR"),
];

pub fn all(vector: &Run, portable: &Run) -> Result<Vec<(&'static str, String)>, String> {
    let functions = column(vector, PRECISIONS[0]).map(|(operation, _)| operation);
    let mut functions = Vec::from_iter(functions.filter(|operation| is_function(operation)));
    functions.sort_unstable();
    functions.insert(0, MEAN);
    let summary = [&ARITHMETIC[..], &[MEAN], &DECIMAL].concat();
    Ok(vec![
        (
            "setting",
            String::from_iter(vector.setting.iter().map(|line| format!("- {line}\n"))),
        ),
        ("arithmetic", against_mpfr(vector, &ARITHMETIC)?),
        ("scaling", scaling(vector)),
        ("softfloat", softfloat(vector)?),
        ("functions", against_mpfr(vector, &functions)?),
        ("decimal", against_mpfr(vector, &DECIMAL)?),
        ("others", others(vector)?),
        ("portable", against_mpfr(portable, &summary)?),
        ("portable against Rust", against_rust(portable)?),
        ("untuned", untuned(vector)),
        ("commands", commands(vector)),
    ])
}

pub fn headline(run: &Run) -> Text {
    against_mpfr(run, &["add", "mul", "div", "sqrt", MEAN])
}

fn is_function(operation: &str) -> bool {
    !ARITHMETIC.contains(&operation) && !DECIMAL.contains(&operation) && operation != MEAN
}

fn title(operation: &str) -> String {
    match operation {
        MEAN => "elementary functions, geometric mean".into(),
        "parse" => "decimal, reading".into(),
        "print" => "decimal, fixed digits".into(),
        "shortest" => "decimal, shortest".into(),
        _ => operation.replace("/n=", ", n = "),
    }
}

fn against_mpfr(run: &Run, operations: &[&str]) -> Text {
    by_precision(operations.iter().map(|operation| {
        row_by_precision(&title(operation), |bits| {
            Ok(marked(on_grid(run, operation, bits)?))
        })
    }))
}

/// Each peer's geometric mean over the operations of a family that it has.
fn others(run: &Run) -> Text {
    let ran = |other: &Other| run.cells.iter().any(|cell| cell.others.contains_key(other));
    let pairs = Other::ALL
        .into_iter()
        .filter(ran)
        .flat_map(|other| FAMILIES.map(|family| (other, family)));
    by_precision(pairs.map(|(other, (name, family))| {
        row_by_precision(&format!("{}, {name}", other.name()), |bits| {
            let cells = column(run, bits).filter(|(operation, _)| family(operation));
            let ratios = Vec::from_iter(
                cells.filter_map(|(_, cell)| Some(cell.others.get(&other)?.ratio())),
            );
            let timed = Vec::from_iter(ratios.iter().copied().filter(Option::is_some));
            Ok(match geometric_mean(&timed) {
                Some(mean) if timed.len() == ratios.len() => figure(mean),
                Some(mean) if !timed.is_empty() => {
                    format!("{} ({} of {})", figure(mean), timed.len(), ratios.len())
                }
                _ => "not timed".into(),
            })
        })
    }))
}

/// Against whichever Rust peer is fastest in each cell.
fn against_rust(run: &Run) -> Text {
    let least = |cell: &Cell| {
        let rust = cell
            .others
            .iter()
            .filter(|&(&other, _)| other != Other::Arb);
        rust.filter_map(|(_, &outcome)| Outcome::ratio(outcome))
            .reduce(f64::min)
    };
    let shown =
        |ratio: Option<f64>| ratio.map_or("not timed".into(), |ratio| bold_if(ratio < 1.0, ratio));
    let functions = |bits| {
        let cells = column(run, bits).filter(|(operation, _)| is_function(operation));
        Vec::from_iter(cells.map(|(_, cell)| least(cell)).filter(Option::is_some))
    };
    let single = ARITHMETIC.iter().chain(&DECIMAL).map(|operation| {
        row_by_precision(&title(operation), |bits| {
            Ok(shown(least(on_grid(run, operation, bits)?)))
        })
    });
    by_precision(single.chain([
        row_by_precision(&title(MEAN), |bits| {
            Ok(shown(
                geometric_mean(&functions(bits)).filter(|mean| mean.is_finite()),
            ))
        }),
        row_by_precision("the worst function", |bits| {
            Ok(shown(
                functions(bits).into_iter().flatten().reduce(f64::min),
            ))
        }),
        row_by_precision("functions lost, of those timed", |bits| {
            let ratios = functions(bits);
            let lost = ratios.iter().filter(|&&ratio| ratio < Some(1.0)).count();
            Ok(format!("{lost} of {}", ratios.len()))
        }),
    ]))
}

fn scaling(run: &Run) -> String {
    let growth = |factor| bold_if(factor > GREATEST_GROWTH, factor);
    let rows = run.scaling.iter().map(|line| {
        let [narrow, wide, widest] = line
            .peak_heap_bytes
            .map(|bytes| format!("{} KiB", grouped(bytes.div_ceil(1024) as u32)));
        let operation = line.name.trim_start_matches("scaling/").into();
        row([
            operation,
            growth(line.growth()),
            narrow,
            wide,
            widest,
            growth(line.heap_growth()),
        ])
    });
    let titles = [
        "Operation",
        "Growth of time, 100,000 to 1,000,000 bits",
        "Peak heap at 100,000 bits",
        "At 1,000,000",
        "At 10,000,000",
        "Growth of heap, last step",
    ];
    table(&titles, rows)
}

fn softfloat(run: &Run) -> Text {
    let named = |name: &str| {
        let cell = run.cells.iter().find(|cell| cell.name == name);
        cell.map(marked).ok_or_else(|| missing(name))
    };
    let rows = ["binary16", "binary32", "binary64", "binary128"].map(|format| {
        labelled(
            format,
            ARITHMETIC.map(|operation| named(&format!("softfloat/{operation}/{format}"))),
        )
    });
    let rows: Vec<_> = rows.into_iter().collect::<Result<_, _>>()?;
    let table = table(&[&["Format"][..], &ARITHMETIC].concat(), rows);
    let mean = named("softfloat, geometric mean")?;
    Ok(format!("{table}\nThe geometric mean is {mean}.\n"))
}

/// Every group against MPFR that is off the grid.
fn untuned(run: &Run) -> String {
    let has_own_table = |group| {
        ["softfloat", "edges"].contains(&group) || COMMANDS.iter().any(|&(name, _)| name == group)
    };
    let cells = Vec::from_iter(run.cells.iter().filter(|cell| {
        cell.nanoseconds.is_some() && !is_on_grid(&cell.name) && !has_own_table(group(&cell.name))
    }));
    let mut groups = Vec::from_iter(cells.iter().map(|cell| group(&cell.name)));
    groups.sort_unstable();
    groups.dedup();
    let rows = groups.into_iter().map(|name| {
        let mut cells = Vec::from_iter(cells.iter().filter(|cell| group(&cell.name) == name));
        cells.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
        row([
            format!("`{name}`"),
            cells.len().to_string(),
            cells.partition_point(|cell| cell.ratio < 1.0).to_string(),
            format!("`{}`: {}", cells[0].name, marked(cells[0])),
        ])
    });
    table(&["Group", "Cells", "Slower than MPFR", "Worst cell"], rows)
}

fn commands(run: &Run) -> String {
    let rows = COMMANDS.map(|(name, peer)| {
        let mut cells = Vec::from_iter(run.cells.iter().filter(|cell| group(&cell.name) == name));
        cells.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
        let range = match cells[..] {
            [least, .., most] => format!("{} to {}", marked(least), marked(most)),
            [only] => marked(only),
            [] => "not timed".into(),
        };
        row([format!("`{name}`"), peer.into(), range])
    });
    table(&["Group", "Peer", "Ratio"], rows)
}

fn by_precision(rows: impl Iterator<Item = Text>) -> Text {
    let sizes = PRECISIONS.map(grouped);
    let titles = [&["Bits"][..], &sizes.each_ref().map(String::as_str)].concat();
    Ok(table(&titles, rows.collect::<Result<Vec<_>, _>>()?))
}

fn row_by_precision(label: &str, entry: impl Fn(u32) -> Text) -> Text {
    labelled(label, PRECISIONS.map(entry))
}

fn labelled(label: &str, entries: impl IntoIterator<Item = Text>) -> Text {
    let entries = [Ok(label.into())].into_iter().chain(entries);
    Ok(row(entries.collect::<Result<Vec<_>, _>>()?))
}

fn table(titles: &[&str], rows: impl IntoIterator<Item = String>) -> String {
    let rule = "|---".repeat(titles.len());
    format!(
        "| {} |\n{rule}|\n{}",
        titles.join(" | "),
        String::from_iter(rows)
    )
}

fn row(entries: impl IntoIterator<Item = String>) -> String {
    format!("| {} |\n", Vec::from_iter(entries).join(" | "))
}

fn marked(cell: &Cell) -> String {
    bold_if(
        cell.target.is_some_and(|target| cell.ratio < target),
        cell.ratio,
    )
}

fn bold_if(under_target: bool, ratio: f64) -> String {
    match under_target {
        true => format!("**{}**", figure(ratio)),
        false => figure(ratio),
    }
}

/// Two digits, and a third among the targets from 1 to 2.
fn figure(ratio: f64) -> String {
    match ratio {
        ..2.05 => format!("{ratio:.2}"),
        ..9.95 => format!("{ratio:.1}"),
        _ => grouped(ratio.round() as u32),
    }
}

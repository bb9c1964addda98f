//! A report as text for a terminal.

use std::fmt::{self, Display, Formatter};

use super::{Case, MAX_HARDNESS, Number, Report, Set, Tally, function_name};

/// How many cases of each list are shown.
const SHOWN_CASES: usize = 3;

/// What a reader must know of a report that has rows other than samples.
pub const SEARCH_NOTE: &str = "A largest error that a search finds is a lower bound. \
    The mean and the shares of correct and faithful results come from the random samples alone.";

/// One line for each set. The alternate form, `{:#}`, adds the details of each.
impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}, rounding {}", self.subject, self.rounding)?;
        write_table(f, &self.sets)?;
        if !self.lacking.is_empty() {
            let names = Vec::from_iter(self.lacking.iter().map(String::as_str));
            let when = if self.rounding == "TiesToEven" {
                ""
            } else {
                "with this rounding, "
            };
            writeln!(f, "{when}the subject lacks {}", names.join(", "))?;
        }
        let total = self.total();
        if let rows @ 1.. = total.narrowed {
            writeln!(
                f,
                "rows whose argument was outside the format's range, and was rounded: {rows}"
            )?;
        }
        for set in &self.sets {
            for line in set.faults_in_words() {
                writeln!(f, "{}: {line}", function_name(set.function))?;
            }
        }
        if f.alternate() {
            for set in &self.sets {
                writeln!(f, "\n{} on {}", function_name(set.function), set.name)?;
                write_details(f, &set.tally)?;
            }
            writeln!(f)?;
        }
        if total.samples() < total.rows() {
            writeln!(f, "{SEARCH_NOTE}")?;
        }
        let (rows, mismatches, max) =
            (total.rows(), total.mismatches(), show_ulps(total.max_ulp()));
        write!(
            f,
            "{rows} rows, {mismatches} mismatches, largest error {max} ulp"
        )
    }
}

impl Set {
    /// A line for the faults, and one for calls that left the mode changed, each with its first input.
    pub fn faults_in_words(&self) -> impl Iterator<Item = String> {
        let Tally {
            faults,
            faulty,
            mode_changes,
            ..
        } = &self.tally;
        let faults = faulty.first().map(|case| {
            let (got, expected) = (case.got.hex_float(), case.expected.hex_float());
            let (count, arguments) = (faults.total(), show_arguments(&case.arguments));
            let noun = if count == 1 {
                "fault,"
            } else {
                "faults, the first"
            };
            format!("{count} {noun} at {arguments}: got {got}, expected {expected}")
        });
        let mode_changes = mode_changes.first.as_ref().map(|(_, arguments)| {
            let (count, arguments) = (mode_changes.calls, show_arguments(arguments));
            format!("leaves the floating-point mode changed, first at {arguments} ({count} in all)")
        });
        faults.into_iter().chain(mode_changes)
    }
}

/// Arguments in the form of C's `%a`.
pub fn show_arguments(arguments: &[Number]) -> String {
    Vec::from_iter(arguments.iter().map(|number| number.hex_float())).join(", ")
}

/// The mean error and the shares of correct and faithful results, if there are samples.
pub fn show_sample_figures(tally: &Tally) -> [String; 3] {
    match tally.samples() {
        0 => ["-"; 3].map(String::from),
        _ => [
            show_ulps(tally.mean_ulp()),
            show_share(tally.correct_share()),
            show_share(tally.faithful_share()),
        ],
    }
}

fn write_table(f: &mut Formatter<'_>, sets: &[Set]) -> fmt::Result {
    let title = [
        "function",
        "inputs",
        "rows",
        "mismatches",
        "max ulp",
        "mean ulp",
        "correct",
        "faithful",
        "faults",
        "easiest miss",
        "breaks down",
        "worst input",
    ];
    const NUMBERS: std::ops::Range<usize> = 2..9;
    let lines = sets.iter().map(|set| {
        let Set {
            name,
            function,
            tally,
        } = set;
        let easiest = tally.easiest_miss.as_ref().and_then(|case| case.hardness);
        let worst = tally.worst.first().filter(|case| case.error != 0.0);
        let [mean, correct, faithful] = show_sample_figures(tally);
        [
            function_name(*function),
            name.clone(),
            tally.rows().to_string(),
            tally.mismatches().to_string(),
            show_ulps(tally.max_ulp()),
            mean,
            correct,
            faithful,
            tally.faults.total().to_string(),
            easiest.map_or("-".into(), |k| format!("2^-{k}")),
            set.breakdown()
                .map_or("-".into(), |e| format!("from 2^{e}")),
            worst.map_or("-".into(), |case| show_arguments(&case.arguments)),
        ]
    });
    let lines = Vec::from_iter([title.map(String::from)].into_iter().chain(lines));
    let width = |column: usize| {
        lines
            .iter()
            .map(|cells| cells[column].chars().count())
            .fold(0, usize::max)
    };
    let widths: [usize; 12] = std::array::from_fn(width);
    for cells in &lines {
        let padded = (cells.iter().zip(widths).enumerate()).map(|(column, (cell, width))| {
            match NUMBERS.contains(&column) {
                true => format!("{cell:>width$}"),
                false => format!("{cell:width$}"),
            }
        });
        writeln!(f, "{}", Vec::from_iter(padded).join("  ").trim_end())?;
    }
    Ok(())
}

fn write_details(f: &mut Formatter<'_>, tally: &Tally) -> fmt::Result {
    let inexact = tally.worst.partition_point(|case| case.error != 0.0);
    write_cases(f, "largest errors", &tally.worst[..inexact])?;
    write_cases(f, "easiest case missed", tally.easiest_miss.as_slice())?;
    let faults = tally.faults;
    let title = format!(
        "faults: {} special values, {} zero signs, {} NaNs",
        faults.special_values, faults.zero_signs, faults.nans
    );
    write_cases(f, &title, &tally.faulty)?;
    let missed = tally
        .by_hardness
        .iter()
        .filter(|(_, counts)| counts.mismatches > 0);
    let cells = Vec::from_iter(missed.map(|(k, counts)| {
        let more = if k == u16::from(MAX_HARDNESS) {
            "+"
        } else {
            ""
        };
        format!(
            "{:20}",
            format!("{k:2}{more}: {}/{}", counts.mismatches, counts.rows)
        )
    }));
    if !cells.is_empty() {
        writeln!(f, "  mismatches/rows by hardness")?;
    }
    (cells.chunks(5)).try_for_each(|line| writeln!(f, "    {}", line.join(" ").trim_end()))
}

fn write_cases(f: &mut Formatter<'_>, title: &str, cases: &[Case]) -> fmt::Result {
    if !cases.is_empty() {
        writeln!(f, "  {title}")?;
    }
    let show = |number: &Number| format!("{} ({})", number.decimal(), number.hex_float());
    for case in cases.iter().take(SHOWN_CASES) {
        let arguments = Vec::from_iter(case.arguments.iter().map(show));
        write!(f, "    row {}: {}", case.row, arguments.join(", "))?;
        if let (None, Some(hardness)) = (case.fault, case.hardness) {
            let sign = if case.error < 0.0 { "" } else { "+" };
            write!(
                f,
                ": {sign}{} ulp, hardness {hardness}",
                show_ulps(case.error)
            )?;
        }
        writeln!(
            f,
            "\n      got {}, expected {}",
            show(&case.got),
            show(&case.expected)
        )?;
    }
    Ok(())
}

/// An error in ulps, as reports show it.
pub fn show_ulps(error: f64) -> String {
    if error.abs() < 1000.0 {
        format!("{error:.6}")
    } else {
        format!("{error:.3e}")
    }
}

/// A share as a percentage. It is rounded down, so that only all rows are 100%.
pub fn show_share(share: f64) -> String {
    // A share such as 1 - 0.9 lies a rounding error below its decimal.
    format!("{:.3}%", (share * 1e5 + 1e-9).floor() / 1e3)
}

#[cfg(test)]
mod tests {
    use super::show_share;

    #[test]
    fn a_share_is_rounded_down_but_not_by_its_own_error() {
        let shares = [1.0 - 0.9, 1.0 - 1e-12, 1.0].map(show_share);
        assert_eq!(shares, ["10.000%", "99.999%", "100.000%"]);
    }
}

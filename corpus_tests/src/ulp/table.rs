//! A report as text for a terminal.

use std::fmt::{self, Display, Formatter};

use super::{Case, MAX_HARDNESS, Number, Report, Set, Tally};

/// How many cases of each list are shown.
const SHOWN_CASES: usize = 3;

/// One line for each set. The alternate form, `{:#}`, adds the details of each.
impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let width = (self.sets.iter().map(|set| set.name.chars().count())).fold(6, usize::max);
        writeln!(f, "{}, rounding {}", self.subject, self.rounding)?;
        writeln!(
            f,
            "function    {:width$}       rows mismatches    max ulp   mean ulp   correct  faithful  faults  easiest miss  breaks down",
            "inputs"
        )?;
        for Set {
            name,
            function,
            tally,
        } in &self.sets
        {
            let easiest = tally.easiest_miss.as_ref().and_then(|case| case.hardness);
            writeln!(
                f,
                "{:11} {name:width$} {:10} {:10} {:>10} {:>10} {:>9} {:>9} {:7}  {:12}  {}",
                function.to_string(),
                tally.rows(),
                tally.mismatches(),
                show_ulps(tally.max_ulp()),
                show_ulps(tally.mean_ulp()),
                show_share(tally.correct_share()),
                show_share(tally.faithful_share()),
                tally.faults.total(),
                easiest.map_or("-".into(), |k| format!("2^-{k}")),
                (tally.breakdown(function.format())).map_or("-".into(), |e| format!("from 2^{e}")),
            )?;
        }
        if !self.lacking.is_empty() {
            let names = Vec::from_iter(self.lacking.iter().map(String::as_str));
            writeln!(f, "the subject lacks {}", names.join(", "))?;
        }
        if f.alternate() {
            for set in &self.sets {
                writeln!(f, "\n{} on {}", set.function, set.name)?;
                write_details(f, &set.tally)?;
            }
            writeln!(f)?;
        }
        let total = self.total();
        let (rows, mismatches, max) =
            (total.rows(), total.mismatches(), show_ulps(total.max_ulp()));
        write!(
            f,
            "{rows} rows, {mismatches} mismatches, largest error {max} ulp"
        )
    }
}

fn write_details(f: &mut Formatter<'_>, tally: &Tally) -> fmt::Result {
    write_cases(f, "largest errors", &tally.worst)?;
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
    let show = |number: &Number| format!("{} ({})", number.decimal(), number.hex());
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

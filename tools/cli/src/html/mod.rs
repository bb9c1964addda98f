//! The page of `binfloat ulp --html`: one file, with no script and nothing to fetch.

mod plot;

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use corpus_tests::ulp::{
    Case, Fault, Number, Report, SEARCH_NOTE, Set, Tally, function_name, show_arguments,
    show_sample_figures, show_ulps,
};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::output::printable;

/// One function on one set of inputs, and what each subject did there.
struct Section<'a> {
    set: &'a Set,
    series: Vec<(usize, &'a Tally)>,
}

/// Writes a page that sets the reports' subjects side by side. `partial` marks a single shard.
pub fn write(reports: &[Report], partial: Option<String>, out: &mut impl Write) -> io::Result<()> {
    let mut sections = BTreeMap::new();
    for (subject, report) in reports.iter().enumerate() {
        for set in &report.sets {
            let key = (function_name(set.function), &set.name);
            let series = Vec::new();
            let section = sections.entry(key).or_insert(Section { set, series });
            section.series.push((subject, &set.tally));
        }
    }
    let sections = Vec::from_iter(sections.into_values());
    let subjects = Vec::from_iter(reports.iter().map(|report| report.subject.as_str()));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title {
                    @if let Some(partial) = &partial { (partial) ". " }
                    "Error in ulps: " (printable(subjects.join(", ")))
                }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { "Error in ulps" }
                @if let Some(partial) = &partial {
                    p.bad { strong { (partial) "." } " Merge all shards for the whole result." }
                }
                ul.legend {
                    @for (subject, report) in reports.iter().enumerate() {
                        li {
                            (label(reports, subject)) ", rounding " (report.rounding)
                        }
                    }
                }
                p.note {
                    "An error is the result minus the unrounded value, in that value's ulps. "
                    "A mismatch is any result but the correctly rounded one. A faithful result "
                    "is one of the two numbers around the unrounded value."
                    @if reports.iter().map(Report::total).any(|total| total.samples() < total.rows()) {
                        " " (SEARCH_NOTE)
                    }
                }
                (overview(reports, &sections))
                @for (index, section) in sections.iter().enumerate() {
                    (details(reports, index, section)?)
                }
            }
        }
    };
    writeln!(out, "{}", page.into_string())
}

fn overview(reports: &[Report], sections: &[Section]) -> Markup {
    html! {
        div.scroll { table {
            tr {
                th.text { "Function" } th.text { "Inputs" } th.text { "Subject" }
                th { "Rows" } th { "Mismatches" } th { "Largest error" } th { "Mean error" }
                th { "Correctly rounded" } th { "Faithful" }
                th { "Wrong special value, zero sign, NaN" } th { "Breaks down from" }
                th.text { "Worst input" }
            }
            @for (index, Section { set, series }) in sections.iter().enumerate() {
                @for (place, &(subject, tally)) in series.iter().enumerate() {
                    tr.first[place == 0] {
                        @if place == 0 {
                            td.text rowspan=(series.len()) { a href={ "#set" (index) } { (function_name(set.function)) } }
                            td.text rowspan=(series.len()) { (printable(&set.name)) }
                        }
                        td.text { (label(reports, subject)) }
                        td { (tally.rows()) }
                        td { (tally.mismatches()) }
                        td.bad[tally.max_ulp() >= 1.0] { (show_ulps(tally.max_ulp())) }
                        @for figure in show_sample_figures(tally) { td { (figure) } }
                        @let faults = tally.faults;
                        td.bad[faults.total() > 0] {
                            (faults.special_values) ", " (faults.zero_signs) ", " (faults.nans)
                            @if tally.mode_changes.calls > 0 { br; strong { "leaves the mode changed" } }
                        }
                        @match breakdown(&reports[subject], set) {
                            Some(exponent) => td.bad { "|x| = 2" sup { (exponent) } },
                            None => td { "–" },
                        }
                        td.text { @if let Some(case) = tally.worst.first() { code { (show_arguments(&case.arguments)) } } }
                    }
                }
            }
        } }
    }
}

/// Where `report`'s own counterpart of `like` breaks down.
fn breakdown(report: &Report, like: &Set) -> Option<i64> {
    let is_like = |set: &&Set| set.function == like.function && set.name == like.name;
    report.sets.iter().find(is_like)?.breakdown()
}

fn details(
    reports: &[Report],
    index: usize,
    Section { set, series }: &Section,
) -> io::Result<Markup> {
    let plots = [
        (
            "Error against argument",
            plot::error_by_argument(series, set.function.format())?,
        ),
        ("Error histogram", plot::histogram(series)?),
        (
            "Failure rate against hardness",
            plot::failures_by_hardness(series)?,
        ),
    ];
    Ok(html! {
        section id={ "set" (index) } {
            h2 { (function_name(set.function)) " " small { (printable(&set.name)) } }
            ul.legend { @for &(subject, _) in series { li { (label(reports, subject)) } } }
            div.plots {
                // The plots hold only numbers and fixed words.
                @for (caption, svg) in plots { figure { figcaption { (caption) } (PreEscaped(svg)) } }
            }
            @for &(subject, tally) in series {
                details {
                    summary { "Worst inputs of " (label(reports, subject)) }
                    div.scroll { table {
                        tr {
                            th.text { "Case" } th { "Row" } th { "Arguments" } th { "Got" }
                            th { "Expected" } th { "Error" } th { "Ulps from a boundary" }
                        }
                        @for case in &tally.worst { (case_row("large error", case)) }
                        @for case in tally.easiest_miss.iter() { (case_row("easiest missed", case)) }
                        @for case in &tally.faulty { (case_row("no size in ulps", case)) }
                    } }
                }
            }
        }
    })
}

fn case_row(kind: &str, case: &Case) -> Markup {
    let number = |x: Number| html! { div { code { (x.decimal()) br; small { (x.hex_float()) } } } };
    html! {
        tr.first {
            td.text { (kind) }
            td { (case.row) }
            td { @for &argument in &case.arguments { (number(argument)) } }
            td { (number(case.got)) }
            td { (number(case.expected)) }
            td {
                @match case.fault {
                    Some(Fault::SpecialValue) => "special value",
                    Some(Fault::ZeroSign) => "zero sign",
                    Some(Fault::Nan) => "NaN",
                    None => (show_ulps(case.error)),
                }
            }
            td { @if let Some(hardness) = case.hardness { "≤ 2" sup { (-i32::from(hardness)) } } }
        }
    }
}

/// A subject's name beside its colour.
fn label(reports: &[Report], subject: usize) -> Markup {
    let plotters::style::RGBColor(red, green, blue) = plot::colour(subject);
    html! {
        span.swatch style=(format!("background: rgb({red} {green} {blue})")) {}
        (printable(&reports[subject].subject))
    }
}

//! A report as JUnit XML.
//!
//! CI servers cannot show millions of cases. So each file is a suite with a case for each failed
//! row, one for all its passed rows and one for all its unsupported rows.

use std::io::{self, Write};

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::report::Report;
use crate::{output::printable, run::Run};

struct Suite<'a> {
    name: &'a str,
    cases: Vec<Case>,
}

struct Case {
    name: String,
    /// What kept it from passing, with a message whose first line is its headline.
    problem: Option<(Problem, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Problem {
    Failure,
    Error,
    Skipped,
}

pub fn write(run: &Run, report: &Report, out: &mut impl Write) -> io::Result<()> {
    let title = match run.partial() {
        Some(partial) => format!("binfloat check ({partial})"),
        None => "binfloat check".into(),
    };
    let suites = suites(report);
    let mut xml = Writer::new_with_indent(&mut *out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let totals = counts(suites.iter().flat_map(|suite| &suite.cases));
    xml.create_element("testsuites")
        .with_attribute(("name", title.as_str()))
        .with_attributes(totals.iter().map(|(name, count)| (*name, count.as_str())))
        .write_inner_content(|xml| suites.iter().try_for_each(|suite| suite.write(xml)))?;
    writeln!(out)
}

fn suites(report: &Report) -> Vec<Suite<'_>> {
    let mut suites = Vec::new();
    let mut failures = report.failures.iter().peekable();
    for (index, file) in report.files.iter().enumerate() {
        let mut cases = Vec::new();
        while let Some(row) = failures.next_if(|row| row.file == index) {
            cases.push(Case {
                name: row.name.clone(),
                problem: Some((Problem::Failure, row.text())),
            });
        }
        let unlisted = file.total.failed.saturating_sub(cases.len() as u64);
        let groups = [
            ("further failed rows", unlisted, Some(Problem::Failure)),
            (
                "unsupported rows",
                file.total.unsupported,
                Some(Problem::Skipped),
            ),
            ("passed rows", file.total.passed, None),
        ];
        for (what, rows, problem) in groups.into_iter().filter(|group| group.1 > 0) {
            let name = format!("{what}: {rows}");
            let problem = problem.map(|problem| (problem, name.clone()));
            cases.push(Case { name, problem });
        }
        suites.push(Suite {
            name: &file.name,
            cases,
        });
    }
    if !report.errors.is_empty() {
        let case = |error: &String| Case {
            name: error.clone(),
            problem: Some((Problem::Error, printable(error))),
        };
        let cases = report.errors.iter().map(case).collect();
        suites.push(Suite {
            name: "bad input",
            cases,
        });
    }
    suites
}

fn counts<'a>(cases: impl Iterator<Item = &'a Case> + Clone) -> [(&'static str, String); 4] {
    let problems = cases.clone().filter_map(|case| case.problem.as_ref());
    let with = |kind| problems.clone().filter(|problem| problem.0 == kind).count();
    [
        ("tests", cases.count()),
        ("failures", with(Problem::Failure)),
        ("errors", with(Problem::Error)),
        ("skipped", with(Problem::Skipped)),
    ]
    .map(|(name, count)| (name, count.to_string()))
}

impl Suite<'_> {
    fn write(&self, xml: &mut Writer<impl Write>) -> io::Result<()> {
        let (name, totals) = (printable(self.name), counts(self.cases.iter()));
        xml.create_element("testsuite")
            .with_attribute(("name", name.as_str()))
            .with_attributes(totals.iter().map(|(name, count)| (*name, count.as_str())))
            .write_inner_content(|xml| {
                self.cases
                    .iter()
                    .try_for_each(|case| case.write(&name, xml))
            })?;
        Ok(())
    }
}

impl Case {
    fn write(&self, suite: &str, xml: &mut Writer<impl Write>) -> io::Result<()> {
        let element = xml.create_element("testcase").with_attributes([
            ("name", printable(&self.name).as_str()),
            ("classname", suite),
        ]);
        let Some((problem, message)) = &self.problem else {
            return element.write_empty().map(drop);
        };
        let tag = match problem {
            Problem::Failure => "failure",
            Problem::Error => "error",
            Problem::Skipped => "skipped",
        };
        let message = Vec::from_iter(message.lines().map(printable)).join("\n");
        element.write_inner_content(|xml| {
            xml.create_element(tag)
                .with_attribute(("message", message.lines().next().unwrap_or_default()))
                .write_text_content(BytesText::new(&message))
                .map(drop)
        })?;
        Ok(())
    }
}

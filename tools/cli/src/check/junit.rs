//! A report as JUnit XML.
//!
//! CI servers cannot show millions of cases. So each file is a suite with a case for each failed
//! row, one for all its passed rows and one for all its unsupported rows. GitLab refuses a
//! file of 30 MB, so each kind of content has a budget, and what exceeds it is only counted.

use std::io::{self, Write};

use corpus_tests::Summary;
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::report::Report;
use crate::{output::printable, run::Run};

/// The bytes of XML for failed rows with their suites, for other suites, and for diagnostics.
const FAILURE_BYTES: usize = 5 << 20;
const SUITE_BYTES: usize = 3 << 20;
const ERROR_BYTES: usize = 1 << 20;

struct Suite {
    name: String,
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
    // Jenkins' schema allows `skipped` only on a single suite.
    let [totals @ .., _skipped] = counts(suites.iter().flat_map(|suite| &suite.cases));
    xml.create_element("testsuites")
        .with_attribute(("name", title.as_str()))
        .with_attributes(totals.iter().map(|(name, count)| (*name, count.as_str())))
        .write_inner_content(|xml| suites.iter().try_for_each(|suite| suite.write(xml)))?;
    writeln!(out)
}

fn suites(report: &Report) -> Vec<Suite> {
    let (mut for_failures, mut for_suites) = (Budget(FAILURE_BYTES), Budget(SUITE_BYTES));
    let (mut suites, mut further_files, mut further_rows) = (Vec::new(), 0, Summary::default());
    let mut failures = report.failures.iter().peekable();
    for (index, file) in report.files.iter().enumerate() {
        let mut cases = Vec::new();
        while let Some(row) = failures.next_if(|row| row.file == index) {
            let case = Case {
                name: row.name.clone(),
                problem: Some((Problem::Failure, row.text())),
            };
            if for_failures.pays_for(|xml| case.write(&file.name, xml)) {
                cases.push(case);
            }
        }
        let mut suite = Suite::of_totals(file.name.clone(), file.total, cases.len());
        // Files that pass must not crowd out one that fails.
        let write = |xml: &mut Writer<_>| suite.write(xml);
        let is_paid = file.total.failed > 0 && for_failures.pays_for(write);
        if is_paid || !cases.is_empty() || for_suites.pays_for(write) {
            suite.cases.splice(..0, cases);
            suites.push(suite);
        } else {
            further_files += 1;
            further_rows += file.total;
        }
    }
    if further_files > 0 {
        let name = format!("further files: {further_files}");
        suites.push(Suite::of_totals(name, further_rows, 0));
    }
    suites.extend(Suite::of_bad_input(report));
    suites
}

/// How many more bytes may be written.
struct Budget(usize);

impl Budget {
    /// Takes the size of what `write` writes. The first thing that does not fit ends the budget.
    fn pays_for(&mut self, write: impl FnOnce(&mut Writer<Vec<u8>>) -> io::Result<()>) -> bool {
        if self.0 > 0 {
            let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
            write(&mut xml).expect("writing to memory does not fail");
            self.0 = self.0.saturating_sub(xml.into_inner().len());
        }
        self.0 > 0
    }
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

impl Suite {
    /// The cases that count a file's rows, but for the `listed` failed ones.
    fn of_totals(name: String, total: Summary, listed: usize) -> Self {
        let unlisted = total.failed.saturating_sub(listed as u64);
        let cases = [
            Case::counting("further failed rows", unlisted, Some(Problem::Failure)),
            Case::counting(
                "unsupported rows",
                total.unsupported,
                Some(Problem::Skipped),
            ),
            Case::counting("passed rows", total.passed, None),
        ];
        let cases = cases.into_iter().flatten().collect();
        Self { name, cases }
    }

    fn of_bad_input(report: &Report) -> Option<Self> {
        let (name, mut budget) = (String::from("bad input"), Budget(ERROR_BYTES));
        let cases = report.errors.iter().map(|error| Case {
            name: error.clone(),
            problem: Some((Problem::Error, printable(error))),
        });
        let mut cases =
            Vec::from_iter(cases.take_while(|case| budget.pays_for(|xml| case.write(&name, xml))));
        let unlisted = report.total.diagnostics.saturating_sub(cases.len() as u64);
        cases.extend(Case::counting(
            "further diagnostics",
            unlisted,
            Some(Problem::Error),
        ));
        (!cases.is_empty()).then_some(Self { name, cases })
    }

    fn write(&self, xml: &mut Writer<impl Write>) -> io::Result<()> {
        let (name, totals) = (printable(&self.name), counts(self.cases.iter()));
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
    /// One case that stands for `count` things, if there are any.
    fn counting(what: &str, count: u64, problem: Option<Problem>) -> Option<Self> {
        let name = format!("{what}: {count}");
        let problem = problem.map(|problem| (problem, name.clone()));
        (count > 0).then_some(Self { name, problem })
    }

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

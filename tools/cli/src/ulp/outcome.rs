//! The result of a whole run: its outputs and its exit status.

use std::{
    io::{self, Write},
    path::Path,
};

use corpus_tests::ulp::{Report, Tally};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    merge::Destination,
    output::Output,
    run::Run,
    status::{Status, complain},
};

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub subjects: Vec<Report>,
    /// `--max-ulp`.
    pub limit: Option<f64>,
    /// A survey asks for every function, so a subject may well lack some.
    pub survey: bool,
}

impl Outcome {
    fn status(&self) -> Status {
        let mut status = Status::AllWell;
        for report in &self.subjects {
            let (subject, total) = (&report.subject, report.total());
            if !report.lacking.is_empty() && (!self.survey || report.sets.is_empty()) {
                let names = Vec::from_iter(report.lacking.iter().map(String::as_str)).join(", ");
                let rounding = &report.rounding;
                complain(format_args!(
                    "binfloat: {subject} lacks {names} with rounding {rounding}"
                ));
                status = Status::BadInput;
            }
            let (largest, faults) = (total.max_ulp(), total.faults.total());
            if let Some(limit) = self.limit.filter(|&limit| largest > limit || faults > 0) {
                complain(format_args!(
                    "binfloat: {subject} fails --max-ulp {limit}: largest error {largest:?} ulp, {faults} faults"
                ));
                status = status.max(Status::RowFailed);
            }
        }
        status
    }

    /// What is stored, and at each level the figures that follow from it.
    fn with_figures(&self) -> Value {
        let mut all = json!(self);
        let totals = Vec::from_iter(self.subjects.iter().map(Report::total));
        add_figures(&mut all, &Tally::sum(totals.iter()));
        for (place, report) in self.subjects.iter().enumerate() {
            let subject = &mut all["subjects"][place];
            add_figures(subject, &totals[place]);
            for (place, set) in report.sets.iter().enumerate() {
                let object = &mut subject["sets"][place];
                add_figures(object, &set.tally);
                object["breakdown_exponent"] = json!(set.tally.breakdown(set.function.format()));
            }
        }
        all
    }
}

fn add_figures(object: &mut Value, tally: &Tally) {
    object["rows"] = json!(tally.rows());
    object["mismatches"] = json!(tally.mismatches());
    object["max_ulp"] = json!(tally.max_ulp());
    object["mean_ulp"] = json!(tally.mean_ulp());
    object["correct_share"] = json!(tally.correct_share());
    object["faithful_share"] = json!(tally.faithful_share());
    object["faults"] = json!(tally.faults);
}

/// Opened before the work, so that a bad path fails at once.
pub struct Outputs {
    json: bool,
    result: Output,
    page: Option<Output>,
}

impl Outputs {
    pub fn create(json: bool, result: Option<&Path>, page: Option<&Path>) -> io::Result<Self> {
        let (result, page) = (Output::create(result)?, Output::optional(page)?);
        Ok(Self { json, result, page })
    }

    pub fn finish(self, run: &Run, outcome: &Outcome) -> Status {
        let written = self.write(run, outcome);
        outcome.status().after_writing(written)
    }

    fn write(mut self, run: &Run, outcome: &Outcome) -> io::Result<()> {
        if let Some(mut page) = self.page {
            crate::html::write(&outcome.subjects, &mut page)?;
            page.commit()?;
        }
        if self.json {
            run.write(&outcome.with_figures(), &mut self.result)?;
        } else {
            let tables = outcome
                .subjects
                .iter()
                .map(|report| match report.sets.len() {
                    2.. if outcome.survey => format!("{report}\n"),
                    _ => format!("{report:#}\n"),
                });
            self.result
                .write_all(Vec::from_iter(tables).join("\n").as_bytes())?;
        }
        self.result.commit()
    }
}

/// Writes what the serial run would have.
pub fn merge(run: &Run, shards: Vec<Outcome>, to: &Destination) -> io::Result<Status> {
    let whole = shards.into_iter().reduce(|mut whole, shard| {
        let pairs = whole.subjects.iter_mut().zip(shard.subjects);
        pairs.for_each(|(report, part)| report.merge(part));
        whole
    });
    let outputs = Outputs::create(to.json, to.output.as_deref(), to.html.as_deref())?;
    Ok(outputs.finish(run, &whole.expect("a run has a shard")))
}

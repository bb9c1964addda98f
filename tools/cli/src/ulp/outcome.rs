//! The result of a whole run: its outputs and its exit status.

use std::io::{self, Write};

use corpus_tests::ulp::{Report, Tally};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    output::Outputs,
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
    /// Adds the rows of another shard, unless it measured other subjects or to another limit.
    pub fn join(mut self, shard: Self) -> Option<Self> {
        let terms = |outcome: &Self| {
            let subjects = outcome.subjects.iter().map(|report| report.subject.clone());
            (Vec::from_iter(subjects), outcome.limit, outcome.survey)
        };
        (terms(&self) == terms(&shard)).then_some(())?;
        let pairs = self.subjects.iter_mut().zip(shard.subjects);
        pairs.for_each(|(report, part)| report.merge(part));
        Some(self)
    }

    pub fn finish(&self, run: &Run, outputs: Outputs) -> io::Result<Status> {
        let Outputs {
            json,
            mut result,
            extra,
        } = outputs;
        if let Some(mut page) = extra {
            crate::html::write(&self.subjects, run.partial(), &mut page)?;
            page.commit()?;
        }
        if json {
            run.write(&self.with_figures(), &mut result)?;
        } else {
            let tables = self.subjects.iter().map(|report| match report.sets.len() {
                2.. if self.survey => report.to_string(),
                _ => format!("{report:#}"),
            });
            let parts = Vec::from_iter(run.partial().into_iter().chain(tables));
            writeln!(result, "{}", parts.join("\n\n"))?;
        }
        result.commit()?;
        Ok(self.status())
    }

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

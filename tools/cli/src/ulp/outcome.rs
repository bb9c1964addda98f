//! The result of a whole run: its outputs and its exit status.

use std::io::{self, Write};

use corpus_tests::ulp::{Report, Tally, function_name};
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
            let (subject, untested) = (&report.subject, report.untested(self.survey).join(", "));
            if !untested.is_empty() {
                let rounding = &report.rounding;
                complain(format_args!(
                    "binfloat: {subject} lacks {untested} with rounding {rounding}"
                ));
                status = Status::BadInput;
            }
            let Some(limit) = self.limit else { continue };
            for set in &report.sets {
                for cause in set.failures(limit) {
                    let name = function_name(set.function);
                    complain(format_args!(
                        "binfloat: {subject} fails --max-ulp {limit} in {name}: {cause}"
                    ));
                    status = status.max(Status::RowFailed);
                }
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
                let worst = set.tally.worst.first().map(|case| &case.arguments);
                object["worst_input"] = json!(
                    worst.map(|arguments| Vec::from_iter(arguments.iter().map(|x| x.hex_float())))
                );
                object["breakdown_exponent"] = json!(set.breakdown());
            }
        }
        all
    }
}

fn add_figures(object: &mut Value, tally: &Tally) {
    let of_samples =
        |figure: f64| json!((tally.samples() > 0 || tally.rows() == 0).then_some(figure));
    object["rows"] = json!(tally.rows());
    object["samples"] = json!(tally.samples());
    object["mismatches"] = json!(tally.mismatches());
    object["max_ulp"] = json!(tally.max_ulp());
    if tally.samples() < tally.rows() {
        object["max_ulp_is_lower_bound"] = json!(true);
    }
    object["mean_ulp"] = of_samples(tally.mean_ulp());
    object["correct_share"] = of_samples(tally.correct_share());
    object["faithful_share"] = of_samples(tally.faithful_share());
    object["faults"] = json!(tally.faults);
}

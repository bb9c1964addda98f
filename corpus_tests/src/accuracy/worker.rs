//! One copy of the subject, and the report of what it has answered.

use std::sync::Arc;

use bin_float::BinaryRoundingMode::{self, TiesToEven};

use super::subject::{Answers, BatchSubject, Question, Session, Stopped};
use crate::{
    Operation, TestFloatFunction,
    ulp::{Fault, Measurement, Number, Origin, Report, function_name, measure},
};

pub const BATCH_ROWS: usize = 4096;

/// Rows of one function from one source.
pub struct Batch {
    /// The name of their set in the report.
    pub set: Arc<str>,
    /// What an error puts before a row's number.
    pub place: String,
    pub function: TestFloatFunction,
    /// How the rows were chosen. It may depend on the right result.
    pub origin: fn(Number) -> Origin,
    pub rows: Vec<u64>,
    /// The arguments of all rows, end to end.
    pub arguments: Vec<u128>,
    /// The results that a file states, if it does.
    pub stated: Vec<u128>,
    /// How many rows had an argument that the file wrote outside the format's range.
    pub narrowed: u64,
}

impl Batch {
    /// An empty batch of generated rows.
    pub fn new(set: &Arc<str>, function: TestFloatFunction, origin: fn(Number) -> Origin) -> Self {
        Self {
            set: Arc::clone(set),
            place: "row ".into(),
            function,
            origin,
            rows: Vec::new(),
            arguments: Vec::new(),
            stated: Vec::new(),
            narrowed: 0,
        }
    }

    pub fn push(&mut self, row: u64, arguments: &[u128]) {
        self.rows.push(row);
        self.arguments.extend_from_slice(arguments);
    }

    fn arguments_of(&self, index: usize) -> &[u128] {
        let arity = self.function.operation().arity();
        &self.arguments[index * arity..][..arity]
    }

    fn show(&self, bits: u128) -> String {
        Number::new(self.function.format(), bits).hex_float()
    }

    fn locate(&self, index: usize) -> String {
        let arguments = self.arguments_of(index).iter().map(|&bits| self.show(bits));
        let (arguments, name) = (Vec::from_iter(arguments), function_name(self.function));
        let (place, row) = (&self.place, self.rows[index]);
        format!("{place}{row}: {name}({})", arguments.join(", "))
    }
}

pub struct Worker<'a> {
    subject: &'a dyn BatchSubject,
    session: Box<dyn Session + 'a>,
    rounding: BinaryRoundingMode,
    report: Report,
    answers: Answers,
    errors: Vec<f64>,
}

impl<'a> Worker<'a> {
    pub fn start(
        subject: &'a dyn BatchSubject,
        rounding: BinaryRoundingMode,
    ) -> Result<Self, String> {
        Ok(Self {
            subject,
            session: subject.start()?,
            rounding,
            report: Report::default(),
            answers: Answers::default(),
            errors: Vec::new(),
        })
    }

    pub fn finish(self) -> Result<Report, String> {
        (self.session.finish()).map_err(|cause| format!("{} {cause}", self.subject))?;
        Ok(self.report)
    }

    /// Whether the subject has said that it lacks `function`.
    pub fn lacks(&self, function: TestFloatFunction) -> bool {
        self.report.lacking.contains(&function_name(function))
    }

    /// Records the rows, and returns their errors in ulps; or none, if the subject lacks the function.
    pub fn measure(&mut self, batch: &Batch) -> Result<&[f64], String> {
        let (function, rounding) = (batch.function, self.rounding);
        let question = Question {
            function,
            rounding,
            arguments: &batch.arguments,
        };
        self.answers.truncate(0);
        self.errors.clear();
        let answered = self.session.ask(question, &mut self.answers);
        let (results, rows) = (&self.answers.results, batch.rows.len());
        let failed = |cause: &str| {
            let reached = batch.locate(results.len().min(rows - 1));
            Err(format!("{reached}: {} {cause}", self.subject))
        };
        match answered {
            Ok(()) if results.len() == rows => {}
            Ok(()) => return failed(&format!("gave {} results for {rows} rows", results.len())),
            Err(Stopped::Failed(cause)) => return failed(&cause),
            Err(Stopped::Lacking) => {
                self.report.lacking.insert(function_name(function));
                return Ok(&[]);
            }
        }
        let (format, either_zero) = (function.format(), self.answers.may_give_either_zero);
        let tally = self.report.tally_mut(&batch.set, function);
        for (index, (arguments, &got)) in question.rows().zip(results).enumerate() {
            let mut result = measure(function, rounding, arguments, got)
                .map_err(|cause| format!("{}: {cause}", batch.locate(index)))?;
            if either_zero && is_one_of_two_zeros(batch, arguments, &result) {
                (result.correct, result.faithful, result.fault) = (true, true, None);
            }
            let origin = (batch.origin)(Number::new(format, result.expected));
            tally.record_from(origin, format, batch.rows[index], arguments, &result);
            self.errors.push(result.error);
            if let Some(&stated) = batch.stated.get(index)
                && (stated != result.expected && rounding == TiesToEven)
                && measure(function, rounding, arguments, stated).is_ok_and(|file| !file.correct)
            {
                let (stated, right) = (batch.show(stated), batch.show(result.expected));
                let row = batch.locate(index);
                return Err(format!("{row} is {right}, but the file says {stated}"));
            }
        }
        tally.narrowed += batch.narrowed;
        for &index in &self.answers.mode_changes {
            tally.record_mode_change(format, batch.rows[index], batch.arguments_of(index));
        }
        Ok(&self.errors)
    }
}

/// Whether the arguments are zeros of both signs, and the result is the other one.
fn is_one_of_two_zeros(batch: &Batch, arguments: &[u128], result: &Measurement) -> bool {
    let is_zero = |&bits| Number::new(batch.function.format(), bits).is_zero();
    result.fault == Some(Fault::ZeroSign)
        && matches!(
            batch.function.operation(),
            Operation::MinimumNumber | Operation::MaximumNumber
        )
        && arguments.iter().all(is_zero)
        && arguments.contains(&result.got)
}

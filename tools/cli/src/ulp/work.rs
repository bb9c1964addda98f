//! Spreads batches of rows over threads, each with its own copy of the subject.

use std::{
    num::NonZeroUsize,
    panic::resume_unwind,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use bin_float::BinaryRoundingMode;
use corpus_tests::{
    TestFloatFunction,
    ulp::{Number, Report, measure},
};
use crossbeam_channel::{Receiver, Sender};

use super::{
    protocol::{Question, Stopped},
    subject::{Session, Subject},
};
use crate::output::printable;

pub const BATCH_ROWS: usize = 4096;

/// Rows of one function from one source.
pub struct Batch {
    /// The name of their set in the report.
    pub set: String,
    /// What an error puts before a row's number.
    pub place: String,
    pub function: TestFloatFunction,
    pub rows: Vec<u64>,
    /// The arguments of all rows, end to end.
    pub arguments: Vec<u128>,
    /// The results that a file states, if it does.
    pub stated: Vec<u128>,
}

impl Batch {
    fn arguments_of(&self, index: usize) -> &[u128] {
        let arity = self.function.operation().arity();
        &self.arguments[index * arity..][..arity]
    }

    fn locate(&self, index: usize) -> String {
        let show = |&bits| Number::new(self.function.format(), bits).hex();
        let arguments = Vec::from_iter(self.arguments_of(index).iter().map(show)).join(", ");
        format!(
            "{}{}: {}({arguments})",
            self.place, self.rows[index], self.function
        )
    }
}

/// Makes a batch, on the thread that measures it.
type Job<'a> = Box<dyn FnOnce() -> Batch + Send + 'a>;

/// Takes batches in order, and waits while the threads are busy.
pub struct Queue<'a, 'b> {
    /// How many threads take from it.
    pub threads: NonZeroUsize,
    sender: Sender<(u64, Job<'a>)>,
    sent: u64,
    failed: &'b AtomicBool,
    subject: &'b Subject,
    first_function: Option<TestFloatFunction>,
}

impl<'a> Queue<'a, '_> {
    /// An error means that the run is over.
    pub fn push(
        &mut self,
        function: TestFloatFunction,
        job: impl FnOnce() -> Batch + Send + 'a,
    ) -> Result<(), String> {
        let first = *self.first_function.get_or_insert(function);
        if first != function && matches!(self.subject, Subject::Library(_, Some(_))) {
            return Err(format!(
                "--symbol names one function, but the inputs hold {first} and {function}"
            ));
        }
        self.sent += 1;
        if self.failed.load(Relaxed) || self.sender.send((self.sent, Box::new(job))).is_err() {
            return Err("the subject failed".into());
        }
        Ok(())
    }
}

pub struct Plan<'a> {
    pub subject: &'a Subject,
    pub rounding: BinaryRoundingMode,
    pub threads: NonZeroUsize,
    pub timeout: Duration,
}

impl Plan<'_> {
    /// Measures all that `feed` queues. Of several failures, the first in the input is returned.
    pub fn run<'a>(
        &self,
        feed: impl FnOnce(&mut Queue<'a, '_>) -> Result<(), String>,
    ) -> Result<Report, String> {
        let sessions = (0..self.threads.get()).map(|_| self.subject.start(self.timeout));
        let sessions: Vec<Session> = sessions.collect::<Result<_, _>>()?;
        let (sender, jobs) = crossbeam_channel::bounded(2 * self.threads.get());
        let failed = &AtomicBool::new(false);
        thread::scope(|scope| {
            let start = |session| {
                let jobs = jobs.clone();
                thread::Builder::new().spawn_scoped(scope, move || {
                    (self.work(session, &jobs)).inspect_err(|_| failed.store(true, Relaxed))
                })
            };
            let workers: Result<Vec<_>, _> = sessions.into_iter().map(start).collect();
            let workers = workers.map_err(|error| format!("cannot start a thread: {error}"))?;
            drop(jobs);
            let fed = feed(&mut Queue {
                threads: self.threads,
                sender,
                sent: 0,
                failed,
                subject: self.subject,
                first_function: None,
            });
            let mut report = Report {
                subject: printable(self.subject),
                rounding: format!("{:?}", self.rounding),
                ..Report::default()
            };
            let mut failures = Vec::new();
            for worker in workers {
                match worker.join().unwrap_or_else(|panic| resume_unwind(panic)) {
                    Ok(part) => report.merge(part),
                    Err(failure) => failures.push(failure),
                }
            }
            let first = failures.into_iter().min();
            first.map_or(fed, |(_, cause)| Err(cause)).map(|()| report)
        })
    }

    /// A failure comes with the number of its batch.
    fn work(
        &self,
        mut session: Session,
        jobs: &Receiver<(u64, Job)>,
    ) -> Result<Report, (u64, String)> {
        let (mut report, mut results) = (Report::default(), Vec::new());
        for (number, job) in jobs {
            let batch = job();
            (self.measure(&mut session, &batch, &mut results, &mut report))
                .map_err(|cause| (number, cause))?;
        }
        (session.finish()).map_err(|cause| (u64::MAX, format!("{} {cause}", self.subject)))?;
        Ok(report)
    }

    fn measure(
        &self,
        session: &mut Session,
        batch: &Batch,
        results: &mut Vec<u128>,
        report: &mut Report,
    ) -> Result<(), String> {
        let (function, rounding) = (batch.function, self.rounding);
        let question = Question {
            function,
            rounding,
            arguments: &batch.arguments,
        };
        results.clear();
        match session.ask(question, results) {
            Ok(()) => {}
            Err(Stopped::Lacking) => {
                report.lacking.insert(function.to_string());
                return Ok(());
            }
            Err(Stopped::Failed(cause)) => {
                let reached = results.len().min(batch.rows.len() - 1);
                return Err(format!(
                    "{}: {} {cause}",
                    batch.locate(reached),
                    self.subject
                ));
            }
        }
        let tally = report.tally_mut(&batch.set, function);
        let rows = batch.arguments.chunks_exact(function.operation().arity());
        for (index, (arguments, &got)) in rows.zip(results.iter()).enumerate() {
            let result = measure(function, rounding, arguments, got)
                .map_err(|cause| format!("{}: {cause}", batch.locate(index)))?;
            tally.record(function.format(), batch.rows[index], arguments, &result);
            if let Some(&stated) = batch.stated.get(index)
                && (stated != result.expected && rounding == BinaryRoundingMode::TiesToEven)
                && measure(function, rounding, arguments, stated).is_ok_and(|file| !file.correct)
            {
                let [stated, right] = [stated, result.expected]
                    .map(|bits| Number::new(function.format(), bits).hex());
                return Err(format!(
                    "{} is {right}, but the file says {stated}",
                    batch.locate(index)
                ));
            }
        }
        Ok(())
    }
}

//! Spreads jobs over threads, each with its own copy of the subject.

use std::{
    num::NonZeroUsize,
    sync::{Mutex, MutexGuard, PoisonError, mpsc},
    thread,
};

use bin_float::BinaryRoundingMode;

use super::{Error, subject::BatchSubject, worker::Worker};
use crate::{
    Shard, TestFloatFunction,
    ulp::{Report, function_name},
};

/// How far a run has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The rows that have been queued.
    pub rows: u64,
    /// The same for generated inputs, whose `rows` method gives the total. For files, the bytes that
    /// [`Input::stored_size`](crate::engine::Input::stored_size) counts.
    pub position: u64,
}

/// How a run is made. Its report does not depend on the number of threads.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    /// How the subject is to round. The default is to nearest.
    pub rounding: BinaryRoundingMode,
    /// How many copies of the subject run. The default is one for each core.
    pub threads: NonZeroUsize,
    /// The part of the inputs to take. [`Report::merge`] joins the parts.
    pub shard: Shard,
    /// Is called often, on the calling thread.
    pub progress: &'a dyn Fn(Progress),
}

impl Default for Runner<'_> {
    fn default() -> Self {
        Self {
            rounding: BinaryRoundingMode::TiesToEven,
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            shard: Shard::WHOLE,
            progress: &|_| {},
        }
    }
}

/// What the threads of a run share.
struct Crew<'a> {
    /// One for each thread. A worker whose subject has failed is taken out.
    workers: Vec<Mutex<Option<Worker<'a>>>>,
    /// The functions that some copy of the subject has said it lacks.
    lacking: Mutex<Vec<TestFloatFunction>>,
    /// Each with the number of its job.
    failures: Mutex<Vec<(u64, String)>>,
}

impl Crew<'_> {
    fn lacks(&self, function: TestFloatFunction) -> bool {
        lock(&self.lacking).contains(&function)
    }

    /// Does a job with this thread's worker.
    fn work(
        &self,
        number: u64,
        function: TestFloatFunction,
        job: impl FnOnce(&mut Worker) -> Result<(), String>,
    ) {
        let thread = rayon::current_thread_index().expect("jobs run in the pool");
        let mut place = lock(&self.workers[thread]);
        let Some(worker) = place.as_mut().filter(|_| !self.lacks(function)) else {
            return;
        };
        if let Err(cause) = job(worker) {
            *place = None;
            lock(&self.failures).push((number, cause));
        } else if worker.lacks(function) {
            lock(&self.lacking).push(function);
        }
    }
}

/// A job's panic is passed on when the run ends, so poison tells nothing more.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes jobs in order, and waits while the threads are busy.
pub(super) struct Queue<'q, 'scope, 'a> {
    scope: &'q rayon::ScopeFifo<'scope>,
    crew: &'scope Crew<'a>,
    subject: &'a dyn BatchSubject,
    first_function: Option<TestFloatFunction>,
    queued: u64,
    /// How many jobs may be under way.
    depth: u64,
    /// Gets a message as each job ends.
    ended: (mpsc::Sender<()>, mpsc::Receiver<()>),
}

impl Queue<'_, '_, '_> {
    /// Whether the subject is known by now to lack `function`, so that its jobs need not be made.
    pub fn lacks(&self, function: TestFloatFunction) -> bool {
        self.crew.lacks(function)
    }

    /// An error means that the run is over.
    pub fn push(
        &mut self,
        function: TestFloatFunction,
        job: impl FnOnce(&mut Worker) -> Result<(), String> + Send + 'static,
    ) -> Result<(), String> {
        let first = *self.first_function.get_or_insert(function);
        if first != function && self.subject.is_one_function() {
            let [first, other] = [first, function].map(function_name);
            return Err(format!(
                "--symbol names one function, but the inputs hold {first} and {other}"
            ));
        }
        if self.queued >= self.depth {
            let _ = self.ended.1.recv();
        }
        if !lock(&self.crew.failures).is_empty() {
            return Err("the subject failed".into());
        }
        let (crew, number, ended) = (self.crew, self.queued, Ended(self.ended.0.clone()));
        self.queued += 1;
        self.scope.spawn_fifo(move |_| {
            let _ended = ended;
            crew.work(number, function, job);
        });
        Ok(())
    }
}

/// Tells the queue that a job has ended, also if it panicked.
struct Ended(mpsc::Sender<()>);

impl Drop for Ended {
    fn drop(&mut self) {
        let _ = self.0.send(());
    }
}

impl Runner<'_> {
    /// Does the jobs that `feed` queues. Of several failures, that of the first job is returned.
    pub(super) fn run(
        &self,
        subject: &dyn BatchSubject,
        feed: impl FnOnce(&mut Queue) -> Result<(), Error>,
    ) -> Result<Report, Error> {
        let threads = self.threads.get();
        let start = |_| {
            Worker::start(subject, self.rounding)
                .map(Some)
                .map(Mutex::new)
        };
        let crew = Crew {
            workers: (0..threads).map(start).collect::<Result<_, _>>()?,
            lacking: Mutex::default(),
            failures: Mutex::default(),
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| format!("cannot start a thread: {error}"))?;
        let fed = pool.in_place_scope_fifo(|scope| {
            let mut queue = Queue {
                scope,
                crew: &crew,
                subject,
                first_function: None,
                queued: 0,
                depth: 3 * threads as u64,
                ended: mpsc::channel(),
            };
            feed(&mut queue)
        });
        if let Some((_, cause)) = lock(&crew.failures).drain(..).min() {
            return Err(cause.into());
        }
        fed?;
        let mut report = Report {
            subject: subject.to_string(),
            rounding: format!("{:?}", self.rounding),
            ..Report::default()
        };
        for worker in crew.workers.iter().filter_map(|place| lock(place).take()) {
            report.merge(worker.finish()?);
        }
        match report.lacking.is_empty() {
            true => Ok(report),
            false => Err(Error::Lacking(Box::new(report))),
        }
    }
}

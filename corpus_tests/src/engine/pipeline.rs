//! Hands chunks to the threads, and their results to the observer in order.
//!
//! rayon does not fit here. Inputs and the observer stay on the calling thread, which must report
//! in order while it reads an endless stream in bounded memory, and judge chunks while it waits.
//! `par_bridge` loses the order, `collect` holds every result, and a thread outside a rayon pool
//! cannot take the pool's work.

use std::{
    cell::Cell,
    collections::{BTreeSet, VecDeque},
    io::{self, Read},
    mem,
    rc::Rc,
    sync::Arc,
};

use crossbeam_channel::{Receiver, Sender};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{
    Engine, Observer, Selection, Source,
    chunks::{Chunk, Chunker},
    task::{Finding, Judged, OpenFile, Task},
};
use crate::{
    Diagnostic, ParseError, ReadOptions, Shard, Summary,
    limits::{self, MAX_DIAGNOSTICS, MAX_LINE_BYTES},
    read::{
        detect, is_title,
        reader::{Columns, Reader},
    },
    text,
};

/// TestFloat rows are cheap, so their chunks are as large as stays in a core's cache.
const TESTFLOAT_CHUNK_BYTES: usize = 64 << 10;
/// Other rows can be slow, so even a short file is spread over the cores.
const CHUNK_BYTES: usize = 4 << 10;
/// How far reading may run ahead of reporting, which is what bounds memory.
const EVENTS_PER_THREAD: usize = 4;

/// Why a run ends early.
pub(super) enum Halt {
    Stopped,
    Observer(io::Error),
}

/// Something to report, once all before it has been.
enum Event {
    Chunk(Arc<OpenFile>, Receiver<Judged>),
    Diagnostic(Diagnostic),
    Finished(Arc<OpenFile>, Option<Diagnostic>),
}

/// What has been reported of the file whose events are at the front.
#[derive(Default)]
struct FileReport {
    summary: Summary,
    lines_met: BTreeSet<u64>,
    /// Set once the file has too many bad lines.
    given_up: Option<Arc<OpenFile>>,
}

pub(super) struct Pipeline<'a> {
    engine: &'a Engine<'a>,
    observer: &'a mut dyn Observer,
    sender: Sender<Task>,
    queue: Receiver<Task>,
    events: VecDeque<Event>,
    window: usize,
    spare_chunks: Vec<Chunk>,
    stored_bytes_read: Rc<Cell<u64>>,
    report: FileReport,
    total: Summary,
}

impl<'a> Pipeline<'a> {
    pub fn new(
        engine: &'a Engine<'a>,
        observer: &'a mut dyn Observer,
        threads: usize,
        sender: Sender<Task>,
        queue: Receiver<Task>,
    ) -> Self {
        Self {
            engine,
            observer,
            sender,
            queue,
            events: VecDeque::new(),
            window: EVENTS_PER_THREAD * threads,
            spare_chunks: Vec::new(),
            stored_bytes_read: Rc::default(),
            report: FileReport::default(),
            total: Summary::default(),
        }
    }

    pub fn stored_bytes_read(&self) -> Rc<Cell<u64>> {
        Rc::clone(&self.stored_bytes_read)
    }

    /// Reports bad input that belongs to no file of rows.
    pub fn diagnose(&mut self, diagnostic: Diagnostic) -> Result<(), Halt> {
        self.push(Event::Diagnostic(diagnostic))
    }

    /// Judges what the observer selects of one file.
    pub fn feed(
        &mut self,
        source: Source,
        stream: &mut dyn Read,
        options: &ReadOptions,
    ) -> Result<(), Halt> {
        let lines = match self.observer.select(&source) {
            Selection::All => None,
            Selection::Lines(lines) => Some(lines),
            Selection::Skip => return Ok(()),
            Selection::Stop => return Err(Halt::Stopped),
        };
        let file = Arc::new(OpenFile { source, lines });
        let mut decoder = DecodeReaderBytesBuilder::new();
        let mut chunker = Chunker::new(decoder.utf8_passthru(true).strip_bom(true).build(stream));
        let mut head = self.spare_chunks.pop().unwrap_or_default();
        let failure = match read_head(&file.source, &mut chunker, &mut head, options) {
            Ok(Reader {
                columns: Columns::Inputs(_),
                ..
            }) if self.engine.subject.is_reference() && !self.engine.only_reads => {
                let cause = "the file holds only arguments (the `inputs` format), so it has no results to check";
                Some(Diagnostic::new(&file.source, None, cause))
            }
            Ok(reader) => self.feed_chunks(&file, &reader, head, &mut chunker)?,
            Err(diagnostic) => Some(diagnostic),
        };
        self.push(Event::Finished(file, failure))
    }

    /// Returns the diagnostic if the file cannot be read to its end.
    fn feed_chunks(
        &mut self,
        file: &Arc<OpenFile>,
        reader: &Reader,
        mut chunk: Chunk,
        chunker: &mut Chunker<impl Read>,
    ) -> Result<Option<Diagnostic>, Halt> {
        let size = match reader.columns {
            Columns::TestFloat(_) => TESTFLOAT_CHUNK_BYTES,
            _ if self.engine.only_reads => TESTFLOAT_CHUNK_BYTES,
            _ => CHUNK_BYTES,
        };
        let (mut first_line, mut first_row) = (1, 0);
        loop {
            let rows = match self.engine.shard {
                Shard::WHOLE => 0,
                _ => (first_line..)
                    .zip(text::lines(chunk.text()))
                    .filter(|&(number, line)| {
                        text::has_fields(line) && reader.title_line != Some(number)
                    })
                    .count() as u64,
            };
            let selects_up_to = |last| {
                (file.lines.as_ref())
                    .is_none_or(|lines| lines.range(first_line..=last).next().is_some())
            };
            let selects_more = selects_up_to(u64::MAX);
            if selects_up_to(chunker.next_line()) {
                let (reply, judged) = crossbeam_channel::bounded(1);
                let task = Task {
                    file: Arc::clone(file),
                    reader: reader.clone(),
                    chunk,
                    first_line,
                    first_row,
                    reply,
                };
                self.sender
                    .send(task)
                    .expect("the pipeline holds a receiver");
                self.push(Event::Chunk(Arc::clone(file), judged))?;
                chunk = self.spare_chunks.pop().unwrap_or_default();
            }
            chunk.clear();
            let given_up = self
                .report
                .given_up
                .as_ref()
                .is_some_and(|other| Arc::ptr_eq(other, file));
            if chunker.is_done() || given_up || !selects_more {
                self.spare_chunks.push(chunk);
                return Ok(None);
            }
            (first_line, first_row) = (chunker.next_line(), first_row + rows);
            if let Err(error) = chunker.extend(&mut chunk, size) {
                return Ok(Some(unreadable(&file.source, first_line, &error)));
            }
        }
    }

    /// Reports all that is outstanding.
    pub fn finish(mut self) -> io::Result<Summary> {
        self.report_until(0)?;
        Ok(self.total)
    }

    fn push(&mut self, event: Event) -> Result<(), Halt> {
        self.events.push_back(event);
        self.report_until(self.window).map_err(Halt::Observer)
    }

    fn report_until(&mut self, outstanding: usize) -> io::Result<()> {
        while self.events.len() > outstanding
            && let Some(event) = self.events.pop_front()
        {
            match event {
                Event::Chunk(file, judged) => self.report_chunk(&file, self.wait_for(&judged))?,
                Event::Finished(file, failure) => self.report_end(&file, failure)?,
                Event::Diagnostic(diagnostic) => {
                    self.total.diagnostics += 1;
                    self.observer.diagnostic(&diagnostic)?;
                }
            }
            let mut so_far = self.total;
            so_far += self.report.summary;
            self.observer.progress(self.stored_bytes_read.get(), so_far);
        }
        Ok(())
    }

    /// Judges queued chunks for as long as the awaited one is not ready.
    fn wait_for(&self, judged: &Receiver<Judged>) -> Judged {
        while judged.is_empty()
            && let Ok(task) = self.queue.try_recv()
        {
            task.run(self.engine);
        }
        judged.recv().expect("every task replies")
    }

    fn report_chunk(&mut self, file: &Arc<OpenFile>, mut judged: Judged) -> io::Result<()> {
        judged.chunk.clear();
        self.spare_chunks.push(judged.chunk);
        if self.report.given_up.is_some() {
            return Ok(());
        }
        self.report.summary += judged.summary;
        self.report.lines_met.extend(judged.lines_met);
        for finding in judged.findings {
            match finding {
                Finding::Row(name, verdict) => self.observer.row(&file.source, name, &verdict)?,
                Finding::Read(line, row) => self.observer.read(&file.source, line, &row)?,
                Finding::BadLine(..) if self.report.given_up.is_some() => {}
                Finding::BadLine(line, mut cause) => {
                    if self.report.summary.diagnostics == MAX_DIAGNOSTICS as u64 {
                        self.report.given_up = Some(Arc::clone(file));
                        cause = limits::too_many_diagnostics();
                    }
                    self.report_bad_input(&Diagnostic::new(&file.source, Some(line), cause))?;
                }
            }
        }
        Ok(())
    }

    fn report_end(&mut self, file: &OpenFile, failure: Option<Diagnostic>) -> io::Result<()> {
        if self.report.given_up.is_none() {
            let unmet = file
                .lines
                .iter()
                .flat_map(|lines| lines.difference(&self.report.lines_met));
            let unmet = unmet
                .map(|&line| Diagnostic::new(&file.source, Some(line), "no row is on this line"));
            for diagnostic in failure.map_or_else(|| unmet.collect(), |failure| vec![failure]) {
                self.report_bad_input(&diagnostic)?;
            }
        }
        let summary = mem::take(&mut self.report).summary;
        self.total += summary;
        self.observer.finished(&file.source, summary)
    }

    fn report_bad_input(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.report.summary.diagnostics += 1;
        self.observer.diagnostic(diagnostic)
    }
}

/// Reads into `head` until it holds a row, and chooses the reader.
fn read_head(
    source: &Source,
    chunker: &mut Chunker<impl Read>,
    head: &mut Chunk,
    options: &ReadOptions,
) -> Result<Reader, Diagnostic> {
    loop {
        let seen = head.text().len();
        if seen > MAX_LINE_BYTES {
            let cause = format!(
                "the file has no rows in its first {} MiB",
                MAX_LINE_BYTES >> 20
            );
            return Err(Diagnostic::new(source, None, cause));
        }
        (chunker.extend(head, CHUNK_BYTES))
            .map_err(|error| unreadable(source, chunker.next_line(), &error))?;
        let may_be_row = |line| text::has_fields(line) && !is_title(line);
        if chunker.is_done() || text::lines(&head.text()[seen..]).any(may_be_row) {
            return detect(&source.to_string(), head.text(), options);
        }
    }
}

/// A line that is too long has a number; a stream that fails does so somewhere in a chunk.
fn unreadable(source: &Source, line: u64, error: &io::Error) -> Diagnostic {
    let is_about_line = error
        .get_ref()
        .is_some_and(|cause| cause.is::<ParseError>());
    Diagnostic::new(source, is_about_line.then_some(line), error)
}

//! A subject in another process, which may crash, stall or answer wrongly.

use std::{
    io::{self, Read, Write},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use wait_timeout::ChildExt;

use super::{
    Answers, Question, Stopped,
    protocol::{MODE_CHANGED, UNSUPPORTED, field_length, read_number, write_question},
};

const LONGEST_ANSWER: usize = 200;

/// Why a batch was not answered to its end.
pub enum Halt {
    Lacking,
    /// Nothing came for this long.
    Silent(Duration),
    Failed(String),
}

impl From<Halt> for Stopped {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Lacking => Self::Lacking,
            Halt::Silent(timeout) => Self::Failed(format!(
                "stalled: no answer to this row in {} s (see --timeout)",
                timeout.as_secs()
            )),
            Halt::Failed(cause) => Self::Failed(cause),
        }
    }
}

/// Threads do the reading and the writing, so that neither can block the caller.
pub struct Process {
    child: Child,
    questions: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    /// What has been received and not yet understood.
    pending: Vec<u8>,
    timeout: Duration,
}

impl Process {
    pub fn start(command: Command, timeout: Duration) -> Result<Self, String> {
        Self::spawn(command, timeout).map_err(|error| error.to_string())
    }

    fn spawn(mut command: Command, timeout: Duration) -> io::Result<Self> {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut stdin = child.stdin.take().expect("standard input is piped");
        let mut stdout = child.stdout.take().expect("standard output is piped");
        let (questions, to_write) = crossbeam_channel::unbounded::<Vec<u8>>();
        let (received, output) = crossbeam_channel::bounded(4);
        let process = Self {
            child,
            questions: Some(questions),
            output,
            pending: Vec::new(),
            timeout,
        };
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(&text)))?;
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 1 << 17];
            while let Ok(length @ 1..) = stdout.read(&mut buffer)
                && received.send(buffer[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(process)
    }

    pub fn timeout(&self) -> Duration {
        self.timeout
    }

    /// Waits for a first line, which is the error unless it is `wanted`.
    pub fn greeting(&mut self, wanted: &str) -> Result<(), String> {
        while !self.pending.contains(&b'\n') && self.pending.len() <= LONGEST_ANSWER {
            self.receive().map_err(|halt| match halt {
                Halt::Silent(_) => "it stalled while loading (see --timeout)",
                _ => "it crashed while loading",
            })?;
        }
        let line = String::from_utf8_lossy(self.pending.trim_ascii()).into_owned();
        self.pending.clear();
        if line == wanted { Ok(()) } else { Err(line) }
    }

    /// Appends to `answers`, as far as they came.
    pub fn ask(
        &mut self,
        question: Question,
        symbol: &str,
        answers: &mut Answers,
    ) -> Result<(), Halt> {
        // If the subject has gone, its output says how far it got.
        let _ = (self.questions.as_ref()).map(|to| to.send(write_question(question, symbol)));
        let results = &mut answers.results;
        let (format, first) = (question.function.format(), results.len());
        let (wanted, length) = (first + question.rows().len(), field_length(format));
        while results.len() < wanted {
            let mut rest = &self.pending[..];
            while results.len() < wanted
                && let Some(end) = memchr::memchr(b'\n', rest)
            {
                let line = &rest[..end];
                rest = &rest[end + 1..];
                match read_number(format, line) {
                    Some(result) => results.push(result),
                    None if line == MODE_CHANGED.as_bytes() => {
                        answers.mode_changes.push(results.len());
                    }
                    None if results.len() == first
                        && line
                            .trim_ascii()
                            .eq_ignore_ascii_case(UNSUPPORTED.as_bytes()) =>
                    {
                        self.pending = rest.to_vec();
                        return Err(Halt::Lacking);
                    }
                    None => return Err(not_a_number(line, length - 1)),
                }
            }
            self.pending = rest.to_vec();
            if self.pending.len() > LONGEST_ANSWER && results.len() < wanted {
                return Err(not_a_number(&self.pending, length - 1));
            } else if results.len() < wanted {
                self.receive()?;
            }
        }
        self.nothing_more().map_err(Halt::Failed)
    }

    fn receive(&mut self) -> Result<(), Halt> {
        match self.output.recv_timeout(self.timeout) {
            Ok(bytes) => self.pending.extend_from_slice(&bytes),
            // The last line needs no newline.
            Err(RecvTimeoutError::Disconnected) if !self.pending.is_empty() => {
                self.pending.push(b'\n')
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Halt::Failed(match self.child.wait_timeout(self.timeout) {
                    Ok(Some(status)) if !status.success() => {
                        format!("crashed before it answered this row ({status})")
                    }
                    _ => "answered short: its output ended before this row".into(),
                }));
            }
            Err(RecvTimeoutError::Timeout) => return Err(Halt::Silent(self.timeout)),
        }
        Ok(())
    }

    fn nothing_more(&self) -> Result<(), String> {
        match self.pending.len() {
            0 => Ok(()),
            _ => Err("wrote more lines than it was given rows".into()),
        }
    }

    pub fn kill(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// Ends the input. A late line would mean that answers were paired with the wrong rows.
    pub fn finish(mut self) -> Result<(), String> {
        self.questions = None;
        self.pending
            .extend(self.output.recv_timeout(self.timeout).unwrap_or_default());
        self.nothing_more()
    }
}

fn not_a_number(line: &[u8], digits: usize) -> Halt {
    let start = line[..line.len().min(40)].escape_ascii();
    Halt::Failed(format!(
        "answered `{start}`, not {digits} hexadecimal digits"
    ))
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

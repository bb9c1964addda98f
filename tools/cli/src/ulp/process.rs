//! A subject in another process, which may crash, stall or answer wrongly.

use std::{
    io::{self, Read, Write},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use wait_timeout::ChildExt;

use super::protocol::{Question, Stopped, UNSUPPORTED, field_length, read_number};

const LONGEST_ANSWER: usize = 200;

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
    pub fn start(command: &mut Command, timeout: Duration) -> io::Result<Self> {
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

    /// Waits for a first line, which is the error unless it is `wanted`.
    pub fn greeting(&mut self, wanted: &str) -> Result<(), String> {
        while !self.pending.contains(&b'\n') && self.pending.len() <= LONGEST_ANSWER {
            (self.receive()).map_err(|_| "it crashed or stalled while loading")?;
        }
        let line = String::from_utf8_lossy(self.pending.trim_ascii()).into_owned();
        self.pending.clear();
        if line == wanted { Ok(()) } else { Err(line) }
    }

    /// Appends the answers to `results`, as far as they came.
    pub fn ask(&mut self, question: Question, results: &mut Vec<u128>) -> Result<(), Stopped> {
        // If the subject has gone, its output says how far it got.
        let _ = self
            .questions
            .as_ref()
            .map(|to| to.send(question.to_text()));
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
                    None if results.len() == first
                        && line
                            .trim_ascii()
                            .eq_ignore_ascii_case(UNSUPPORTED.as_bytes()) =>
                    {
                        self.pending = rest.to_vec();
                        return Err(Stopped::Lacking);
                    }
                    None => return Err(not_a_number(line, length - 1)),
                }
            }
            self.pending = rest.to_vec();
            if self.pending.len() > LONGEST_ANSWER && results.len() < wanted {
                return Err(not_a_number(&self.pending, length - 1));
            } else if results.len() < wanted {
                self.receive().map_err(Stopped::Failed)?;
            }
        }
        self.nothing_more().map_err(Stopped::Failed)
    }

    fn receive(&mut self) -> Result<(), String> {
        match self.output.recv_timeout(self.timeout) {
            Ok(bytes) => self.pending.extend_from_slice(&bytes),
            // The last line needs no newline.
            Err(RecvTimeoutError::Disconnected) if !self.pending.is_empty() => {
                self.pending.push(b'\n')
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(match self.child.wait_timeout(self.timeout) {
                    Ok(Some(status)) if !status.success() => {
                        format!("crashed before it answered this row ({status})")
                    }
                    _ => "answered short: its output ended before this row".into(),
                });
            }
            Err(RecvTimeoutError::Timeout) => {
                let seconds = self.timeout.as_secs();
                return Err(format!(
                    "stalled: no answer to this row in {seconds} s (see --timeout)"
                ));
            }
        }
        Ok(())
    }

    fn nothing_more(&self) -> Result<(), String> {
        match self.pending.len() {
            0 => Ok(()),
            _ => Err("wrote more lines than it was given rows".into()),
        }
    }

    /// Ends the input. A late line would mean that answers were paired with the wrong rows.
    pub fn finish(mut self) -> Result<(), String> {
        self.questions = None;
        self.pending
            .extend(self.output.recv_timeout(self.timeout).unwrap_or_default());
        self.nothing_more()
    }
}

fn not_a_number(line: &[u8], digits: usize) -> Stopped {
    let start = line[..line.len().min(40)].escape_ascii();
    Stopped::Failed(format!(
        "answered `{start}`, not {digits} hexadecimal digits"
    ))
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

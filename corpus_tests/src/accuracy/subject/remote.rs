//! A session with another process, at the pace that it can keep.
//!
//! The timeout is meant for one row, but a subject is silent for a whole batch. So batches start
//! small and grow only while they are answered quickly, and silence is confirmed row by row.

use std::{fmt::Display, time::Instant};

use super::{
    Answers, Question, Session, Stopped,
    process::{Halt, Process},
};
use crate::TestFloatFunction;

/// The rows in the first batch of each function.
const FIRST_PACE: usize = 64;

/// A subject that runs as a process.
pub(super) trait Launch: Display + Sync {
    /// Whether the process is our own host, which loses a whole batch when one call fails.
    const IS_HOSTED: bool;

    fn launch(&self) -> Result<Process, String>;

    /// The names under which `function` is looked for, in order.
    fn symbols(&self, _function: TestFloatFunction) -> Vec<Symbol> {
        vec![Symbol::default()]
    }
}

#[derive(Default)]
pub(super) struct Symbol {
    /// Empty for a program, which goes by the function.
    pub name: String,
    pub may_give_either_zero: bool,
}

pub(super) struct Remote<'a, L> {
    subject: &'a L,
    process: Process,
    /// The function last asked for, and how many of its rows to send at once.
    pace: Option<(TestFloatFunction, usize)>,
}

impl<'a, L: Launch> Remote<'a, L> {
    pub fn start(subject: &'a L) -> Result<Box<dyn Session + 'a>, String> {
        let process =
            (subject.launch()).map_err(|cause| format!("cannot start {subject}: {cause}"))?;
        Ok(Box::new(Self {
            subject,
            process,
            pace: None,
        }))
    }

    /// Asks a new copy for one row at a time, after `halt` left it unknown which row is at fault.
    /// If none is, the subject was merely slow.
    fn retrace(
        &mut self,
        halt: &Halt,
        part: Question,
        symbol: &str,
        answers: &mut Answers,
    ) -> Result<(), Stopped> {
        self.process.kill();
        self.process = (self.subject.launch())
            .map_err(|cause| Stopped::Failed(format!("cannot be started again: {cause}")))?;
        let (first, began) = (answers.results.len(), Instant::now());
        for row in 0..part.rows().len() {
            self.process.ask(part.part(row, 1), symbol, answers)?;
        }
        if matches!(halt, Halt::Silent(_)) && began.elapsed() > self.process.timeout() / 2 {
            return Ok(());
        }
        answers.truncate(first);
        let cause = "failed at this row or later in its batch, but not when asked again";
        Err(Stopped::Failed(cause.into()))
    }

    fn ask_for(
        &mut self,
        symbol: &str,
        question: Question,
        answers: &mut Answers,
    ) -> Result<(), Stopped> {
        let mut pace = match self.pace {
            Some((function, pace)) if function == question.function => pace,
            _ => FIRST_PACE,
        };
        while answers.results.len() < question.rows().len() {
            let (first, began) = (answers.results.len(), Instant::now());
            let part = question.part(first, pace);
            if let Err(halt) = self.process.ask(part, symbol, answers) {
                let is_row_unknown = match halt {
                    Halt::Lacking => false,
                    Halt::Failed(_) => L::IS_HOSTED,
                    Halt::Silent(_) => answers.results.len() == first,
                };
                if !is_row_unknown || part.rows().len() == 1 {
                    return Err(halt.into());
                }
                answers.truncate(first);
                self.retrace(&halt, part, symbol, answers)?;
            }
            // Aim at an eighth of the timeout, which leaves room for slower rows and a busy machine.
            let affordable = (self.process.timeout() / 8).div_duration_f64(began.elapsed());
            let affordable = (affordable * part.rows().len() as f64) as usize;
            pace = affordable.clamp(1, pace.saturating_mul(8));
        }
        self.pace = Some((question.function, pace));
        Ok(())
    }
}

impl<L: Launch> Session for Remote<'_, L> {
    fn ask(&mut self, question: Question, answers: &mut Answers) -> Result<(), Stopped> {
        for symbol in self.subject.symbols(question.function) {
            answers.may_give_either_zero = symbol.may_give_either_zero;
            match self.ask_for(&symbol.name, question, answers) {
                Err(Stopped::Lacking) => {}
                answered => return answered,
            }
        }
        Err(Stopped::Lacking)
    }

    fn finish(self: Box<Self>) -> Result<(), String> {
        self.process.finish()
    }
}

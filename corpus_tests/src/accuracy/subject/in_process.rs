//! A subject of the row harness, measured in batches.

use std::fmt;

use bin_float::Tininess;

use super::{Answers, BatchSubject, Question, Session, Stopped};
use crate::{Refusal, Subject, TestFloatSpec, subject::contained};

/// Any [`Subject`], such as [`Functions`](crate::Functions), called on the run's own threads.
#[derive(Clone, Copy)]
pub struct InProcess<'a> {
    name: &'a str,
    subject: &'a dyn Subject,
}

impl<'a> InProcess<'a> {
    /// `subject`, which reports call `name`.
    pub fn new(name: &'a str, subject: &'a dyn Subject) -> Self {
        Self { name, subject }
    }
}

impl fmt::Display for InProcess<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl BatchSubject for InProcess<'_> {
    fn start(&self) -> Result<Box<dyn Session + '_>, String> {
        Ok(Box::new(*self))
    }
}

impl Session for InProcess<'_> {
    fn ask(&mut self, question: Question, answers: &mut Answers) -> Result<(), Stopped> {
        let (function, rounding) = (question.function, question.rounding);
        let spec = TestFloatSpec::new(function, rounding, Tininess::default(), false);
        for arguments in question.rows() {
            let answer = contained(|| self.subject.compute_bits(&spec, arguments)).flatten();
            answers.results.push(match answer.map(|it| it.value) {
                Ok(Some(bits)) => bits,
                Ok(None) => return Err(Stopped::Failed("gave no number".into())),
                Err(Refusal::Unsupported) => return Err(Stopped::Lacking),
                Err(Refusal::Failed(cause)) => {
                    return Err(Stopped::Failed(format!("failed: {cause}")));
                }
            });
        }
        Ok(())
    }
}

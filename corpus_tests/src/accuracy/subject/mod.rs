//! What is measured: code in this process, a shared library, or a program.

mod environment;
mod foreign;
mod host;
mod in_process;
mod library;
mod process;
mod program;
mod protocol;
mod question;
mod remote;
mod standard;

use std::fmt::Display;

pub use host::serve_library;
pub use in_process::InProcess;
pub use library::Library;
pub use program::Program;
pub use question::{Answers, Question, Stopped};
pub use standard::Standard;

/// An implementation that answers many rows at a time. `Display` gives its name in reports.
pub trait BatchSubject: Display + Sync {
    /// Starts one copy. Each thread of a run has its own.
    ///
    /// # Errors
    ///
    /// Why it cannot be started.
    fn start(&self) -> Result<Box<dyn Session + '_>, String>;

    /// Whether it is a single function, which cannot tell what it is asked for.
    fn is_one_function(&self) -> bool {
        false
    }
}

/// One running copy of a [`BatchSubject`].
pub trait Session: Send {
    /// Appends a result for each row to `answers`, which starts empty.
    ///
    /// # Errors
    ///
    /// If the subject lacks the function or fails. The answers then end at the row that it reached.
    fn ask(&mut self, question: Question, answers: &mut Answers) -> Result<(), Stopped>;

    /// Ends the copy.
    ///
    /// # Errors
    ///
    /// If it turns out that the answers cannot be trusted.
    fn finish(self: Box<Self>) -> Result<(), String> {
        Ok(())
    }
}

//! Finds how far off a library's functions are: what `binfloat ulp` does, for Rust programs.
//!
//! A [`Runner`] puts inputs to a [`BatchSubject`], measures each answer as [`ulp`](crate::ulp)
//! defines it, and returns a [`Report`](crate::ulp::Report). The inputs are a [`Survey`], which
//! looks for the worst error, a [`Sweep`] over a range, or files. [`mining`] finds hard inputs.
//!
//! ```
//! use corpus_tests::Functions;
//! use corpus_tests::accuracy::{InProcess, Runner, Survey};
//!
//! // The textbook formula cancels near 0, and overflows too early.
//! let functions = Functions::new().with("sinh", |x: f64| (x.exp() - (-x).exp()) / 2.0);
//! let survey = Survey {
//!     search: Some(10_000),
//!     ..Survey::of(["f64_sinh".parse()?])
//! };
//! let report = Runner::default().survey(&InProcess::new("textbook", &functions), &survey)?;
//! assert!(report.total().max_ulp() > 1e15);
//! assert!(report.total().faults.special_values > 0);
//!
//! // What `--max-ulp 1` asks.
//! assert!(report.untested(false).is_empty());
//! assert!(!report.sets[0].failures(1.0).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod files;
mod inputs;
pub mod mining;
mod runner;
mod search;
mod subject;
mod survey;
mod worker;

pub use error::Error;
pub use inputs::{Choice, Spread, Sweep};
pub use runner::{Progress, Runner};
pub use subject::{
    Answers, BatchSubject, InProcess, Library, Program, Question, Session, Standard, Stopped,
    serve_library,
};
pub use survey::Survey;

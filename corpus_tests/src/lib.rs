//! Reads files of floating-point test data, and judges an implementation on each row.
//!
//! A [`Row`] is one question with its right answer, such as a line of Berkeley TestFloat's output.
//! The implementation under test is a [`Subject`]. Judging a row asks the subject that question and
//! gives a [`Verdict`], and a [`Summary`] adds the verdicts up.
//!
//! # Judge your own function
//!
//! [`Functions`] makes a subject from plain Rust functions, and [`read_rows`] reads a file's bytes.
//! The file's name says what the rows do not, which here is that they hold square roots.
//!
//! ```
//! use corpus_tests::{Functions, ReadOptions, Verdict, read_rows};
//!
//! let text = b"2.0 1.4142135623730951\n";
//! let rows = read_rows("hard_sqrt.txt", text, &ReadOptions::default()).unwrap();
//! assert_eq!(rows[0].name().to_string(), "hard_sqrt:1");
//!
//! let right = Functions::new().with("sqrt", f64::sqrt);
//! assert_eq!(rows[0].row.judge(&right), Verdict::Passed);
//!
//! // Two roundings make this one miss the last bit.
//! let wrong = Functions::new().with("sqrt", |x: f64| x / x.sqrt());
//! assert!(matches!(rows[0].row.judge(&wrong), Verdict::Failed(_)));
//! ```
//!
//! # Larger jobs
//!
//! Reading and judging are pure: they touch no file and print nothing. These build on them:
//!
//! - The `bin_float_macros` crate makes each row of your files a named `cargo test` case. The
//!   repository's `docs/own-library.md` gives the steps.
//! - The `engine` module, behind the default feature of that name, streams files and archives
//!   through the same readers and judges on all cores.
//! - The [`ulp`] module measures how far one result is from the true value. The `accuracy` module,
//!   behind the feature of that name, searches a function for its largest error.

// The layers, lowest first. Each uses only those listed before it.
mod text;

mod spec;

mod subject;

pub mod ulp;

mod judge;

mod formats;

mod read;

#[cfg(feature = "engine")]
pub mod engine;

pub mod manifest;

#[cfg(feature = "harness")]
pub mod harness;

#[cfg(feature = "accuracy")]
pub mod accuracy;

#[doc(inline)]
pub use bin_float::{Method, Operation};
pub use formats::cases::{DecimalRow, HardCaseRow, InputRow};
pub use formats::mpfr::{DataRounding, DataRow, ElementaryRow, PowRow};
pub use formats::testfloat::TestFloatRow;
pub use formats::{Family, NumberedRow, ReadOptions, Row, RowFormat, RowName};
pub use judge::{Failure, Summary, Verdict};
#[cfg(feature = "pin")]
pub use manifest::external;
pub use read::{Shard, read_rows};
pub use spec::{IntegerType, TestFloatFunction, TestFloatSpec};
pub use subject::{
    Answer, BinFloatSubject, Call, Functions, NativeFunction, Refusal, Subject, Unjudged,
};
pub use text::spelling::{parse_rounding, parse_tininess};
pub use text::{Diagnostic, ParseError, limits};

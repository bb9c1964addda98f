//! Reads floating-point corpora and judges an implementation row by row.
//!
//! A row travels one way: bytes, reader, typed [`Row`], [`Subject`], [`Verdict`], [`Summary`].
//! Reading and judging are pure, and start at [`read_rows`]. The `engine` module, behind the
//! default feature of that name, streams files and archives along the same path on all cores.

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

pub use formats::cases::{DecimalRow, HardCaseRow, InputRow};
pub use formats::mpfr::{DataRounding, DataRow, ElementaryRow, PowRow};
pub use formats::testfloat::TestFloatRow;
pub use formats::{Family, NumberedRow, ReadOptions, Row, RowFormat, RowName};
pub use judge::{Failure, Summary, Verdict};
#[cfg(feature = "harness")]
pub use manifest::external;
pub use read::{Shard, read_rows};
pub use spec::{IntegerType, TestFloatFunction, TestFloatSpec};
pub use subject::{
    Answer, BinFloatSubject, Call, Functions, NativeFunction, Refusal, Subject, Unjudged,
};
pub use text::spelling::{parse_rounding, parse_tininess};
pub use text::{Diagnostic, Method, Operation, ParseError, limits};

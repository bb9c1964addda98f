//! Reads floating-point corpora and judges an implementation row by row.
//!
//! A row travels one way: bytes, reader, typed [`Row`], [`Subject`], [`Verdict`], [`Summary`].
//! Reading and judging are pure, and start at [`read_rows`]. The `engine` module, behind the
//! default feature of that name, streams files and archives along the same path on all cores.

#[cfg(feature = "accuracy")]
pub mod accuracy;
mod bin_float_subject;
mod cases;
mod detect;
#[cfg(feature = "engine")]
pub mod engine;
mod error;
#[cfg(feature = "harness")]
pub mod external;
mod functions;
#[cfg(feature = "harness")]
pub mod harness;
pub mod limits;
pub mod manifest;
mod mpfr;
mod operation;
mod reader;
mod row;
mod shard;
mod spelling;
mod subject;
mod summary;
mod testfloat;
mod text;
mod title;
mod tolerance;
pub mod ulp;
mod verdict;

pub use bin_float_subject::BinFloatSubject;
pub use cases::{DecimalRow, HardCaseRow, InputRow};
pub use detect::{ReadOptions, RowFormat};
pub use error::{Diagnostic, ParseError};
pub use functions::{Functions, NativeFunction};
pub use mpfr::{DataRounding, DataRow, ElementaryRow, PowRow};
pub use operation::{Method, Operation};
pub use reader::read_rows;
pub use row::{Family, NumberedRow, Row, RowName};
pub use shard::Shard;
pub use spelling::{parse_rounding, parse_tininess};
pub use subject::{Answer, Call, Refusal, Subject, Unjudged};
pub use summary::Summary;
pub use testfloat::{IntegerType, TestFloatFunction, TestFloatRow, TestFloatSpec};
pub use verdict::{Failure, Verdict};

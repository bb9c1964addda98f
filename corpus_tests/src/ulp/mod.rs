//! The error of a result in units in the last place, and reports of many results.
//!
//! The error of `got` is `(got - y) / ulp(y)`, where `y` is the unrounded value. For
//! `2^e <= |y| < 2^(e+1)` and a precision of `p` bits, `ulp(y)` is `2^(max(e, emin) - p + 1)`: a
//! power of two has the spacing above it, and all subnormals share one spacing.
//!
//! ```
//! use bin_float::BinaryRoundingMode::TiesToEven;
//! use corpus_tests::ulp::{Tally, measure};
//!
//! let (sqrt, two) = ("f64_sqrt".parse()?, [2f64.to_bits().into()]);
//! let result = measure(sqrt, TiesToEven, &two, 2f64.sqrt().to_bits().into())?;
//! assert!(result.correct && (result.error - 0.435_376).abs() < 1e-6);
//!
//! let mut tally = Tally::default();
//! tally.record(sqrt.format(), 1, &two, &result);
//! assert_eq!((tally.rows(), tally.mismatches()), (1, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bins;
mod exact;
mod limit;
mod measure;
mod names;
mod number;
mod report;
mod table;
mod tally;

pub use bins::{ArgumentBin, Bins, Counts};
pub use exact::Exact;
pub use measure::{Fault, MAX_HARDNESS, Measurement, is_measurable, measure};
pub(crate) use names::c_operation;
#[cfg(feature = "accuracy")]
pub(crate) use names::same_c_function;
pub use names::{c_names, function_name, function_named};
pub use number::Number;
pub use report::{Report, Set};
pub use table::{SEARCH_NOTE, show_arguments, show_sample_figures, show_share, show_ulps};
pub use tally::{Aimed, BROKEN_ULPS, Case, Faults, ModeChanges, Origin, Tally};

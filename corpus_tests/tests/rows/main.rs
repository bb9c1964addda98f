//! The path of a row, from bytes to summary.

mod archives;
mod engine;
mod formats;
mod judging;
mod saved_files;
mod support;

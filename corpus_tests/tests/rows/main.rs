//! The path of a row, from bytes to summary.

mod archives;
mod cases;
mod decimal;
mod engine;
mod formats;
mod functions;
mod huge_rows;
mod judging;
mod pass_rules;
mod saved_files;
mod support;
mod titles;

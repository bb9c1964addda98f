//! The path of a row, from bytes to summary.

mod archives;
mod cases;
mod decimal;
mod engine;
mod file_names;
mod formats;
mod functions;
mod huge_rows;
mod invalid_integers;
mod judging;
mod pass_rules;
mod released;
mod saved_files;
mod support;
mod titles;

//! Turns a manifest of pinned corpora into a test binary with one named test per row.
//!
//! Each macro writes the `main` of a test target that has `harness = false`. Both take the
//! manifest's path, relative to the package's `Cargo.toml`, and a `corpus_tests::Subject`.

mod expand;
mod parse;
#[cfg(test)]
mod tests;
mod validate;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Compiles the manifest's smoke corpora into one test per row.
///
/// A wrong pin, a wrong row count, a malformed row or a duplicate name is a compile error, and
/// editing the manifest or a row file rebuilds the tests.
///
/// ```no_run
/// use corpus_tests::BinFloatSubject;
///
/// bin_float_macros::smoke_tests!("../testdata/bin_float/corpora.json", BinFloatSubject);
/// ```
#[proc_macro]
pub fn smoke_tests(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as parse::Input);
    validate::smoke(&input)
        .map_or_else(expand::failure, |files| expand::smoke(&input, &files))
        .into()
}

/// Streams the manifest's gate and external corpora, whose pins are checked as they run.
///
/// ```no_run
/// use corpus_tests::BinFloatSubject;
///
/// bin_float_macros::gate_tests!("../testdata/bin_float/corpora.json", BinFloatSubject);
/// ```
#[proc_macro]
pub fn gate_tests(input: TokenStream) -> TokenStream {
    expand::gate(&parse_macro_input!(input as parse::Input)).into()
}

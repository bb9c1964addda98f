//! The full corpora, which only `cargo test --test gate` runs.

use corpus_tests::BinFloatSubject;

bin_float_macros::gate_tests!("../testdata/bin_float/corpora.json", BinFloatSubject);

//! Every committed smoke row, as a named test.

use corpus_tests::BinFloatSubject;

bin_float_macros::smoke_tests!("../testdata/bin_float/corpora.json", BinFloatSubject);

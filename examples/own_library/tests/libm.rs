//! The `libm` crate on our hard cases. It does not claim to round correctly, so most of its
//! functions get a limit.

use corpus_tests::Functions;

fn subject() -> Functions {
    Functions::new()
        .with("sqrt", libm::sqrt)
        .with("sqrt", libm::sqrtf)
        .with("cbrt", libm::cbrt)
        .with("sin", libm::sin)
        .with("cos", libm::cos)
        .with("tan", libm::tan)
        .with("exp", libm::exp)
        .with("log", libm::log)
        .with("pow", libm::pow)
        .max_ulp("sin", 1.0)
        .max_ulp("cos", 1.0)
        .max_ulp("tan", 1.0)
        .max_ulp("exp", 1.0)
        .max_ulp("log", 1.0)
        .max_ulp("pow", 1.0)
}

bin_float_macros::smoke_tests!("../../testdata/bin_float/corpora.json", subject());

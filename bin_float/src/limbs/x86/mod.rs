//! Kernels for x86-64 extensions, chosen at run time.
//!
//! A value of [`Adx`] or [`Ifma`] is proof that the processor has the extension, so
//! their methods are safe. Each has a safe twin in the parent module.
#![allow(unsafe_code)]

mod adx;
mod lanes;
mod leading;
mod linear;
mod product;

cpufeatures::new!(has_adx, "adx", "bmi2");
cpufeatures::new!(
    has_ifma,
    "avx512f",
    "avx512bw",
    "avx512dq",
    "avx512ifma",
    "avx512vbmi",
    "avx512vbmi2"
);

/// BMI2 and ADX: two carry chains at once.
#[derive(Clone, Copy)]
pub(crate) struct Adx(());

/// AVX-512 with IFMA and VBMI2: eight 52-bit products at once.
#[derive(Clone, Copy)]
pub(crate) struct Ifma(());

impl Adx {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        has_adx::get().then_some(Self(()))
    }
}

impl Ifma {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        has_ifma::get().then_some(Self(()))
    }
}

//! Kernels for x86-64 extensions, chosen at run time.
//!
//! A value of [`Adx`], [`Avx2`] or [`Ifma`] is proof that the processor has the extension, so
//! their methods are safe. Each has a safe twin in the parent module.
#![allow(unsafe_code)]

/// Defines methods of a vector type that exists only where its instructions do.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameter:tt)*) = $value:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameter)*) -> Self {
            // SAFETY: see the type.
            Self(unsafe { $value })
        }
    )*};
}

mod adx;
mod float_lanes;
mod lanes;
mod leading;
mod linear;
mod mode;
mod product;
mod quotient;

use super::Path;

cpufeatures::new!(has_adx, "adx", "bmi2");
cpufeatures::new!(has_avx2, "avx2", "fma");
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

/// AVX2 and FMA: four exact products of doubles at once.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

/// AVX-512 with IFMA and VBMI2: eight 52-bit products at once.
#[derive(Clone, Copy)]
pub(crate) struct Ifma(());

impl Adx {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        (Path::Avx2 <= crate::limbs::best_path() && has_adx::get()).then_some(Self(()))
    }
}

impl Avx2 {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        (Path::Avx2 <= crate::limbs::best_path() && has_avx2::get()).then_some(Self(()))
    }
}

impl Ifma {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        (Path::Ifma <= crate::limbs::best_path() && has_ifma::get()).then_some(Self(()))
    }
}

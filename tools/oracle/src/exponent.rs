//! MPFR's 63-bit exponents, of which `rug` exposes only 31.
#![allow(unsafe_code)]

use gmp_mpfr_sys::mpfr;
use rug::Float;

/// Widens this thread's exponent range to about ±2^62, twice that of a `BinFloat`.
pub(crate) fn widen_range() {
    // SAFETY: the limits are MPFR's own, and widening leaves every existing number in range.
    unsafe {
        mpfr::set_emin(mpfr::get_emin_min());
        mpfr::set_emax(mpfr::get_emax_max());
    }
}

/// The `e` with `2^e <= |x| < 2^(e + 1)`.
pub(crate) fn exponent(x: &Float) -> i64 {
    assert!(x.is_normal(), "{x} has no exponent");
    // SAFETY: `x` is initialised, finite and not zero.
    unsafe { mpfr::get_exp(x.as_raw()) - 1 }
}

/// `x * 2^shift`.
pub(crate) fn scaled(x: Float, shift: i64) -> Float {
    x << isize::try_from(shift).expect("the oracle runs on 64-bit processors")
}

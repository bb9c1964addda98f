//! MPFR's 63-bit exponents and root indices, of which `rug` exposes only 31.
#![allow(unsafe_code)]

use std::cmp::Ordering;

use gmp_mpfr_sys::mpfr::{self, rnd_t};
use rug::Float;
use rug::float::Round;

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

fn raw(round: Round) -> rnd_t {
    match round {
        Round::Zero => rnd_t::RNDZ,
        Round::Up => rnd_t::RNDU,
        Round::Down => rnd_t::RNDD,
        Round::AwayZero => rnd_t::RNDA,
        _ => rnd_t::RNDN,
    }
}

/// Sets `out` to the `n`th root of `x`, and returns how that compares with the exact root.
pub(crate) fn rootn(out: &mut Float, x: &Float, n: i64, round: Round) -> Ordering {
    // SAFETY: both numbers are initialised, and MPFR takes every `n`.
    unsafe { mpfr::rootn_si(out.as_raw_mut(), x.as_raw(), n, raw(round)) }.cmp(&0)
}

/// The same for `(1 + x)^n`.
pub(crate) fn compound(out: &mut Float, x: &Float, n: i64, round: Round) -> Ordering {
    // SAFETY: both numbers are initialised, and MPFR takes every `n`.
    unsafe { mpfr::compound_si(out.as_raw_mut(), x.as_raw(), n, raw(round)) }.cmp(&0)
}

/// The same for IEEE's powr.
pub(crate) fn powr(out: &mut Float, x: &Float, y: &Float, round: Round) -> Ordering {
    // SAFETY: all three numbers are initialised.
    unsafe { mpfr::powr(out.as_raw_mut(), x.as_raw(), y.as_raw(), raw(round)) }.cmp(&0)
}

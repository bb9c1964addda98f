//! The list of programs.
//!
//! Each has an `input`, and three texts that overwrite it with the same results: `by_reference` for
//! `BinFloat`, `by_value` for `Float![P]` and `in_place` for MPFR. The first two stay as a user
//! would write them, and the last is as fast as MPFR allows. Each takes 10,000 to 30,000 operations.

use bin_float::BinFloat;
use rug::Float;

use crate::real::Real;

/// Variables that MPFR's side may use, allocated before the clock starts.
pub type Scratch = [Float; 8];

/// A program for our type `T`, with its twin for MPFR.
pub struct Program<T> {
    pub name: &'static str,
    pub input: fn(bits: u32) -> Vec<Float>,
    pub convert: fn(&BinFloat) -> T,
    pub ours: fn(&mut [T]),
    pub in_place: fn(&mut [Float], &mut Scratch),
}

macro_rules! programs {
    ($($name:ident),*) => {
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];

        pub fn by_reference() -> Vec<Program<BinFloat>> {
            vec![$(programs!(@one $name::by_reference, BinFloat::clone)),*]
        }

        pub fn by_value<T: Real>() -> Vec<Program<T>> {
            vec![$(programs!(@one $name::by_value, T::from_bin_float)),*]
        }
    };
    (@one $name:ident::$text:ident, $convert:expr) => {
        Program {
            name: stringify!($name),
            input: $name::input,
            convert: $convert,
            ours: $name::$text,
            in_place: $name::in_place,
        }
    };
}

mod dot;
mod fft;
mod gauss;
mod horner;
mod legendre;
mod mandelbrot;
mod nbody;
mod simpson;

programs!(
    horner, mandelbrot, legendre, gauss, dot, fft, nbody, simpson
);

//! What the programs ask of `Float![P]`, so that one text serves every precision.

use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};

use bin_float::{BinFloat, Fixed};

pub trait Real:
    Copy
    + 'static
    + Into<BinFloat>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + AddAssign
    + SubAssign
    + PartialOrd
    + Add<u32, Output = Self>
    + Mul<u32, Output = Self>
    + Div<u32, Output = Self>
    + PartialOrd<u32>
{
    const BITS: u32;

    fn from_bin_float(x: &BinFloat) -> Self;
    fn from_u32(n: u32) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
}

impl<const P: u32, const N: usize, const W: usize> Real for Fixed<P, N, W> {
    const BITS: u32 = P;

    fn from_bin_float(x: &BinFloat) -> Self {
        Self::with_val(x)
    }

    #[inline(always)]
    fn from_u32(n: u32) -> Self {
        Self::with_val(n)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self::abs(self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self::sqrt(self)
    }
}

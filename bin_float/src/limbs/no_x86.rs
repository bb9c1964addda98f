//! Stands in for the x86-64 kernels where there are none. Its types have no values.

use alloc::boxed::Box;

use super::{Shifted, Terms};

#[derive(Clone, Copy)]
pub(crate) enum Adx {}

#[derive(Clone, Copy)]
pub(crate) enum Ifma {}

#[derive(Clone, Copy)]
pub(crate) enum Avx2 {}

impl Avx2 {
    pub(crate) const fn detect() -> Option<Self> {
        None
    }

    pub(crate) fn transform(self, _: &mut [u64], _: &[u64], _: &[u64], _: usize) {
        match self {}
    }
}

impl Adx {
    pub(crate) const fn detect() -> Option<Self> {
        None
    }

    pub(crate) fn add_product<const NOT: bool>(
        self,
        _: &mut [[u64; 4]],
        _: &[[u64; 4]],
        _: u64,
        _: u64,
    ) -> u64 {
        match self {}
    }
}

impl Ifma {
    pub(crate) const fn detect() -> Option<Self> {
        None
    }

    pub(crate) fn schoolbook(self, _: &mut [u64], _: &[u64], _: &[u64], _: usize) {
        match self {}
    }

    pub(crate) fn transform(self, _: &mut [u64], _: &[u64], _: &[u64], _: usize) {
        match self {}
    }

    pub(crate) fn shift_into(self, _: &mut [u64], _: Shifted) {
        match self {}
    }

    pub(crate) fn accumulate(self, _: &mut [u64], _: Shifted, _: bool) -> bool {
        match self {}
    }

    pub(crate) fn shifted(self, _: usize, _: Shifted) -> Box<[u64]> {
        match self {}
    }

    pub(crate) fn sum(self, _: usize, _: &[u64], _: Terms) -> Box<[u64]> {
        match self {}
    }

    pub(crate) fn sum_in_place(self, _: &mut [u64], _: Terms) {
        match self {}
    }

    pub(crate) fn half_quotient(self, _: &mut [u64], _: &[u64], _: &[u64]) -> bool {
        match self {}
    }

    pub(crate) fn leading_product(self, _: &mut [u64], _: &[u64], _: &[u64], _: usize) -> bool {
        match self {}
    }
}

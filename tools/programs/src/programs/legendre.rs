//! A Legendre polynomial, by (k + 1) P(k + 1) = (2k + 1) x P(k) - k P(k - 1). The data are the
//! points, which become the values.

use std::mem;

use bin_float::BinFloat;
use rug::{Assign, Float};

use super::Scratch;
use crate::input::uniform;
use crate::real::Real;

const POINTS: usize = 32;
const DEGREE: u32 = 100;

pub fn input(bits: u32) -> Vec<Float> {
    uniform(POINTS, bits)
}

pub fn by_reference(data: &mut [BinFloat]) {
    for x in data {
        let mut previous = BinFloat::zero(x.precision()) + 1u32;
        let mut current = x.clone();
        for k in 1..DEGREE {
            let next = (&*x * &current * (2 * k + 1) - &previous * k) / (k + 1);
            (previous, current) = (current, next);
        }
        *x = current;
    }
}

pub fn by_value<T: Real>(data: &mut [T]) {
    for x in data {
        let (mut previous, mut current) = (T::from_u32(1), *x);
        for k in 1..DEGREE {
            let next = (*x * current * (2 * k + 1) - previous * k) / (k + 1);
            (previous, current) = (current, next);
        }
        *x = current;
    }
}

pub fn in_place(data: &mut [Float], [previous, current, next, ..]: &mut Scratch) {
    for x in data {
        previous.assign(1u32);
        current.assign(&*x);
        for k in 1..DEGREE {
            next.assign(&*x * &*current);
            *next *= 2 * k + 1;
            *previous *= k;
            *next -= &*previous;
            previous.assign(&*next / (k + 1));
            mem::swap(previous, current);
        }
        x.assign(&*current);
    }
}

//! Dot products of a vector with each window of a signal. The data are the results, the vector and
//! the signal.

use bin_float::BinFloat;
use rug::{Assign, Float};

use super::Scratch;
use crate::input::uniform;
use crate::real::Real;

const RESULTS: usize = 16;
const LENGTH: usize = 512;

pub fn input(bits: u32) -> Vec<Float> {
    uniform(RESULTS + LENGTH + (LENGTH + RESULTS - 1), bits)
}

/// The place for each result, and its two vectors.
fn products<T>(data: &mut [T]) -> impl Iterator<Item = (&mut T, &[T], &[T])> {
    let (results, rest) = data.split_at_mut(RESULTS);
    let (vector, signal) = rest.split_at(LENGTH);
    (results.iter_mut().zip(signal.windows(LENGTH)))
        .map(move |(result, window)| (result, vector, window))
}

pub fn by_reference(data: &mut [BinFloat]) {
    for (result, xs, ys) in products(data) {
        let mut sum = BinFloat::zero(result.precision());
        for (x, y) in xs.iter().zip(ys) {
            sum += x * y;
        }
        *result = sum;
    }
}

pub fn by_value<T: Real>(data: &mut [T]) {
    for (result, xs, ys) in products(data) {
        let mut sum = T::from_u32(0);
        for (&x, &y) in xs.iter().zip(ys) {
            sum += x * y;
        }
        *result = sum;
    }
}

pub fn in_place(data: &mut [Float], [product, ..]: &mut Scratch) {
    for (sum, xs, ys) in products(data) {
        sum.assign(0u32);
        for (x, y) in xs.iter().zip(ys) {
            product.assign(x * y);
            *sum += &*product;
        }
    }
}

//! Horner's rule. The data are the coefficients, then the points, which become the values.

use bin_float::BinFloat;
use rug::{Assign, Float};

use super::Scratch;
use crate::input::uniform;
use crate::real::Real;

const COEFFICIENTS: usize = 32;
const POINTS: usize = 256;

pub fn input(bits: u32) -> Vec<Float> {
    uniform(COEFFICIENTS + POINTS, bits)
}

pub fn by_reference(data: &mut [BinFloat]) {
    let (coefficients, points) = data.split_at_mut(COEFFICIENTS);
    for x in points {
        let mut sum = coefficients[0].clone();
        for c in &coefficients[1..] {
            sum = sum * &*x + c;
        }
        *x = sum;
    }
}

pub fn by_value<T: Real>(data: &mut [T]) {
    let (coefficients, points) = data.split_at_mut(COEFFICIENTS);
    for x in points {
        let mut sum = coefficients[0];
        for &c in &coefficients[1..] {
            sum = sum * *x + c;
        }
        *x = sum;
    }
}

pub fn in_place(data: &mut [Float], [sum, ..]: &mut Scratch) {
    let (coefficients, points) = data.split_at_mut(COEFFICIENTS);
    for x in points {
        sum.assign(&coefficients[0]);
        for c in &coefficients[1..] {
            *sum *= &*x;
            *sum += c;
        }
        x.assign(&*sum);
    }
}

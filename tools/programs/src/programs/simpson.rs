//! Simpson's rule for the integral of x / (x² + 1). The data are the ends of intervals, and the
//! second of each becomes the integral.

use bin_float::BinFloat;
use rug::{Assign, Float};

use super::Scratch;
use crate::input::uniform;
use crate::real::Real;

const INTERVALS: usize = 8;
const STEPS: u32 = 300;

pub fn input(bits: u32) -> Vec<Float> {
    uniform(2 * INTERVALS, bits)
}

fn weight(k: u32) -> u32 {
    match k {
        0 | STEPS => 1,
        _ if k % 2 == 1 => 4,
        _ => 2,
    }
}

pub fn by_reference(data: &mut [BinFloat]) {
    for [a, b] in data.as_chunks_mut().0 {
        let h = (&*b - &*a) / STEPS;
        let mut sum = BinFloat::zero(h.precision());
        for k in 0..=STEPS {
            let x = &h * k + &*a;
            sum += &x / (&x * &x + 1u32) * weight(k);
        }
        *b = sum * h / 3;
    }
}

pub fn by_value<T: Real>(data: &mut [T]) {
    for [a, b] in data.as_chunks_mut().0 {
        let h = (*b - *a) / STEPS;
        let mut sum = T::from_u32(0);
        for k in 0..=STEPS {
            let x = h * k + *a;
            sum += x / (x * x + 1) * weight(k);
        }
        *b = sum * h / 3;
    }
}

pub fn in_place(data: &mut [Float], [h, sum, x, denominator, term, ..]: &mut Scratch) {
    for [a, b] in data.as_chunks_mut().0 {
        h.assign(&*b - &*a);
        *h /= STEPS;
        sum.assign(0u32);
        for k in 0..=STEPS {
            x.assign(&*h * k);
            *x += &*a;
            denominator.assign(x.square_ref());
            *denominator += 1u32;
            term.assign(&*x / &*denominator);
            *term <<= weight(k).ilog2();
            *sum += &*term;
        }
        *sum *= &*h;
        b.assign(&*sum / 3u32);
    }
}

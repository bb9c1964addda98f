//! The iteration z² + c. The data are the points c, each of which becomes its last z.

use bin_float::BinFloat;
use rug::{Assign, Float};

use super::Scratch;
use crate::input::uniform;
use crate::real::Real;

const POINTS: usize = 96;
const ITERATIONS: usize = 64;

pub fn input(bits: u32) -> Vec<Float> {
    uniform(2 * POINTS, bits)
}

pub fn by_reference(data: &mut [BinFloat]) {
    for [re, im] in data.as_chunks_mut().0 {
        let (mut x, mut y) = (re.clone(), im.clone());
        for _ in 0..ITERATIONS {
            let (xx, yy) = (&x * &x, &y * &y);
            if &xx + &yy > 4 {
                break;
            }
            y = &x * &y * 2 + &*im;
            x = xx - yy + &*re;
        }
        (*re, *im) = (x, y);
    }
}

pub fn by_value<T: Real>(data: &mut [T]) {
    for [re, im] in data.as_chunks_mut().0 {
        let (mut x, mut y) = (*re, *im);
        for _ in 0..ITERATIONS {
            let (xx, yy) = (x * x, y * y);
            if xx + yy > 4 {
                break;
            }
            y = x * y * 2 + *im;
            x = xx - yy + *re;
        }
        (*re, *im) = (x, y);
    }
}

pub fn in_place(data: &mut [Float], [x, y, xx, yy, norm, ..]: &mut Scratch) {
    for [re, im] in data.as_chunks_mut().0 {
        x.assign(&*re);
        y.assign(&*im);
        for _ in 0..ITERATIONS {
            xx.assign(x.square_ref());
            yy.assign(y.square_ref());
            norm.assign(&*xx + &*yy);
            if *norm > 4u32 {
                break;
            }
            *y *= &*x;
            *y <<= 1u32;
            *y += &*im;
            x.assign(&*xx - &*yy);
            *x += &*re;
        }
        re.assign(&*x);
        im.assign(&*y);
    }
}

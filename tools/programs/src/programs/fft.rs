//! A Fourier transform in radix 2. The data are complex: the roots of unity, then the signal, which
//! becomes its spectrum.

use bin_float::BinFloat;
use rug::{Assign, Float};

use super::Scratch;
use crate::input::uniform;
use crate::real::Real;

const N: usize = 512;

type Complex<T> = [T; 2];

pub fn input(bits: u32) -> Vec<Float> {
    let root = |k: usize| {
        let angle = -Float::with_val(bits, k);
        [angle.clone().cos_u(N as u32), angle.sin_u(N as u32)]
    };
    let roots = (0..N / 2).flat_map(root);
    roots.chain(uniform(2 * N, bits)).collect()
}

/// Decimation in time. `butterfly(a, b, w)` turns a and b into a + wb and a - wb.
fn transform<T>(
    data: &mut [T],
    mut butterfly: impl FnMut(&mut Complex<T>, &mut Complex<T>, &Complex<T>),
) {
    let (roots, signal) = data.as_chunks_mut().0.split_at_mut(N / 2);
    for i in 0..N {
        let reversed = i.reverse_bits() >> (usize::BITS - N.ilog2());
        if i < reversed {
            signal.swap(i, reversed);
        }
    }
    for half in (0..N.ilog2()).map(|level| 1 << level) {
        let stride = N / (2 * half);
        for block in signal.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for k in 0..half {
                butterfly(&mut low[k], &mut high[k], &roots[k * stride]);
            }
        }
    }
}

pub fn by_reference(data: &mut [BinFloat]) {
    transform(data, |a, b, [cos, sin]| {
        let re = &b[0] * cos - &b[1] * sin;
        let im = &b[0] * sin + &b[1] * cos;
        *b = [&a[0] - &re, &a[1] - &im];
        a[0] += re;
        a[1] += im;
    });
}

pub fn by_value<T: Real>(data: &mut [T]) {
    transform(data, |a, b, &[cos, sin]| {
        let re = b[0] * cos - b[1] * sin;
        let im = b[0] * sin + b[1] * cos;
        *b = [a[0] - re, a[1] - im];
        a[0] += re;
        a[1] += im;
    });
}

pub fn in_place(data: &mut [Float], [re, im, product, ..]: &mut Scratch) {
    transform(data, |a, b, [cos, sin]| {
        re.assign(&b[0] * cos);
        product.assign(&b[1] * sin);
        *re -= &*product;
        im.assign(&b[0] * sin);
        product.assign(&b[1] * cos);
        *im += &*product;
        b[0].assign(&a[0] - &*re);
        b[1].assign(&a[1] - &*im);
        a[0] += &*re;
        a[1] += &*im;
    });
}

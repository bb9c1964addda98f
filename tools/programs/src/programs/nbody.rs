//! Bodies under gravity, by the symplectic Euler method. The data are the time step, then the
//! masses, the positions and the velocities.

use bin_float::BinFloat;
use rug::{Assign, Float};

use super::Scratch;
use crate::input::uniform;
use crate::real::Real;

const BODIES: usize = 8;
const STEPS: usize = 20;

type Vector<T> = [T; 3];

/// The time step, the masses, the positions and the velocities.
type Parts<'a, T> = (&'a T, &'a [T], &'a mut [Vector<T>], &'a mut [Vector<T>]);

pub fn input(bits: u32) -> Vec<Float> {
    let mut data = uniform(1 + 7 * BODIES, bits);
    data[0].assign(1u32);
    data[0] /= 1000u32;
    data[1..=BODIES].iter_mut().for_each(Float::abs_mut);
    data
}

fn parts<T>(data: &mut [T]) -> Parts<'_, T> {
    let (scalars, vectors) = data.split_at_mut(1 + BODIES);
    let (positions, velocities) = vectors.as_chunks_mut().0.split_at_mut(BODIES);
    (&scalars[0], &scalars[1..], positions, velocities)
}

fn pairs() -> impl Iterator<Item = (usize, usize)> {
    (0..BODIES).flat_map(|i| (0..i).map(move |j| (i, j)))
}

pub fn by_reference(data: &mut [BinFloat]) {
    let (dt, mass, x, v) = parts(data);
    for _ in 0..STEPS {
        for (i, j) in pairs() {
            let d = [0, 1, 2].map(|k| &x[i][k] - &x[j][k]);
            let square = &d[0] * &d[0] + &d[1] * &d[1] + &d[2] * &d[2];
            let scale = dt / (square.sqrt() * &square);
            let (pull_i, pull_j) = (&mass[i] * &scale, &mass[j] * &scale);
            for (k, d) in d.iter().enumerate() {
                v[i][k] -= d * &pull_j;
                v[j][k] += d * &pull_i;
            }
        }
        for (x, v) in x.as_flattened_mut().iter_mut().zip(v.as_flattened()) {
            *x += v * dt;
        }
    }
}

pub fn by_value<T: Real>(data: &mut [T]) {
    let (&dt, mass, x, v) = parts(data);
    for _ in 0..STEPS {
        for (i, j) in pairs() {
            let d = [0, 1, 2].map(|k| x[i][k] - x[j][k]);
            let square = d[0] * d[0] + d[1] * d[1] + d[2] * d[2];
            let scale = dt / (square.sqrt() * square);
            let (pull_i, pull_j) = (mass[i] * scale, mass[j] * scale);
            for (k, &d) in d.iter().enumerate() {
                v[i][k] -= d * pull_j;
                v[j][k] += d * pull_i;
            }
        }
        for (x, &v) in x.as_flattened_mut().iter_mut().zip(v.as_flattened()) {
            *x += v * dt;
        }
    }
}

pub fn in_place(data: &mut [Float], scratch: &mut Scratch) {
    let [d @ .., square, scale, pull_i, pull_j, term] = scratch;
    let (dt, mass, x, v) = parts(data);
    for _ in 0..STEPS {
        for (i, j) in pairs() {
            for (k, d) in d.iter_mut().enumerate() {
                d.assign(&x[i][k] - &x[j][k]);
            }
            square.assign(d[0].square_ref());
            for d in &d[1..] {
                term.assign(d.square_ref());
                *square += &*term;
            }
            term.assign(square.sqrt_ref());
            *term *= &*square;
            scale.assign(dt / &*term);
            pull_i.assign(&mass[i] * &*scale);
            pull_j.assign(&mass[j] * &*scale);
            for (k, d) in d.iter().enumerate() {
                term.assign(d * &*pull_j);
                v[i][k] -= &*term;
                term.assign(d * &*pull_i);
                v[j][k] += &*term;
            }
        }
        for (x, v) in x.as_flattened_mut().iter_mut().zip(v.as_flattened()) {
            term.assign(v * dt);
            *x += &*term;
        }
    }
}

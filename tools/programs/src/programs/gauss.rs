//! Gaussian elimination with partial pivoting. The data are the rows of a system, whose last column
//! becomes the solution.

use std::cmp::Ordering;

use bin_float::BinFloat;
use rug::{Assign, Float};

use super::Scratch;
use crate::input::uniform;
use crate::real::Real;

const N: usize = 28;

type Row<T> = [T; N + 1];

pub fn input(bits: u32) -> Vec<Float> {
    uniform(N * (N + 1), bits)
}

/// Brings the pivot of column `k` into row `k`, and returns that row and those below it.
fn pivot<T>(
    rows: &mut [Row<T>],
    k: usize,
    is_larger: impl Fn(&T, &T) -> bool,
) -> (&Row<T>, &mut [Row<T>]) {
    let mut best = k;
    for i in k + 1..N {
        if is_larger(&rows[i][k], &rows[best][k]) {
            best = i;
        }
    }
    rows.swap(k, best);
    let (above, below) = rows.split_at_mut(k + 1);
    (&above[k], below)
}

pub fn by_reference(data: &mut [BinFloat]) {
    let rows = data.as_chunks_mut().0;
    for k in 0..N {
        let (top, below) = pivot(rows, k, |a, b| a.abs() > b.abs());
        for row in below {
            let factor = &row[k] / &top[k];
            for j in k + 1..=N {
                row[j] -= &factor * &top[j];
            }
        }
    }
    for k in (0..N).rev() {
        let mut sum = rows[k][N].clone();
        for (j, solved) in rows.iter().enumerate().skip(k + 1) {
            sum -= &rows[k][j] * &solved[N];
        }
        rows[k][N] = sum / &rows[k][k];
    }
}

pub fn by_value<T: Real>(data: &mut [T]) {
    let rows = data.as_chunks_mut().0;
    for k in 0..N {
        let (top, below) = pivot(rows, k, |a, b| a.abs() > b.abs());
        for row in below {
            let factor = row[k] / top[k];
            for j in k + 1..=N {
                row[j] -= factor * top[j];
            }
        }
    }
    for k in (0..N).rev() {
        let mut sum = rows[k][N];
        for (j, solved) in rows.iter().enumerate().skip(k + 1) {
            sum -= rows[k][j] * solved[N];
        }
        rows[k][N] = sum / rows[k][k];
    }
}

pub fn in_place(data: &mut [Float], [factor, product, sum, ..]: &mut Scratch) {
    let rows = data.as_chunks_mut().0;
    for k in 0..N {
        let (top, below) = pivot(rows, k, |a, b| a.cmp_abs(b) == Some(Ordering::Greater));
        for row in below {
            factor.assign(&row[k] / &top[k]);
            for j in k + 1..=N {
                product.assign(&*factor * &top[j]);
                row[j] -= &*product;
            }
        }
    }
    for k in (0..N).rev() {
        sum.assign(&rows[k][N]);
        for (j, solved) in rows.iter().enumerate().skip(k + 1) {
            product.assign(&rows[k][j] * &solved[N]);
            *sum -= &*product;
        }
        *sum /= &rows[k][k];
        rows[k][N].assign(&*sum);
    }
}

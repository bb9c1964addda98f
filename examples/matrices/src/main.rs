//! Solves a Hilbert system with nalgebra, in `f64` and at 256 bits. Run it with `cargo run -p matrices`.
//!
//! The matrix of order 20 has a condition number near 2^94, so a stable method loses that many bits:
//! all of an `f64`'s, and under 100 of 256.

#[cfg(test)]
mod tests;

use nalgebra::{DMatrix, DVector, RealField};

type Real = bin_float::Float![256];

const ORDER: usize = 20;

fn hilbert<T: RealField>(order: usize) -> DMatrix<T> {
    DMatrix::from_fn(order, order, |row, column| {
        T::one() / T::from_usize(row + column + 1).expect("a float takes any integer")
    })
}

/// The largest error in solving a system whose solution is all ones.
fn error<T: RealField>() -> T {
    let (matrix, ones) = (hilbert::<T>(ORDER), DVector::repeat(ORDER, T::one()));
    let right = &matrix * &ones;
    let solution = matrix.lu().solve(&right).expect("no pivot is zero");
    (solution - ones).amax()
}

fn main() {
    let precise = error::<Real>();
    println!("error in f64:      {:.1e}", error::<f64>());
    println!("error at 256 bits: {precise:.1e}");
    assert!(precise < Real::ONE.scaleb(100 - 256));
}

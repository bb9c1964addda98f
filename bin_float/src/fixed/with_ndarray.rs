//! `ndarray`. Arrays and their products need only `num-traits`; this adds `array * scalar`.

use ndarray::ScalarOperand;

use super::Fixed;

impl<const P: u32, const N: usize, const W: usize> ScalarOperand for Fixed<P, N, W> {}

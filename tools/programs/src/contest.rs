//! Runs one program on our side and on MPFR's, and compares what they leave.

use std::array;
use std::hint::black_box;
use std::time::Duration;

use bin_float::BinFloat;
use rug::Float;

use crate::programs::{Program, Scratch};
use crate::rounds::{fastest_passes, time};

pub struct Contest<'a, T> {
    program: &'a Program<T>,
    ours: Side<T>,
    peer: Side<Float>,
    scratch: Scratch,
}

struct Side<T> {
    input: Vec<T>,
    data: Vec<T>,
}

impl<T: Clone> Side<T> {
    fn new(input: Vec<T>) -> Self {
        let data = input.clone();
        Self { input, data }
    }

    /// Restores the input off the clock, and times a run on it.
    fn pass(&mut self, mut run: impl FnMut(&mut [T])) -> Duration {
        self.data.clone_from_slice(&self.input);
        time(&mut || run(black_box(&mut self.data)))
    }
}

impl<'a, T: Clone + Into<BinFloat>> Contest<'a, T> {
    pub fn new(program: &'a Program<T>, bits: u32) -> Self {
        let input = (program.input)(bits);
        let convert = |x| (program.convert)(&from_mpfr(x));
        Self {
            program,
            ours: Side::new(input.iter().map(convert).collect()),
            peer: Side::new(input),
            scratch: array::from_fn(|_| Float::new(bits)),
        }
    }

    /// Our fastest pass and MPFR's, provided that their results are equal.
    pub fn race(mut self) -> Result<[Duration; 2], String> {
        let Program { ours, in_place, .. } = *self.program;
        let times = fastest_passes(
            || self.ours.pass(ours),
            || self.peer.pass(|data| in_place(data, &mut self.scratch)),
            || (),
        );
        self.compare().map(|()| times)
    }

    fn compare(&self) -> Result<(), String> {
        if self.peer.data == self.peer.input {
            return Err("the program left no result".into());
        }
        let bits = |x: &BinFloat| (x.to_hex(), x.precision());
        for (index, (ours, peer)) in self.ours.data.iter().zip(&self.peer.data).enumerate() {
            let (ours, peer) = (bits(&ours.clone().into()), bits(&from_mpfr(peer)));
            if ours != peer {
                return Err(format!("number {index} is {ours:?}, but MPFR has {peer:?}"));
            }
        }
        Ok(())
    }
}

/// The same sign, precision and value.
fn from_mpfr(x: &Float) -> BinFloat {
    let (integer, exponent) = x.to_integer_exp().expect("the programs stay finite");
    let sign = if x.is_sign_negative() { "-" } else { "" };
    let text = format!("{sign}{:#x}p{exponent}", integer.abs());
    BinFloat::from_hex(&text, x.prec()).expect("the text is a hexadecimal number")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::programs::{by_reference, by_value};
    use crate::real::Real;

    fn after_one_run<T: Clone + Into<BinFloat>>(program: &Program<T>, bits: u32) -> Contest<'_, T> {
        let mut contest = Contest::new(program, bits);
        (program.ours)(&mut contest.ours.data);
        (program.in_place)(&mut contest.peer.data, &mut contest.scratch);
        contest
    }

    fn assert_agreement<T: Clone + Into<BinFloat>>(programs: &[Program<T>], bits: u32) {
        for program in programs {
            let outcome = after_one_run(program, bits).compare();
            assert_eq!(outcome, Ok(()), "{} at {bits} bits", program.name);
        }
    }

    #[test]
    fn bin_float_agrees_with_mpfr() {
        for bits in [53, 64, 113, 320, 1024] {
            assert_agreement(&by_reference(), bits);
        }
    }

    #[test]
    fn fixed_agrees_with_mpfr() {
        fn at<T: Real>() {
            assert_agreement(&by_value::<T>(), T::BITS);
        }
        at::<bin_float::Float![53]>();
        at::<bin_float::Float![320]>();
    }

    #[test]
    fn a_difference_in_the_last_place_is_an_error() {
        for program in &by_reference() {
            let mut contest = after_one_run(program, 113);
            contest.peer.data.last_mut().unwrap().next_up();
            assert!(contest.compare().is_err(), "{}", program.name);
        }
    }
}

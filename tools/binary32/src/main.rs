//! Compares the library with CORE-MATH, which is correctly rounded, on every binary32 input.

use std::process::ExitCode;

use bin_float::{BinFloat, BinaryContext};
use clap::Parser;
use corpus_tests::{Method, Operation};
use rayon::prelude::*;

type Native = fn(f32) -> f32;

macro_rules! peers {
    ($($operation:ident $peer:ident)*) => {
        [$((Operation::$operation, core_math::$peer)),*]
    };
}

const PEERS: [(Operation, Native); 32] = peers! {
    Exp expf Exp2 exp2f Exp10 exp10f Expm1 expm1f Exp2m1 exp2m1f Exp10m1 exp10m1f
    Ln logf Log2 log2f Log10 log10f Log1p log1pf Log2p1 log2p1f Log10p1 log10p1f
    Sin sinf Cos cosf Tan tanf Sinpi sinpif Cospi cospif Tanpi tanpif
    Asin asinf Acos acosf Atan atanf Asinpi asinpif Acospi acospif Atanpi atanpif
    Sinh sinhf Cosh coshf Tanh tanhf Asinh asinhf Acosh acoshf Atanh atanhf
    Cbrt cbrtf Rsqrt rsqrtf
};

/// Compares results to nearest with CORE-MATH's, on all cores.
#[derive(Parser)]
struct Arguments {
    /// Elementary functions of one operand.
    #[arg(default_values = ["exp", "ln", "sin", "atan"], value_parser = with_peer)]
    functions: Vec<(Operation, Native)>,
}

fn with_peer(name: &str) -> Result<(Operation, Native), &'static str> {
    let peer = PEERS.iter().find(|(known, _)| name.parse() == Ok(*known));
    (peer.copied()).ok_or("not an elementary function of one operand")
}

#[derive(Debug, Default, PartialEq)]
struct Tally {
    inputs: u64,
    differences: u64,
    /// The bits of the first input on which the two differ.
    first: Option<u32>,
}

impl Tally {
    fn joined(self, later: Self) -> Self {
        Self {
            inputs: self.inputs + later.inputs,
            differences: self.differences + later.differences,
            first: self.first.or(later.first),
        }
    }
}

fn compare(operation: Operation, peer: Native, inputs: impl ParallelIterator<Item = u32>) -> Tally {
    let Method::Unary(method) = operation.method() else {
        unreachable!("every peer has one operand")
    };
    let context = BinaryContext::binary32();
    let judge = |bits| {
        let x = f32::from_bits(bits);
        // In binary64 a result is exact, so a second rounding cannot hide a fault.
        let expected = f64::from(peer(x));
        let agrees = method(&BinFloat::from(x), &context).is_ok_and(|(actual, _)| {
            actual.to_f64().to_bits() == expected.to_bits() || actual.is_nan() && expected.is_nan()
        });
        Tally {
            inputs: 1,
            differences: (!agrees).into(),
            first: (!agrees).then_some(bits),
        }
    };
    inputs.map(judge).reduce(Tally::default, Tally::joined)
}

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for (operation, peer) in Arguments::parse().functions {
        let tally = compare(operation, peer, (0..=u32::MAX).into_par_iter());
        println!(
            "{operation}: {} of {} results differ",
            tally.differences, tally.inputs
        );
        if let Some(x) = tally.first.map(f32::from_bits) {
            let [x, y] = [x, peer(x)].map(|x| BinFloat::from(x).to_hex());
            println!("  the first: at {x}, CORE-MATH has {y}");
            status = ExitCode::FAILURE;
        }
    }
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> impl ParallelIterator<Item = u32> {
        (0..1u32 << 18)
            .into_par_iter()
            .map(|i| i.wrapping_mul(0x9e37_79b9))
    }

    #[test]
    fn every_function_agrees_on_a_sample() {
        for (operation, peer) in PEERS {
            let tally = compare(operation, peer, sample());
            assert_eq!((tally.inputs, tally.first), (1 << 18, None), "{operation}");
        }
    }

    #[test]
    fn the_sign_of_one_zero_is_noticed() {
        let tally = compare(
            Operation::Sin,
            |x| core_math::sinf(x + 0.0),
            (0..3u32).into_par_iter().map(|i| i << 30),
        );
        assert_eq!((tally.differences, tally.first), (1, Some(1 << 31)));
    }
}

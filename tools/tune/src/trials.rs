//! The work that decides each threshold.

use std::ops::RangeInclusive;

use bin_float::tuning::{self, Path, Threshold, variables};

/// An operation on two operands of one length, with three times that of space.
pub type Work = fn(&mut [u64], &[u64], &[u64]);

pub struct Trial {
    pub threshold: &'static Threshold,
    /// The values to try.
    pub values: RangeInclusive<usize>,
    /// The lengths of the operands.
    pub limbs: RangeInclusive<usize>,
    pub work: &'static [Work],
}

/// The trials of a path. Each comes after those of the methods that it builds on.
pub fn of(path: Path) -> Vec<Trial> {
    macro_rules! trials {
        ($($name:ident in $values:expr, on $limbs:expr => $($work:ident),+;)*) => {
            vec![$(Trial { threshold: &variables::$name, values: $values, limbs: $limbs, work: &[$(tuning::$work),+] }),*]
        };
    }
    let mut trials = match path {
        Path::Ifma => trials! {
            vector_sum in 5..=24, on 5..=24 => sum;
            vector_product in 16..=200, on 4..=16 => product, short_product, middle_product;
            vector_transform in 40..=400, on 100..=1000 => product, short_product, square;
            vector_quotient in 6..=26, on 5..=24 => quotient;
            newton_reciprocal in 8..=80, on 48..=200 => quotient;
            newton_quotient in 12..=120, on 12..=120 => quotient;
            newton_root in 12..=200, on 12..=200 => root;
            estimated_quotient in 4..=64, on 4..=64 => remainder;
        },
        Path::Avx2 | Path::Portable => trials! {
            strips in 2..=32, on 2..=32 => product, middle_product;
            square in 9..=64, on 9..=64 => square;
            karatsuba in 16..=128, on 16..=200 => product;
            karatsuba_square in 24..=200, on 24..=300 => square;
            mulders in 48..=400, on 48..=600 => short_product, middle_product;
            transform in 30..=800, on 100..=2000 => product, short_product, middle_product;
            newton_reciprocal in 50..=800, on 800..=2400 => quotient;
            newton_quotient in 100..=1600, on 100..=1600 => quotient;
            newton_root in 300..=4000, on 300..=4000 => root;
            estimated_quotient in 4..=100, on 4..=100 => remainder;
        },
    };
    trials.retain(|trial| trial.threshold.written(path).is_some());
    trials
}

//! Taylor series of a small argument at a fixed width, by Horner's rule.

use crate::ball::Fraction;
use crate::limbs::short_product;

/// The most limbs that a series is summed in.
const LIMBS: usize = 6;

type Coefficients = [[u64; LIMBS]; 48];

/// `1/k!` or `1/k` for `k` from 2, each less than 1 unit too low.
const fn reciprocals(factorial: bool) -> Coefficients {
    let mut table = [[0; LIMBS]; 48];
    let mut k = 0;
    while k < table.len() {
        let chained = factorial && k > 0;
        let mut rest = !chained as u128;
        let mut i = LIMBS;
        while i > 0 {
            i -= 1;
            let dividend = rest << 64 | if chained { table[k - 1][i] as u128 } else { 0 };
            table[k][i] = (dividend / (k as u128 + 2)) as u64;
            rest = dividend % (k as u128 + 2);
        }
        k += 1;
    }
    table
}

static INVERSE_FACTORIALS: Coefficients = reciprocals(true);
static INVERSE_INTEGERS: Coefficients = reciprocals(false);

/// The polynomial `P(x) = c0 ± c1 x + c2 x^2 ± ...`, with falling coefficients of at most 1/2.
#[derive(Clone, Copy)]
pub(super) struct Series {
    table: &'static Coefficients,
    first: usize,
    stride: usize,
}

impl Series {
    /// `e^x = 1 + x + x^2 P(x)`.
    pub(super) const EXP: Self = Self {
        table: &INVERSE_FACTORIALS,
        first: 0,
        stride: 1,
    };
    /// `cos x = 1 - x^2 P(-x^2)`.
    pub(super) const COS: Self = Self {
        table: &INVERSE_FACTORIALS,
        first: 0,
        stride: 2,
    };
    /// `sin x = x - x^3 P(-x^2)`.
    pub(super) const SIN: Self = Self {
        table: &INVERSE_FACTORIALS,
        first: 1,
        stride: 2,
    };
    /// `ln(1 + x) = x - x^2 P(-x)`.
    pub(super) const LOG: Self = Self {
        table: &INVERSE_INTEGERS,
        first: 0,
        stride: 1,
    };
    /// `atan x = x - x^3 P(-x^2)`.
    pub(super) const ATAN: Self = Self {
        table: &INVERSE_INTEGERS,
        first: 1,
        stride: 2,
    };

    #[inline(always)]
    const fn coefficient(self, k: usize) -> &'static [u64; LIMBS] {
        &self.table[self.first + self.stride * k]
    }

    /// How many terms leave out less than `2^-bits` of `P(x)`, for `x < 2^-smallness`.
    ///
    /// The first omitted term is under half of that, and each further one at most half of the one
    /// before, so lemma Series tail (docs/lemmas.md) applies.
    pub(super) const fn terms(self, smallness: usize, bits: usize) -> usize {
        let mut k = 1;
        loop {
            let (coefficient, mut zeros, mut limb) = (self.coefficient(k), 0, LIMBS - 1);
            while coefficient[limb] == 0 {
                (zeros, limb) = (zeros + 64, limb - 1);
            }
            if zeros + coefficient[limb].leading_zeros() as usize + smallness * k > bits {
                return k;
            }
            k += 1;
        }
    }

    /// The sum of `terms` terms of `P(x)`, or of `P(-x)` if `alternate`, for
    /// `x < 2^-smallness`. It errs by less than `(N + 1.25) / (1 - x)` units.
    ///
    /// A step errs by under `N` units for its product and 1 for its coefficient, so lemma
    /// Horner (docs/lemmas.md) gives `(N + 1) / (1 - x)`. Step `k` is later multiplied by `x^k`.
    /// If that is below `2^-(64 j + 8)`, the step skips the lowest `j` limbs. The steps with one
    /// `j` add under `(N + 2) / 256 / (1 - x)` units. There are fewer than `N` values of `j`, and
    /// `N (N + 2) / 256 < 0.25` for `N <= 6`.
    #[cfg_attr(full_speed, inline(always))]
    pub(super) fn sum<const N: usize>(
        self,
        x: &[u64; N],
        smallness: usize,
        terms: usize,
        alternate: bool,
    ) -> [u64; N]
    where
        [u64; N]: Fraction,
    {
        const { assert!(N <= LIMBS, "the coefficients would be padded with zeros") };
        let mut k = terms - 1;
        let mut sum = <[u64; N]>::leading(self.coefficient(k), N);
        macro_rules! stages {
            ($($skip:literal)*) => {$(
                while $skip < N && k > 0 && ($skip == 0 || smallness * (k - 1) >= 64 * $skip + 8) {
                    k -= 1;
                    let mut coefficient = <[u64; N]>::leading(self.coefficient(k), N);
                    coefficient[..$skip].fill(0);
                    let product = short_product(x, &sum, $skip);
                    sum = if alternate { coefficient.sub(&product) } else { coefficient.add(&product) };
                }
            )*};
        }
        stages!(5 4 3 2 1 0);
        sum
    }
}

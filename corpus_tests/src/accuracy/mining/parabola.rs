//! A function's results along a run of inputs, as a polynomial of degree two modulo one ulp.

use std::ops::ControlFlow;

use num_bigint::BigInt;

use super::linear::first_below;
use crate::ulp::Exact;

/// Lefèvre's search costs about as much as stepping through this many inputs.
const SHORTEST_LINE: u64 = 128;

/// Covers the error of the samples, in units of 2^-64 ulp. Each errs by up to 2^-60 ulp, or 16. The
/// last node is under 6 spacings out, where Lagrange's weights add up to at most
/// `10 + 24 + 15 = 49`. So the fit moves by at most `49 * 16 = 784` and the residual by
/// `784 + 16 = 800`, and `784 + 2 * 800 < 4096`.
const SAMPLE_NOISE: u64 = 4096;

/// `constant + linear * t + square * t^2` for `t < count`, in units of 2^-128 ulp.
pub struct Parabola {
    constant: u128,
    linear: u128,
    square: u128,
    count: u64,
    /// The error of the fit, in units of 2^-64 ulp. It is an estimate, not a bound: if it is too
    /// low a case may be missed, but every case that is reported is certified.
    error: u64,
}

impl Parabola {
    /// Where to sample a run of `count` inputs, for `count` from 4 to 2^32.
    pub fn nodes(count: u64) -> [u64; 4] {
        let spacing = 1 << ((count - 1) / 3).ilog2();
        [0, spacing, 2 * spacing, count - 1]
    }

    /// Interpolates the first three samples, of one binade. The cubic term is largest at
    /// the last, which measures the error; `None` if that would let many false candidates through.
    pub fn fit(samples: [Exact; 4], count: u64) -> Option<Self> {
        let [_, spacing, _, end] = Self::nodes(count);
        let shift = spacing.ilog2();
        let [first, second, third, last] =
            samples.map(|sample| (BigInt::from(sample.floor) << 64u32) + sample.fraction);
        let rise = &second - &first;
        let square = (third - second - &rise) << (63 - 2 * shift);
        let linear = (rise << (64 - shift)) - &square * spacing;
        let residual = (((&square * end + &linear) * end) >> 64u32) + &first - last;
        let residual = u64::try_from(residual.magnitude()).ok()?;
        (residual < u64::MAX / count).then(|| Self {
            constant: modulo_one(&(first << 64u32)),
            linear: modulo_one(&linear),
            square: modulo_one(&square),
            count,
            error: 2 * residual + SAMPLE_NOISE,
        })
    }

    /// Visits, in order, each `t` whose result may be within `reach` of `boundary`.
    pub fn candidates(
        &self,
        boundary: u64,
        reach: u64,
        mut visit: impl FnMut(u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let reach = reach + self.error;
        let is_near = |value| top(value).wrapping_sub(boundary).wrapping_add(reach) <= 2 * reach;
        // With a curvature of c ulps, a line of length L strays by c L^2 / 8 to either side, so it
        // has about c L^3 / 4 false hits. Taking L near c^(-1/3) keeps that to about one.
        let curvature = self.square.cast_signed();
        let length = 1 << curvature.unsigned_abs().leading_zeros().div_ceil(3).min(32);
        if length < SHORTEST_LINE {
            let (mut value, mut difference) = (self.constant, self.rise(0, 1));
            for t in 0..self.count {
                if is_near(value) {
                    visit(t)?;
                }
                value = value.wrapping_add(difference);
                difference = difference.wrapping_add(self.square << 1);
            }
            return ControlFlow::Continue(());
        }
        let length = length.min(self.count);
        // The parabola is at most c L^2 / 4 from its chord, so the best line is the chord moved by
        // half of that. In units of 2^-64 ulp, the margin adds that half, under 1 for each of the L
        // steps of a slope cut to 64 bits, and 1 each for cutting the origin and the half.
        let half_sag = curvature * i128::from(length).pow(2) / 8;
        let margin = reach + top(half_sag.unsigned_abs()) + length + 2;
        for start in (0..self.count).step_by(length as usize) {
            let slope = top(self.rise(start, length));
            let origin = top(self.at(start).wrapping_sub(half_sag.cast_unsigned()));
            let origin = origin.wrapping_sub(boundary).wrapping_add(margin);
            let (mut t, end) = (start, self.count.min(start + length));
            while let Some(skipped) = first_below(
                origin.wrapping_add(slope.wrapping_mul(t - start)),
                slope,
                2 * margin + 1,
                end - t,
            ) {
                t += skipped;
                if is_near(self.at(t)) {
                    visit(t)?;
                }
                t += 1;
            }
        }
        ControlFlow::Continue(())
    }

    fn at(&self, t: u64) -> u128 {
        (self.rise(0, t).wrapping_mul(t.into())).wrapping_add(self.constant)
    }

    /// The slope of the chord from `start` to `start + length`.
    fn rise(&self, start: u64, length: u64) -> u128 {
        (self.square.wrapping_mul((2 * start + length).into())).wrapping_add(self.linear)
    }
}

fn top(fraction: u128) -> u64 {
    (fraction >> 64) as u64
}

/// The low 128 bits, in two's complement.
fn modulo_one(number: &BigInt) -> u128 {
    u128::try_from(number & BigInt::from(u128::MAX)).expect("the mask leaves 128 bits")
}

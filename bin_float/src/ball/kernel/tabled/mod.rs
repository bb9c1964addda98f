//! The kernels at fixed widths: look up the leading bits, sum a series for the rest.
//!
//! Bounds are in units of `2^-w`, with `w = 64 N`. A table entry is less than 1 unit
//! too low, and a product less than `N`.

mod polynomial;

use core::hint::select_unpredictable;

use super::tables::{ATAN, COS, EXP2_COARSE, EXP2_FINE, LN_COARSE, LN_FINE, LN_FINEST, SIN};
use super::{Constant, Kernels, NEAR_ONE};
use crate::ball::{Ball, Fraction};
use crate::limbs::word::mul_high;
use polynomial::Series;

pub(crate) struct Tabled;

type Wider<const N: usize> = <[u64; N] as Fraction>::Wider;

impl<const N: usize> Kernels<[u64; N]> for Tabled
where
    [u64; N]: Fraction,
{
    /// Subtracting 1 from `e^x` loses as many bits. Narrow widths have few to spare.
    const EXPM1_EXPONENT: i64 = match N {
        1 => -1,
        2 => -4,
        _ => -8,
    };

    #[inline(always)]
    fn power(x: &Ball<[u64; N]>, n: u32) -> Ball<[u64; N]> {
        x.power(n)
    }

    #[inline(always)]
    fn root(
        a: &Ball<[u64; N]>,
        degree: impl Copy + Into<i64>,
        inverse: bool,
    ) -> Option<Ball<[u64; N]>> {
        super::root::root(a, degree, inverse)
    }

    #[inline]
    fn exp2(mut x: [u64; N]) -> Option<Ball<[u64; N]>> {
        let [i, j, ..] = x.top().to_be_bytes().map(usize::from);
        *x.top_mut() &= u64::MAX >> 16;
        // 2^(i/2^8 + j/2^16) / 2, under N + 2.01 too low.
        let coarse = entry::<N>(&EXP2_COARSE[i]);
        let head = coarse.add(&coarse.mul(&entry(&EXP2_FINE[j])));
        // r < 2^-16 is under N + 0.01 too low. The square adds N / 2, the product N and the
        // terms left out 0.5, so e^r - 1 is under 2.5 N + 0.52 too low.
        let r = x.mul(&Constant::Ln2.ball(N).mantissa);
        let terms = const { Series::EXP.terms(16, 64 * N - 31) };
        let tail = r.add(&r.mul(&r).mul(&Series::EXP.sum(&r, 16, terms, false)));
        // One more product makes 4.5 N + 2.54. No step errs upward, so the sum is below 1.
        let mantissa = head.add(&head.mul(&tail));
        Some(Ball {
            negative: false,
            exponent: 1,
            mantissa,
            error: (9 * N as u64).div_ceil(2) + 3,
        })
    }

    #[inline]
    fn expm1(x: &Ball<[u64; N]>) -> Option<Ball<[u64; N]>> {
        let terms = const { terms_by_smallness(Series::EXP, -Self::EXPM1_EXPONENT as usize, N) };
        near_identity(x, Series::EXP, &terms, x.negative)
    }

    #[inline]
    fn ln(x: &Ball<Wider<N>>) -> Option<Ball<[u64; N]>> {
        // Multiply m in [1/2, 1) by factors 1 + c whose logarithms are tabled, until
        // z = 1 - m is tiny. Then -ln m is their sum plus z + z^2 P(z).
        let mut m = x.mantissa.clone();
        let mut logs = Wider::<N>::zero(N + 1);
        let mut step = |m: &mut Wider<N>, c: u64, log: &[u64]| {
            *m = m.mul_limb(c).add(m);
            logs = Wider::<N>::leading(log, N + 1).add(&logs);
        };
        // z < 1/257 + 2^-17 < 2^-8.
        let i = usize::from((m.top() >> 55) as u8);
        step(&mut m, u64::from(COARSE_FACTORS[i]) << 48, &LN_COARSE[i]);
        // With c the leading bits of z, it becomes z - c + z c: under 2^-15, then 2^-22.
        let j = (!m.top() >> 48) as u8;
        step(&mut m, u64::from(j) << 48, &LN_FINE[usize::from(j)]);
        let smallness = const { if N == 1 { 15 } else { 22 } };
        if N > 1 {
            let k = (!m.top() >> 41) as u8;
            step(&mut m, u64::from(k) << 41, &LN_FINEST[usize::from(k)]);
        }
        let z = m.complement_if(true);

        // z^2 P(z) is formed at 2^30 times its size. There its truncation is under 2^13
        // units, and every other error, the wider limbs' too, is under 2^5 in all.
        let scaled = <[u64; N]>::leading(z.shl(15).as_ref(), N);
        let terms = const {
            Series::LOG.terms(
                if N == 1 { 15 } else { 22 },
                64 * N - if N == 1 { 13 } else { 27 },
            )
        };
        let sum = Series::LOG.sum(&entry::<N>(z.as_ref()), smallness, terms, false);
        let tail = Wider::<N>::leading(&scaled.mul(&scaled).mul(&sum), N + 1).shr(30);
        let minus_ln_m = logs.add(&z).add(&tail);

        // |e ln 2 - minus_ln_m|, with an integer limb. It is negative if e <= 0.
        let negative = x.exponent <= 0;
        let ln_2 = Constant::Ln2.ball::<Wider<N>>(N + 1).mantissa;
        let (fraction, integer) = ln_2.mul_integer(x.exponent.unsigned_abs());
        let (fraction, carry) = fraction.carrying_add(&minus_ln_m.complement_if(!negative), false);
        let integer = integer + u64::from(carry) - u64::from(!negative);

        // The result exceeds 2^-17, so its own unit is at least 2^-16 of these and those
        // 2^-16.9 are under 1 of it. The error of e ln 2 is a limb below the result's
        // unit, whatever e. Cutting to N limbs loses 1 more.
        let large = integer != 0;
        let mut wide = fraction.shr(64);
        *wide.top_mut() = integer;
        for (limb, &small) in wide.as_mut().iter_mut().zip(fraction.as_ref()) {
            *limb = select_unpredictable(large, *limb, small);
        }
        let zeros = u64::from(wide.top().leading_zeros()) % 64;
        let exponent = 64 * i64::from(large) - zeros as i64;
        Some(Ball {
            negative,
            exponent,
            mantissa: entry(wide.shl(zeros).as_ref()),
            error: 2,
        })
    }

    fn log1p(x: &Ball<[u64; N]>) -> Option<Ball<[u64; N]>> {
        let terms = const { terms_by_smallness(Series::LOG, -NEAR_ONE as usize, N) };
        near_identity(x, Series::LOG, &terms, !x.negative)
    }

    #[inline]
    fn sin_cos(x: &Ball<[u64; N]>) -> Option<[Ball<[u64; N]>; 2]> {
        let Split { index, rest, shift } = Split::new(x);
        let (sin_head, cos_head) = (entry::<N>(&SIN[index]), entry::<N>(&COS[index]));
        // u = d^2 < 2^-16 errs by N + 0.01. Then 1 - cos d errs by 1.5 N + 0.52, and
        // sin d, scaled like x, by 2.17 N + 0.52.
        let d = rest.shr(shift);
        let u = d.mul(&d);
        let versine =
            u.mul(&Series::COS.sum(&u, 16, const { Series::COS.terms(16, 64 * N - 15) }, true));
        let defect =
            u.mul(&Series::SIN.sum(&u, 16, const { Series::SIN.terms(16, 64 * N - 15) }, true));
        let sin_rest = rest.sub(&rest.mul(&defect));

        // Of the two products in the sine, one is added and one subtracted, so their
        // own errors have opposite signs: 2 + N + 3.67 N + 1.04 in all. The cosine
        // errs by 1 + (2.5 N + 0.52) + (3.17 N + 1.53). A shift of the last term loses 1
        // but takes off three quarters of its error.
        let sin = sin_head
            .sub(&sin_head.mul(&versine))
            .add(&cos_head.mul(&sin_rest));
        let cos = cos_head
            .sub(&cos_head.mul(&versine))
            .sub(&sin_head.mul(&sin_rest).shr(2 * shift.min(8)));
        // Neither slope exceeds 1. The scaled sine lies in (0.42, 1), the cosine in (0.54, 1).
        let (sin_error, cos_error) = (5 * N as u64 + 3, 6 * N as u64 + 3);
        Some([
            Ball {
                mantissa: sin,
                error: x.error + sin_error,
                ..*x
            }
            .normalize_once(),
            Ball {
                negative: false,
                exponent: 0,
                mantissa: cos,
                error: x.error + cos_error,
            },
        ])
    }

    #[inline]
    fn atan(x: &Ball<[u64; N]>) -> Option<Ball<[u64; N]>> {
        // atan x = atan c + atan z, where c = index / 256 and z = (x - c) / (1 + c x).
        let Split { index, rest, shift } = Split::new(x);
        let mut half_divisor = x.mantissa.shr(shift).mul_limb((index as u64) << 55);
        *half_divisor.top_mut() |= 1 << 63;
        // The divisor is exact if c = 0. Otherwise it errs by 1.5 and the scaled z is
        // under 1/2, so that errs by ERROR + 1.5.
        let scaled = if index == 0 {
            rest
        } else {
            rest.half_quotient(&half_divisor)
        };
        let z = scaled.shr(shift);
        let u = z.mul(&z);
        // u errs by N + 0.1, and the defect by 1.34 N + 0.54.
        let defect =
            u.mul(&Series::ATAN.sum(&u, 16, const { Series::ATAN.terms(16, 64 * N - 15) }, true));
        let mantissa = entry::<N>(&ATAN[index]).add(&scaled.sub(&scaled.mul(&defect)));
        // The slope is at most 1, and the scaled result lies in (0.39, 1).
        let error = x.error + <[u64; N]>::ERROR + 2 * N as u64 + 3;
        Some(
            Ball {
                mantissa,
                error,
                ..*x
            }
            .normalize_once(),
        )
    }
}

/// A little under `(2^exponent * top / 2^64)^(-1/n)`, by about `2^-25`. No bound rests on it.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn inverse_root_estimate(exponent: i64, top: u64, n: u32) -> Ball<[u64; 1]> {
    let constant = |constant: Constant| constant.ball::<[u64; 1]>(1).mantissa[0];
    let i = usize::from((top >> 55) as u8);
    let z = !(top + mul_high(top, u64::from(COARSE_FACTORS[i]) << 48));
    let minus_ln = LN_COARSE[i][6] + z + mul_high(z, z) / 2;
    // The result's binary logarithm, with 56 fraction bits and a margin.
    let inverse_n = (1 << 56) / u64::from(n);
    let fraction = mul_high(
        minus_ln,
        mul_high(constant(Constant::Log2E), inverse_n << 1),
    );
    let log = fraction as i64 - exponent * inverse_n as i64 - (1 << 24);
    let r = mul_high((log as u64) << 16 >> 8, constant(Constant::Ln2));
    let coarse = EXP2_COARSE[usize::from((log >> 48) as u8)][4];
    let mantissa = coarse + mul_high(coarse, r + mul_high(r, r) / 2);
    Ball {
        negative: false,
        exponent: (log >> 56) + 1,
        mantissa: [mantissa],
        error: 0,
    }
}

/// `c * 2^16`, for the largest `1 + c` of 17 bits with `(1 + c) (257 + i) / 512 <= 1`.
static COARSE_FACTORS: [u16; 256] = {
    let mut factors = [0; 256];
    let mut i = 0;
    while i < factors.len() {
        factors[i] = ((1 << 25) / (257 + i) - (1 << 16)) as u16;
        i += 1;
    }
    factors
};

#[cfg_attr(full_speed, inline(always))]
fn entry<const N: usize>(limbs: &[u64]) -> [u64; N] {
    core::array::from_fn(|i| limbs[limbs.len() - N + i])
}

/// `|x| = index / 256 + rest / 2^shift`, exactly, for `|x| < 1`.
///
/// Results are scaled by `2^shift` like the rest, so small ones keep all their bits.
struct Split<const N: usize> {
    index: usize,
    rest: [u64; N],
    shift: u64,
}

impl<const N: usize> Split<N> {
    #[cfg_attr(full_speed, inline(always))]
    fn new(x: &Ball<[u64; N]>) -> Self {
        let shift = x.exponent.unsigned_abs();
        let index_bits = 8 - select_unpredictable(shift < 8, shift, 8);
        let mut rest = x.mantissa;
        rest[N - 1] &= u64::MAX >> index_bits;
        Self {
            index: (x.mantissa[N - 1] >> 56 >> (8 - index_bits)) as usize,
            rest,
            shift,
        }
    }
}

/// For each smallness from `least` to 64, the terms that leave out under 1/2 unit of `x P(x)`.
const fn terms_by_smallness(series: Series, least: usize, limbs: usize) -> [u8; 65] {
    let mut terms = [0; 65];
    let mut smallness = least;
    while smallness < terms.len() {
        terms[smallness] = series.terms(smallness, 64 * limbs + 1 - smallness) as u8;
        smallness += 1;
    }
    terms
}

/// `x (1 + |x| P(|x|))`, or `x (1 - |x| P(-|x|))` if `alternate`, for `|x| < 1/2`.
#[cfg_attr(full_speed, inline(always))]
fn near_identity<const N: usize>(
    x: &Ball<[u64; N]>,
    series: Series,
    terms: &[u8; 65],
    alternate: bool,
) -> Option<Ball<[u64; N]>>
where
    [u64; N]: Fraction,
{
    let shift = x.exponent.unsigned_abs();
    let (small, smallness) = (x.mantissa.shr(shift), shift.min(64) as usize);
    let sum = series.sum(&small, smallness, terms[smallness].into(), alternate);
    // `small * sum` errs by N for the product, N + 1.25 for the sum, 0.5 for the terms
    // left out and 0.75 for cutting x. The function's slope is under 2.
    let correction = x.mantissa.mul(&small.mul(&sum));
    x.offset(&correction, 0, alternate, x.error + 3 * N as u64 + 3)
        .normalize()
}

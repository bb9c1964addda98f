//! The kernels at fixed widths: look up the leading bits, sum a series for the rest.
//!
//! Bounds are in units of `2^-w`, with `w = 64 N`. A table entry is less than 1 unit too low, and
//! by lemma Short product (docs/lemmas.md) a product is less than `N` too low. `P` is the
//! polynomial of a [`Series`]. Errors that are multiplied by a tiny argument are covered by the
//! last decimal of each bound.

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
        // head = 2^(i/2^8 + j/2^16) / 2. It is too low by under 1.01 for the coarse entry, 1 for
        // the fine one and N for their product: N + 2.01.
        let coarse = entry::<N>(&EXP2_COARSE[i]);
        let head = coarse.add(&coarse.mul(&entry(&EXP2_FINE[j])));
        // What is left is e^r, with r = x ln 2 < 2^-16, and tail = e^r - 1 = r + r^2 P(r). It is
        // too low by under N + 0.01 for r, N / 2 for the square (as P is about 1/2), N for the
        // product by P, and 2^-32 * 2^31 = 0.5 for the terms left out: 2.5 N + 0.52.
        let r = x.mul(&Constant::Ln2.ball(N).mantissa);
        let terms = const { Series::EXP.terms(16, 64 * N - 31) };
        let tail = r.add(&r.mul(&r).mul(&Series::EXP.sum(&r, 16, terms, false)));
        // The head, the tail and their product make (N + 2.01) + (2.5 N + 0.52) + N, which is under
        // 4.5 N + 2.54. No step errs upward, so the sum stays below 1.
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
        // m >= (256 + i) / 512 and 1 + c > 512 / (257 + i) - 2^-16. The worst case is i = 0, which
        // leaves z < 1/257 + 2^-17 < 2^-8.
        let i = usize::from((m.top() >> 55) as u8);
        step(&mut m, u64::from(COARSE_FACTORS[i]) << 48, &LN_COARSE[i]);
        // With c the leading bits of z, a step turns z into (z - c) + z c. That is under
        // 2^-16 + 2^-16 = 2^-15 after this step, and 2^-23 + 2^-30 < 2^-22 after the next.
        let j = (!m.top() >> 48) as u8;
        step(&mut m, u64::from(j) << 48, &LN_FINE[usize::from(j)]);
        let smallness = const { if N == 1 { 15 } else { 22 } };
        if N > 1 {
            let k = (!m.top() >> 41) as u8;
            step(&mut m, u64::from(k) << 41, &LN_FINEST[usize::from(k)]);
        }
        let z = m.complement_if(true);

        // The tail z^2 P(z) is formed in N limbs at 2^30 times its size, from scaled = 2^15 z. The
        // terms left out are under 2^13 units of P if N = 1. Otherwise they are under 2^27, and
        // scaled^2 < 2^-14, which gives 2^13 again. The square adds about (N + 2) / 2, the sum
        // N + 2, the product N, and the steps in N + 1 limbs under 1: under 2^5 in all.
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

        // Scaled back, the tail errs by under (2^13 + 2^5) / 2^30 < 2^-16.9 fixed-point units. The
        // result exceeds 2^-17, so its last place is at least 2^-16 such units, and the tail errs
        // by under 0.54 of that place. e ln 2 errs by |e| 2^-64 fixed-point units, which is
        // negligible as the result exceeds |e| / 3 for |e| > 1. Cutting to N limbs adds 1.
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
        // |x| = c + d, with c = index / 256. d < 2^-8 errs by 1, so u = d^2 errs by N + 0.01. Each
        // u P(-u) errs by N for the product, 0.5 for the terms left out, and the error of u times
        // P. In units, that gives:
        // - versine = 1 - cos d, with P <= 1/2: N + 0.5 + (N + 0.01) / 2 < 1.5 N + 0.52;
        // - defect = 1 - sin(d) / d, with P <= 1/6: N + 0.5 + (N + 0.01) / 6 < 1.17 N + 0.52;
        // - sin_rest = 2^shift sin d, after one more product: 2.17 N + 0.52.
        let d = rest.shr(shift);
        let u = d.mul(&d);
        let versine =
            u.mul(&Series::COS.sum(&u, 16, const { Series::COS.terms(16, 64 * N - 15) }, true));
        let defect =
            u.mul(&Series::SIN.sum(&u, 16, const { Series::SIN.terms(16, 64 * N - 15) }, true));
        let sin_rest = rest.sub(&rest.mul(&defect));

        // sin(c + d) = sin c - sin c versine + cos c sin d. The entries add 1 each. Both products
        // are too low, and one is subtracted, so together they add N. The total is
        // 2 + N + (1.5 N + 0.52) + (2.17 N + 0.52) = 4.67 N + 3.04 <= 5 N + 3.
        //
        // cos(c + d) = cos c - cos c versine - sin c sin d. Term by term it errs by
        // 1 + (N + 1.5 N + 0.52) + (N + 1 + 2.17 N + 0.53) = 5.67 N + 3.05 <= 6 N + 3. The last
        // term's factors are both scaled, so it is shifted back. A shift loses 1 unit, but divides
        // that term's error by at least 4, which gains more.
        let sin = sin_head
            .sub(&sin_head.mul(&versine))
            .add(&cos_head.mul(&sin_rest));
        let cos = cos_head
            .sub(&cos_head.mul(&versine))
            .sub(&sin_head.mul(&sin_rest).shr(2 * shift.min(8)));
        // Neither slope exceeds 1, so the error of x counts once. The scaled sine lies in (0.42, 1)
        // and may need one doubling. The cosine lies in (0.54, 1) and needs none.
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
        // scaled = 2^shift z, which is exact if c = 0. Otherwise half_divisor >= 1/2 errs by 1/2
        // for the shift and 1 for the product, and scaled < 1/2. By lemma Quotient
        // (docs/lemmas.md), scaled then errs by ERROR + 1.5 * (1/2) / (1/2) = ERROR + 1.5. The
        // lemma's second-order term is 2^-5 only for errors near 2^28; here it is below 2^-60.
        let scaled = if index == 0 {
            rest
        } else {
            rest.half_quotient(&half_divisor)
        };
        let z = scaled.shr(shift);
        let u = z.mul(&z);
        // z < 2^-8, so u errs by N + 2^-7 (ERROR + 2.5) < N + 0.1. With P <= 1/3 and 0.5 for the
        // terms left out, defect = 1 - atan(z) / z errs by N + (N + 0.1) / 3 + 0.5 < 1.34 N + 0.54.
        let defect =
            u.mul(&Series::ATAN.sum(&u, 16, const { Series::ATAN.terms(16, 64 * N - 15) }, true));
        let mantissa = entry::<N>(&ATAN[index]).add(&scaled.sub(&scaled.mul(&defect)));
        // The entry, scaled, the product and the defect add up to
        // 1 + (ERROR + 1.5) + N + (1.34 N + 0.54) / 2 if c > 0, and to N + (1.34 N + 0.54) if
        // c = 0. As ERROR >= N, both are under ERROR + 2 N + 3. The slope is at most 1, so the
        // error of x counts once. The scaled result lies in (0.39, 1) and may need one doubling.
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
    // The result's binary logarithm, with 56 fraction bits. It is lowered by 2^-32 as a margin,
    // since the correction needs an estimate below the inverse root.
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

/// For `x < 2^-smallness`, with each smallness from `least` to 64, how many terms leave out under
/// 1/2 unit of `x P(x)`.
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
    // `small * sum` errs by N for the product, (N + 1.25) |x| / (1 - |x|) <= N + 1.25 for the sum,
    // 0.5 for the terms left out, and 0.75 for truncating x (the slope of x P(x) is under that).
    // The product by the mantissa adds N, which makes 3 N + 2.5. The function's slope is under 2,
    // so the error of x counts twice: `offset` adds it once more.
    let correction = x.mantissa.mul(&small.mul(&sum));
    x.offset(&correction, 0, alternate, x.error + 3 * N as u64 + 3)
        .normalize()
}

//! The exact floor of `n * 2^twos * 5^fives`, at a cost that follows the result's length.

use crate::limbs::word::{mul_wide, split};
use crate::limbs::{self, Scratch, Shifted, digits, newton};

/// The greatest power of five in one limb.
const FIVES_PER_LIMB: u64 = 27;

/// Powers of up to this many limbs are always formed exactly.
const SHORT: usize = 16;

const SMALL_POWERS: [u64; FIVES_PER_LIMB as usize + 1] = {
    let mut powers = [1; _];
    let mut i = 1;
    while i < powers.len() {
        powers[i] = 5 * powers[i - 1];
        i += 1;
    }
    powers
};

/// Row `i` is `5^(27 i)`, which has at most `i` limbs unless it is 1.
static LARGE_POWERS: [[u64; SHORT]; SHORT] = {
    let mut rows = [[0; SHORT]; SHORT];
    rows[0][0] = 1;
    let mut row = 1;
    while row < SHORT {
        let (mut at, mut carry) = (0, 0);
        while at < row {
            let factor = SMALL_POWERS[FIVES_PER_LIMB as usize];
            (carry, rows[row][at]) = split(mul_wide(rows[row - 1][at], factor) + carry as u128);
            at += 1;
        }
        row += 1;
    }
    rows
};

/// `fives * log2(5)`, less than 1.1 too low or 0.1 too high, for `|fives| <= 2^60`.
///
/// The constant is within 1 of `2^64 log2(5)`, which moves the product by under `2^60 / 2^64 < 0.1`
/// either way. The shift then rounds down by under 1.
#[inline(always)]
pub(super) fn log2_of_fives(fives: i64) -> i64 {
    ((i128::from(fives) * 0x25269e12f346e2bf9) >> 64) as i64
}

/// A lower bound on `twos * log10(2)`, less than 1.2 too low, for `|twos| < 2^61 + 2^33`.
///
/// The constant is `2^64 log10(2)`, rounded in the direction that lowers the product. That loses
/// under `|twos| / 2^64 < 0.2`, and the shift loses under 1.
#[inline(always)]
pub(super) fn log10_of_twos(twos: i64) -> i64 {
    ((i128::from(twos) * (0x4d104d427de7fbcc + i128::from(twos < 0))) >> 64) as i64
}

/// The number of limbs that [`floor`] needs.
#[inline(always)]
pub(super) fn room(n: &[u64], twos: i64, fives: i64) -> usize {
    limbs::count(bits_at_most(n, twos, fives).max(1) as u64)
}

#[inline(always)]
fn bits_at_most(n: &[u64], twos: i64, fives: i64) -> i64 {
    // n < 2^bit_length, and 5^fives < 2^(log2_of_fives + 1.1).
    limbs::bit_length(n) as i64 + twos + log2_of_fives(fives) + 2
}

/// Fills `out`, which is zero and has [`room`] for it, with the integer part of
/// `n * 2^twos * 5^fives`. Returns whether there is a fraction. The top limb of `n` is not zero.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn floor(out: &mut [u64], n: &[u64], twos: i64, fives: i64) -> bool {
    if fives.unsigned_abs() >= FIVES_PER_LIMB * SHORT as u64 {
        return by_long_power(out, n, twos, fives);
    }
    let mut space = [0; SHORT];
    let power = short_power(&mut space, fives.unsigned_abs());
    exactly(out, n, twos, power, fives < 0)
}

/// `5^fives`, from the tables.
#[cfg_attr(full_speed, inline(always))]
fn short_power(space: &mut [u64; SHORT], fives: u64) -> &[u64] {
    if let Some(power) = SMALL_POWERS.get(fives as usize) {
        return core::slice::from_ref(power);
    }
    let row = (fives / FIVES_PER_LIMB) as usize;
    *space = LARGE_POWERS[row];
    space[row] = limbs::mul_limb(
        &mut space[..row],
        SMALL_POWERS[(fives % FIVES_PER_LIMB) as usize],
    );
    limbs::trim_high(&space[..=row])
}

/// The leading `width` limbs of `5^fives`, and the number of limbs below them.
///
/// The top limb is not zero, so each cut loses under `r = 2^(64 - 64 width)` of the value. A square
/// at most doubles the relative loss so far, so after `s` squares it is under
/// `(1 + 2 + ... + 2^s) r < 2^(s + 1) r`. The tables cover the leading 8 bits of `fives < 2^63`, so
/// `s <= 55`, and the result is under `2^(120 - 64 width)` of itself too low.
pub(super) fn power(fives: u64, width: usize) -> (Scratch, i64) {
    // The leading bits of `fives` come from the tables, and each further bit takes a square.
    let mut squarings = 0;
    while fives >> squarings >= FIVES_PER_LIMB * SHORT as u64 {
        squarings += 1;
    }
    let cut_to_width = |limbs: &mut Scratch| {
        let cut = limbs.len().saturating_sub(width);
        limbs.drain(..cut);
        cut as i64
    };
    let mut power = Scratch::from_slice(short_power(&mut [0; _], fives >> squarings));
    let mut below = cut_to_width(&mut power);
    for bit in (0..squarings).rev() {
        let mut square = limbs::zeros(2 * power.len() + 1);
        limbs::mul(&mut square[..2 * power.len()], &power, &power);
        if fives >> bit & 1 == 1 {
            limbs::mul_limb(&mut square, 5);
        }
        square.truncate(limbs::trim_high(&square).len());
        below = 2 * below + cut_to_width(&mut square);
        power = square;
    }
    (power, below)
}

/// [`floor`] of `n * 2^twos`, multiplied or divided by `power`.
#[cfg_attr(full_speed, inline(always))]
fn exactly(out: &mut [u64], n: &[u64], twos: i64, power: &[u64], divides: bool) -> bool {
    if !divides {
        scratch!(product, n.len() + power.len());
        limbs::mul(product, n, power);
        return limbs::truncate_into(out, product, -twos);
    }
    scratch!(space, out.len() + 2 * power.len());
    let (divisor, dividend) = space.split_at_mut(power.len());
    let shift = normalize(divisor, power);
    let fraction = Shifted::new(n, 64 * dividend.len() as i64 - twos - shift);
    if out.len() <= 2 * SHORT && digits::fraction(out, fraction, divisor) {
        return true;
    }
    let lost = limbs::truncate_into(dividend, n, -twos - shift);
    limbs::divide(out, dividend, divisor);
    lost || !limbs::is_zero(&dividend[..power.len()])
}

/// Shifts `x` left until its top bit is set. Returns the shift.
#[inline(always)]
pub(super) fn normalize(out: &mut [u64], x: &[u64]) -> i64 {
    let shift = 64 * out.len() as i64 - limbs::bit_length(x) as i64;
    limbs::shift_into(out, x, -shift);
    shift
}

/// `x / y` as `estimate * 2^scale`. At most 3 of the estimate's `64 * width` bits are leading
/// zeros.
///
/// Cutting the operands adds at most 2 units to the error of the division: it lowers each by under
/// 1 unit, which lowers `x / 2y` by under 1 for `x` and raises it by under 2 for `y`.
fn ratio(x: &[u64], y: &[u64], width: usize) -> (Scratch, i64) {
    let mut operands = limbs::zeros(x.len().min(width) + y.len().min(width));
    let (top, bottom) = operands.split_at_mut(x.len().min(width));
    normalize(top, x);
    normalize(bottom, y);
    let mut estimate = limbs::zeros(width);
    newton::half_quotient(&mut estimate, top, bottom);
    let exponent = limbs::bit_length(x) as i64 - limbs::bit_length(y) as i64;
    (estimate, exponent + 1 - 64 * width as i64)
}

/// [`floor`] for a power beyond the tables, by Ziv's strategy: it approximates the power with ever
/// more guard limbs until the floor is certain, or until the exact power is no longer than that.
///
/// No approximation settles a result that is an integer. But then the power divides the result or
/// `n`, so it is no longer than they are, and the loop soon ends.
#[inline(never)]
fn by_long_power(out: &mut [u64], n: &[u64], twos: i64, fives: i64) -> bool {
    if bits_at_most(n, twos, fives) <= 0 {
        return true;
    }
    let power_limbs = fives.unsigned_abs() / FIVES_PER_LIMB;
    let mut guards = 1;
    // An approximate quotient needs no remainder, so it is tried once even for a short power.
    while power_limbs > (out.len() + guards) as u64 || (fives < 0 && guards == 1) {
        let mut estimate = limbs::zeros(guards + out.len());
        approximate(&mut estimate, n, twos + 64 * guards as i64, fives);
        // The value lies in an interval of width 2 ERROR. If the fraction of its upper end, which
        // is in the guard limbs, exceeds that width, the interval holds no integer.
        limbs::add_limb(&mut estimate, ERROR);
        if estimate[0] > 2 * ERROR || !limbs::is_zero(&estimate[1..guards]) {
            out.copy_from_slice(&estimate[guards..]);
            return true;
        }
        guards += estimate.len();
    }
    let (power, _) = power(fives.unsigned_abs(), usize::MAX);
    exactly(out, n, twos, &power, fives < 0)
}

/// The error of [`approximate`], in units of the lowest bit of its `L` limbs.
///
/// The value is under `2^(64 L)`, so a relative error of `2^(-64 L)` is under 1 unit. The power, in
/// `L + 2` limbs, has a relative error under `2^(120 - 64 (L + 2))`, which is `2^-8` units. Cutting
/// `n`, or dividing in `L + 1` limbs, adds under `2^-56`. The final shift truncates by under 1. In
/// all, `1 + 2^-8 + 2^-56 < 2`.
const ERROR: u64 = 2;

/// `n * 2^twos * 5^fives`, which fits in `out`, to within [`ERROR`].
fn approximate(out: &mut [u64], n: &[u64], twos: i64, fives: i64) {
    let width = out.len() + 2;
    let (power, below) = power(fives.unsigned_abs(), width);
    let (estimate, scale) = if fives < 0 {
        let (quotient, scale) = ratio(n, &power, width - 1);
        (quotient, scale - 64 * below)
    } else {
        let cut = n.len().saturating_sub(width);
        let mut product = limbs::zeros(n.len() - cut + power.len());
        limbs::mul(&mut product, &n[cut..], &power);
        (product, 64 * (below + cut as i64))
    };
    limbs::shift_into(out, &estimate, -twos - scale);
}

//! The fewest digits that read back as a number.
//!
//! The reals that round to the number form an interval. The *unit* is the power of ten in which
//! that interval is at least 1 and less than 10 long. Measured in units, the interval holds an
//! integer, and at most one multiple of ten. That multiple has the fewest digits. If there is none,
//! all the integers in it are equally short, and the nearest is taken. This is the idea of
//! Giulietti's Schubfach, at any precision.

use super::digits::{Digits, lowest_place};
use super::scale;
use crate::{BinFloat, BinaryContext, limbs};

/// A *position* is a value in units, in fixed point with this many fraction bits. It is kept modulo
/// 2^64, since only differences matter. Its lowest bit is set if anything below was cut off, so it
/// compares with integers and halves as the exact value does.
const FRACTION_BITS: i64 = 32;
const UNIT: u64 = 1 << FRACTION_BITS;

/// A bound on the error of an estimated end of the interval, in steps of `2^-FRACTION_BITS`. The
/// number's position errs by under 1. The distance to an end is 1/3, 1/2 or 2/3 of a truncated
/// length, rounded to an integer, and errs by under 1 + 1. The sum is under 3.
const ERROR: u64 = 4;

/// The shortest digits that round to `x` under nearest-even, and of those the nearest.
/// `x` is a regular number of the context.
pub(super) fn shortest(x: &BinFloat, ctx: &BinaryContext) -> Digits {
    with_shortest(x, ctx, |integer, place| {
        let mut digits = Digits::of_integer(integer, place);
        digits.trim(b'0');
        digits
    })
}

/// Whether the shortest digits of `x`, a regular number of at most 53 bits, are `n * 10^tens`.
/// `n` is below `10^17`, and `x` is the nearest to that value.
pub(super) fn prints_as(x: &BinFloat, n: u64, tens: i64) -> bool {
    with_shortest(x, &x.own_context(), |integer, place| {
        // Both are close to `x` and have under 19 digits, so the products fit.
        let unit = place.min(tens);
        let in_units = |n: u64, tens: i64| n * 10u64.pow((tens - unit) as u32);
        in_units(integer[0], place) == in_units(n, tens)
    })
}

/// Hands the shortest digits to `finish`, as an integer and the power of ten of its last digit.
#[cfg_attr(full_speed, inline(always))]
fn with_shortest<T>(
    x: &BinFloat,
    ctx: &BinaryContext,
    finish: impl FnOnce(&mut [u64], i64) -> T,
) -> T {
    // With x = c 2^k and c odd, the exact decimal expansion is a multiple of 10^min(k, 0). A last
    // place of 2^(k - 3 |k| - 9) is at most 2^-9 of that, so the expansion is the answer, as it is
    // for any finer place. Going no finer bounds the work. Clamping |k| avoids overflow, and 2^32
    // exceeds every precision.
    let exact_bits = x.significant_bits() as i64 + 3 * x.exponent2().abs().min(1 << 32);
    let last_place = ctx.last_place(x.exponent).max(x.exponent - exact_bits - 8);
    // The interval reaches half a last place, or 2 quarters, to each side. Below a power of two the
    // numbers are twice as dense, so there it reaches only 1 quarter.
    let quarter = last_place - 2;
    let is_lopsided = x.significant_bits() == 1 && x.exponent > ctx.min_exponent;
    let (below, above) = (if is_lopsided { 1 } else { 2 }, 2);
    let (place, length) = find_unit(below + above, quarter);

    let twos = lowest_place(x) - place + FRACTION_BITS;
    scratch!(scaled, scale::room(x.limbs(), twos, -place));
    let inexact = scale::floor(scaled, x.limbs(), twos, -place);
    let position = scaled[0] | u64::from(inexact);
    scratch!(integer, scaled.len());
    limbs::shift_into(integer, scaled, FRACTION_BITS);

    // From here on, positions count from the integer part of `x`.
    let origin = position & !(UNIT - 1);
    // An end is compared only with integers, so its estimate serves unless one is within ERROR.
    let end = |estimate: u64, quarters: i64| {
        let is_near_integer = estimate.wrapping_add(ERROR) % UNIT <= 2 * ERROR;
        let end = if is_near_integer {
            exact_position(x, quarters, quarter, place)
        } else {
            estimate
        };
        end.wrapping_sub(origin) as i64
    };
    let reach_above = if is_lopsided {
        2 * length / 3
    } else {
        length / 2
    };
    let low = end(position.wrapping_sub(length - reach_above), -(below as i64));
    let high = end(position.wrapping_add(reach_above), above as i64);
    // Ties go to the even neighbour, so the ends are excluded if the last bit of x is set. At a
    // precision of one bit the lower end reads back too, but it is never the answer: a single digit
    // lies inside, and nearer.
    let open = i64::from(x.exponent2() == last_place);
    let holds = |step: i64| (low + open..=high - open).contains(&(step << FRACTION_BITS));

    // Try the multiples of ten on either side, then the nearer of the two adjacent integers that is
    // in the interval. Below 10 there is nothing to gain, as 10 is no shorter than a single digit.
    let has_tens = !matches!(limbs::trim_high(integer), [..10]);
    let down = -(last_digit(integer) as i64);
    let step = if has_tens && holds(down) {
        down
    } else if has_tens && holds(down + 10) {
        down + 10
    } else {
        i64::from(!holds(0) || (holds(1) && position - origin >= UNIT / 2))
    };
    add_signed(integer, step);
    finish(integer, place)
}

/// The unit's power of ten, and the length `quarters * 2^quarter` in fixed point.
#[cfg_attr(full_speed, inline(always))]
fn find_unit(quarters: u64, quarter: i64) -> (i64, u64) {
    let mut place = scale::log10_of_twos(quarter + 2);
    loop {
        let mut length = [0];
        let twos = quarter - place + FRACTION_BITS;
        scale::floor(&mut length, &[quarters], twos, -place);
        match length[0] >> FRACTION_BITS {
            0 => place -= 1,
            1..10 => return (place, length[0]),
            _ => place += 1,
        }
    }
}

/// The position of `|x| + quarters * 2^quarter`.
#[inline(never)]
fn exact_position(x: &BinFloat, quarters: i64, quarter: i64, place: i64) -> u64 {
    scratch!(end, limbs::count((x.exponent + 1 - quarter) as u64));
    limbs::shift_into(end, x.limbs(), quarter - lowest_place(x));
    add_signed(end, quarters);
    let (end, twos) = (limbs::trim_high(end), quarter - place + FRACTION_BITS);
    scratch!(scaled, scale::room(end, twos, -place));
    let inexact = scale::floor(scaled, end, twos, -place);
    scaled[0] | u64::from(inexact)
}

/// `n mod 10`. Every limb but the lowest weighs a positive power of 2^64, which is 6 modulo 10.
#[inline(always)]
fn last_digit(n: &[u64]) -> u64 {
    let upper: u64 = n[1..].iter().map(|limb| limb % 10).sum();
    (n[0] % 10 + 6 * upper) % 10
}

#[cfg_attr(full_speed, inline(always))]
fn add_signed(n: &mut [u64], step: i64) {
    if step < 0 {
        limbs::sub_limb(n, step.unsigned_abs());
    } else {
        limbs::add_limb(n, step.unsigned_abs());
    }
}

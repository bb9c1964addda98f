//! Between integers and their ASCII digits, by divide and conquer.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::scale;
use crate::limbs::word::{join, mul_wide, split};
use crate::limbs::{self, Scratch, newton};

/// The digits that always fit in a limb.
const GROUP: usize = 19;
const GROUP_BASE: u64 = 10u64.pow(GROUP as u32);

/// Up to these lengths, digits are read and written a limb at a time.
const READ_LEAF: usize = 40 * GROUP;
const WRITE_LEAF: usize = 32 * GROUP;

/// A 1 in every byte.
const BYTES: u64 = u64::MAX / 0xff;
const ZEROS: u64 = b'0' as u64 * BYTES;

/// The leading digits of `text`, and the rest.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    let are_digits = |eight: &&[u8; 8]| {
        // The xor turns exactly the digits into 0 to 9. A byte is below 10 if its high four bits
        // are clear both before and after adding 6.
        let values = u64::from_le_bytes(**eight) ^ ZEROS;
        (values | values.wrapping_add(6 * BYTES)) & (0xf0 * BYTES) == 0
    };
    let checked = 8 * text.as_chunks().0.iter().take_while(are_digits).count();
    let more = text[checked..].iter().take_while(|b| b.is_ascii_digit());
    text.split_at(checked + more.count())
}

/// The limbs that hold any integer of this many digits.
#[inline(always)]
pub(super) fn limbs_for(digits: usize) -> usize {
    digits.div_ceil(GROUP)
}

/// Enough digits to hold `n`, whose top limb is not zero. Below `2^b` there are at most
/// `floor(b log10 2) + 1`, and the integer `log10_of_twos(b)` is at most 1 below that floor.
#[inline(always)]
pub(super) fn digits_for(n: &[u64]) -> usize {
    scale::log10_of_twos(limbs::bit_length(n) as i64) as usize + 2
}

/// A place at which digits are halved, and ten to that power.
struct Split {
    digits: usize,
    power: Scratch,
}

/// The places that halve `digits` down to at most `leaf`, the lowest first.
fn splits(digits: usize, leaf: usize) -> Vec<Split> {
    let levels = digits.div_ceil(leaf).next_power_of_two().ilog2();
    let digits = digits.div_ceil(1 << levels);
    let (fives, _) = scale::power(digits as u64, usize::MAX);
    let mut power = limbs::zeros(limbs::count(limbs::bit_length(&fives) + digits as u64));
    limbs::shift_into(&mut power, &fives, -(digits as i64));
    let mut splits = alloc::vec![Split { digits, power }];
    for level in 1..levels {
        let root = &splits[level as usize - 1].power;
        let mut power = limbs::zeros(2 * root.len());
        limbs::window(&mut power, root, root, 0);
        power.truncate(limbs::trim_high(&power).len());
        let digits = digits << level;
        splits.push(Split { digits, power });
    }
    splits
}

/// Fills `out`, which is zero and has [`limbs_for`] them, with the integer that `digits` spell.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn read(out: &mut [u64], digits: &[u8]) {
    if digits.len() <= READ_LEAF {
        read_groups(out, digits);
    } else {
        read_halves(out, digits, &splits(digits.len(), READ_LEAF));
    }
}

fn read_halves(out: &mut [u64], digits: &[u8], splits: &[Split]) {
    let Some((split, lower)) = splits.split_last() else {
        return read_groups(out, digits);
    };
    let (high, low) = digits.split_at(digits.len().saturating_sub(split.digits));
    scratch!(half, limbs_for(split.digits));
    read_halves(half, high, lower);
    limbs::window(out, half, &split.power, 0);
    half.fill(0);
    read_halves(half, low, lower);
    limbs::add(out, limbs::trim_high(half));
}

#[inline(always)]
fn read_groups(out: &mut [u64], digits: &[u8]) {
    for (filled, group) in digits.rchunks(GROUP).rev().enumerate() {
        out[filled] = limbs::mul_limb(&mut out[..filled], GROUP_BASE);
        limbs::add_limb(&mut out[..=filled], read_group(group));
    }
}

#[cfg_attr(full_speed, inline(always))]
fn read_group(digits: &[u8]) -> u64 {
    let (first, eights) = digits.as_rchunks();
    let first = (first.iter()).fold(0, |n, digit| 10 * n + u64::from(digit - b'0'));
    eights.iter().fold(first, |n, eight| {
        // Eight digits are converted at once, within one word (SWAR). Each product joins
        // neighbouring fields a and b into 10 a + b, then 100 a + b, then 10,000 a + b.
        let ones = u64::from_le_bytes(*eight) ^ ZEROS;
        let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        100_000_000 * n + (fours.wrapping_mul(10_000 << 32 | 1) >> 32)
    })
}

/// Writes `n` at the end of `out`, which holds enough `0` digits. It uses up `n`.
#[cfg_attr(full_speed, inline(always))]
pub(super) fn write(out: &mut [u8], n: &mut [u64]) {
    if out.len() <= WRITE_LEAF {
        write_groups(out, n);
    } else {
        let splits = splits(out.len(), WRITE_LEAF);
        write_halves(out, n, &splits, &LeafWriter::below(&splits[0]));
    }
}

fn write_halves(out: &mut [u8], n: &mut [u64], splits: &[Split], leaves: &LeafWriter) {
    let Some((Split { digits, power }, lower)) = splits.split_last() else {
        return leaves.write(out, n);
    };
    let (high, low) = out.split_at_mut(out.len().saturating_sub(*digits));
    let length = limbs::trim_high(n).len();
    if length < power.len() {
        return write_halves(low, n, lower, leaves);
    }
    // 10^k is a multiple of 2^k, so its low limbs are zero. The same limbs of `n` pass unchanged
    // into the remainder, and are left out of the division.
    let short = limbs::trim_low(power);
    let kept = power.len() - short.len();
    scratch!(space, 2 * (length + 1 - kept));
    let (dividend, rest) = space.split_at_mut(length + 1 - kept);
    let (divisor, quotient) = rest.split_at_mut(short.len());
    let shift = scale::normalize(divisor, short);
    limbs::shift_into(dividend, &n[kept..length], -shift);
    limbs::divide(quotient, dividend, divisor);
    limbs::shift_into(&mut n[kept..power.len()], &dividend[..short.len()], shift);
    write_halves(high, quotient, lower, leaves);
    write_halves(low, &mut n[..power.len()], lower, leaves);
}

/// Writes integers below `P = 10^(19 groups)` as the digits of the fraction `(n + 1/2) / P`,
/// which takes products alone (Bouvier and Zimmermann, "Division-free binary-to-decimal
/// conversion", 2014). Any error under `1 / 2P` leaves those digits as they are.
struct LeafWriter {
    groups: usize,
    /// `P * 2^shift` fills `groups` limbs, with its top bit set. As `10^19 > 2^63`,
    /// `shift < groups`.
    shift: i64,
    /// `1 / 4D` in `groups + 1` limbs, where `D` is those limbs of `P * 2^shift` read as a
    /// fraction.
    inverse: [u64; LEAF_LIMBS],
}

const LEAF_LIMBS: usize = WRITE_LEAF / GROUP + 1;

impl LeafWriter {
    fn below(split: &Split) -> Self {
        let groups = limbs_for(split.digits);
        let [mut power, mut divisor, mut inverse] = [[0; LEAF_LIMBS]; 3];
        power[..split.power.len()].copy_from_slice(&split.power);
        let missing = (GROUP * groups - split.digits) as u32;
        limbs::mul_limb(&mut power[..groups], 10u64.pow(missing));
        let shift = scale::normalize(&mut divisor[..groups], &power[..groups]);
        newton::half_quotient(&mut inverse[..=groups], &[1 << 63], &divisor[..groups]);
        Self {
            groups,
            shift,
            inverse,
        }
    }

    /// Each product by `10^19` moves one group of digits out of the fraction.
    ///
    /// The fraction starts as `4 D (n + 1/2) / P`, which is under 4, times the inverse, which errs
    /// by at most 16 units of its last limb. The short product adds 2, so it errs by under
    /// `4 * 16 + 2 = 66` units, each of which is `2^(-64 (groups + 1)) < 2^-64 / P`. After each
    /// group the lowest limb is dropped. As `10^19 < 2^64`, that too is worth under `2^-64 / P` of
    /// the first fraction. The total is under `(66 + groups) 2^-64 / P`, far below `1 / 2P`.
    fn write(&self, out: &mut [u8], n: &[u64]) {
        let mut space = [[0; LEAF_LIMBS]; 2];
        let [scaled, fraction] = space.each_mut().map(|limbs| &mut limbs[..=self.groups]);
        limbs::shift_into(scaled, n, -self.shift - 2);
        scaled[0] |= 2 << self.shift;
        limbs::window(fraction, scaled, &self.inverse[..=self.groups], self.groups);
        for done in 0..self.groups {
            fraction[done] = limbs::mul_limb(&mut fraction[done..], GROUP_BASE);
        }
        for (group, &value) in out
            .rchunks_mut(GROUP)
            .zip(fraction[..self.groups].iter().rev())
        {
            write_group(group, value);
        }
    }
}

#[cfg_attr(full_speed, inline(always))]
fn write_groups(out: &mut [u8], n: &mut [u64]) {
    let mut groups = out.rchunks_mut(GROUP);
    let mut length = limbs::trim_high(n).len();
    while length > 1 || length == 1 && n[0] >= GROUP_BASE {
        // Two divisions in one pass, since each waits on its own remainder.
        let mut rests = [0; 2];
        for limb in n[..length].iter_mut().rev() {
            for rest in &mut rests {
                (*limb, *rest) = div_by_group_base(*rest, *limb);
            }
        }
        rests
            .into_iter()
            .zip(&mut groups)
            .for_each(|(rest, group)| write_group(group, rest));
        length = limbs::trim_high(&n[..length]).len();
    }
    if let (Some(group), 1) = (groups.next(), length) {
        write_group(group, n[0]);
    }
}

/// The quotient and remainder of `high * 2^64 + low`, by a reciprocal (Möller and Granlund,
/// "Improved division by invariant integers", 2011). Unlike the instruction's, its steps overlap.
#[cfg_attr(full_speed, inline(always))]
fn div_by_group_base(high: u64, low: u64) -> (u64, u64) {
    const RECIPROCAL: u64 = (u128::MAX / GROUP_BASE as u128) as u64;
    let (estimate, fraction) = split(mul_wide(high, RECIPROCAL) + join(high, low));
    let rest = low
        .wrapping_sub(estimate.wrapping_mul(GROUP_BASE))
        .wrapping_sub(GROUP_BASE);
    let too_high = rest > fraction;
    let quotient = estimate.wrapping_add((!too_high).into());
    let rest = select_unpredictable(too_high, rest.wrapping_add(GROUP_BASE), rest);
    if rest >= GROUP_BASE {
        crate::cold_path();
        return (quotient + 1, rest - GROUP_BASE);
    }
    (quotient, rest)
}

#[cfg_attr(full_speed, inline(always))]
fn write_group(out: &mut [u8], mut value: u64) {
    let (first, eights) = out.as_rchunks_mut();
    for eight in eights.iter_mut().rev() {
        // Eight digits are split at once, within one word (SWAR): into fields of 4 digits, then 2,
        // then 1. For v < 10,000, (10,486 v) >> 20 is v / 100. For v < 100, (103 v) >> 10 is v /
        // 10.
        let last = value % 100_000_000;
        let fours = (last / 10_000) | (last % 10_000) << 32;
        let high = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
        let twos = high | (fours - 100 * high) << 16;
        let high = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
        *eight = (high | (twos - 10 * high) << 8 | ZEROS).to_le_bytes();
        value /= 100_000_000;
    }
    for digit in first.iter_mut().rev() {
        *digit = b'0' + (value % 10) as u8;
        value /= 10;
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;
    use alloc::vec::Vec;

    use super::*;
    use crate::BinCoeff;
    use crate::limbs::tests::integer;

    /// Runs of zeros and nines put a leaf's fraction as near as it comes to other digits.
    #[test]
    fn digits_are_written_and_read_exactly() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in (1..=2 * WRITE_LEAF + 40).chain((2400..12_000).step_by(331)) {
            let mut runs = Vec::new();
            while runs.len() < length {
                runs.resize(runs.len() + rng.usize(1..400), b"09"[rng.usize(..2)]);
                runs.push(rng.u8(b'0'..=b'9'));
            }
            let random: Vec<u8> = (0..length).map(|_| rng.u8(b'0'..=b'9')).collect();
            for digits in [&runs[..length], &random, &vec![b'9'; length]] {
                let mut n = vec![0; limbs_for(length)];
                read(&mut n, digits);
                assert_eq!(Some(integer(&n)), BinCoeff::parse_bytes(digits, 10));
                let mut written = vec![b'0'; length];
                write(&mut written, &mut n);
                assert!(written == digits, "{length}");
            }
        }
    }
}

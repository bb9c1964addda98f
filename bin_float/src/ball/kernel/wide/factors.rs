//! Short factors whose logarithms and angles are tabled.
//!
//! Level `l` has the slopes `t = c / 16^l` for the digits `c` from 1 to 15. A digit from each
//! level takes an argument below `2^-58`, while the product of the factors `1 + t` or `1 + i t`
//! has only eight limbs. No bound rests on the choice of digits.

use alloc::vec::Vec;

use super::{WideBall, inverse};
use crate::ball::kernel::cache::Cache;
use crate::ball::kernel::tables::{FACTOR_ANGLES, FACTOR_LOGARITHMS};
use crate::ball::{Ball, Fraction};
use crate::limbs;
use crate::limbs::word::mul_wide;

const LEVELS: usize = 15;

/// The sum of a value from each level errs by under `15 (1 + 2^-32) < 16` units.
pub(super) const TABLE_ERROR: u64 = LEVELS as u64 + 1;

/// A table wider than the stored ones is computed after this many calls have gone without,
/// which cost about what it does.
pub(super) const PATIENCE: u32 = 256;

/// No table is computed for more limbs, where it would gain little. The widest takes 3.5 MiB.
const WIDEST: usize = 2048;

const ENTRIES: usize = 15 * LEVELS;

/// The limbs of a product: it has `4 (1 + 2 + ... + 15) = 480` bits below the point.
const PRODUCT_LIMBS: usize = 8;

/// A product of factors, as a fraction.
pub(super) type Product = [u64; PRODUCT_LIMBS];

/// `ln(1 + t)` or `atan t` for each slope in rising order, as fractions within `1 + 2^-32` units.
#[derive(Clone, Copy)]
pub(super) struct Table {
    entries: &'static [u64],
    width: usize,
    /// 0, and then the top limb of each entry.
    tops: &'static [u64; ENTRIES + 1],
}

const fn tops<const N: usize>(entries: &[[u64; N]; ENTRIES]) -> [u64; ENTRIES + 1] {
    let (mut tops, mut i) = ([0; ENTRIES + 1], 0);
    while i < ENTRIES {
        tops[i + 1] = entries[i][N - 1];
        i += 1;
    }
    tops
}

impl Table {
    /// The logarithms, if they are at hand in `count` limbs.
    #[inline]
    pub(super) fn logarithms(count: usize) -> Option<Self> {
        static WIDER: Cache<Vec<u64>> = Cache::new();
        let table = const { Self::stored(&FACTOR_LOGARITHMS, &const { tops(&FACTOR_LOGARITHMS) }) };
        table.widened(count, &WIDER, |t| {
            inverse::ln(&t.center::<Vec<u64>>(t.count() + 1).add_integer(1)?)
        })
    }

    /// The arctangents, likewise.
    #[inline]
    pub(super) fn arctangents(count: usize) -> Option<Self> {
        static WIDER: Cache<Vec<u64>> = Cache::new();
        let table = const { Self::stored(&FACTOR_ANGLES, &const { tops(&FACTOR_ANGLES) }) };
        table.widened(count, &WIDER, inverse::atan)
    }

    const fn stored<const N: usize>(
        entries: &'static [[u64; N]; ENTRIES],
        tops: &'static [u64; ENTRIES + 1],
    ) -> Self {
        Self {
            entries: entries.as_flattened(),
            width: N,
            tops,
        }
    }

    #[inline]
    fn widened(
        self,
        count: usize,
        cache: &'static Cache<Vec<u64>>,
        function: fn(&WideBall) -> Option<WideBall>,
    ) -> Option<Self> {
        if count <= self.width {
            return Some(self);
        }
        (count <= WIDEST).then_some(())?;
        let entries =
            cache.get_if_wanted(count - 1, PATIENCE, |width| tabulate(function, width))?;
        Some(Self {
            entries,
            width: entries.len() / ENTRIES,
            ..self
        })
    }

    /// The digits whose values come nearest below the fraction `target / 2^64`. Their sum is
    /// put in `sum`.
    pub(super) fn select(self, mut target: u64, sum: &mut [u64]) -> Digits {
        let mut digits = [0; LEVELS];
        for (level, digit) in (1..=LEVELS).zip(&mut digits) {
            let tops = &self.tops[15 * (LEVELS - level)..][..16];
            // Past the first level, ln(1 + t) and atan t are below t by under t^2 / 2 < 16^-level,
            // which is one step of the digit. So the digit is the target's own, or one more.
            *digit = if level == 1 {
                tops[1..].partition_point(|&top| top <= target)
            } else {
                let least = (target >> (64 - 4 * level)).min(14) as usize;
                least + usize::from(tops[least + 1] <= target)
            };
            target = target.saturating_sub(tops[*digit] * u64::from(*digit != 0));
        }
        // By columns, with a masked row for a digit of 0, there is no branch to mispredict.
        let rows: [_; LEVELS] = core::array::from_fn(|i| {
            let end = self.width * (15 * (LEVELS - 1 - i) + digits[i].max(1));
            (
                &self.entries[end - sum.len()..][..sum.len()],
                u64::from(digits[i] != 0).wrapping_neg(),
            )
        });
        let mut column = 0u128;
        for (i, limb) in sum.iter_mut().enumerate() {
            column += rows
                .iter()
                .map(|(row, mask)| u128::from(row[i] & mask))
                .sum::<u128>();
            (*limb, column) = (column as u64, column >> 64);
        }
        Digits(digits.map(|digit| digit as u64))
    }
}

/// A function at each slope in `width` limbs, from balls of one more.
#[cold]
fn tabulate(function: fn(&WideBall) -> Option<WideBall>, width: usize) -> Option<Vec<u64>> {
    let mut entries = Vec::with_capacity(ENTRIES * width);
    for level in (1..=LEVELS as i64).rev() {
        for digit in 1..16 {
            let value = function(&Ball::integer(digit, width + 1).scale(-4 * level))?;
            entries.extend_from_slice(&value.mantissa.shr(value.exponent.unsigned_abs())[1..]);
        }
    }
    Some(entries)
}

/// A digit for each level.
pub(super) struct Digits([u64; LEVELS]);

impl Digits {
    /// A quarter of the product of the `1 + t`, exactly. The product is under 2.01.
    pub(super) fn real_product(&self) -> Product {
        let mut product = [0; PRODUCT_LIMBS];
        product[0] = 1 << 30;
        self.each_level(|digit, bits, count| {
            limbs::mul_limb(&mut product[..count], (1 << bits) + digit);
        });
        product
    }

    /// `scale / 128` times the product of the `1 + i t`, exactly. For an angle under `pi / 4`
    /// its modulus is under 1.38 times that scale, which must keep it a fraction.
    pub(super) fn complex_product(&self, scale: u64) -> [Product; 2] {
        let (mut real, mut imaginary) = ([0; PRODUCT_LIMBS], [0; PRODUCT_LIMBS]);
        real[0] = scale << 25;
        self.each_level(|digit, bits, count| {
            let (mut real_carry, mut imaginary_carry) = (0i128, 0u128);
            for (a, b) in real.iter_mut().zip(&mut imaginary).take(count) {
                real_carry += ((u128::from(*a) << bits) as i128) - mul_wide(*b, digit) as i128;
                imaginary_carry += (u128::from(*b) << bits) + mul_wide(*a, digit);
                (*a, *b) = (real_carry as u64, imaginary_carry as u64);
                (real_carry, imaginary_carry) = (real_carry >> 64, imaginary_carry >> 64);
            }
        });
        [real, imaginary]
    }

    /// Calls `step` with each digit, its level's `4 l` bits, and the limbs that the product needs
    /// after that level: it starts under `2^32` and has gained `4 (1 + ... + l) = 2 l (l + 1)`
    /// bits. The loop is unrolled, so that all but the digit are constants.
    #[cfg_attr(full_speed, inline(always))]
    fn each_level(&self, mut step: impl FnMut(u64, u32, usize)) {
        macro_rules! levels {
            ($($level:literal)*) => {$(
                step(self.0[$level - 1], 4 * $level, limbs::count(32 + 2 * $level * ($level + 1)));
            )*};
        }
        levels!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    }
}

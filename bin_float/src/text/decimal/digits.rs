//! The decimal digits of a magnitude: finding, rounding and laying them out.

use alloc::string::String;
use alloc::vec::Vec;

use super::{radix, scale};
use crate::round::Cut;
use crate::{BinFloat, BinaryRoundingMode, limbs};

/// Two signs, a point, an `e` and an exponent of up to 19 digits fit in this many bytes.
const PUNCTUATION: usize = 24;

/// ASCII digits, after which come zeros without end. There are none for zero.
#[derive(Default)]
pub(super) struct Digits {
    /// The first is not `0`.
    text: Vec<u8>,
    /// The power of ten of the first digit.
    pub(super) exponent: i64,
}

impl Digits {
    /// `n * 10^place`. It uses up `n`.
    #[cfg_attr(full_speed, inline(always))]
    pub(super) fn of_integer(n: &mut [u64], place: i64) -> Self {
        let length = match limbs::trim_high(n) {
            [] => 0,
            n => radix::digits_for(n),
        };
        let mut text = Vec::with_capacity(length + PUNCTUATION);
        text.resize(length, b'0');
        radix::write(&mut text, n);
        let zeros = text.iter().take_while(|&&digit| digit == b'0').count();
        text.drain(..zeros);
        let exponent = place + text.len() as i64 - 1;
        Self { text, exponent }
    }

    /// `count` digits of a regular number, and whether they are inexact.
    pub(super) fn significant(
        x: &BinFloat,
        count: usize,
        mode: BinaryRoundingMode,
    ) -> (Self, bool) {
        // |x| >= 10^log10_of_twos(exponent), so this gives at least one digit more than `count`,
        // unless the expansion ends first.
        let place = scale::log10_of_twos(x.exponent) - count as i64;
        let (mut digits, sticky) = Self::truncated(x, place);
        let inexact = digits.round(count as i64, sticky, x.negative, mode);
        (digits, inexact)
    }

    /// A regular number rounded to a multiple of `10^place`, and whether that is inexact.
    pub(super) fn down_to(x: &BinFloat, place: i64, mode: BinaryRoundingMode) -> (Self, bool) {
        let (mut digits, sticky) = Self::truncated(x, place - 1);
        if digits.text.is_empty() {
            // The number is below every digit taken, but may still round up: give it a 0 to drop.
            digits.text.push(b'0');
            digits.exponent = place - 1;
        }
        let count = digits.exponent + 1 - place;
        let inexact = digits.round(count, sticky, x.negative, mode);
        (digits, inexact)
    }

    /// The digits down to `10^place`, and whether any below them is not zero.
    #[cfg_attr(full_speed, inline(always))]
    fn truncated(x: &BinFloat, place: i64) -> (Self, bool) {
        // 2^-k = 5^k / 10^k, so a number with k binary places has k decimal places, and only zeros
        // follow.
        let place = place.max(x.exponent2().min(0));
        let twos = lowest_place(x) - place;
        scratch!(scaled, scale::room(x.limbs(), twos, -place));
        let sticky = scale::floor(scaled, x.limbs(), twos, -place);
        (Self::of_integer(scaled, place), sticky)
    }

    /// Keeps `count` digits, and returns whether that is inexact. If `sticky`, the first digit
    /// to go is among those held.
    #[cfg_attr(full_speed, inline(always))]
    fn round(
        &mut self,
        count: i64,
        sticky: bool,
        negative: bool,
        mode: BinaryRoundingMode,
    ) -> bool {
        let (kept, dropped) = (self.text).split_at(count.clamp(0, self.text.len() as i64) as usize);
        let [next, rest @ ..] = dropped else {
            return sticky;
        };
        let more = sticky || rest.iter().any(|&digit| digit != b'0');
        // The round bit says that at least half is dropped. The sticky bit says that what is
        // dropped is neither 0 nor exactly half.
        let cut = Cut::new(*next >= b'5', more || !matches!(next, b'0' | b'5'));
        let odd = kept.last().is_some_and(|digit| digit % 2 == 1);
        self.text.truncate(kept.len());
        if mode.increments(negative, odd, cut) {
            self.trim(b'9');
            if let Some(last) = self.text.last_mut() {
                *last += 1;
            } else {
                self.text.push(b'1');
                self.exponent += 1;
            }
        }
        cut.is_inexact()
    }

    /// Drops each final `digit`.
    #[inline(always)]
    pub(super) fn trim(&mut self, digit: u8) {
        while self.text.last() == Some(&digit) {
            self.text.pop();
        }
    }

    /// The power of ten of the last digit held.
    pub(super) fn last_place(&self) -> i64 {
        self.exponent + 1 - self.text.len() as i64
    }

    /// As in `-1.250e-3`, with at least `count` digits.
    pub(super) fn scientific(mut self, negative: bool, count: usize, marker: u8) -> String {
        self.text.resize(self.text.len().max(count), b'0');
        if self.text.len() > 1 {
            self.text.insert(1, b'.');
        }
        self.text.push(marker);
        if self.exponent < 0 {
            self.text.push(b'-');
        }
        let (start, exponent) = (self.text.len(), self.exponent.unsigned_abs());
        (self.text).resize(start + exponent.max(1).ilog10() as usize + 1, b'0');
        radix::write(&mut self.text[start..], &mut [exponent]);
        self.finish(negative)
    }

    /// As in `-0.001250`, with at least `decimals` digits after the point.
    pub(super) fn positional(mut self, negative: bool, decimals: usize) -> String {
        if self.text.is_empty() {
            self.exponent = 0;
        } else if self.exponent < 0 {
            let zeros = core::iter::repeat_n(b'0', self.exponent.unsigned_abs() as usize);
            self.text.splice(..0, zeros);
        }
        let whole = self.exponent.max(0) as usize + 1;
        (self.text).resize(self.text.len().max(whole + decimals), b'0');
        if self.text.len() > whole {
            self.text.insert(whole, b'.');
        }
        self.finish(negative)
    }

    #[inline(always)]
    fn finish(mut self, negative: bool) -> String {
        if negative {
            self.text.insert(0, b'-');
        }
        String::from_utf8(self.text).expect("digits are ASCII")
    }
}

/// The power of two of the lowest bit in a regular number's limbs.
#[inline(always)]
pub(super) fn lowest_place(x: &BinFloat) -> i64 {
    x.exponent + 1 - 64 * x.limbs().len() as i64
}

//! The driver, on made-up functions that are as hard to round as a test likes.

use alloc::vec::Vec;
use core::cell::RefCell;

use fastrand::Rng;

use super::{Function, GUARD_BITS, certify, certify_losing};
use crate::BinaryRoundingMode::{AwayFromZero, TiesToAway, TowardZero};
use crate::ball::{Ball, Fraction};
use crate::{BinCoeff, BinFloat, BinaryContext, BinaryFlags, ErrorKind, Tininess};

/// The bits of a [`Known`] value. No attempt needs more.
const WIDTH: u32 = 64 * 64;

/// `±digits * 2^-WIDTH`, at least 1/2. Its balls are off by `offset` units, and know it.
struct Known {
    negative: bool,
    digits: BinCoeff,
    offset: i8,
    is_boundary: bool,
}

impl Function for Known {
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        let bits = 64 * count as u64;
        let (leading, units) = (
            &self.digits >> (u64::from(WIDTH) - bits),
            self.offset.unsigned_abs(),
        );
        let centre = if self.offset < 0 {
            &leading - units
        } else {
            &leading + units
        };
        let centre = if centre.bits() == bits {
            centre
        } else {
            leading
        };
        Some(Ball {
            negative: self.negative,
            exponent: 0,
            mantissa: F::leading(&centre.to_u64_digits(), count),
            error: u64::from(units) + 1,
        })
    }

    fn exactly(&self, boundary: impl FnOnce() -> BinFloat) -> Option<BinFloat> {
        self.is_boundary.then(boundary)
    }
}

fn power(exponent: u32) -> BinCoeff {
    BinCoeff::from(1u8) << exponent
}

/// An integer of exactly `bits` bits: the least, the greatest or any.
fn integer(rng: &mut Rng, bits: u32) -> BinCoeff {
    let any = BinCoeff::new((0..bits.div_ceil(32)).map(|_| rng.u32(..)).collect());
    let least = power(bits - 1);
    match rng.u8(..4) {
        0 => least,
        1 => power(bits) - 1u8,
        _ => any % &least + least,
    }
}

/// The value is `kept + half / 2 + tail` last places, with `0 <= tail < 1/2`, so the
/// result is `kept` or the next integer.
#[test]
fn values_on_and_next_to_a_boundary_are_rounded() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        let precision = match rng.u8(..2) {
            0 => rng.u32(1..450),
            _ => 64 * rng.u32(1..8) - rng.u32(..14),
        };
        let subnormal_loss = if rng.u8(..4) == 0 {
            rng.u32(..precision)
        } else {
            0
        };
        let bits = precision - subnormal_loss;
        let (kept, half) = (integer(&mut rng, bits), rng.bool());

        // One bit of the tail differs from the rest, often at the end of a limb.
        let free = WIDTH - bits - 1;
        let place = match rng.u8(..2) {
            0 => free - rng.u32(1..400),
            _ => (free - 1) / 64 * 64 - 64 * rng.u32(..5),
        };
        let tail = match rng.u8(..5) {
            0 => BinCoeff::ZERO,
            1 | 2 => power(place),
            _ => power(free) - power(place),
        };
        let inexact = half || tail != BinCoeff::ZERO;
        let digits = ((&kept * 2u8 + u8::from(half)) << free) + tail;
        let function = Known {
            negative: rng.bool(),
            is_boundary: digits.trailing_zeros() >= Some((WIDTH - precision - 1).into()),
            digits,
            offset: rng.i8(-3..=3) * rng.i8(0..=1),
        };

        let mut flags = BinaryFlags::empty();
        flags.set(BinaryFlags::INEXACT, inexact);
        flags.set(BinaryFlags::UNDERFLOW, inexact && subnormal_loss > 0);
        for (mode, up) in [
            (TowardZero, false),
            (TiesToAway, half),
            (AwayFromZero, inexact),
        ] {
            let limits = i64::from(subnormal_loss) - 1..=1000;
            let ctx = BinaryContext::new(precision, mode, Some(limits)).unwrap();
            let ctx = ctx.with_tininess(Tininess::BeforeRounding);
            let (value, raised) = certify(&function, 0, &ctx).unwrap();
            let places = value.coefficient() << (value.exponent2() + i64::from(bits));
            assert_eq!(
                (value.is_sign_negative(), places, value.precision(), raised),
                (function.negative, &kept + u8::from(up), precision, flags),
                "{:#x} off by {}, {ctx:?}",
                function.digits,
                function.offset,
            );
        }
    }
}

/// One attempt's working precision, and whether its balls need the heap.
struct Width {
    bits: u64,
    allocates: bool,
}

/// Never gives a ball.
struct Hopeless(RefCell<Vec<Width>>);

impl Function for Hopeless {
    fn enclose<F: Fraction>(&self, count: usize) -> Option<Ball<F>> {
        let mut attempts = self.0.borrow_mut();
        assert!(attempts.len() < 50, "the driver does not give up");
        attempts.push(Width {
            bits: 64 * count as u64,
            allocates: F::LIMBS.is_none(),
        });
        None
    }
}

/// The attempts that the driver makes before it refuses.
fn attempts(precision: u32, operand_bits: u64, lost_bits: u32) -> Vec<Width> {
    let (function, ctx) = (
        Hopeless(RefCell::default()),
        BinaryContext::nearest(precision),
    );
    let refusal = certify_losing(&function, operand_bits, lost_bits, &ctx).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Uncertified);
    function.0.into_inner()
}

#[track_caller]
fn assert_stops_on_reaching(budget: u64, attempts: &[Width]) {
    let reached = attempts.iter().position(|width| width.bits >= budget);
    assert_eq!(reached, Some(attempts.len() - 1), "{budget} bits");
}

#[test]
fn the_budget_is_spent_and_then_refused() {
    for precision in (1..700).chain([10_000, 1 << 24]) {
        for operand_bits in [0, 1, 53, 1000, 1 << 20] {
            let budget = 4096 + 8 * (u64::from(precision) + operand_bits);
            assert_stops_on_reaching(budget, &attempts(precision, operand_bits, 0));
        }
    }
}

#[test]
fn no_budget_exceeds_2_to_the_30_bits() {
    assert_stops_on_reaching(1 << 30, &attempts(53, u32::MAX.into(), 0));
    assert_stops_on_reaching(1 << 30, &attempts((1 << 28) - 1, 53, 0));
}

#[test]
fn a_precision_past_the_limit_is_refused_before_any_work() {
    for precision in [1 << 28, u32::MAX] {
        assert!(attempts(precision, 53, 0).is_empty());
    }
}

#[test]
fn the_first_attempt_is_just_wide_enough() {
    for precision in 1..700 {
        for lost_bits in [0, 5, 70] {
            let needed = u64::from(precision + lost_bits) + GUARD_BITS;
            let Width { bits, allocates } = attempts(precision, 0, lost_bits)[0];
            let fitting = match needed {
                ..=192 => needed.next_multiple_of(64),
                193..=320 => 320,
                _ => (needed + GUARD_BITS).next_multiple_of(64),
            };
            assert_eq!((bits, allocates), (fitting, needed > 320), "{needed} bits");
        }
    }
}

/// So all the attempts together cost a few times the one that was needed.
#[test]
fn each_attempt_is_half_as_wide_again_or_at_most_twice() {
    for precision in 1..700 {
        for pair in attempts(precision, 0, 0).windows(2) {
            let (failed, next) = (pair[0].bits, pair[1].bits);
            assert!(
                3 * failed <= 2 * next && next <= 2 * failed,
                "{failed}, then {next}"
            );
        }
    }
}

//! Reducing an angle to a quadrant and a small remainder.
//!
//! As in Payne and Hanek's method, the angle is multiplied by `2 / pi`, and only the product's
//! fraction and the last two bits of its integer part are kept. Here the whole product is formed.

use alloc::vec::Vec;

use crate::ball::kernel::{Constant, Kernels};
use crate::ball::{Ball, Fraction, scale_error};
use crate::{BinFloat, limbs};

/// An angle in radians must be below 2 to this power. Reducing it takes as many bits of `1 / pi`.
pub(super) const MAX_RADIAN_EXPONENT: i64 = 1 << 24;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Radian,
    /// `pi` radians.
    HalfTurn,
}

/// A regular angle that is no multiple of a quarter turn.
#[derive(Clone, Copy)]
pub(super) struct Angle<'a>(pub(super) &'a BinFloat, pub(super) Unit);

impl Angle<'_> {
    #[cfg_attr(full_speed, inline(always))]
    pub(super) fn sin_cos<F: Fraction>(self, count: usize) -> Option<[Ball<F>; 2]> {
        let (quadrant, rest) = self.reduce::<F>(count)?;
        let both = F::Kernels::sin_cos(&rest)?;
        // Each quarter turn takes (sin, cos) to (cos, -sin). The angle's sign affects only the
        // sine.
        let odd = usize::from(quadrant & 1 != 0);
        Some([
            both[odd]
                .clone()
                .negate_if((quadrant & 2 != 0) ^ self.0.negative),
            both[1 - odd].clone().negate_if((quadrant + 1) & 2 != 0),
        ])
    }

    /// The magnitude as quarter turns modulo 4, plus less than a radian either way.
    #[cfg_attr(full_speed, inline(always))]
    fn reduce<F: Fraction>(self, count: usize) -> Option<(u8, Ball<F>)> {
        let Self(x, unit) = self;
        let half_pi = Constant::Pi.ball::<F>(count).scale(-1);
        // The kernel takes any angle below 1 radian, and so any below 1/4 of a half turn.
        match unit {
            Unit::Radian if x.exponent < 0 => return Some((0, Ball::new(x, count).abs())),
            Unit::HalfTurn if x.exponent < -2 => {
                return Some((0, Ball::new(x, count).abs().mul(&half_pi).scale(1)));
            }
            _ => {}
        }
        // Below 2^48 the integer part has at most 49 bits. One extra limb holds those and the 8
        // spare bits that `quarter_turns` asks for, and lets at least 64 - 49 - 8 = 7 bits cancel.
        let near = if x.exponent < 48 {
            self.quarter_turns::<F, F::Wider>(count, count + 1)
        } else {
            None
        };
        let (quadrant, rest) = near.or_else(|| self.far_quarter_turns(count))?;
        Some((quadrant, rest.mul(&half_pi)))
    }

    /// For an angle that is large, or so near a quarter turn that many bits cancel.
    ///
    /// The first try has two limbs to spare. The second lets as many limbs cancel as the angle has,
    /// and twice `count` more. If that fails too, the driver comes back with a greater `count`.
    #[cold]
    fn far_quarter_turns<F: Fraction>(self, count: usize) -> Option<(u8, Ball<F>)> {
        let whole = count + limbs::count(self.0.exponent.max(0) as u64);
        self.quarter_turns::<F, Vec<u64>>(count, whole + 2)
            .or_else(|| {
                self.quarter_turns::<F, Vec<u64>>(count, whole + self.0.limbs().len() + 2 * count)
            })
    }

    /// The nearest number of quarter turns, to be taken modulo 4, and the remainder in quarter
    /// turns, from a product in `wide` limbs. `None` if too many bits cancel.
    #[cfg_attr(full_speed, inline(always))]
    fn quarter_turns<F: Fraction, G: Fraction>(
        self,
        count: usize,
        wide: usize,
    ) -> Option<(u8, Ball<F>)> {
        let mut turns = Ball::<G>::new(self.0, wide).scale(1);
        if self.1 == Unit::Radian {
            turns = turns.mul(&Constant::InversePi.ball(wide));
        }
        // `reduce` has dealt with small angles, so turns >= 1/2 and its exponent is not negative.
        let whole_bits = turns.exponent as u64;
        let fraction = turns.mantissa.shl(whole_bits);
        let leading = turns.mantissa.shl(whole_bits.saturating_sub(2)).top();
        let floor = (leading >> 62 >> (2 - whole_bits.min(2))) as u8;

        // Past one half, count from the next quarter turn: the remainder is -(1 - fraction).
        let past_half = fraction.top() >> 63 != 0;
        let (rest, _) = fraction
            .complement_if(past_half)
            .carrying_add(&G::zero(wide), past_half);
        let zeros = rest.leading_zeros()?;
        // A unit of `turns` is 2^(whole_bits - 64 wide), and one of the normalised remainder is
        // 2^(-zeros - 64 count), which is 2^surplus times as much. So the error is divided by
        // 2^surplus, and cutting to `count` limbs adds under 1 unit. Asking for 8 spare bits keeps
        // that error small; the bound holds without them.
        let surplus = 64 * (wide - count) as i64 - (whole_bits + zeros) as i64;
        if surplus < 8 && turns.error != 0 {
            return None;
        }
        let rest = Ball {
            negative: past_half,
            exponent: -(zeros as i64),
            mantissa: F::leading(rest.shl(zeros).as_ref(), count),
            error: scale_error(turns.error, -surplus)? + 1,
        };
        Some((floor + u8::from(past_half), rest))
    }
}

//! Slow reference values: floats on `num-bigint` with hundreds of bits to spare.
//!
//! Each function shrinks its argument by one identity and sums a plain Taylor series.

extern crate std;

use alloc::collections::BTreeMap;
use core::cell::RefCell;
use core::ops::{Add, Div, Mul, Neg, Sub};

use num_bigint::{BigInt, Sign};

/// A series takes arguments below 2 to this power.
const SMALL: i128 = -12;

/// `integer * 2^scale`. Each result is cut to the greater `bits` of its operands.
#[derive(Clone, Debug)]
pub(crate) struct Real {
    integer: BigInt,
    scale: i128,
    bits: u64,
}

impl Real {
    pub(crate) fn new(integer: BigInt, scale: i128, bits: u64) -> Self {
        let excess = integer.bits().saturating_sub(bits);
        Self {
            integer: integer >> excess,
            scale: scale + i128::from(excess),
            bits,
        }
    }

    /// `n`, at the precision of `self`.
    pub(crate) fn int(&self, n: i64) -> Self {
        Self::new(n.into(), 0, self.bits)
    }

    pub(crate) fn doubled_precision(&self) -> Self {
        Self {
            bits: 2 * self.bits,
            ..self.clone()
        }
    }

    /// The least `e` with `|self| < 2^e`.
    pub(crate) fn exponent(&self) -> i128 {
        match self.integer.bits() {
            0 => i128::MIN / 2,
            bits => self.scale + i128::from(bits),
        }
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.integer.sign() == Sign::Minus
    }

    pub(crate) fn abs(&self) -> Self {
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    /// `self * 2^shift`.
    pub(crate) fn scale(&self, shift: i128) -> Self {
        Self {
            scale: self.scale + shift,
            ..self.clone()
        }
    }

    /// The floor of the magnitude, or `u64::MAX` if that is less.
    pub(crate) fn saturating_floor(&self) -> u64 {
        match self.exponent() {
            ..=0 => 0,
            65.. => u64::MAX,
            _ => u64::try_from(self.abs().in_units_of(0)).unwrap(),
        }
    }

    fn in_units_of(&self, scale: i128) -> BigInt {
        match self.scale - scale {
            shift @ 0.. => &self.integer << shift,
            shift => &self.integer >> -shift,
        }
    }

    pub(crate) fn sqrt(&self) -> Self {
        let half = (self.scale >> 1) - i128::from(self.bits - self.integer.bits() / 2);
        Self::new(self.in_units_of(2 * half).sqrt(), half, self.bits)
    }

    pub(crate) fn powi(&self, n: u32) -> Self {
        match n {
            0 => self.int(1),
            _ if n % 2 == 1 => self * self.powi(n - 1),
            _ => (self * self).powi(n / 2),
        }
    }

    /// The sum of terms from `self` on, each the one before times `x p / q` for
    /// `(p, q) = ratio(k)`, with `k` from 1.
    fn series(&self, x: &Self, ratio: fn(i64) -> (i64, i64)) -> Self {
        let (mut sum, mut term, mut k) = (self.clone(), self.clone(), 1);
        while term.exponent() > self.exponent() - i128::from(self.bits) && term.integer.bits() > 0 {
            let (p, q) = ratio(k);
            // A term that is 2^-n of the first needs n bits fewer to reach the same last place.
            let below = (self.exponent() - term.exponent()).max(0) as u64;
            let cut = |x: &Self| Self::new(x.integer.clone(), x.scale, self.bits + 64 - below);
            let product = cut(&term) * cut(x);
            term = &product * product.int(p) / product.int(q);
            term = Self::new(term.integer, term.scale, self.bits);
            (sum, k) = (sum + &term, k + 1);
        }
        sum
    }

    pub(crate) fn exp(&self) -> Self {
        let halvings = (self.exponent() - SMALL).max(0);
        let small = self.scale(-halvings).expm1() + self.int(1);
        (0..halvings).fold(small, |power, _| &power * &power)
    }

    pub(crate) fn expm1(&self) -> Self {
        if self.exponent() > SMALL {
            return self.exp() - self.int(1);
        }
        self.series(self, |k| (1, k + 1))
    }

    pub(crate) fn ln(&self) -> Self {
        match self - self.int(1) {
            offset if offset.exponent() > SMALL => self.sqrt().ln().scale(1),
            offset => offset.log1p(),
        }
    }

    pub(crate) fn log1p(&self) -> Self {
        if self.exponent() > SMALL {
            return (self + self.int(1)).ln();
        }
        self.series(self, |k| (-k, k + 1))
    }

    pub(crate) fn sin_cos(&self) -> [Self; 2] {
        // Each doubling loses a bit, and near a zero about as many cancel as the angle has.
        let halvings = (self.exponent() - SMALL).max(0);
        let x = Self {
            bits: 2 * self.bits + halvings as u64,
            ..self.scale(-halvings)
        };
        let square = &x * &x;
        let sin = x.series(&square, |k| (-1, 2 * k * (2 * k + 1)));
        let cos = x.int(1).series(&square, |k| (-1, 2 * k * (2 * k - 1)));
        (0..halvings).fold([sin, cos], |[sin, cos], _| {
            [(&sin * &cos).scale(1), &cos * &cos - &sin * &sin]
        })
    }

    pub(crate) fn atan(&self) -> Self {
        let square = self * self;
        if self.exponent() > SMALL {
            return (self / ((square + self.int(1)).sqrt() + self.int(1)))
                .atan()
                .scale(1);
        }
        self.series(&square, |k| (1 - 2 * k, 2 * k + 1))
    }

    /// The angle of the point `(x, self)`.
    pub(crate) fn atan2(&self, x: &Self) -> Self {
        let angle = (self / x).atan();
        match (x.is_negative(), self.is_negative()) {
            (false, _) => angle,
            (true, false) => angle + self.pi(),
            (true, true) => angle - self.pi(),
        }
    }

    /// Pi, at the precision of `self`.
    pub(crate) fn pi(&self) -> Self {
        std::thread_local!(static BY_BITS: RefCell<BTreeMap<u64, Real>> = RefCell::default());
        let compute = || self.int(1).atan().scale(2);
        BY_BITS.with_borrow_mut(|known| known.entry(self.bits).or_insert_with(compute).clone())
    }
}

fn sum(x: &Real, y: &Real) -> Real {
    let bits = x.bits.max(y.bits);
    let scale = x.exponent().max(y.exponent()) - i128::from(bits) - 2;
    let aligned = |x: &Real| {
        if x.exponent() < scale || x.integer.bits() == 0 {
            BigInt::ZERO
        } else {
            x.in_units_of(scale)
        }
    };
    Real::new(aligned(x) + aligned(y), scale, bits)
}

fn difference(x: &Real, y: &Real) -> Real {
    sum(x, &-y)
}

fn product(x: &Real, y: &Real) -> Real {
    Real::new(
        &x.integer * &y.integer,
        x.scale + y.scale,
        x.bits.max(y.bits),
    )
}

fn quotient(x: &Real, y: &Real) -> Real {
    let bits = x.bits.max(y.bits);
    let shift = bits + y.integer.bits() - x.integer.bits();
    Real::new(
        (&x.integer << shift) / &y.integer,
        x.scale - y.scale - i128::from(shift),
        bits,
    )
}

macro_rules! operators {
    ($($operator:ident $method:ident $function:ident),*) => {$(
        impl<T: core::borrow::Borrow<Real>> $operator<T> for &Real {
            type Output = Real;

            fn $method(self, other: T) -> Real {
                $function(self, other.borrow())
            }
        }

        impl<T: core::borrow::Borrow<Real>> $operator<T> for Real {
            type Output = Real;

            fn $method(self, other: T) -> Real {
                $function(&self, other.borrow())
            }
        }
    )*};
}

operators!(Add add sum, Sub sub difference, Mul mul product, Div div quotient);

impl Neg for &Real {
    type Output = Real;

    fn neg(self) -> Real {
        Real {
            integer: -&self.integer,
            ..*self
        }
    }
}

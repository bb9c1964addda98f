//! One figure of the tables: a program, for a type, at a precision.

use std::time::Duration;

use bin_float::BinFloat;

use crate::contest::Contest;
use crate::programs::{self, Program};
use crate::real::Real;

/// Which of our types a program is written for.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    BinFloat,
    Fixed,
}

pub struct Cell {
    pub kind: Kind,
    pub program: &'static str,
    pub bits: u32,
    race: Box<dyn Fn() -> Result<[Duration; 2], String>>,
    /// Our fastest pass so far, and MPFR's.
    fastest: [Duration; 2],
}

pub fn of_bin_float(bits: u32) -> impl Iterator<Item = Cell> {
    (programs::by_reference().into_iter())
        .map(move |program| Cell::new(Kind::BinFloat, program, bits))
}

pub fn of_fixed<T: Real>() -> impl Iterator<Item = Cell> {
    (programs::by_value::<T>().into_iter()).map(|program| Cell::new(Kind::Fixed, program, T::BITS))
}

impl Cell {
    fn new<T: Clone + Into<BinFloat> + 'static>(
        kind: Kind,
        program: Program<T>,
        bits: u32,
    ) -> Self {
        Self {
            kind,
            program: program.name,
            bits,
            race: Box::new(move || Contest::new(&program, bits).race()),
            fastest: [Duration::MAX; 2],
        }
    }

    fn name(&self) -> String {
        let kind = match self.kind {
            Kind::BinFloat => "binfloat",
            Kind::Fixed => "fixed",
        };
        format!("{kind}/{}/{}", self.program, self.bits)
    }

    /// Whether the name has every part of the filter.
    pub fn matches(&self, filter: &str) -> bool {
        let name = self.name();
        (filter.split('/')).all(|part| name.split('/').any(|own| own == part))
    }

    /// Takes more samples. It fails if the two sides' results differ.
    pub fn measure(&mut self) -> Result<(), String> {
        let times = (self.race)().map_err(|error| format!("{}: {error}", self.name()))?;
        self.fastest = [0, 1].map(|side| self.fastest[side].min(times[side]));
        Ok(())
    }

    /// MPFR's time divided by ours.
    pub fn ratio(&self) -> f64 {
        let [ours, peer] = self.fastest;
        peer.div_duration_f64(ours)
    }
}

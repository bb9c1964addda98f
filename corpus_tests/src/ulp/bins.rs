//! Bounded tables that add up exactly, in any order.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A table with small indices. Only its occupied bins are stored, as a map.
#[derive(Clone, Debug, Default)]
pub struct Bins<T>(Vec<T>);

impl<T: Clone + Default + PartialEq> Bins<T> {
    /// The occupied bins, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u16, &T)> {
        let bins = self.0.iter().enumerate();
        (bins.filter(|(_, bin)| **bin != T::default())).map(|(index, bin)| (index as u16, bin))
    }

    #[inline(always)]
    pub(super) fn at(&mut self, index: u16) -> &mut T {
        let index = usize::from(index);
        if index >= self.0.len() {
            self.0.resize(index + 1, T::default());
        }
        &mut self.0[index]
    }

    pub(super) fn merge(&mut self, other: &Self, add: impl Fn(&mut T, &T)) {
        (other.iter().rev()).for_each(|(index, bin)| add(self.at(index), bin));
    }
}

impl<T: Clone + Default + PartialEq> PartialEq for Bins<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Clone + Default + PartialEq + Serialize> Serialize for Bins<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, T: Clone + Default + PartialEq + Deserialize<'de>> Deserialize<'de> for Bins<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut bins = Self::default();
        for (index, bin) in BTreeMap::deserialize(deserializer)? {
            *bins.at(index) = bin;
        }
        Ok(bins)
    }
}

/// Some rows, and how many of them were not correctly rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// All of them.
    pub rows: u64,
    /// Those whose result is not the correctly rounded one.
    pub mismatches: u64,
}

impl Counts {
    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        self.rows = self.rows.saturating_add(other.rows);
        self.mismatches = self.mismatches.saturating_add(other.mismatches);
    }
}

/// The rows whose first arguments are close together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ArgumentBin {
    /// How many there are.
    pub rows: u64,
    /// How many are off by more than [`BROKEN_ULPS`](super::BROKEN_ULPS), or are a wrong NaN or
    /// special value.
    pub broken: u64,
    /// The least signed error, or 0 if that is less.
    pub min_error: f64,
    /// The greatest signed error, or 0 if that is greater.
    pub max_error: f64,
}

impl ArgumentBin {
    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        self.rows = self.rows.saturating_add(other.rows);
        self.broken = self.broken.saturating_add(other.broken);
        if other.min_error < self.min_error {
            self.min_error = other.min_error;
        }
        if other.max_error > self.max_error {
            self.max_error = other.max_error;
        }
    }
}

/// A sum of errors in integers, so that the order of its terms does not matter. Bin `i` counts
/// units of `2^(32 i - 32)` ulp.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct ErrorSum(Bins<Units>);

/// Stored as a string, since few JSON readers keep 128 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Units(u128);

impl From<Units> for String {
    fn from(units: Units) -> Self {
        units.0.to_string()
    }
}

impl TryFrom<String> for Units {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

const STEP: f64 = (1u64 << 32) as f64;

impl ErrorSum {
    /// `size` is finite and not negative.
    #[inline(always)]
    pub fn add(&mut self, mut size: f64) {
        let mut bin = 0;
        while size >= STEP / 2.0 {
            (size, bin) = (size / STEP, bin + 1);
        }
        self.0.at(bin).0 += (size * STEP) as i64 as u128;
    }

    pub fn merge(&mut self, other: &Self) {
        (self.0).merge(&other.0, |sum, more| sum.0 = sum.0.saturating_add(more.0));
    }

    pub fn mean(&self, count: u64) -> f64 {
        let share = |(bin, units): (u16, &Units)| {
            units.0 as f64 / count.max(1) as f64 * STEP.powi(i32::from(bin) - 1)
        };
        (self.0.iter().map(share).fold(0.0, |sum, x| sum + x)).min(f64::MAX)
    }
}

//! What is kept of many measurements of one function.

use std::{cmp::Ordering, collections::BTreeMap, ops::Range};

use bin_float::BinaryInterchangeFormat as Format;
use serde::{Deserialize, Serialize};

use super::{ArgumentBin, Bins, Counts, Fault, Measurement, Number, bins::ErrorSum};
use crate::spec::encoding::{bias, infinity, sign_bit};

/// A result that is off by more than this many ulps is broken, not just inaccurate.
pub const BROKEN_ULPS: f64 = 10.0;
/// The length of each list of cases.
const KEPT_CASES: usize = 10;
/// The histogram has this many bins to the ulp up to 2 ulps, then one for each power of two.
const BINS_PER_ULP: u16 = 32;

/// One row that a report names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// The line of its file, or its place among the generated inputs, from 1.
    pub row: u64,
    /// The arguments.
    pub arguments: Vec<Number>,
    /// The subject's result.
    pub got: Number,
    /// The correctly rounded result.
    pub expected: Number,
    /// As [`Measurement::error`].
    pub error: f64,
    /// As [`Measurement::hardness`].
    pub hardness: Option<u8>,
    /// As [`Measurement::fault`].
    pub fault: Option<Fault>,
}

impl Case {
    /// The larger error first. Ties go by row and then by content, so the order is total.
    fn by_size(&self, other: &Self) -> Ordering {
        fn content(case: &Case) -> impl Iterator<Item = u128> {
            bits_of(&case.arguments).chain([case.got.0.to_bits()])
        }
        (other.error.abs().total_cmp(&self.error.abs()))
            .then(self.row.cmp(&other.row))
            .then_with(|| content(self).cmp(content(other)))
    }

    fn by_ease(&self, other: &Self) -> Ordering {
        (self.hardness.cmp(&other.hardness)).then_with(|| self.by_size(other))
    }
}

/// The mismatches that have no size in ulps, by [`Fault`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Faults {
    /// [`Fault::SpecialValue`].
    pub special_values: u64,
    /// [`Fault::ZeroSign`].
    pub zero_signs: u64,
    /// [`Fault::Nan`].
    pub nans: u64,
}

impl Faults {
    /// All of them.
    pub fn total(self) -> u64 {
        (self.special_values.saturating_add(self.zero_signs)).saturating_add(self.nans)
    }

    fn add(&mut self, other: Self) {
        self.special_values = self.special_values.saturating_add(other.special_values);
        self.zero_signs = self.zero_signs.saturating_add(other.zero_signs);
        self.nans = self.nans.saturating_add(other.nans);
    }
}

/// How a row's arguments were chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// At random, or by the user. Shares, the mean and the histogram come from these alone.
    Sample,
    /// As a special value, a threshold or a hard case.
    Edge,
    /// By a search for large errors.
    Search,
}

/// The rows that are not [samples](Origin::Sample).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aimed {
    /// All of them, and their mismatches.
    pub counts: Counts,
    /// Those that are not faithfully rounded.
    pub unfaithful: u64,
}

/// The calls that left the thread's floating-point mode changed, which spoils a caller's later results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModeChanges {
    /// How many there were.
    pub calls: u64,
    /// The row and the arguments of the first.
    pub first: Option<(u64, Vec<Number>)>,
}

impl ModeChanges {
    fn add(&mut self, other: Self) {
        self.calls = self.calls.saturating_add(other.calls);
        let order =
            |(row, arguments): &(u64, Vec<Number>)| (*row, Vec::from_iter(bits_of(arguments)));
        self.first = self
            .first
            .take()
            .into_iter()
            .chain(other.first)
            .min_by_key(order);
    }
}

fn bits_of(numbers: &[Number]) -> impl Iterator<Item = u128> {
    numbers.iter().map(|number| number.0.to_bits())
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Measurements of one function in bounded space. It does not depend on their order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// Every row and every mismatch, faults included.
    pub counts: Counts,
    /// The rows that are not faithfully rounded, faults included.
    pub unfaithful: u64,
    /// The mismatches that have no size.
    pub faults: Faults,
    /// The part of the counts that shares leave out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aimed: Aimed,
    /// The calls that left the floating-point mode changed. Their results are judged as any other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode_changes: ModeChanges,
    /// How many rows of a file had an argument outside the format's range, which was converted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub narrowed: u64,
    /// The largest errors, largest first.
    pub worst: Vec<Case>,
    /// The first faults.
    pub faulty: Vec<Case>,
    /// The mismatch of least hardness that is not a fault.
    pub easiest_miss: Option<Case>,
    /// The rows that have a hardness, by it, but for those of a search.
    pub by_hardness: Bins<Counts>,
    by_size: Bins<u64>,
    by_argument: Bins<ArgumentBin>,
    error_sum: ErrorSum,
}

impl Tally {
    /// Adds the measurement of the sample numbered `row`.
    #[inline]
    pub fn record(&mut self, format: Format, row: u64, arguments: &[u128], result: &Measurement) {
        self.record_from(Origin::Sample, format, row, arguments, result);
    }

    /// Notes that the call of a row left the floating-point mode changed.
    pub fn record_mode_change(&mut self, format: Format, row: u64, arguments: &[u128]) {
        let arguments = arguments
            .iter()
            .map(|&bits| Number::new(format, bits))
            .collect();
        let first = Some((row, arguments));
        self.mode_changes.add(ModeChanges { calls: 1, first });
    }

    /// Adds the measurement of the row numbered `row`, however it was chosen.
    #[inline]
    pub fn record_from(
        &mut self,
        origin: Origin,
        format: Format,
        row: u64,
        arguments: &[u128],
        result: &Measurement,
    ) {
        let case = || Case {
            row,
            arguments: Vec::from_iter(arguments.iter().map(|&bits| Number::new(format, bits))),
            got: Number::new(format, result.got),
            expected: Number::new(format, result.expected),
            error: result.error,
            hardness: result.hardness,
            fault: result.fault,
        };
        let counts = Counts {
            rows: 1,
            mismatches: (!result.correct).into(),
        };
        self.counts.add(&counts);
        self.unfaithful += u64::from(!result.faithful);
        if origin != Origin::Sample {
            self.aimed.counts.add(&counts);
            self.aimed.unfaithful += u64::from(!result.faithful);
        }
        let size = result.error.abs();
        if let Some(&first) = arguments
            .first()
            .filter(|&&x| x & !sign_bit(format) < infinity(format))
        {
            let is_gross = matches!(result.fault, Some(Fault::Nan | Fault::SpecialValue));
            let bin = self
                .by_argument
                .at((first >> argument_shift(format)) as u16);
            bin.add(&ArgumentBin {
                rows: 1,
                broken: (size > BROKEN_ULPS || is_gross).into(),
                min_error: result.error,
                max_error: result.error,
            });
        }
        if let Some(hardness) = result.hardness.filter(|_| origin != Origin::Search) {
            self.by_hardness.at(hardness.into()).add(&counts);
        }
        let may_displace = |last: &Case| (size, last.row) >= (last.error.abs(), row);
        if let Some(fault) = result.fault {
            *match fault {
                Fault::SpecialValue => &mut self.faults.special_values,
                Fault::ZeroSign => &mut self.faults.zero_signs,
                Fault::Nan => &mut self.faults.nans,
            } += 1;
            if self.faulty.get(KEPT_CASES - 1).is_none_or(may_displace) {
                keep(&mut self.faulty, case());
            }
        } else if result.hardness.is_some() {
            if origin == Origin::Sample {
                self.error_sum.add(size);
                *self.by_size.at(size_bin(size)) += 1;
            }
            if self.worst.get(KEPT_CASES - 1).is_none_or(may_displace) {
                keep(&mut self.worst, case());
            }
            let may_be_easier = |easiest: &Case| match result.hardness.cmp(&easiest.hardness) {
                Ordering::Equal => may_displace(easiest),
                order => order.is_lt(),
            };
            if self.easiest_miss.as_ref().is_none_or(may_be_easier) && !result.correct {
                self.offer_miss(case());
            }
        }
    }

    fn offer_miss(&mut self, case: Case) {
        let cases = self.easiest_miss.take().into_iter().chain([case]);
        self.easiest_miss = cases.min_by(Case::by_ease);
    }

    /// Adds the rows of `other`, exactly as if they had been recorded here.
    pub fn merge(&mut self, other: &Self) {
        self.counts.add(&other.counts);
        self.unfaithful = self.unfaithful.saturating_add(other.unfaithful);
        self.faults.add(other.faults);
        self.narrowed = self.narrowed.saturating_add(other.narrowed);
        self.aimed.counts.add(&other.aimed.counts);
        self.aimed.unfaithful = self.aimed.unfaithful.saturating_add(other.aimed.unfaithful);
        self.mode_changes.add(other.mode_changes.clone());
        (other.worst.iter()).for_each(|case| keep(&mut self.worst, case.clone()));
        (other.faulty.iter()).for_each(|case| keep(&mut self.faulty, case.clone()));
        (other.easiest_miss.iter()).for_each(|case| self.offer_miss(case.clone()));
        self.by_hardness.merge(&other.by_hardness, Counts::add);
        (self.by_size).merge(&other.by_size, |sum, more| *sum = sum.saturating_add(*more));
        self.by_argument.merge(&other.by_argument, ArgumentBin::add);
        self.error_sum.merge(&other.error_sum);
    }

    /// How many rows were measured.
    pub fn rows(&self) -> u64 {
        self.counts.rows
    }

    /// How many of them are samples.
    pub fn samples(&self) -> u64 {
        self.rows().saturating_sub(self.aimed.counts.rows)
    }

    /// How many results are not the correctly rounded one, faults included.
    pub fn mismatches(&self) -> u64 {
        self.counts.mismatches
    }

    /// The largest magnitude of an error.
    pub fn max_ulp(&self) -> f64 {
        self.worst.first().map_or(0.0, |case| case.error.abs())
    }

    /// The mean magnitude of the samples' errors, without faults and special values.
    pub fn mean_ulp(&self) -> f64 {
        let sized = (self.by_size.iter()).fold(0, |sum, (_, &rows)| rows.saturating_add(sum));
        self.error_sum.mean(sized)
    }

    /// The share of samples that are correctly rounded, from 0 to 1.
    pub fn correct_share(&self) -> f64 {
        self.share_without(
            self.mismatches()
                .saturating_sub(self.aimed.counts.mismatches),
        )
    }

    /// The share of samples that are faithfully rounded, from 0 to 1.
    pub fn faithful_share(&self) -> f64 {
        self.share_without(self.unfaithful.saturating_sub(self.aimed.unfaithful))
    }

    fn share_without(&self, samples: u64) -> f64 {
        1.0 - samples as f64 / self.samples().max(1) as f64
    }

    /// The number of samples in each occupied range of the error's magnitude.
    pub fn histogram(&self) -> impl Iterator<Item = (Range<f64>, u64)> {
        let start = |bin: i32| match bin - 2 * i32::from(BINS_PER_ULP) {
            ..0 => f64::from(bin) / f64::from(BINS_PER_ULP),
            power => 2f64.powi(power + 1).min(f64::MAX),
        };
        (self.by_size.iter())
            .map(move |(bin, &rows)| (start(bin.into())..start(i32::from(bin) + 1), rows))
    }

    /// The rows with a finite first argument, grouped by it. Each group comes with the number
    /// nearest to zero that it could hold: the positive ones ascend, then the negative descend.
    pub fn by_argument(&self, format: Format) -> impl Iterator<Item = (Number, &ArgumentBin)> {
        let start = move |bin| Number::new(format, u128::from(bin) << argument_shift(format));
        (self.by_argument.iter()).map(move |(index, bin)| (start(index), bin))
    }

    /// The `e` for which the function breaks down from `|x| = 2^e`: the first binade that has a
    /// broken result, as have at least half of the binades tried from there on.
    pub fn breakdown(&self, format: Format) -> Option<i64> {
        let mut binades = BTreeMap::new();
        for (start, bin) in self.by_argument(format) {
            let field = (start.0.to_bits() & !sign_bit(format)) >> (format.precision() - 1);
            *binades.entry(field as i64 - bias(format)).or_insert(false) |= bin.broken > 0;
        }
        let (mut lead, mut from) = (0, None);
        for (&exponent, &is_broken) in binades.iter().rev() {
            lead += if is_broken { 1 } else { -1 };
            if is_broken && lead >= 0 {
                from = Some(exponent);
            }
        }
        from
    }

    /// Several functions together. The sum has no table by argument.
    pub fn sum<'a>(tallies: impl Iterator<Item = &'a Self>) -> Self {
        let mut total = Self::default();
        tallies.for_each(|tally| total.merge(tally));
        total.by_argument = Bins::default();
        total
    }
}

/// A search may try an input twice. It is listed once, under its first row.
fn keep(cases: &mut Vec<Case>, case: Case) {
    let is_same = |kept: &Case| {
        (kept.error, kept.got, &kept.arguments) == (case.error, case.got, &case.arguments)
    };
    match cases.iter().position(is_same) {
        Some(place) if cases[place].row <= case.row => return,
        Some(place) => drop(cases.remove(place)),
        None => {}
    }
    let place = cases.partition_point(|kept| kept.by_size(&case).is_le());
    cases.insert(place, case);
    cases.truncate(KEPT_CASES);
}

#[inline(always)]
fn size_bin(size: f64) -> u16 {
    if size < 2.0 {
        (size * f64::from(BINS_PER_ULP)) as u16
    } else {
        2 * BINS_PER_ULP + ((size.to_bits() >> 52) as u16 - 1024)
    }
}

/// An argument's bin is its sign, its exponent and the few bits that 12 in all leave room for.
#[inline(always)]
fn argument_shift(format: Format) -> u32 {
    format.width() - (1 + format.exponent_bits()).max(12)
}

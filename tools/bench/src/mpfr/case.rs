//! One race against MPFR: the timed loops, and the check that both sides agree.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::hint::black_box;
use std::mem::swap;
use std::time::{Duration, Instant};

use bin_float::{BinFloat, BinaryContext, BinaryFlags, BinaryRoundingMode, Domain};
use fastrand::Rng;
use rug::float::Round;
use rug::{Assign, Float};

use crate::operands::{self, Column};
use crate::others::{COMPARED, Task};
use crate::record::is_on_grid;
use crate::report::Report;
use crate::timing::{Entry, Times, each, race, race_self_timed, race_with_others, time};

/// Our side of a cell. It ignores the operands that it does not need.
pub trait Ours: Fn([&BinFloat; 3], &BinaryContext) -> (BinFloat, BinaryFlags) {}
impl<F: Fn([&BinFloat; 3], &BinaryContext) -> (BinFloat, BinaryFlags)> Ours for F {}

/// MPFR's side of a cell. It overwrites a number that is already allocated.
pub trait Peer: Fn(&mut Float, [&Float; 3], Round) -> Ordering {}
impl<F: Fn(&mut Float, [&Float; 3], Round) -> Ordering> Peer for F {}

/// How the operations of a pass depend on each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    /// Not at all; every result is stored.
    Independent,
    /// Each result is the first operand of the next operation.
    Chain,
}

/// The conditions under which several operations are timed.
pub struct Case {
    group: &'static str,
    size: String,
    context: BinaryContext,
    operand_precisions: [u32; 3],
    count: usize,
    peer_count: usize,
    is_timed_once: bool,
    flow: Flow,
    has_flags: bool,
    columns: OnceCell<[Column; 3]>,
}

impl Case {
    /// Nearest-even, unbounded, on independent operands of the result's precision.
    pub fn new(group: &'static str, precision: u32) -> Self {
        Self::in_context(
            group,
            BinaryContext::unbounded(precision, BinaryRoundingMode::TiesToEven),
        )
    }

    pub fn in_context(group: &'static str, context: BinaryContext) -> Self {
        let precision = context.precision();
        Self {
            group,
            size: precision.to_string(),
            context,
            operand_precisions: [precision; 3],
            count: operands::count(precision),
            peer_count: usize::MAX,
            is_timed_once: false,
            flow: Flow::Independent,
            has_flags: true,
            columns: OnceCell::new(),
        }
    }

    pub fn with_operands(self, [x, y, z]: [u32; 3]) -> Self {
        let size = format!("{}/from={x},{y},{z}", self.size);
        Self {
            size,
            operand_precisions: [x, y, z],
            ..self
        }
    }

    pub fn with_count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Checks and times MPFR on the first operands only, where it is slow.
    pub fn with_peer_count(self, peer_count: usize) -> Self {
        Self { peer_count, ..self }
    }

    /// Takes the times of the calls that are checked, and makes no others.
    pub fn timed_once(self) -> Self {
        Self {
            is_timed_once: true,
            ..self
        }
    }

    /// The name of the cell that times `operation`.
    pub fn name(&self, operation: &str) -> String {
        format!("{}/{operation}/{}", self.group, self.size)
    }

    /// Takes these operands in place of random ones.
    pub fn with_columns(self, columns: [Column; 3]) -> Self {
        Self {
            count: columns[0].ours.len(),
            columns: columns.into(),
            ..self
        }
    }

    pub fn context(&self) -> BinaryContext {
        self.context
    }

    pub fn with_flow(self, flow: Flow) -> Self {
        Self { flow, ..self }
    }

    /// For operators, which drop their flags.
    pub fn without_flags(self) -> Self {
        Self {
            has_flags: false,
            ..self
        }
    }

    /// Checks and times one operation, and returns its ratio if it ran.
    pub fn cell(
        &self,
        report: &mut Report,
        operation: &str,
        target: Option<f64>,
        domain: Domain,
        ours: impl Fn([&BinFloat; 3], &BinaryContext) -> (BinFloat, BinaryFlags),
        peer: impl Fn(&mut Float, [&Float; 3], Round) -> Ordering,
    ) -> Option<f64> {
        if self.flow == Flow::Chain && domain != Domain::Any {
            // A chain of square roots is soon at 1, and stays there.
            return None;
        }
        let name = self.name(operation);
        report.cell_with_others(&name, target, |others| {
            let [x, y, z] = self.columns();
            let moved = (domain != Domain::Any).then(|| x.moved_into(domain));
            let columns = [moved.as_ref().unwrap_or(x), y, z];
            let (expected, first_times) = self.check(&name, columns, &ours, &peer);
            let mut entries = Vec::new();
            if is_on_grid(&name) {
                entries = others.enter(&Task {
                    work: super::work(operation),
                    precision: self.context.precision(),
                    columns: columns.map(|column| &column.peer[..]),
                    expected: &expected,
                });
            }
            if self.is_timed_once {
                return first_times.with_one_pass_of(entries);
            }
            match (self.flow, self.context.exponent_limits()) {
                (Flow::Chain, _) => self.race_chain(columns, &ours, &peer),
                (Flow::Independent, None) => self.race_independent(columns, &ours, &peer, entries),
                (Flow::Independent, Some(limits)) => {
                    // MPFR has subnormals only through a second call. Its exponents are one more.
                    let least = i32::try_from(limits.start() + 1).expect("an IEEE format's limit");
                    self.race_independent(
                        columns,
                        &ours,
                        &|out: &mut Float, operands: [&Float; 3], round| {
                            let direction = peer(out, operands, round);
                            out.subnormalize_round(least, direction, round)
                        },
                        entries,
                    )
                }
            }
        })
    }

    /// Checks and times an operator that overwrites its first operand.
    pub fn assigning_cell(
        &self,
        report: &mut Report,
        operation: &str,
        target: Option<f64>,
        ours: impl Fn(&mut BinFloat, &BinFloat),
        peer: impl Fn(&mut Float, &Float),
    ) {
        let name = self.name(operation);
        report.cell(&name, target, || {
            let [x, y, _] = self.columns();
            let (mut our_results, mut peer_results) = (x.ours.clone(), x.peer.clone());
            let times = race_self_timed(
                [self.count; 2],
                || assigning_pass(&mut our_results, &x.ours, &y.ours, &ours),
                || assigning_pass(&mut peer_results, &x.peer, &y.peer, &peer),
                Vec::new(),
            );
            for (value, expected) in our_results.iter().zip(&peer_results) {
                let expected = oracle::from_mpfr(expected);
                assert!(
                    value.is_identical(&expected),
                    "{name} gave {value:?}, MPFR {expected:?}"
                );
            }
            times
        });
    }

    pub fn columns(&self) -> &[Column; 3] {
        self.columns.get_or_init(|| {
            let mut rng = Rng::with_seed(1);
            self.operand_precisions
                .map(|precision| Column::random(&mut rng, precision, self.count))
        })
    }

    fn round(&self) -> Round {
        oracle::mpfr_rounding(self.context.rounding()).expect("a mode that MPFR has")
    }

    /// Returns the first results, and the times of the first call.
    fn check(
        &self,
        name: &str,
        columns: [&Column; 3],
        ours: &dyn Ours,
        peer: &dyn Peer,
    ) -> (Vec<Float>, Times) {
        let (mut results, mut first_times) = (Vec::new(), None);
        let mut out = Float::new(self.context.precision());
        for (our_row, peer_row) in our_rows(columns)
            .zip(peer_rows(columns))
            .take(self.peer_count)
        {
            let start = Instant::now();
            let (value, flags) = ours(our_row, &self.context);
            let middle = Instant::now();
            let direction = peer(&mut out, peer_row, self.round());
            first_times.get_or_insert_with(|| {
                Times::new(each(middle - start, 1), each(middle.elapsed(), 1))
            });
            let mut expected_flags = BinaryFlags::empty();
            if direction.is_ne() && self.has_flags {
                expected_flags = BinaryFlags::INEXACT;
            }
            let expected = oracle::from_mpfr(&out);
            assert!(
                value.is_identical(&expected) && flags == expected_flags,
                "{name} of {our_row:?} gave {value:?} ({flags}), MPFR {expected:?} ({expected_flags})"
            );
            if results.len() < COMPARED {
                results.push(out.clone());
            }
        }
        (results, first_times.expect("a case has operands"))
    }

    fn race_independent(
        &self,
        columns: [&Column; 3],
        ours: &impl Ours,
        peer: &impl Peer,
        others: Vec<Entry>,
    ) -> Times {
        let precision = self.context.precision();
        let mut our_results = vec![BinFloat::zero(precision); self.count];
        let mut peer_results = vec![Float::new(precision); self.count.min(self.peer_count)];
        race_with_others(
            [our_results.len(), peer_results.len()],
            || {
                let context = black_box(self.context);
                let mut raised = BinaryFlags::empty();
                for (out, row) in our_results.iter_mut().zip(our_rows(columns)) {
                    let (value, flags) = ours(row, &context);
                    *out = value;
                    raised |= flags;
                }
                black_box((&our_results, raised));
            },
            || {
                let round = black_box(self.round());
                let mut inexact = false;
                for (out, row) in peer_results.iter_mut().zip(peer_rows(columns)) {
                    inexact |= peer(out, row, round).is_ne();
                }
                black_box((&peer_results, inexact));
            },
            others,
        )
    }

    fn race_chain(&self, columns: [&Column; 3], ours: &impl Ours, peer: &impl Peer) -> Times {
        let mut scratch = [(); 2].map(|()| Float::new(self.context.precision()));
        race(
            self.count,
            || {
                let context = black_box(self.context);
                let (mut last, mut raised) = (columns[0].ours[0].clone(), BinaryFlags::empty());
                for [_, y, z] in our_rows(columns) {
                    let (value, flags) = ours([&last, y, z], &context);
                    last = value;
                    raised |= flags;
                }
                black_box((last, raised));
            },
            || {
                let round = black_box(self.round());
                let [mut last, mut next] = scratch.each_mut();
                last.assign(&columns[0].peer[0]);
                let mut inexact = false;
                for [_, y, z] in peer_rows(columns) {
                    inexact |= peer(next, [last, y, z], round).is_ne();
                    swap(&mut last, &mut next);
                }
                black_box((last, inexact));
            },
        )
    }
}

/// The first operands are restored before the clock starts, or sums would drift to one sign.
fn assigning_pass<T: Clone>(
    results: &mut [T],
    x: &[T],
    y: &[T],
    operator: impl Fn(&mut T, &T),
) -> Duration {
    results.clone_from_slice(x);
    time(&mut || {
        for (result, y) in results.iter_mut().zip(y) {
            operator(result, y);
        }
        black_box(&results);
    })
}

fn our_rows([x, y, z]: [&Column; 3]) -> impl Iterator<Item = [&BinFloat; 3]> {
    operands::rows([&x.ours, &y.ours, &z.ours])
}

fn peer_rows([x, y, z]: [&Column; 3]) -> impl Iterator<Item = [&Float; 3]> {
    operands::rows([&x.peer, &y.peer, &z.peer])
}

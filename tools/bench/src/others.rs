//! The peers that are timed on the grid beside MPFR, at a bounded cost.

mod arb;
mod astro_float;
mod dashu;
mod malachite;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use corpus_tests::Operation;
use rug::Float;

use crate::decimal;
use crate::record::{Other, Outcome};
use crate::timing::{Entry, Pass, each, time};
use arb::Arb;

/// A peer's pass has as many of the operands as it gets through in this time, and at least one.
const PASS_TIME: Duration = Duration::from_millis(2);

/// A call that takes this long is not repeated before the race.
const LONG_CALL: Duration = Duration::from_millis(50);

/// The results of this many operands are compared with ours.
pub const COMPARED: usize = 16;

/// The last bits that may differ: Arb and astro-float do not round as we do.
const SLACK_BITS: i32 = 14;

/// The time of a call at each of these precisions, with that at the one before, predicts the next.
const LADDER: [u32; 3] = [1024, 4096, 32_768];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    /// With its integer operand, if it takes one.
    Operation(Operation, i64),
    Parse,
    Print,
}

/// What a cell asks of a peer.
pub struct Task<'a> {
    pub work: Work,
    pub precision: u32,
    /// Decimal conversion takes the first column only.
    pub columns: [&'a [Float]; 3],
    /// Our first results.
    pub expected: &'a [Float],
}

/// Overwrites its first argument with the result for the operands that it needs.
type Function<N> = Box<dyn FnMut(&mut N, [&N; 3])>;
type Parser<N> = Box<dyn FnMut(&mut N, &str)>;
type Printer<N, T> = Box<dyn FnMut(&N) -> T>;

/// A peer's interface. Its functions round to nearest, and keep their own caches.
trait Library: Copy + 'static {
    type Number: 'static;
    /// Decimal digits, in the form that is cheapest for the library.
    type Digits: 'static;

    fn number(self, x: &Float) -> Self::Number;
    fn value(self, x: &Self::Number, precision: u32) -> Float;
    fn function(
        self,
        operation: Operation,
        n: i64,
        precision: u32,
    ) -> Option<Function<Self::Number>>;
    fn parser(self, precision: u32) -> Parser<Self::Number>;
    fn printer(self, digits: usize) -> Printer<Self::Number, Self::Digits>;
    fn text(digits: &Self::Digits) -> String;
}

pub struct Others {
    present: Vec<Other>,
    arb: Option<Arb>,
    patience: f64,
    /// The seconds that one call took at a precision.
    seen: BTreeMap<(Other, Work, u32), f64>,
}

impl Others {
    pub fn none() -> Self {
        Self {
            present: Vec::new(),
            arb: None,
            patience: 0.0,
            seen: BTreeMap::new(),
        }
    }

    /// A call may take `patience` seconds. FLINT must load if its path is given.
    pub fn new(patience: f64, flint: Option<&Path>) -> Result<Self, String> {
        let arb = match flint {
            Some(path) => Some(Arb::load(path)?),
            None => Arb::load("libflint.so".as_ref()).ok(),
        };
        let present = Other::ALL
            .into_iter()
            .filter(|&other| other != Other::Arb || arb.is_some());
        Ok(Self {
            present: present.collect(),
            arb,
            patience,
            seen: BTreeMap::new(),
        })
    }

    pub fn present(&self) -> &[Other] {
        &self.present
    }

    /// Arb's version and the limit on a call, a line each.
    pub fn describe(&self) -> impl Iterator<Item = String> {
        let limit = (!self.present.is_empty()).then(|| {
            format!(
                "Another peer is skipped as slow where one call would take over {} s",
                self.patience
            )
        });
        self.arb.map(Arb::describe).into_iter().chain(limit)
    }

    /// The peers that have the task's operation.
    pub fn enter(&mut self, task: &Task) -> Vec<Entry> {
        let present = self.present.clone();
        let entry = |other| {
            let entry = match other {
                Other::Malachite => self.entry(other, malachite::Malachite, task),
                Other::Dashu => self.entry(other, dashu::Dashu, task),
                Other::AstroFloat => self.entry(other, astro_float::AstroFloat, task),
                Other::Arb => self.entry(other, self.arb?, task),
            };
            Some((other, entry?))
        };
        present.into_iter().filter_map(entry).collect()
    }

    fn entry(
        &mut self,
        other: Other,
        library: impl Library,
        task: &Task,
    ) -> Option<Result<Pass, Outcome>> {
        let mut ladder = Vec::new();
        for precision in LADDER.into_iter().filter(|&step| step < task.precision) {
            if predict(&ladder, precision) > self.patience {
                return Some(Err(Outcome::Slow));
            }
            let key = (other, task.work, precision);
            let seconds = match self.seen.get(&key) {
                Some(&seconds) => seconds,
                None => probe(library, task, precision)?,
            };
            ladder.push((precision, seconds));
        }
        if predict(&ladder, task.precision) > self.patience {
            return Some(Err(Outcome::Slow));
        }
        let Trial {
            seconds,
            agrees,
            pass,
        } = Trial::of(library, task)?;
        self.seen
            .insert((other, task.work, task.precision), seconds);
        Some(if agrees {
            Ok(pass)
        } else {
            Err(Outcome::Differs)
        })
    }
}

/// The seconds that a call will take, if the power law through the last two steps holds.
fn predict(ladder: &[(u32, f64)], precision: u32) -> f64 {
    let [.., (first, first_time), (last, last_time)] = *ladder else {
        return 0.0;
    };
    let power = (last_time / first_time).log(f64::from(last) / f64::from(first));
    last_time * (f64::from(precision) / f64::from(last)).powf(power.max(1.0))
}

/// The seconds that the task's first call takes at a lower precision.
fn probe(library: impl Library, task: &Task, precision: u32) -> Option<f64> {
    let row = task
        .columns
        .map(|column| [Float::with_val(precision, &column[0])]);
    let columns = row.each_ref().map(|column| &column[..]);
    let task = Task {
        precision,
        columns,
        expected: &[],
        ..*task
    };
    Some(Trial::of(library, &task)?.seconds)
}

/// A peer's first pass, which fills its caches and settles the number of operands.
struct Trial {
    /// For one call.
    seconds: f64,
    agrees: bool,
    pass: Pass,
}

impl Trial {
    fn of<L: Library>(library: L, task: &Task) -> Option<Self> {
        let Task {
            precision,
            columns: [x, y, z],
            ..
        } = *task;
        let zero = || library.number(&Float::new(precision));
        let value = |x: &L::Number| library.value(x, precision);
        Some(match task.work {
            Work::Operation(operation, n) => {
                let mut function = library.function(operation, n, precision)?;
                Self::new(
                    task,
                    |i| ([&x[i], &y[i], &z[i]].map(|x| library.number(x)), zero()),
                    move |(operands, out)| function(out, operands.each_ref()),
                    |(_, out)| value(out),
                )
            }
            Work::Parse => {
                let mut parse = library.parser(precision);
                Self::new(
                    task,
                    |i| (decimal::print(&oracle::from_mpfr(&x[i])), zero()),
                    move |(text, out)| parse(out, text),
                    |(_, out)| value(out),
                )
            }
            Work::Print => {
                let mut print = library.printer(decimal::digits(precision));
                Self::new(
                    task,
                    |i| (library.number(&x[i]), None),
                    move |(x, out)| *out = Some(print(x)),
                    |(_, out)| {
                        let text = L::text(out.as_ref().expect("the call was made"));
                        Float::with_val(precision, Float::parse(text).expect("a decimal number"))
                    },
                )
            }
        })
    }

    /// A row holds the operands of one call, and its result.
    fn new<Row: 'static>(
        task: &Task,
        row: impl Fn(usize) -> Row,
        mut call: impl FnMut(&mut Row) + 'static,
        result: impl Fn(&Row) -> Float,
    ) -> Self {
        let mut rows = vec![row(0)];
        let mut spent = time(&mut || call(&mut rows[0]));
        // A cold call of moderate length may have been mostly the filling of caches.
        if spent < LONG_CALL {
            spent = time(&mut || call(&mut rows[0]));
        }
        let count = task.columns[0].len();
        while rows.len() < count && spent < PASS_TIME {
            let mut batch = Vec::from_iter((rows.len()..count.min(2 * rows.len())).map(&row));
            let start = Instant::now();
            batch.iter_mut().for_each(&mut call);
            spent += start.elapsed();
            rows.append(&mut batch);
        }
        let mut seconds = spent.as_secs_f64() / rows.len() as f64;
        let agrees =
            (rows.iter().zip(task.expected)).all(|(row, ours)| is_close(&result(row), ours));
        let mut pass: Pass = Box::new(move || {
            let pass = time(&mut || black_box(&mut rows).iter_mut().for_each(&mut call));
            each(pass, rows.len())
        });
        // A prediction must not rest on a cold or a disturbed call.
        if LADDER.contains(&task.precision) && spent < LONG_CALL {
            seconds = seconds.min(pass() / 1e9);
        }
        Self {
            seconds,
            agrees,
            pass,
        }
    }
}

fn is_close(theirs: &Float, ours: &Float) -> bool {
    let error = Float::with_val(24, theirs - ours).abs();
    error <= ours.clone().abs() << SLACK_BITS >> ours.prec()
}

/// The sign, the limbs of the integer significand, and the exponent of its last bit.
fn parts(x: &Float) -> (bool, Vec<u64>, i32) {
    let (significand, exponent) = x.to_integer_exp().expect("an operand is finite");
    let exponent = if x.is_zero() { 0 } else { exponent };
    (
        x.is_sign_negative(),
        significand.to_digits(rug::integer::Order::Lsf),
        exponent,
    )
}

/// The inverse of [`parts`], rounded to a precision.
fn from_parts(negative: bool, limbs: &[u64], exponent: isize, precision: u32) -> Float {
    let significand = rug::Integer::from_digits(limbs, rug::integer::Order::Lsf);
    let magnitude = Float::with_val(precision, significand) << exponent;
    if negative { -magnitude } else { magnitude }
}

/// A `match` from operations to the expressions that compute them, as [`Function`]s.
macro_rules! functions {
    ($operation:expr, |$x:ident, $y:ident, $z:ident| $($variant:ident $(if $guard:expr)? => $value:expr,)*) => {
        match $operation {
            $(Operation::$variant $(if $guard)? => Some(Box::new(
                move |out, #[allow(unused_variables)] [$x, $y, $z]| *out = $value,
            )),)*
            _ => None,
        }
    };
}
use functions;

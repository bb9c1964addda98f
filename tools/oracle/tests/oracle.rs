//! The oracle against SoftFloat's rows, against the library, and against its committed files.

mod from_rug;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{fs, io};

use bin_float::BinaryRoundingMode::{self, TiesToEven};
use bin_float::{BinFloat, BinaryContext, BinaryFlags, BinaryInterchange};
use corpus_tests::engine::{Engine, Input, Observer, Source};
use corpus_tests::{
    Answer, BinFloatSubject, Call, Diagnostic, Method, NumberedRow, Operation, Refusal, Row,
    RowName, Subject, TestFloatSpec, Verdict, read_rows,
};
use oracle::{Outcome, RowFile, Shrunk};
use rug::{Float, float::Round};

const FILES: [(RowFile, &str); 5] = [
    (RowFile::Sqrt, "sqrt.txt"),
    (RowFile::Pow, "pow.txt"),
    (RowFile::Arithmetic, "arithmetic.txt"),
    (RowFile::Elementary, "elementary.txt"),
    (RowFile::Auxiliary, "auxiliary.txt"),
];

fn testdata(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../testdata/bin_float", path]
        .iter()
        .collect()
}

fn generate(file: RowFile, seed: u64, rows: usize) -> String {
    let mut text = Vec::new();
    file.write(seed, rows, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Ends a run at its first failed row or diagnostic.
struct Strict;

impl Observer for Strict {
    fn row(&mut self, source: &Source, name: RowName, verdict: &Verdict) -> io::Result<()> {
        Err(io::Error::other(format!("{source}, {name}: {verdict:?}")))
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        Err(io::Error::other(diagnostic.to_string()))
    }
}

struct Oracle;

impl Subject for Oracle {
    fn compute_bits(
        &self,
        spec: &TestFloatSpec,
        operands: &[u128],
    ) -> Result<Answer<Option<u128>>, Refusal> {
        let (format, context) = (spec.function().format(), spec.context());
        let operands = operands
            .iter()
            .map(|&bits| BinaryInterchange::from_bits(format, bits).to_bin_float());
        let call = Call {
            operation: spec.operation(),
            operands: operands.collect(),
            integer: 0,
            context,
        };
        let (value, flags) = oracle::answer(&call);
        let integer = |width: u32| {
            value.to_bigint().ok().map(|n| {
                let n = i128::try_from(n).expect("the integer has 64 bits");
                n as u128 & ((1 << width) - 1)
            })
        };
        match call.operation.method() {
            Method::ToInteger(width, _) => return Ok((integer(width), flags).into()),
            Method::Comparison(_) => return Ok((integer(1), flags).into()),
            _ => {}
        }
        let (encoded, encoding_flags) = value.to_interchange(format, &context);
        assert!(encoding_flags.is_empty(), "the answer is not in the format");
        Ok((Some(encoded.to_bits()), flags).into())
    }
}

/// binary16 has the most rows at the ends of its range, where the oracle does its own work.
#[test]
fn answers_agree_with_softfloat() {
    for (archive, rows) in [
        ("declared/f16.tar.xz", 1_862_640),
        ("muladd-sample/f16.tar.xz", 117_730),
        ("operations/f16.tar.xz", 345_648),
    ] {
        let input = Input::path(testdata("testfloat-3e").join(archive));
        let summary = Engine::new(&Oracle).run([input], &mut Strict).unwrap();
        assert_eq!(summary.passed, rows, "{archive}");
    }
}

#[test]
fn the_library_passes_rows_of_another_seed() {
    const ROWS: usize = 20_000;
    for (file, name) in FILES {
        let text = generate(file, RowFile::SMOKE_SEED + 1, ROWS);
        let input = Input::reader(name, text.as_bytes());
        let summary = Engine::new(&BinFloatSubject)
            .run([input], &mut Strict)
            .unwrap();
        assert_eq!(summary.passed, ROWS as u64, "{name}");
    }
}

#[test]
fn the_committed_files_are_what_it_generates() {
    for (file, name) in FILES {
        let committed = fs::read_to_string(testdata("smoke").join(name)).unwrap();
        let generated = generate(file, RowFile::SMOKE_SEED, file.smoke_rows());
        assert!(
            committed == generated,
            "{name} is out of date; run `just oracle`"
        );
    }
}

fn assert_all_pass(outcome: Outcome) -> u64 {
    let shrunk = |row| Shrunk::new(&BinFloatSubject, row).to_string();
    let rows = Vec::from_iter(outcome.mismatches.into_iter().map(shrunk));
    assert_eq!(outcome.failed, 0, "\n{}", rows.join("\n"));
    outcome.results
}

#[test]
fn the_library_equals_mpfr_on_every_kind_of_call() {
    let outcome = oracle::stress(&BinFloatSubject, 1, 100_000, 1..=3000, Operation::ALL);
    assert!(assert_all_pass(outcome) > 2_400_000);
}

#[test]
fn the_library_equals_mpfr_on_all_of_binary16() {
    // Ten of the functions of one operand are not certified.
    let unary = oracle::elementary_functions().filter(|f| f.arity() == 1 && !f.takes_integer());
    let functions = 10 + unary.count() as u64;
    assert_eq!(
        assert_all_pass(oracle::exhaustive()),
        functions * 65_536 * 7
    );
}

/// Raises a wrong flag from 70 bits up, when the first operand has more than 3 significant bits.
struct Faulty;

impl Subject for Faulty {
    fn compute(&self, call: &Call) -> Result<Answer<BinFloat>, Refusal> {
        let (value, mut flags) = oracle::answer(call);
        if call.context.precision() >= 70 && call.operands[0].coefficient().bits() > 3 {
            flags.toggle(BinaryFlags::UNDERFLOW);
        }
        Ok((value, flags).into())
    }
}

#[test]
fn a_fault_in_any_operation_shrinks_to_the_simplest_row() {
    for &operation in Operation::ALL {
        let mut outcome = oracle::stress(&Faulty, 2, 40, 1..=300, &[operation]);
        assert!(outcome.failed > 0, "{operation}");
        let shrunk = Shrunk::new(&Faulty, outcome.mismatches.remove(0));
        let Call {
            operands, context, ..
        } = &shrunk.row.call;
        assert_eq!(
            *context,
            BinaryContext::unbounded(70, TiesToEven),
            "{shrunk}"
        );
        // Cutting the lowest bit off the operand leaves one that passes.
        let rest = operands[0].coefficient() - 1u8;
        assert!(
            rest.bits() - rest.trailing_zeros().unwrap() <= 3,
            "{shrunk}"
        );

        let text = shrunk.to_string();
        let rows = read_rows("saved.txt", text.as_bytes(), &Default::default()).unwrap();
        assert!(matches!(rows[0].row.judge(&Faulty), Verdict::Failed(_)));
        assert_eq!(rows[0].row.judge(&BinFloatSubject), Verdict::Passed);
    }
}

/// The survey is mined with `bin_float`, so MPFR vouches for its results and its hardness.
#[test]
fn the_mined_survey_agrees_with_mpfr() {
    let mut functions = BTreeSet::new();
    for entry in fs::read_dir(testdata("../../tools/cli/survey")).unwrap() {
        let path = entry.unwrap().path();
        let rows = read_rows("survey", &fs::read(&path).unwrap(), &Default::default()).unwrap();
        assert_eq!(rows.len(), 64, "{path:?}");
        for NumberedRow { line, row } in rows {
            let Row::HardCase(case) = &row else {
                panic!("{path:?}:{line} is not a hard case");
            };
            let precision = case.input.function().format().precision() as i32;
            let (decode, least_place): (fn(u128) -> f64, _) = match precision {
                24 => (|bits| f32::from_bits(bits as u32).into(), -149),
                _ => (|bits| f64::from_bits(bits as u64), -1074),
            };
            let arguments = case.input.arguments().iter();
            let arguments = arguments.map(|&bits| Float::with_val(53, decode(bits)));
            let arguments = Vec::from_iter(arguments);
            let function = oracle::function(row.operation()).unwrap();
            let mut exact = Float::new(200);
            function(&mut exact, &Vec::from_iter(&arguments), 0, Round::Nearest);
            let last_place = (exact.get_exp().unwrap() - precision).max(least_place);
            let distance = ((exact.abs() >> last_place).fract() - 0.5f64).abs();
            assert!(
                distance > 0 && distance < 0.5f64.powi(12),
                "{path:?}:{line}"
            );
            let verdict = row.judge(&Oracle);
            assert!(matches!(verdict, Verdict::Passed), "{path:?}:{line}");
            functions.insert((row.operation(), precision));
        }
    }
    let mut wanted = oracle::elementary_functions().filter(|f| !f.takes_integer());
    assert_eq!(
        wanted.find(|&f| [24, 53].iter().any(|&p| !functions.contains(&(f, p)))),
        None
    );
}

/// Terms come in far-apart clusters that often cancel, around a number that is often a tie.
#[test]
fn sums_and_dot_products_equal_mpfr() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let precision = rng.u32(1..200);
        let bits = |rng: &mut fastrand::Rng| rng.u128(..) >> rng.u32(..128);
        let mut terms = vec![BinFloat::from(bits(&mut rng))];
        terms[0] = terms[0]
            .round_ctx(&BinaryContext::unbounded(precision + 1, TiesToEven))
            .0;
        for _ in 0..rng.u32(..5) {
            let centre = rng.i64(..) >> [5, 45, 54, 55][rng.usize(..4)];
            for _ in 0..rng.u32(1..4) {
                let term = BinFloat::from(bits(&mut rng)).scaleb(centre + rng.i64(-130..130));
                let term = if rng.bool() { term } else { -term };
                match rng.u8(..4) {
                    0 => {}
                    1 if !term.is_zero() => terms.push(-term.next_up()),
                    _ => terms.push(-&term),
                }
                terms.push(term);
            }
        }
        if rng.u8(..20) == 0 {
            terms.extend((0..2).map(|_| BinFloat::from(rng.i8(-1..2)) / rng.i8(0..2)));
        }
        rng.shuffle(&mut terms);
        let factor = BinFloat::from(bits(&mut rng)).scaleb(rng.i64(..) >> 5);
        let theirs = Vec::from_iter(terms.iter().map(oracle::to_mpfr));
        let their_factor = oracle::to_mpfr(&factor);
        let products = theirs
            .iter()
            .map(|x| Float::with_val(x.prec() + 128, x * &their_factor));
        let products = Vec::from_iter(products);
        for mode in BinaryRoundingMode::ALL {
            let Some(round) = oracle::mpfr_rounding(mode) else {
                continue;
            };
            let context = BinaryContext::unbounded(precision, mode);
            let pairs = terms.iter().map(|x| (x, &factor));
            for ((value, flags), exact) in [
                (BinFloat::sum_ctx(&terms, &context), &theirs),
                (BinFloat::dot_ctx(pairs, &context), &products),
            ] {
                let (sum, side) = Float::with_val_round(precision, Float::sum(exact.iter()), round);
                assert!(
                    value.is_identical(&oracle::from_mpfr(&sum))
                        && flags.contains(BinaryFlags::INEXACT) == side.is_ne(),
                    "{terms:?}, perhaps times {factor:?}, gave {value:?} in {context:?}"
                );
            }
        }
    }
}

//! The oracle against SoftFloat's rows, against the library, and against its committed files.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{fs, io};

use bin_float::BinaryRoundingMode::{self, TiesToEven};
use bin_float::{BinFloat, BinaryContext, BinaryFlags, BinaryInterchange};
use corpus_tests::engine::{Engine, Input, Observer, Source};
use corpus_tests::{
    Answer, BinFloatSubject, Call, Diagnostic, NumberedRow, Refusal, Row, RowName, Subject,
    TestFloatSpec, Verdict, read_rows,
};
use oracle::{Outcome, RowFile};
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
        let (value, flags) = oracle::answer(&call).ok_or(Refusal::Unsupported)?;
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

fn assert_all_pass(outcome: &Outcome, rows: u64) {
    let first: Vec<_> = outcome
        .mismatches
        .iter()
        .take(20)
        .map(ToString::to_string)
        .collect();
    assert!(first.is_empty(), "{}", first.join("\n"));
    assert_eq!(outcome.rows, rows);
}

#[test]
fn the_library_equals_mpfr_on_every_kind_of_call() {
    assert_all_pass(&oracle::stress(1, 100_000, 1..=3000, None), 100_000);
}

#[test]
fn the_library_equals_mpfr_on_all_of_binary16() {
    const FUNCTIONS: u64 = 42;
    assert_all_pass(&oracle::exhaustive(), FUNCTIONS * 65_536 * 7);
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
            let arguments = case.input.arguments().iter();
            let arguments = arguments.map(|&bits| Float::with_val(53, f64::from_bits(bits as u64)));
            let arguments = Vec::from_iter(arguments);
            let function = oracle::function(row.operation()).unwrap();
            let mut exact = Float::new(200);
            function(&mut exact, &Vec::from_iter(&arguments), 0, Round::Nearest);
            let last_place = (exact.get_exp().unwrap() - 53).max(-1074);
            let distance = ((exact.abs() >> last_place).fract() - 0.5f64).abs();
            assert!(
                distance > 0 && distance < 0.5f64.powi(12),
                "{path:?}:{line}"
            );
            let verdict = row.judge(&Oracle);
            assert!(matches!(verdict, Verdict::Passed), "{path:?}:{line}");
            functions.insert(row.operation());
        }
    }
    let mut wanted = oracle::elementary_functions().filter(|f| !f.takes_integer());
    assert_eq!(wanted.find(|f| !functions.contains(f)), None);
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

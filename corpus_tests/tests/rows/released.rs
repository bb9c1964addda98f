//! A manifest and rows that an earlier release wrote.

use std::{fs, path::Path};

use corpus_tests::{
    Summary,
    engine::Input,
    manifest::{self, Manifest, RowCounts, Tier},
};

use crate::support::{Record, engine};

const MANIFEST: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../testdata/released/0.1.0/corpora.json"
);

fn stored_manifest() -> Manifest {
    Manifest::load(Path::new(MANIFEST)).unwrap()
}

#[test]
fn a_stored_manifest_keeps_every_field() {
    let stored = fs::read_to_string(MANIFEST).unwrap();
    assert_eq!(stored_manifest().to_json(), stored);
}

#[test]
fn stored_rows_pass_under_their_pinned_names() {
    let manifest = stored_manifest();
    let mut total = Summary::default();
    for (corpus, file) in manifest.files(&[Tier::Smoke, Tier::Gate, Tier::External]) {
        let path = manifest.path_of(file);
        file.check_file(&path).unwrap();
        let input = Input::path(&path).with_options(corpus.read_options());
        let record = Record::default().run(engine().with_every_verdict(true), input);
        let mut counts = RowCounts::new();
        for (name, _) in &record.rows {
            manifest::count_row(&mut counts, &name.family);
        }
        assert_eq!(counts, file.rows, "{}", file.path);
        total += record.summary;
    }
    let all_passed = Summary {
        passed: 124 + 4 * 6,
        ..Summary::default()
    };
    assert_eq!(total, all_passed);
}

/// A released program may name each variant, order them, and match a `Method` without a wildcard.
#[test]
fn the_table_keeps_its_released_paths() {
    use corpus_tests::{Method::*, Operation::*};
    #[rustfmt::skip]
    let released = [
        Add, Sub, Mul, Div, Sqrt, MulAdd, Rem, Round, RoundToInt, RoundToIntExact, ToI32,
        ToI32Exact, ToI64, ToI64Exact, ToU32, ToU32Exact, ToU64, ToU64Exact, EqQuiet, EqSignaling,
        LtQuiet, LtSignaling, LeQuiet, LeSignaling, Fmod, NextUp, NextDown, Ulp, Scaleb, Logb,
        Floor, Ceil, Trunc, RoundTiesAway, Minimum, Maximum, MinimumNumber, MaximumNumber,
        MinimumMagnitude, MaximumMagnitude, MinimumMagnitudeNumber, MaximumMagnitudeNumber, Pown,
        Rootn, Pow, Hypot, Atan2, Exp, Exp2, Exp10, Expm1, Ln, Log2, Log10, Log1p, Cbrt, Sin, Cos,
        Tan, Sinpi, Cospi, Tanpi, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Exp2m1,
        Exp10m1, Log2p1, Log10p1, Rsqrt, Asinpi, Acospi, Atanpi, Compound, Powr, Atan2pi,
    ];
    assert!(released.is_sorted());
    for operation in released {
        let arity = match operation.method() {
            Unary(_) | WithInteger(_) | ToInteger(_, _) => 1,
            Binary(_) | Comparison(_) => 2,
            Ternary(_) => 3,
        };
        assert_eq!(operation.arity(), arity);
    }
}

set positional-arguments

manifest := "testdata/bin_float/corpora.json"
runs := "target/performance"
released := "77d7f63"

# List the recipes
default:
    @just --list

# Run a tier (smoke or gate) of the binary corpora, or the tests that FILTERS select
conformance tier radix="binary" *filters:
    @[ "$2" = binary ] || { echo "no corpora of radix '$2': the only one is 'binary'" >&2; exit 2; }
    @tier="$1"; shift 2; cargo test --test "$tier" -- "$@"

# Run the full corpora
gate radix="binary" *filters:
    @{{ quote(just_executable()) }} conformance gate "$@"

# Judge testfloat_gen's rows for the functions that FILTERS select, as in `just testfloat 2 1 f16_add`
testfloat $TESTFLOAT_LEVEL $TESTFLOAT_SEED +filters:
    @shift 2; cargo test --test gate -- "$@"

# Rewrite the manifest's digests and row counts from the files
pin:
    cargo run --quiet --package binfloat -- pin {{ manifest }}

# Download and verify the external corpora
fetch:
    cargo run --quiet --package corpus-fetch -- {{ manifest }}

# Rewrite the smoke rows that come from MPFR, and their pins
oracle: && pin
    cargo build --quiet --package oracle
    for kind in sqrt pow arithmetic auxiliary elementary; do cargo run --quiet --package oracle -- rows $kind > testdata/bin_float/smoke/$kind.txt || exit; done

# Compare the library with MPFR on a million seeded calls, as in `just stress 7 --max-precision 50000`
stress *arguments:
    cargo run --quiet --package oracle -- stress "$@"

# The same on a billion results in a release build, which takes 22 minutes of one core
soak *arguments:
    cargo run --quiet --release --package oracle -- stress --rows 40000000 "$@"

# Compare exp, ln, sin and atan, or the FUNCTIONS named, with CORE-MATH on every binary32 input
binary32 *functions:
    cargo run --quiet --release --package binary32 -- "$@"

# Fuzz one parser (hex, decimal, rows, manifest or expression); needs cargo-fuzz
fuzz target seconds="600":
    fuzz/run "$@"

# Check that the tests catch each mutant of `bin_float`'s rounding and driver, or of `corpus_tests`' judges
mutants package *options:
    #!/bin/sh
    set -e
    case $1 in
        bin_float) targets="-C --lib -C --test=properties" tests='round::|certify::|rounds?_once|^(arithmetic|elementary|power|cost)::' ;;
        corpus_tests) targets="-C --test=rows" tests='^(cases|decimal|formats|functions|judging|pass_rules)::|shards_add_up' ;;
        *) echo "no mutants in '$1': choose bin_float or corpus_tests" >&2; exit 2 ;;
    esac
    work="$PWD/target/mutation" && rm -rf "$work/tree" && mkdir -p "$work/tree"
    git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C "$work/tree"
    cd "$work/tree"
    # In this copy, a mutant rebuilds neither its callers nor the macro.
    find bin_float/src corpus_tests/src -name '*.rs' -exec perl -pi -e 's/#\[inline\(always\)\]//' {} +
    perl -ni -e 'print unless /^bin_float_macros/' corpus_tests/Cargo.toml
    # A mutant may ask for any amount of memory.
    ulimit -v 8000000 || true
    CARGO_TARGET_DIR="$work" RUST_BACKTRACE=0 cargo mutants --in-place --output "$work/$1" $targets --package "$@" -- -E "test(/$tests/)"

# Time the library beside its peers; FILTERS select cells, as in `just bench mpfr/add softfloat`
bench *filters:
    cargo build --quiet --release --package binfloat
    cargo build --quiet --release --package bench
    cargo run --quiet --release --package bench -- "$@"

# Time whole programs beside MPFR; FILTERS select cells, as in `just bench-programs horner fixed/256`
bench-programs *filters:
    cargo run --quiet --release --package programs -- "$@"

# Time the grid without processor extensions, against malachite, dashu and astro-float
bench-portable *filters:
    cargo build --quiet --release --package bench --features portable
    cargo run --quiet --release --package bench --features portable -- "$@"

# Time both paths and rewrite the figures in the docs; OPTIONS go to the vector run, as in `--flint FILE`
performance *options: && performance-page
    mkdir -p {{ runs }}
    cargo build --quiet --release --package bench --features portable
    {{ quote(just_executable()) }} bench --brief --patience 0.4 --json {{ runs }}/vector.json "$@"
    {{ quote(just_executable()) }} bench-portable --brief --patience 0.1 --json {{ runs }}/portable.json

# Rewrite the figures in the docs from two stored runs, without timing anything
performance-page vector=(runs / "vector.json") portable=(runs / "portable.json"):
    cargo run --quiet --release --package bench -- --page "$@"

# Measure the limb layer's thresholds on each path and rewrite them; `--dry-run` only prints
tune *arguments:
    RUSTFLAGS="${RUSTFLAGS:-} --cfg bin_float_tuning" cargo run --quiet --release --target-dir target/tuning --package tune -- "$@"

# Rewrite the elementary functions' tables with MPFR
tables:
    cargo run --quiet --package tables > bin_float/src/ball/kernel/tables.rs

# Mine hard cases for new FUNCTIONS, or else all again by the command in each file, and pin them
survey *functions: && pin
    #!/usr/bin/env bash
    set -euo pipefail
    binfloat() { cargo run --quiet --release --package binfloat -- "$@"; }
    folder=tools/cli/survey
    [ $# -gt 0 ] || for file in $folder/*; do
        read -ra command < <(sed -n '2s/^# binfloat //p' "$file")
        binfloat "${command[@]}" --output "$file"
    done
    for f; do
        binfloat mine "$f" --graded 64 --count 30000 --output "$folder/hard_$f.txt"
        binfloat mine "$f" --graded 64 --count 4000 --format binary32 --output "$folder/hard_${f}f.txt"
        for file in "../../$folder/hard_$f"{f,}.txt; do
            grep -qF "$file" {{ manifest }} ||
                FILE=$file perl -0pi -e 's/"prefix": "survey",\s*"files": \[/$&\{"path": "$ENV{FILE}"},/' {{ manifest }}
        done
    done

# Check that the last release's programs compile and its files open; needs `cargo install --locked cargo-semver-checks`
compatible:
    #!/usr/bin/env bash
    set -euo pipefail
    report=$(cargo semver-checks --baseline-rev {{ released }} --release-type minor --all-features --package bin_float --package corpus_tests 2>&1) || status=$?
    echo "$report"
    # It exits with 100 if it has findings. It cannot follow a re-export into another crate, and so
    # misses these two enums, which a test below checks instead.
    findings=$(sed -n '/^Failed in:/,/^$/{/^ /p}' <<< "$report" | cut -d, -f1 | sort | xargs)
    [ "${status:-0}" = 0 ] || [ "$status $findings" = "100 enum corpus_tests::Method enum corpus_tests::Operation" ]
    cargo test --features bin_float/serde --test properties --test rows --test check -- released::

# Package the published crates, and build each from its package
package:
    cargo package --package bin_float --package corpus_tests --package bin_float_macros --package binfloat

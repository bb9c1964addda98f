#!/usr/bin/env bash
# The commands that wrote this folder, with the release's `binfloat` and `corpus-pin` on the PATH.
set -eu
cd "$(dirname "$0")"
checkout=$1

# Rows. The release's oracle wrote those of its smoke corpus.
smoke=$checkout/testdata/bin_float/smoke
mkdir -p rows
{
    head -n 2 "$smoke/elementary.txt"
    # Of each operation, the first row with an unbounded range and the first with a bounded one.
    awk '!/^#/ && !seen[$1, NF]++' "$smoke"/{arithmetic,auxiliary,elementary}.txt
} >rows/elementary.txt
binfloat mine ln --depth 8 --count 6 -o rows/hard_ln.txt
binfloat mine expm1 --format binary32 --depth 8 --count 6 -o rows/hard_expm1.txt
binfloat mine atan2 --format binary16 --depth 6 --count 6 -o rows/hard_atan2.txt
binfloat mine log1p --format binary128 --range 0..1 --depth 6 --count 6 -o rows/hard_log1p.txt

# The manifest, whose external file is taken from this folder.
BIN_FLOAT_CORPORA=. corpus-pin corpora.json

# Two shards of a run, and their merge. Some runs are meant to fail.
report() {
    local folder=reports/$1
    shift
    mkdir -p "$folder"
    for i in 0 1; do binfloat "$@" --shard $i/2 --json -o "$folder/shard-$i.json" || true; done
    binfloat merge "$folder"/shard-?.json --json -o "$folder/merged.json" || true
}
subject=(--program 'python3 inputs/subject.py')
report check check inputs/f16_add.testfloat inputs/wrong.txt rows/hard_ln.txt --nan-policy x86-sse
report ulp-files ulp rows/hard_expm1.txt inputs/log.wc "${subject[@]}" --max-ulp 0.75
report ulp-fma ulp --std --function fma --range 1..2 --range 1..2 --range -4..-1 --samples 2 --seed 7
report ulp-fmin ulp --std "${subject[@]}" --function fmin --range 1..9 --range 1..9 --samples 2 --logarithmic
report ulp-survey ulp "${subject[@]}"
report mine mine pow --range 1..2 --other 0.3,2..3 --depth 6 --count 8 --order magnitude --graded 4

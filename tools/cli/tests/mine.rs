//! `binfloat mine`, run as a user runs it, and the library behind it.

use std::{fs, process::Command};

use bin_float::{BinFloat, BinaryContext, BinaryInterchangeFormat as Format, BinaryRoundingMode};
use corpus_tests::{
    BinFloatSubject, HardCaseRow, Method, Operation, Row, Verdict,
    accuracy::mining::{Miner, Order, Search},
    read_rows,
};

/// The exit status, the output and the messages.
fn run(line: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_binfloat"));
    let output = command.args(shlex::split(line).unwrap()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (output.status.code().unwrap(), out, err)
}

/// The first argument of each row, once the rows have passed.
fn arguments(text: &str) -> Vec<u128> {
    let rows = read_rows("mined", text.as_bytes(), &Default::default()).unwrap();
    let first = |row: &Row| {
        assert!(matches!(row.judge(&BinFloatSubject), Verdict::Passed));
        let Row::HardCase(row) = row else {
            panic!("not a hard case");
        };
        row.input.arguments()[0]
    };
    rows.iter().map(|numbered| first(&numbered.row)).collect()
}

/// From a normal result to a midpoint, or to a number of the format if `directed`, in ulps.
fn distance(name: &str, x: f64, format: Format, directed: bool) -> f64 {
    let Method::Unary(f) = name.parse::<Operation>().unwrap().method() else {
        panic!("not a function of one argument");
    };
    let context = |bits| BinaryContext::unbounded(bits, BinaryRoundingMode::TowardZero);
    let (value, _) = f(&BinFloat::from(x), &context(117)).unwrap();
    let (cut, _) = value.round_ctx(&context(format.precision()));
    let binade = f64::from_bits(cut.abs().to_f64().to_bits() >> 52 << 52);
    let ulps = (value - cut).abs().to_f64() / binade * (1u64 << (format.precision() - 1)) as f64;
    match directed {
        true => ulps.min(1.0 - ulps),
        false => (ulps - 0.5).abs(),
    }
}

/// Lines, stepping, strides and sampling, across changes of the result's sign and exponent.
#[test]
fn a_small_range_gives_the_cases_that_trying_every_input_gives() {
    use Format as F;
    for (name, format, start, inputs, depth, rounding) in [
        ("exp", F::BINARY64, 0.7, 1 << 21, 15, "nearest"),
        ("sin", F::BINARY64, 1e4, 1 << 19, 13, "up"),
        ("cos", F::BINARY64, 1e13, 1 << 16, 10, "nearest"),
        ("tan", F::BINARY64, 1e200, 1 << 16, 10, "nearest"),
        ("ln", F::BINARY32, 0.984375, 1 << 19, 12, "zero"),
        ("sinpi", F::BINARY32, 65536.25, 1 << 4, 3, "nearest"),
        ("cbrt", F::BINARY32, 7.875, 1 << 19, 13, "nearest"),
    ] {
        let (first, decode): (u64, fn(u64) -> f64) = match format {
            F::BINARY32 => ((start as f32).to_bits().into(), |bits| {
                f32::from_bits(bits as u32).into()
            }),
            _ => (f64::to_bits(start), f64::from_bits),
        };
        let is_hard = |&bits: &u64| {
            let distance = distance(name, decode(bits), format, rounding != "nearest");
            distance > 0.0 && distance < 0.5f64.powi(depth)
        };
        let expected = Vec::from_iter((first..first + inputs).filter(is_hard).map(u128::from));
        let (end, width) = (decode(first + inputs), format.width());
        let (status, text, message) = run(&format!(
            "mine {name} --format binary{width} --range {start:?}..{end:?} --depth {depth} \
             --rounding {rounding} --count 100000 --order magnitude"
        ));
        assert_eq!(arguments(&text), expected, "{name}");
        assert_eq!(status, 1);
        assert!(message.contains(&format!("only {} of", expected.len())));
    }
}

#[test]
fn cases_are_distinct_deep_enough_and_hardest_first() {
    for (name, range, depth) in [("sin", "0..1", 28), ("cos", "-inf..inf", 14)] {
        let line = format!("mine {name} --range {range} --depth {depth} --count 300");
        let (status, text, _) = run(&line);
        let mut found = arguments(&text);
        let of = |&x: &u128| distance(name, f64::from_bits(x as u64), Format::BINARY64, false);
        let distances = Vec::from_iter(found.iter().map(of));
        assert!(distances.is_sorted() && distances[299] < 0.5f64.powi(depth));
        found.sort_unstable();
        found.dedup();
        assert_eq!((status, found.len()), (0, 300));
    }
}

#[test]
fn threads_and_shards_do_not_change_the_result_but_the_seed_does() {
    let folder = tempfile::tempdir().unwrap();
    for line in [
        "mine pow --range 0..1 --other 0..1,-3 --count 700 --graded 40",
        "mine exp --format binary16 --depth 6 --count 150",
        "mine ln --format binary128 --range 1..4 --depth 20 --count 9",
    ] {
        let serial = run(&format!("{line} --threads 1"));
        assert!(serial.0 == 0 && !arguments(&serial.1).is_empty());
        assert_eq!(run(&format!("{line} --threads 5")), serial);
        let shards = [2, 0, 1].map(|shard| {
            let path = folder.path().join(format!("{shard}.json"));
            fs::write(&path, run(&format!("{line} --shard {shard}/3 --json")).1).unwrap();
            shlex::try_quote(path.to_str().unwrap())
                .unwrap()
                .into_owned()
        });
        assert_eq!(run(&format!("merge {}", shards.join(" "))), serial);
    }
    let with_seed = |seed| arguments(&run(&format!("mine exp --seed {seed}")).1);
    assert_ne!(with_seed(1), with_seed(2));
}

#[test]
fn a_hopeless_search_ends_with_a_message() {
    for (line, status, cause) in [
        ("ln --range -9..-1 --count 2", 1, "only 0 of 2"),
        ("add --other 0 --count 2", 1, "only 0 of 2"),
        ("sin --range 1..1.0000001 --depth 50", 1, "only 0 of 100"),
        ("sin --range 1..1", 2, "no finite binary64 number"),
        ("sin --range 2..1", 2, "the lower one first"),
        ("pow --other 0..inf", 2, "finite numbers only"),
        ("pown", 2, "not a real function"),
    ] {
        let outcome = run(&format!("mine {line}"));
        assert!(
            outcome.0 == status && outcome.2.contains(cause),
            "{outcome:?}"
        );
    }
}

/// With the integer `n = x 2^20`, the root of `x` in [1, 4) is `sqrt(n)` ulps of binary16.
#[test]
fn the_library_finds_the_roots_that_integers_show_to_be_hard() {
    let is_hard = |&bits: &u128| {
        let n = (1024 + bits % 1024) << (bits / 1024 - 5);
        // Within 2^-6 of a half: 31/64 < fraction < 33/64.
        (31..33).contains(&((n << 12).isqrt() % 64))
    };
    let expected = Vec::from_iter((0x3C00..0x4400).filter(is_hard));
    let search = Search {
        range: "1..4".parse().unwrap(),
        depth: 6,
        count: 2048,
        ..Search::of("f16_sqrt".parse().unwrap())
    };
    let mut cases = Miner::default().mine(&search).unwrap();
    assert!(cases.len() > 32 && cases.is_sorted_by_key(|case| case.distance));
    Order::Magnitude.arrange(&mut cases);
    let mut text = HardCaseRow::header(search.function);
    text.extend(cases.iter().map(|case| format!("\n{}", case.row)));
    assert_eq!(arguments(&text), expected);
}

#[test]
fn the_library_refuses_what_the_options_cannot_say() {
    let pow = || Search::of("f64_pow".parse().unwrap());
    for (search, cause) in [
        (Search { depth: 0, ..pow() }, "from 1 to 56"),
        (Search { depth: 57, ..pow() }, "from 1 to 56"),
        (
            Search {
                others: vec![],
                ..pow()
            },
            "needs an interval",
        ),
        (Search::of("extF80_sqrt".parse().unwrap()), "of x87 numbers"),
    ] {
        let error = Miner::default().mine(&search).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(
        Miner::default().mine(&Search { count: 0, ..pow() }),
        Ok(vec![])
    );
}

//! Tests of the harness, which run it as a user does, on corpora that are damaged on purpose.
//!
//! This binary also plays the programs that its tests start: a gate, smoke tests and a generator.

mod project;

use std::collections::BTreeSet;
use std::process::ExitCode;
use std::{env, fs, thread};

use corpus_tests::harness::{SmokeFile, Suite};
use corpus_tests::manifest::{Manifest, Tier, sha256};
use corpus_tests::{BinFloatSubject, Functions, Operation, Unjudged, read_rows};
use libtest_mimic::{Arguments, Trial};
use project::{Project, TESTDATA};
use serde_json::json;

/// `sqrt(1) = 1` in binary16, and the same with a flipped result bit.
const GOOD: &str = "3C00 3C00 00\n";
const BAD: &str = "3C00 3C01 00\n";
const SQRT: &str = "f16_sqrt_rmin_after.testfloat";

const NOTHING_TESTED: &str = "error: every selected row was ignored";

/// The second row is wrong.
static SMOKE: &[SmokeFile] = &[SmokeFile {
    path: "sqrt.txt",
    format: None,
    bytes: b"53 53 n 0x1p2 0x1p1\n\n\n\n\n\n\n\n\n53 53 n 0x1p2 0x1p2\n",
    rows: &[("sqrt", 1), ("sqrt", 10)],
}];

macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || { $test(); Ok(()) })),*]
    };
}

fn main() -> ExitCode {
    if env::args().nth(1).as_deref() == Some("-level") {
        return mock_generator();
    }
    match env::var("ROLE").as_deref() {
        Ok("gate") => return Suite::new("gate", BinFloatSubject).gate("corpora.json"),
        Ok("measured gate") => {
            let status = Suite::new("gate", BinFloatSubject).gate("corpora.json");
            print!("{}", fs::read_to_string("/proc/self/status").unwrap());
            return status;
        }
        Ok("idle gate") => return Suite::new("gate", Unjudged).gate("corpora.json"),
        Ok("smoke") => return Suite::new("smoke", BinFloatSubject).smoke(SMOKE),
        Ok("own gate") => return Suite::new("gate", own_library()).gate("corpora.json"),
        Ok("own smoke") => return Suite::new("smoke", own_library()).smoke(SMOKE),
        Ok("wider gate") => return Suite::new("gate", wider_library()).gate("corpora.json"),
        Ok("wider smoke") => return Suite::new("smoke", wider_library()).smoke(SMOKE),
        Ok("idle smoke") => return Suite::new("smoke", Unjudged).smoke(SMOKE),
        Ok("serial gate") => return Suite::new("gate", serial_library()).gate("corpora.json"),
        Ok("serial smoke") => return Suite::new("smoke", serial_library()).smoke(SMOKE),
        _ => {}
    }
    let trials = trials![
        every_operation_has_smoke_rows,
        pins_survive_converted_line_ends,
        smoke_selects_and_reports_single_rows,
        gate_selects_and_reports_single_rows,
        a_file_trial_reports_every_failed_row,
        a_large_selection_runs_by_file_unless_asked,
        a_changed_pin_or_count_is_caught,
        a_pin_survives_a_checkout_with_crlf,
        a_truncated_archive_is_caught,
        an_absent_corpus_never_passes,
        unsupported_rows_never_pass,
        a_generator_must_finish,
        pinning_refuses_bad_files,
        known_failures_are_reported_and_fail_once_they_pass,
        the_gate_judges_bare_inputs,
        a_known_failure_must_name_a_row,
        a_closed_pipe_never_passes,
        a_rerun_command_takes_any_name,
        a_function_that_no_row_reaches_fails_a_whole_run,
        nextest_gets_a_test_of_what_the_rows_reach,
        threads_are_set_as_in_libtest,
        the_gate_judges_invalid_integers_under_a_policy,
    ];
    #[cfg(target_os = "linux")]
    let trials = Vec::from_iter(trials.into_iter().chain(trials![
        a_full_disk_never_passes_and_spares_the_manifest,
        ten_times_the_failed_rows_take_the_same_memory,
    ]));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn mock_generator() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    assert_eq!(
        arguments.join(" "),
        "-level 1 -seed 7 -rmin -tininessafter -notexact f16_sqrt"
    );
    let number = |name| env::var(name).unwrap().parse::<usize>().unwrap();
    print!("{}", &GOOD.repeat(500)[..number("MOCK_BYTES")]);
    ExitCode::from(number("MOCK_STATUS") as u8)
}

fn every_operation_has_smoke_rows() {
    let manifest = Manifest::load(format!("{TESTDATA}/corpora.json").as_ref()).unwrap();
    let mut missing = BTreeSet::from_iter(Operation::ALL.iter().copied());
    for (corpus, file) in manifest.files(&[Tier::Smoke]) {
        let bytes = fs::read(manifest.path_of(file)).unwrap();
        for row in read_rows(&file.path, &bytes, &corpus.read_options()).unwrap() {
            missing.remove(&row.row.operation());
        }
    }
    assert!(missing.is_empty(), "no smoke row has {missing:?}");
}

fn smoke_selects_and_reports_single_rows() {
    let project = Project::archive();
    let smoke = |args| project.run(&[("ROLE", "smoke")], args);
    smoke("sqrt:1").passes(&["1 passed; 0 failed", "1 filtered out"]);
    smoke("--skip sqrt:10").passes(&["1 passed; 0 failed"]);
    smoke("").fails(&["1 passed; 1 failed", "cargo test --test smoke -- sqrt:10"]);
    smoke("sqrt:1 sqrt:10 --no-capture").fails(&["running 2 tests"]);
    smoke("sqrt:2").fails(&["no test is named `sqrt:2`"]);
    smoke("rt:1").passes(&["running 0 tests"]);
}

fn gate_selects_and_reports_single_rows() {
    let project = Project::new(SQRT, format!("# A comment\n{}{BAD}", GOOD.repeat(20)));
    let gate = |args| project.run(&[], args);
    let rerun = "cargo test --test gate -- testfloat::f16_sqrt_rmin_after:22";
    gate("").fails(&[
        "20 passed; 1 failed",
        "3C01",
        rerun,
        "mine: 21 rows, 20 passed, 1 failed",
    ]);
    gate("testfloat::f16_sqrt_rmin_after:22").fails(&["running 1 test\n", rerun]);
    gate("f16_sqrt_rmin_after:2").passes(&["running 1 test\n", "1 passed"]);
    gate("f16_sqrt_rmin_after:2 f16_sqrt_rmin_after:3").passes(&["2 passed"]);
    gate("--skip f16_sqrt_rmin_after:22").passes(&["20 passed"]);
    gate("f16_sqrt_rmin_after:1").fails(&["no test is named"]);
    gate("f16_sqrt_rmin_after:23").fails(&["no test is named"]);
    gate("pow:17").passes(&["running 0 tests"]);
}

fn a_file_trial_reports_every_failed_row() {
    let project = Project::new(SQRT, BAD.repeat(30));
    let run = project.run(&[], "--exact testfloat::f16_sqrt_rmin_after");
    run.fails(&["running 1 test\n", "0 passed, 30 failed"]);
    for line in 1..=30 {
        run.fails(&[&format!("-- testfloat::f16_sqrt_rmin_after:{line}\n")]);
    }
    let list = project.run(&[("NEXTEST", "1")], "--list --format terse");
    assert_eq!(list.output, "testfloat::f16_sqrt_rmin_after: test\n");
}

fn a_large_selection_runs_by_file_unless_asked() {
    let project = Project::archive();
    let totals = "mine: 117730 rows, 117730 passed, 0 failed";
    project.run(&[], "").passes(&["running 10 tests", totals]);
    project
        .run(&[], "-q rmin_after")
        .passes(&["running 11773 tests"]);
    let each_row = [("BIN_FLOAT_EACH_ROW", "1")];
    project
        .run(&each_row, "-q")
        .passes(&["running 100000 tests", "running 17730 tests", totals]);
    assert_eq!(
        project.run(&each_row, "--list").output.lines().count(),
        117_730
    );
}

fn a_changed_pin_or_count_is_caught() {
    let project = Project::archive();
    project.edit(|file| *file.rows.values_mut().next().unwrap() += 1);
    project
        .run(&[], "")
        .fails(&["11773 rows", "pins 11774", "INCOMPLETE"]);
    project.edit(|file| drop(file.rows.pop_first()));
    project.run(&[], "").fails(&["the manifest lacks"]);
    project.edit(|file| file.sha256 = "0".repeat(64));
    for args in ["", "rmin_after", "f16_mulAdd_rmin_after:17"] {
        project
            .run(&[], args)
            .fails(&["f16.tar.xz", "SHA-256", "binfloat pin", " 0 passed;"]);
    }
}

fn a_pin_survives_a_checkout_with_crlf() {
    let project = Project::new(SQRT, GOOD);
    fs::write(project.path(SQRT), GOOD.replace('\n', "\r\n")).unwrap();
    project.run(&[], "").passes(&["1 row, 1 passed"]);
}

fn a_truncated_archive_is_caught() {
    let project = Project::archive();
    let whole = fs::read(project.path("f16.tar.xz")).unwrap();
    // The second cut takes only the end mark, and leaves every row.
    for length in [whole.len() / 2, whole.len() - 4] {
        fs::write(project.path("f16.tar.xz"), &whole[..length]).unwrap();
        project.run(&[], "").fails(&["f16.tar.xz", "SHA-256"]);
        project.pin().fails(&["f16.tar.xz"]);
        project.edit(|file| file.sha256 = sha256(&whole[..length]).unwrap());
        project.run(&[], "").fails(&["f16.tar.xz", "INCOMPLETE"]);
    }
}

fn an_absent_corpus_never_passes() {
    let project = Project::new(SQRT, GOOD);
    let file = json!({ "path": "their rows/sqrt", "url": "http://127.0.0.1/never-fetched",
                       "sha256": sha256(SMOKE[0].bytes).unwrap(), "rows": { "sqrt": 2 } });
    project.write_manifest(json!({ "name": "theirs", "tier": "external", "files": [file] }));
    for args in ["", "sqrt:1"] {
        project.run(&[], args).fails(&[
            "0 passed; 0 failed; 1 ignored",
            "just fetch",
            NOTHING_TESTED,
        ]);
        project
            .run(&[("BIN_FLOAT_REQUIRE_CORPORA", "1")], args)
            .fails(&["1 failed", "just fetch"]);
    }
    project.run(&[], "--ignored").fails(&["just fetch"]);

    let beside = Project::new(SQRT, GOOD);
    let mut manifest = Manifest::load(&beside.path("corpora.json")).unwrap();
    (manifest.corpora).extend(
        Manifest::load(&project.path("corpora.json"))
            .unwrap()
            .corpora,
    );
    fs::write(beside.path("corpora.json"), manifest.to_json()).unwrap();
    beside
        .run(&[], "")
        .passes(&["1 passed; 0 failed; 1 ignored", "just fetch"]);

    fs::create_dir_all(project.path("a b/their rows")).unwrap();
    fs::write(project.path("a b/their rows/sqrt"), SMOKE[0].bytes).unwrap();
    for variable in ["BIN_FLOAT_CORPORA", "BIN_FLOAT_CACHE"] {
        let assignment = format!("{variable}='a b' ");
        project
            .run(&[(variable, "a b")], "")
            .fails(&["1 passed; 1 failed", &assignment]);
    }
}

fn unsupported_rows_never_pass() {
    let project = Project::new(SQRT, GOOD);
    for args in ["", "--exact testfloat::f16_sqrt_rmin_after"] {
        let run = project.run(&[("ROLE", "idle gate")], args);
        run.fails(&[
            "0 passed; 0 failed; 1 ignored",
            "0 failed, 1 unsupported\n",
            NOTHING_TESTED,
        ]);
    }
    let smoke = |args| project.run(&[("ROLE", "idle smoke")], args);
    smoke("").fails(&["2 ignored", NOTHING_TESTED]);
    smoke("sqrt:1").fails(&["1 ignored", NOTHING_TESTED]);
    smoke("other").passes(&["running 0 tests"]);
}

fn a_generator_must_finish() {
    let project = Project::new(SQRT, GOOD);
    let mock = env::current_exe().unwrap();
    let generate = |program: &str, bytes: usize, status, args| {
        let bytes = bytes.to_string();
        let variables = [
            ("TESTFLOAT_GEN", program),
            ("TESTFLOAT_SEED", "7"),
            ("MOCK_BYTES", &bytes),
            ("MOCK_STATUS", status),
        ];
        project.run(&variables, args)
    };
    let (mock, whole) = (mock.to_str().unwrap(), 408 * GOOD.len());
    for args in [
        "f16_sqrt_rmin_after",
        "--exact generated::f16_sqrt_rmin_after",
    ] {
        generate(mock, whole, "0", args).passes(&["-seed 7: 408 rows, 408 passed, 0 failed\n"]);
        generate(mock, whole, "3", args).fails(&["died"]);
        generate(mock, whole - GOOD.len(), "0", args).fails(&["stopped after 407 of 408 rows"]);
        generate(mock, whole - 4, "0", args).fails(&[":408: "]);
        generate(mock, whole + GOOD.len(), "0", args).fails(&["wrote more"]);
        generate(mock, 0, "0", args).fails(&["INCOMPLETE"]);
        generate("./missing", whole, "0", args).fails(&["cannot start", "TESTFLOAT_GEN"]);
    }
    generate(mock, whole, "0", "f16_sqrt_rmin_after:17").passes(&["running 1 test\n"]);
    project
        .run(&[("TESTFLOAT_LEVEL", "3")], "")
        .fails(&["TESTFLOAT_LEVEL is `3`"]);
}

fn pins_survive_converted_line_ends() {
    let (lf, crlf) = ("53 53 n 4 2\n", "53 53 n 4 2\r\n");
    for (pinned, checked_out) in [(lf, crlf), (crlf, lf)] {
        let project = Project::new("sqrt.txt", pinned);
        std::fs::write(project.path("sqrt.txt"), checked_out).unwrap();
        project.run(&[], "").passes(&[" 1 passed;"]);
    }
}

fn pinning_refuses_bad_files() {
    let project = Project::new(SQRT, GOOD);
    let pinned = fs::read(project.path("corpora.json")).unwrap();
    fs::write(project.path(SQRT), format!("{GOOD}3C00 00\n")).unwrap();
    project.pin().fails(&[&format!("{SQRT}:2: ")]);
    assert_eq!(fs::read(project.path("corpora.json")).unwrap(), pinned);

    fs::write(project.path(SQRT), GOOD).unwrap();
    let files = json!([{ "path": SQRT }, { "path": SQRT }]);
    project.write_manifest(json!({ "name": "twice", "tier": "gate", "files": files }));
    project.pin().fails(&["both give the test name"]);
}

/// A square root that is wrong at 9, with the known failures that `KNOWN` lists.
fn own_library() -> Functions {
    Functions::new()
        .with("sqrt", |x: f64| if x == 9.0 { 4.0 } else { x.sqrt() })
        .known_failures(env::var("KNOWN").unwrap_or_default().split(','))
}

fn known_failures_are_reported_and_fail_once_they_pass() {
    let project = Project::new("hard_sqrt.txt", "4 2\n9 3\n");
    let run = |role, known, args| project.run(&[("ROLE", role), ("KNOWN", known)], args);
    run("own smoke", "sqrt:10", "").passes(&["known failure: expected 0x1p2", "1 ignored"]);
    run("own smoke", "sqrt:1,sqrt:10", "").fails(&["FAILED sqrt:1\n  it passes now"]);
    run("own smoke", "sqrt", "").fails(&["not NAME:LINE"]);
    for by_row_or_file in ["", "--exact hard_sqrt"] {
        let run = |known| run("own gate", known, by_row_or_file);
        run("").fails(&["FAILED hard_sqrt:2"]);
        run("hard_sqrt:2").passes(&["known failure: hard_sqrt:2", "1 passed, 0 failed"]);
        run("hard_sqrt:1,hard_sqrt:2").fails(&["FAILED hard_sqrt:1\n  it passes now"]);
    }
}

fn the_gate_judges_bare_inputs() {
    let project = Project::new("sqrt.wc", "0x1p1\n0x9p0\n");
    let own = project.run(&[("ROLE", "own gate")], "");
    own.fails(&["FAILED sqrt:2", "expected:  3.0", "1 passed, 1 failed"]);
    project.run(&[], "").fails(&["no results to check"]);
}

fn a_known_failure_must_name_a_row() {
    let project = Project::new("hard_sqrt.txt", "4 2\n9 3\n# No row\n");
    let run = |role, known, args| project.run(&[("ROLE", role), ("KNOWN", known)], args);
    run("own smoke", "sqrt:10,sqrt:5", "").fails(&["sqrt:5 matches no row", "1 failed"]);
    run("own smoke", "sqrt:10,sqrt:5", "sqrt:1").passes(&["1 passed"]);
    run("own smoke", "sqrt:10,sqr:1", "").passes(&["warning: no smoke file", "sqr:1"]);
    for by_row_or_file in ["", "--exact hard_sqrt"] {
        let run = |known| run("own gate", known, by_row_or_file);
        run("hard_sqrt:2,hard_sqrt:3").fails(&["hard_sqrt:3 matches no row"]);
        run("hard_sqrt:2,hard_sqr:2").fails(&["hard_sqr:2 matches no row"]);
        run("hard_sqrt:2,generated::f16_sqrt_rmin_after:9").passes(&[]);
    }
    for without_it in ["hard_sqrt:1", "--skip hard_sqrt:2", "other", "--ignored"] {
        run("own gate", "hard_sqrt:2", without_it).passes(&[]);
    }
}

/// The same, with a function in a format that no row has.
fn wider_library() -> Functions {
    own_library().with("sqrt", |_: f32| 42.0)
}

const UNREACHED: &str = "no row reaches `sqrt` in binary32;";

fn a_function_that_no_row_reaches_fails_a_whole_run() {
    let project = Project::new("hard_sqrt.txt", "4 2\n9 3\n");
    for (role, right, wrong) in [
        ("wider smoke", "sqrt:1", "sqrt:10"),
        ("wider gate", "hard_sqrt:1", "hard_sqrt:2"),
    ] {
        let run = |args: &str| project.run(&[("ROLE", role), ("KNOWN", wrong)], args);
        run("").fails(&["1 passed; 0 failed", UNREACHED]);
        let skip = format!("--skip {wrong}");
        for part in [right, wrong, &skip, "other", "--list", "--ignored"] {
            run(part).passes(&[]);
        }
    }
}

fn nextest_gets_a_test_of_what_the_rows_reach() {
    let project = Project::new("hard_sqrt.txt", "4 2\n");
    for (tier, row) in [("smoke", "sqrt:1"), ("gate", "hard_sqrt")] {
        let run = |subject, args: &str| {
            let role = format!("{subject} {tier}");
            project.run(&[("ROLE", &role), ("NEXTEST", "1")], args)
        };
        let alone = "--exact rows_reach_the_subject --nocapture";
        run("wider", "--list --format terse").passes(&["rows_reach_the_subject: test"]);
        run("wider", &format!("--exact {row}")).passes(&["1 passed"]);
        run("idle", &format!("--exact {row}")).passes(&["1 ignored"]);
        run("wider", alone).fails(&["running 1 test\n", UNREACHED]);
        run("idle", alone).fails(&["every selected row was ignored"]);
        run("own", alone).passes(&["1 passed"]);
    }
}

/// Is right only on the thread that made it.
fn serial_library() -> Functions {
    let maker = thread::current().id();
    Functions::new().with("sqrt", move |x: f64| {
        match thread::current().id() == maker {
            true => x.sqrt(),
            false => f64::NAN,
        }
    })
}

fn threads_are_set_as_in_libtest() {
    let project = Project::new("hard_sqrt.txt", "4 2\n".repeat(20_000));
    let run =
        |role, threads, args| project.run(&[("ROLE", role), ("RUST_TEST_THREADS", threads)], args);
    for role in ["smoke", "gate"] {
        run(role, "", "--test-threads 0").fails(&["--test-threads is `0`"]);
        run(role, "0", "").fails(&["RUST_TEST_THREADS is `0`"]);
        run(role, "many", "").fails(&["RUST_TEST_THREADS is `many`"]);
    }
    run("serial smoke", "1", "sqrt:1").passes(&["1 passed"]);
    run("serial smoke", "2", "sqrt:1").fails(&["1 failed"]);
    run("serial smoke", "2", "sqrt:1 --test-threads 1").passes(&["1 passed"]);
    run("serial gate", "1", "--exact hard_sqrt").passes(&["20000 passed"]);
    run("smoke", "", "sqrt:1 --test-threads 1000000").passes(&["1 passed"]);
}

fn the_gate_judges_invalid_integers_under_a_policy() {
    let project = Project::new("f32_to_i32.txt", "7FC00000 7FFFFFFF 10\n");
    let run = |policy| project.run(&[("BIN_FLOAT_NAN_POLICY", policy)], "");
    run("risc-v").passes(&["1 passed"]);
    run("x86-sse").fails(&["expected:  7FFFFFFF", "actual:    80000000"]);
}

fn a_closed_pipe_never_passes() {
    let project = Project::new(SQRT, GOOD);
    for (role, args) in [
        ("smoke", "sqrt:1"),
        ("gate", ""),
        ("gate", "--list"),
        ("gate", "--exact testfloat::f16_sqrt_rmin_after"),
    ] {
        let run = project.run_unread(role, args);
        run.fails(&["error: cannot write the test results"]);
        assert!(!run.output.contains("panicked"), "{}", run.output);
    }
}

fn a_rerun_command_takes_any_name() {
    let project = Project::new("-x_sqrt.txt", "9 4\n");
    let rerun = "cargo test --test gate -- -- -x_sqrt:1";
    project.run(&[], "").fails(&[rerun]);
    project.run(&[], "-- -x_sqrt:1").fails(&[rerun]);
}

#[cfg(target_os = "linux")]
fn a_full_disk_never_passes_and_spares_the_manifest() {
    let project = Project::new(SQRT, GOOD);
    let full = project.shell(&[], r#""$0" > /dev/full"#);
    full.fails(&["cannot write the test results", "No space left"]);

    let pinned = fs::read(project.path("corpora.json")).unwrap();
    fs::write(project.path(SQRT), GOOD.repeat(2)).unwrap();
    let full = project.shell(&[], r#"trap '' XFSZ; ulimit -f 0; "$1" corpora.json"#);
    full.fails(&["corpora.json: File too large", "unchanged"]);
    assert_eq!(fs::read(project.path("corpora.json")).unwrap(), pinned);
}

#[cfg(target_os = "linux")]
fn ten_times_the_failed_rows_take_the_same_memory() {
    let [few, many] = [40_000, 400_000].map(|rows| {
        let line = r#""$0" --test-threads 1 --exact testfloat::f16_sqrt_rmin_after 2> /dev/null"#;
        let run = Project::new(SQRT, BAD.repeat(rows)).shell(&[("ROLE", "measured gate")], line);
        run.fails(&[&format!("0 passed, {rows} failed")]);
        let mut words = run
            .output
            .split_whitespace()
            .skip_while(|&word| word != "VmHWM:");
        words.nth(1).unwrap().parse::<u64>().unwrap()
    });
    assert!(many < few + 4096, "{few} KiB, then {many} KiB");
}

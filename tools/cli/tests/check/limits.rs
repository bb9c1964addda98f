//! Input and options past the limits, and memory below them.

use std::{
    fs::{self, File},
    io::Write,
    process::Stdio,
};

use lzma_rust2::{XzOptions, XzWriter};
use serde_json::Value;

use crate::{Folder, RIGHT, WRONG};

/// 256 MiB of memory and 10 s of processor time.
const CAPS: &str = "ulimit -d 262144 -t 10";

#[test]
fn a_line_of_a_gigabyte_is_refused_under_a_cap() {
    let folder = Folder::with(&[]);
    let plain = File::create(folder.0.path().join("plain")).unwrap();
    plain.set_len(1 << 30).unwrap();
    let mut xz = XzWriter::new(Vec::new(), XzOptions::with_preset(0)).unwrap();
    xz.write_all(&vec![b'1'; 1 << 20]).unwrap();
    let packed = xz.finish().unwrap().repeat(1 << 10);
    fs::write(folder.0.path().join("packed.xz"), packed).unwrap();
    for run in ["check --function f16_add", "ulp --function sin --std"] {
        for input in ["plain", "packed.xz", r"- < <(tr '\0' 1 < plain)"] {
            let script = format!("{CAPS}; binfloat {run} --threads 2 {input}");
            (folder.shell(&script)).assert_refused(":1: the line is longer than 8 MiB");
        }
    }
}

#[test]
fn absurd_options_are_refused_or_work() {
    let folder = Folder::with(&[("f16_add", RIGHT)]);
    let (most, ulp) = (u64::MAX, "ulp --std --function sin --range 0..1");
    let samples = (1u64 << 62) - 1;
    for (line, status, text) in [
        (format!("check f16_add --shard 0/{most}"), 0, "1 passed"),
        (format!("check f16_add --shard 0/{most}0"), 2, "--shard"),
        ("check f16_add --shard 0/0".into(), 2, "--shard"),
        (format!("check f16_add --line {most}"), 2, "no row"),
        ("check f16_add --threads 1025".into(), 2, "--threads"),
        (format!("{ulp} --samples 0"), 2, "--samples"),
        (format!("{ulp} --samples {most}"), 2, "--samples"),
        (
            format!("{ulp} --samples {samples} --shard 5/{samples}"),
            0,
            "\n1 rows",
        ),
        (format!("{ulp} --shard {}/{most}", most - 1), 0, "\n0 rows"),
        (format!("{ulp} --timeout {most}"), 2, "--timeout"),
        ("mine sin --depth 57".into(), 2, "--depth"),
        ("mine sin --count 100000001".into(), 2, "--count"),
        ("mine sin --format binary16 --depth 56".into(), 1, "only 0"),
        (
            "mine sin --format binary16 --count 100000000".into(),
            1,
            "only",
        ),
        (
            format!("mine sin --range 1..2 --shard 0/{most}"),
            0,
            "Partial",
        ),
        (
            "mine sin --range 1..2 --threads 1024".into(),
            0,
            "--count 100",
        ),
    ] {
        let outcome = folder.shell(&format!("ulimit -t 10; binfloat {line} 2>&1"));
        assert!(
            outcome.status == status && outcome.stdout.contains(text),
            "{line}: {outcome:?}"
        );
    }
}

#[test]
fn the_diagnostics_of_a_run_are_bounded() {
    let rows = "4 2\n".to_owned() + &"4\n".repeat(20);
    let names = Vec::from_iter((0..60).map(|index| format!("rows/{index}_sqrt.txt")));
    let folder = Folder::with(&Vec::from_iter(names.iter().map(|name| (&**name, &*rows))));
    let checked = folder.run("binfloat check rows --row-format hard-cases");
    checked.assert_refused("200 more diagnostics are not shown");
    for outcome in [
        checked,
        folder.run("binfloat ulp rows --row-format hard-cases --std"),
    ] {
        assert_eq!((outcome.status, outcome.stderr.lines().count()), (2, 1001));
    }
}

#[test]
fn the_failures_listed_are_bounded_alike_in_a_run_and_in_its_shards() {
    let folder = Folder::with(&[("f16_add", &WRONG.repeat(100_007))]);
    let serial = folder.run("binfloat check f16_add");
    let end = "--line 100000\n7 more failed rows are not listed\n0 passed, 100007 failed\n";
    assert!(serial.status == 1 && serial.stdout.ends_with(end));
    for index in 0..2 {
        folder.run(&format!(
            "binfloat check f16_add --shard {index}/2 --json -o {index}.json"
        ));
    }
    assert!(folder.run("binfloat merge 0.json 1.json") == serial);
}

#[test]
fn fewer_failures_are_listed_if_they_are_long() {
    // Each shows two operands, an expected and an actual value of 4,096 hex digits.
    let number = format!("0x{}", "f".repeat(4096));
    let row = format!("add 16400 n {number} {number} 0 {number} 0 0 0\n");
    let folder = Folder::with(&[("rows", &row.repeat(4100))]);
    let outcome = folder.run("binfloat check rows --json --junit out.xml");
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(report["failed"], 4100);
    let listed = report["failures"].as_array().unwrap().len();
    assert!((4000..4096).contains(&listed), "{listed}");
    assert_eq!(failed_rows_in_junit(&folder.read("out.xml")), 4100);
}

#[test]
fn short_rows_with_huge_results_fail_in_little_memory() {
    // Each result has a million hex digits.
    let folder = Folder::with(&[("rows", &"div 4194304 n 1 3 0 1 1 0 0\n".repeat(100))]);
    let outcome = folder.shell("ulimit -d 65536; binfloat check rows --threads 2");
    assert!(
        outcome.stdout.ends_with("0 passed, 100 failed\n"),
        "{}",
        outcome.stderr
    );
}

/// Checks the size and the totals, and counts the rows that the failed cases stand for.
fn failed_rows_in_junit(xml: &str) -> u64 {
    assert!(xml.len() < 10 << 20, "{} bytes", xml.len());
    let [tests, failures] = ["<testcase ", "<failure "].map(|tag| xml.matches(tag).count());
    let totals = format!(r#"check" tests="{tests}" failures="{failures}""#);
    assert!(xml.contains(&totals));
    let rows = |failure: &str| match failure.strip_prefix("further failed rows: ") {
        Some(rest) => rest.split('"').next().unwrap().parse().unwrap(),
        None => 1,
    };
    xml.split(r#"<failure message=""#).skip(1).map(rows).sum()
}

#[test]
fn junit_stays_small_whatever_the_number_of_rows_files_and_diagnostics() {
    // Each `&` takes five bytes in XML.
    let long = vec!["&".repeat(200); 4].join("/");
    let (many, bad) = (WRONG.repeat(3000), format!("{RIGHT}{WRONG}3C00\n"));
    let names = Vec::from_iter((0..1500).map(|index| format!("rows/{long}/f16_add_{index}")));
    let mut files = Vec::from_iter(names.iter().map(|name| (&**name, &*bad)));
    files[0].1 = &many;
    let folder = Folder::with(&files);
    folder.run("binfloat check rows --junit out.xml");
    let xml = folder.read("out.xml");
    assert_eq!(failed_rows_in_junit(&xml), 3000 + 1499);
    assert!(xml.contains("further files: ") && xml.contains("further diagnostics: "));
}

#[test]
fn ten_times_the_rows_take_the_same_memory() {
    let folder = Folder::with(&[]);
    for (line, row, count, status) in [
        ("check --function f16_add", RIGHT, 150_000, 0),
        ("check --function f16_add --json", WRONG, 150_000, 1),
        ("ulp --function sqrt --std", "0x1.0p2 0x1.0p1\n", 100_000, 0),
        // Echoing its argument, this gets every row wrong.
        (
            "ulp --function sqrt --program 'stdbuf -oL sed /binary/d'",
            "0x1.0p2 0x1.0p1\n",
            100_000,
            0,
        ),
    ] {
        let mut command = folder.command(&format!("binfloat {line} - --threads 1"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let rows = row.repeat(count);
        let [few, many] = [1, 9].map(|times| {
            let stdin = child.stdin.as_mut().unwrap();
            (0..times).for_each(|_| stdin.write_all(rows.as_bytes()).unwrap());
            peak_kibibytes(child.id())
        });
        assert_eq!(child.wait().unwrap().code(), Some(status), "{line}");
        assert!(many < few + 4096, "{line}: {few} KiB, then {many} KiB");
    }
}

fn peak_kibibytes(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let mut words = status
        .split_whitespace()
        .skip_while(|&word| word != "VmHWM:");
    words.nth(1).unwrap().parse().unwrap()
}

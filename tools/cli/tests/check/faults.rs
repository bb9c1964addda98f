//! Closed pipes, full disks, interrupts and awkward names, for every subcommand.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, Write},
    os::unix::ffi::OsStrExt,
    process::{Command, Stdio},
};

use crate::{Folder, RIGHT, WRONG, outcome};

const ULP: &str = "ulp --std --function sqrt --range 1..9 --samples 99";

/// Rows, the report of a failed run, and a file from an earlier run.
fn folder() -> Folder {
    let folder = Folder::with(&[
        ("f16_add", RIGHT),
        ("f16_sub", &RIGHT.repeat(5000)),
        ("sqrt.txt", "4 2\n"),
        ("out", "earlier"),
    ]);
    folder.run("binfloat check f16_sub --json -o failed.json");
    folder
}

/// A line for each subcommand, and its exit status.
fn every_subcommand() -> [(String, i32); 11] {
    [
        ("eval 1", 0),
        ("completions bash", 0),
        ("check f16_add", 0),
        ("check f16_sub", 1),
        ("check f16_sub --json", 1),
        ("check f16_sub --junit - -o /dev/null", 1),
        (ULP, 0),
        (&format!("{ULP} --max-ulp 0.1"), 1),
        ("mine sqrt --count 2", 0),
        ("mine sqrt --format binary16 --depth 2 --count 99999", 1),
        ("merge failed.json", 1),
    ]
    .map(|(line, status)| (format!("binfloat {line}"), status))
}

#[test]
fn a_closed_pipe_changes_neither_status_nor_messages() {
    let folder = folder();
    for (line, status) in every_subcommand() {
        let (_, closed) = io::pipe().unwrap();
        let expected = outcome(status, "", &folder.run(&line).stderr);
        assert_eq!(folder.run_with(&line, Stdio::null(), closed), expected);
    }
}

#[test]
fn a_closed_pipe_ends_endless_input_but_spares_the_other_output() {
    let folder = folder();
    let endless = "yes 3C00 3C00 4001 00 | binfloat check - --function f16_add | head -1";
    let status = folder
        .shell(&format!("{endless}; exit ${{PIPESTATUS[1]}}"))
        .status;
    assert_eq!(status, 1);
    for (line, content) in [
        ("check f16_sub --junit out", r#"failures="5000""#),
        ("check f16_sub --junit - -o out", "0 passed, 5000 failed"),
        (&format!("{ULP} --html - -o out"), "99 rows"),
    ] {
        let (_, closed) = io::pipe().unwrap();
        folder.run_with(&format!("binfloat {line}"), Stdio::null(), closed);
        assert!(folder.read("out").contains(content), "{line}");
    }
}

#[test]
fn a_full_standard_output_is_an_error() {
    let folder = folder();
    for (line, _) in every_subcommand() {
        let full = File::create("/dev/full").unwrap();
        (folder.run_with(&line, Stdio::null(), full)).assert_refused("cannot write the results");
    }
}

#[test]
fn a_full_disk_leaves_the_earlier_file() {
    let folder = folder();
    for line in [
        "check f16_sub -o",
        "check f16_sub --json -o",
        "check f16_sub --junit",
        &format!("{ULP} --json -o"),
        &format!("{ULP} --html"),
        "mine sqrt -o",
        "merge failed.json -o",
        "merge failed.json --junit",
    ] {
        // The first KiB can be written.
        let script = format!("trap '' XFSZ; ulimit -f 1; binfloat {line} out");
        folder.shell(&script).assert_refused("cannot write out: ");
        assert_eq!(folder.read("out"), "earlier");
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 5);
    }
}

#[test]
fn an_interrupt_leaves_the_earlier_file() {
    let folder = folder();
    for (line, first, rest) in [
        ("check - --function f16_add --junit new", WRONG, RIGHT),
        (
            "ulp - --function sqrt --std --html new",
            "4 2\n",
            "0x1.0p2 0x1.0p1\n",
        ),
    ] {
        let mut command = folder.command(&format!("binfloat {line} --threads 1 -o out"));
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        // Far more than a pipe and the read-ahead hold, so the first failure has been written.
        let rows = first.to_owned() + &rest.repeat(100_000);
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(rows.as_bytes()).unwrap();
        // A background job inherits an order to ignore interrupts, hence the second signal.
        let kill = format!("kill -INT {0}; kill -KILL {0}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!(folder.read("out"), "earlier");
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 5);
    }
}

#[test]
fn an_output_never_replaces_an_input_or_the_other_output() {
    let folder = folder();
    let contents = || ["f16_add", "sqrt.txt", "failed.json", "out"].map(|name| folder.read(name));
    let before = contents();
    for (line, cause) in [
        ("check f16_add -o ./f16_add", "an input"),
        ("check . --junit f16_add", "an input"),
        (
            "check - --function f16_add -o f16_add < f16_add",
            "an input",
        ),
        ("ulp sqrt.txt --std --html sqrt.txt", "an input"),
        ("merge failed.json -o failed.json", "an input"),
        ("check f16_add -o out --junit ./out", "two outputs"),
        ("ulp sqrt.txt --std -o new --html ./new", "two outputs"),
    ] {
        (folder.shell(&format!("binfloat {line}"))).assert_refused(cause);
        assert_eq!(contents(), before);
    }
    folder.shell("binfloat check f16_add -o /dev/stdout >> out");
    assert_eq!(folder.read("out"), "earlier1 passed, 0 failed\n");
}

#[test]
fn a_shard_whose_generator_died_is_not_merged() {
    let folder = Folder::with(&[]);
    for (run, row) in [
        ("check --function f16_add", RIGHT.trim()),
        ("ulp --function sqrt --std", "4 2"),
    ] {
        for input in ["- < <(rows)", "<(rows)"] {
            let merge = |second_rows| {
                let shard = |index, rows| {
                    format!(
                        "rows() {{ yes {row} | head -{rows}; }}
                         binfloat {run} --shard {index}/2 --json -o {index}.json {input}\n"
                    )
                };
                folder.shell(&(shard(0, 4) + &shard(1, second_rows) + "binfloat merge ?.json"))
            };
            assert_eq!(merge(4).status, 0);
            merge(3).assert_refused("had other content");
        }
    }
}

#[test]
fn control_characters_in_names_stay_text() {
    let folder = Folder::with(&[("good/\x1b[2J\n<b>_sqrt.txt", "4 2\n"), ("bad/README", "")]);
    let name = OsStr::from_bytes(b"bad/\x1b[2J\n'$(touch x)\xe9_sqrt.txt");
    fs::write(folder.0.path().join(name), "4 2\n9 4\n9\n").unwrap();
    let checked = folder.run("binfloat check bad --junit xml");
    let measured = folder.run("binfloat ulp good --std --html page");
    let refused = folder.run("binfloat ulp bad --std");
    let (xml, page) = (folder.read("xml"), folder.read("page"));
    for text in [
        &checked.stdout,
        &checked.stderr,
        &measured.stdout,
        &refused.stderr,
        &xml,
        &page,
    ] {
        assert!(
            text.contains("[2J") && !text.contains("[2J\n") && !text.contains('\x1b'),
            "{text}"
        );
    }
    let rerun = checked
        .stdout
        .lines()
        .find_map(|line| line.strip_prefix("  rerun:"));
    let again = folder.shell(rerun.unwrap());
    assert!(
        again.status == 1 && again.stdout.ends_with("\n0 passed, 1 failed\n"),
        "{again:?}"
    );
}

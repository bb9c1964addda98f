//! Reports, output files and `binfloat merge`.

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::{Folder, RIGHT, WRONG};

/// Rows that pass, fail and are malformed, checked in three shards.
fn sharded() -> Folder {
    let rows = [RIGHT, WRONG, WRONG, RIGHT, WRONG].concat();
    let damaged = [WRONG, RIGHT, "3C00\n"].concat();
    let folder = Folder::with(&[("rows/f16_add", &rows), ("rows/z<&\u{1}/f16_add", &damaged)]);
    for index in 0..3 {
        folder.run(&format!(
            "binfloat check rows --shard {index}/3 --json -o {index}.json"
        ));
    }
    folder
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(name)).unwrap()
}

#[test]
fn merged_shards_are_the_serial_run() {
    let folder = sharded();
    for options in ["", "--json"] {
        let serial = folder.run(&format!("binfloat check rows --junit serial.xml {options}"));
        let merge = format!("binfloat merge 2.json 0.json 1.json --junit merged.xml {options}");
        assert_eq!(folder.run(&merge), serial);
        assert_eq!(read(&folder, "merged.xml"), read(&folder, "serial.xml"));
    }
}

#[test]
fn reports_hold_totals_failures_and_errors() {
    let folder = sharded();
    let outcome = folder.run("binfloat check rows --json --junit out.xml");
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let totals = ["passed", "failed", "diagnostics"].map(|name| report[name].clone());
    assert_eq!((outcome.status, json!(totals)), (2, json!([3, 4, 1])));
    assert_eq!(
        report["failures"][0]["rerun"],
        "binfloat check rows/f16_add --line 2"
    );
    let xml = read(&folder, "out.xml");
    assert!(
        xml.contains(r#"tests="7" failures="4" errors="1" skipped="0""#),
        "{xml}"
    );
    assert!(
        xml.contains("z&lt;&amp;\u{fffd}/f16_add") && !xml.contains('\u{1}'),
        "{xml}"
    );
}

#[test]
fn merge_refuses_what_is_not_one_whole_run() {
    let folder = sharded();
    let write = |name, text: &str| fs::write(folder.0.path().join(name), text).unwrap();
    let last = read(&folder, "2.json");
    write("cut.json", &last[..last.len() / 2]);
    write(
        "later.json",
        &last.replace("\"version\": 1", "\"version\": 2"),
    );
    folder.run("binfloat check rows --shard 2/4 --json -o count.json");
    folder.run("binfloat check rows --shard 2/3 --json -o option.json --rounding rmin");
    write("rows/f16_add", RIGHT);
    folder.run("binfloat check rows --shard 2/3 --json -o input.json");
    for (third, cause) in [
        ("", "missing 1 of 3 shards: 2/3"),
        ("2.json 1.json", "shard 1/3 is repeated"),
        ("cut.json", "not a whole --json report"),
        ("later.json", "version 2"),
        ("count.json", "one of 4 shards, not of 3"),
        ("option.json", "its rounding is TowardNegative, not unset"),
        ("input.json", "rows/f16_add had other content"),
    ] {
        let outcome = folder.run(&format!("binfloat merge -o out 0.json 1.json {third}"));
        assert!(
            outcome.status == 2 && outcome.stderr.contains(cause),
            "{outcome:?}"
        );
        assert!(!folder.0.path().join("out").exists());
    }
}

#[test]
fn a_killed_run_leaves_the_earlier_file() {
    let folder = Folder::with(&[("out", "earlier")]);
    let mut child = Command::new(env!("CARGO_BIN_EXE_binfloat"))
        .args("check - --function f16_add --threads 1 -o out".split(' '))
        .current_dir(&folder.0)
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // Far more than a pipe and the read-ahead hold, so the first failure has been written.
    let rows = WRONG.to_owned() + &RIGHT.repeat(500_000);
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(rows.as_bytes())
        .unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(read(&folder, "out"), "earlier");
}

#[test]
fn the_page_has_three_plots_and_names_stay_text() {
    let folder = Folder::with(&[("<b>_sqrt.txt", "2.0 1.4142135623730951\n")]);
    let outcome = folder.run("binfloat ulp '<b>_sqrt.txt' --function sqrt --std --html page");
    assert_eq!(outcome.status, 0, "{outcome:?}");
    let page = read(&folder, "page");
    assert_eq!(page.matches("<svg").count(), 3);
    assert!(page.contains("&lt;b&gt;_sqrt.txt") && !page.contains("<b>"));
}

//! Reports, output files and `binfloat merge`.

use std::fs;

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

#[test]
fn merged_shards_are_the_serial_run() {
    let folder = sharded();
    for options in ["", "--json"] {
        let serial = folder.run(&format!("binfloat check rows --junit serial.xml {options}"));
        let merge = format!("binfloat merge 2.json 0.json 1.json --junit merged.xml {options}");
        assert_eq!(folder.run(&merge), serial);
        assert_eq!(folder.read("merged.xml"), folder.read("serial.xml"));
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
    let xml = folder.read("out.xml");
    assert!(
        xml.contains(r#"tests="7" failures="4" errors="1">"#),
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
    let last = folder.read("2.json");
    write(
        "edited.json",
        &last.replace("\"diagnostics\": 1", "\"diagnostics\": 0"),
    );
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
        ("-", "must be a file"),
        ("edited.json", "its results do not fit"),
        ("cut.json", "not a whole --json report"),
        ("later.json", "version 2"),
        ("count.json", "one of 4 shards, not of 3"),
        ("option.json", "its rounding is TowardNegative, not unset"),
        ("input.json", "rows/f16_add had other content"),
    ] {
        (folder.run(&format!("binfloat merge -o out 0.json 1.json {third}"))).assert_refused(cause);
        assert!(!folder.0.path().join("out").exists());
    }
}

#[test]
fn the_page_has_three_plots_and_names_stay_text() {
    let folder = Folder::with(&[("<b>_sqrt.txt", "2.0 1.4142135623730951\n")]);
    let outcome = folder.run("binfloat ulp '<b>_sqrt.txt' --function sqrt --std --html page");
    assert_eq!(outcome.status, 0, "{outcome:?}");
    let page = folder.read("page");
    assert_eq!(page.matches("<svg").count(), 3);
    assert!(page.contains("&lt;b&gt;_sqrt.txt") && !page.contains("<b>"));
}

#[test]
fn reports_merge_as_windows_saves_them() {
    let folder = sharded();
    let merge = || folder.run("binfloat merge 0.json 1.json 2.json");
    let clean = merge();
    let windows = format!("\u{feff}{}", folder.read("0.json").replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, windows.into_bytes()] {
        fs::write(folder.0.path().join("0.json"), bytes).unwrap();
        assert_eq!(merge(), clean);
    }
}

#[test]
fn a_shard_that_lost_a_subject_or_its_limit_is_refused() {
    let folder = Folder::with(&[]);
    let run = "binfloat ulp --std --function sqrt --range 1..9 --samples 99 --max-ulp 0.1 --json";
    let [first, second] =
        [0, 1].map(|index| folder.run(&format!("{run} --shard {index}/2")).stdout);
    fs::write(folder.0.path().join("1.json"), second).unwrap();
    for (field, value) in [("subjects", json!([])), ("limit", Value::Null)] {
        let mut report: Value = serde_json::from_str(&first).unwrap();
        report[field] = value;
        fs::write(folder.0.path().join("0.json"), report.to_string()).unwrap();
        (folder.run("binfloat merge 0.json 1.json")).assert_refused("its results do not fit");
    }
}

#[test]
fn the_result_of_one_shard_is_marked_as_partial() {
    let folder = Folder::with(&[("f16_add", RIGHT)]);
    for line in [
        "check f16_add --junit out",
        "ulp --std --function sqrt --html out",
        "ulp --std --function sqrt -o out",
        "mine sqrt --count 2 -o out",
    ] {
        for (shard, is_partial) in [("1/2", true), ("0/1", false)] {
            assert_eq!(
                folder
                    .run(&format!("binfloat {line} --shard {shard}"))
                    .status,
                0
            );
            let mark = format!("Partial result: shard {shard} only");
            assert_eq!(folder.read("out").contains(&mark), is_partial, "{line}");
        }
    }
}

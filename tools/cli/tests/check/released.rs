//! Reports that an earlier release wrote.

use std::fs;

use serde_json::Value;

use crate::Folder;

const REPORTS: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../testdata/released/0.1.0/reports"
);

/// The functions that reports of `ulp` have renamed since, as the changelog lists them.
const RENAMED: [(&str, &str); 6] = [
    ("f32_exp_m1", "f32_expm1"),
    ("f64_exp_m1", "f64_expm1"),
    ("f64_fmin", "f64_minimum_number"),
    ("f64_ln_1p", "f64_log1p"),
    ("f64_log", "f64_ln"),
    ("f64_mulAdd", "f64_mul_add"),
];

fn with_current_names(mut report: String) -> Value {
    for (old, new) in RENAMED {
        report = report.replace(&format!("\"{old}\""), &format!("\"{new}\""));
    }
    let mut report: Value = serde_json::from_str(&report).unwrap();
    // Sets are listed in the order of their names and functions, which a new name can change.
    let subjects = report.get_mut("subjects").and_then(Value::as_array_mut);
    for subject in subjects.into_iter().flatten() {
        let sets = subject["sets"].as_array_mut().unwrap();
        sets.sort_by_key(|set| (set["name"].to_string(), set["function"].to_string()));
    }
    report
}

/// `today` may have more fields than `stored`, but must have all of those.
fn assert_holds(today: &Value, stored: &Value, path: &str) {
    match (today, stored) {
        (Value::Object(today), Value::Object(stored)) => {
            for (key, stored) in stored {
                let path = format!("{path}.{key}");
                let today = today.get(key).unwrap_or_else(|| panic!("{path} is lost"));
                assert_holds(today, stored, &path);
            }
        }
        (Value::Array(today), Value::Array(stored)) => {
            assert_eq!(today.len(), stored.len(), "the length of {path}");
            for (index, (today, stored)) in today.iter().zip(stored).enumerate() {
                assert_holds(today, stored, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(today, stored, "{path}"),
    }
}

/// The shards of a stored run, and also their stored merge, must merge into what they did then.
fn assert_merges_as_released(run: &str, status: i32) {
    let names = ["shard-0.json", "shard-1.json", "merged.json"];
    let texts = names.map(|name| fs::read_to_string(format!("{REPORTS}/{run}/{name}")).unwrap());
    let folder = Folder::with(&[0, 1, 2].map(|i| (names[i], texts[i].as_str())));
    let expected = with_current_names(folder.read("merged.json"));
    for reports in ["shard-0.json shard-1.json", "merged.json"] {
        let merged = folder.run(&format!("binfloat merge {reports} --json"));
        assert_eq!(merged.status, status, "{reports}: {}", merged.stderr);
        let today = serde_json::from_str(&merged.stdout).unwrap();
        assert_holds(&today, &expected, &format!("{reports}: "));
    }
}

#[test]
fn check_with_failures_and_diagnostics() {
    assert_merges_as_released("check", 2);
}

#[test]
fn ulp_of_files_with_faults_and_a_limit() {
    assert_merges_as_released("ulp-files", 1);
}

#[test]
fn ulp_of_samples() {
    assert_merges_as_released("ulp-fma", 0);
}

#[test]
fn ulp_of_two_subjects_of_which_one_lacks_the_function() {
    assert_merges_as_released("ulp-fmin", 2);
}

#[test]
fn ulp_survey() {
    assert_merges_as_released("ulp-survey", 0);
}

#[test]
fn mine() {
    assert_merges_as_released("mine", 0);
}

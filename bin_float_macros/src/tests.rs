//! The macro's stages, run on small manifests without starting a compiler.

use std::fs;

use corpus_tests::manifest::sha256;
use quote::quote;
use serde_json::{Value, json};

use crate::{expand, validate};

const ROWS: &str = "# Exact roots\n53 53 n 0x1p0 0x1p0\n53 53 n 0x1p2 0x1p1\n";

fn corpus(path: &str) -> Value {
    let digest = sha256(ROWS.as_bytes()).unwrap();
    json!({ "name": "roots", "tier": "smoke", "format": "mpfr-data",
            "files": [{ "path": path, "sha256": digest, "rows": { "sqrt": 2 } }] })
}

/// The expansion, or the compile errors, where `sqrt.txt` and `more-sqrt.txt` hold `rows`.
fn compile(corpora: &[Value], rows: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("corpora.json");
    fs::write(
        &manifest,
        json!({ "version": 1, "corpora": corpora }).to_string(),
    )
    .unwrap();
    for name in ["sqrt.txt", "more-sqrt.txt"] {
        fs::write(folder.path().join(name), rows).unwrap();
    }
    let manifest = manifest.to_str().unwrap();
    let input = syn::parse2(quote!(#manifest, Mine::new(),)).unwrap();
    match validate::smoke(&input) {
        Ok(files) => Ok(expand::smoke(&input, &files).to_string()),
        Err(errors) => Err(errors.into_iter().map(|error| error.to_string()).collect()),
    }
}

#[track_caller]
fn assert_refused(corpora: &[Value], rows: &str, parts: &[&str]) {
    let errors = compile(corpora, rows).unwrap_err();
    for part in parts {
        assert!(errors.contains(part), "no `{part}` in: {errors}");
    }
}

#[test]
fn emits_each_row_and_includes_each_file_that_it_read() {
    let mut other = corpus("more-sqrt.txt");
    other["prefix"] = json!("more");
    let code = compile(&[corpus("sqrt.txt"), other], ROWS).unwrap();
    for name in ["sqrt", "more::sqrt"] {
        let rows = quote!([(#name, 2u64), (#name, 3u64)]).to_string();
        assert!(code.contains(&rows), "{code}");
    }
    assert_eq!(code.matches("include_bytes").count(), 3);
}

#[test]
fn a_checkout_with_crlf_keeps_its_pins() {
    let code = compile(&[corpus(r".\sqrt.txt")], &ROWS.replace('\n', "\r\n")).unwrap();
    let rows = quote!([("sqrt", 2u64), ("sqrt", 3u64)]).to_string();
    assert!(code.contains(&rows), "{code}");
}

#[test]
fn a_wrong_pin_is_an_error() {
    let edited = ROWS.replace("0x1p1", "0x1p3");
    assert_refused(
        &[corpus("sqrt.txt")],
        &edited,
        &["sqrt.txt", "SHA-256", "binfloat pin"],
    );
}

#[test]
fn a_wrong_row_count_is_an_error() {
    for rows in [
        json!({ "sqrt": 3 }),
        json!({}),
        json!({ "sqrt": 2, "pow": 1 }),
    ] {
        let mut corpus = corpus("sqrt.txt");
        corpus["files"][0]["rows"] = rows;
        assert_refused(&[corpus], ROWS, &["sqrt.txt", "rows of", "binfloat pin"]);
    }
}

#[test]
fn a_malformed_row_is_an_error() {
    let damaged = ROWS.replace(" 0x1p1", "");
    assert_refused(
        &[corpus("sqrt.txt")],
        &damaged,
        &["sqrt.txt:3: ", "correct the file"],
    );
}

#[test]
fn only_the_first_faults_of_a_file_are_shown() {
    let errors = compile(&[corpus("sqrt.txt")], &"53 53 n\n".repeat(1000)).unwrap_err();
    assert_eq!(errors.matches("correct the file").count(), 10);
}

#[test]
fn a_duplicate_name_is_an_error() {
    let corpora = [corpus("sqrt.txt"), corpus("more-sqrt.txt")];
    assert_refused(
        &corpora,
        ROWS,
        &["sqrt.txt and more-sqrt.txt", "`sqrt`", "\"prefix\""],
    );
}

#[test]
fn a_missing_file_or_an_empty_manifest_is_an_error() {
    assert_refused(
        &[corpus("lost-sqrt.txt")],
        ROWS,
        &["lost-sqrt.txt", "restore it"],
    );
    assert_refused(&[], ROWS, &["corpora.json", "no smoke file"]);
}

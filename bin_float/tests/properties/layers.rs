//! Each folder of the two libraries uses only the folders below it.
//!
//! To use a folder is to name something that it holds. A method that a higher folder adds to a
//! lower one's type is not named by a path, and is allowed.

mod paths;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use paths::{Named, named_in};

/// What `bin_float/src` holds besides `lib.rs`, lowest first.
const BIN_FLOAT: &[&str] = &[
    "error",
    "limbs",
    "number",
    "round",
    "arith",
    "interchange",
    "text",
    "ball",
    "certify",
    "functions",
    "interop",
    "operation",
    "fixed",
    "tests",
];

/// The same for `corpus_tests/src`.
const CORPUS_TESTS: &[&str] = &[
    "text", "spec", "subject", "ulp", "judge", "formats", "read", "engine", "manifest", "harness",
    "accuracy", "bin",
];

/// The text of each source file, by its path within `src`.
type Sources = BTreeMap<String, String>;

fn sources_of(package: &str) -> Sources {
    fn read(folder: &Path, prefix: &str, sources: &mut Sources) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = format!("{prefix}{}", path.file_name().unwrap().display());
            if path.is_dir() {
                read(&path, &format!("{name}/"), sources);
            } else if name.ends_with(".rs") {
                sources.insert(name, fs::read_to_string(path).unwrap());
            }
        }
    }
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut sources = Sources::new();
    read(&workspace.join(package).join("src"), "", &mut sources);
    sources
}

/// A message for each file outside the `layers`, and for each use of something above its own.
fn faults(sources: &Sources, layers: &[&str]) -> Vec<String> {
    let height = |name: &str| layers.iter().position(|layer| *layer == name);
    let exports = named_in(&sources["lib.rs"], &[]);
    let mut faults = Vec::new();
    for (file, text) in sources.iter().filter(|(file, _)| *file != "lib.rs") {
        let module = file.trim_end_matches(".rs").trim_end_matches("/mod");
        let module: Vec<_> = module.split('/').collect();
        let Some(own) = height(module[0]) else {
            faults.push(format!("{file} is in no listed layer"));
            continue;
        };
        for Named { path, .. } in named_in(text, &module) {
            let first = path.first().map_or("*", String::as_str);
            let export = exports
                .iter()
                .find(|export| export.alias.as_deref() == Some(first));
            let is_allowed = match (height(first), export) {
                (Some(used), _) => used <= own,
                // What the root takes from no layer is another crate's.
                (None, Some(export)) => height(&export.path[0]).is_none_or(|used| used <= own),
                // The root itself, and what it defines, is above every layer.
                (None, None) => false,
            };
            if !is_allowed {
                faults.push(format!("{file} uses crate::{first}, which is above it"));
            }
        }
    }
    faults
}

#[test]
fn bin_float_is_in_layers() {
    assert_eq!(faults(&sources_of("bin_float"), BIN_FLOAT), [""; 0]);
}

#[test]
fn corpus_tests_is_in_layers() {
    assert_eq!(faults(&sources_of("corpus_tests"), CORPUS_TESTS), [""; 0]);
}

#[test]
fn an_upward_import_in_either_library_is_found() {
    for (package, layers, file, name) in [
        ("bin_float", BIN_FLOAT, "limbs/mod.rs", "BinFloat"),
        ("corpus_tests", CORPUS_TESTS, "text/mod.rs", "Verdict"),
    ] {
        let mut sources = sources_of(package);
        *sources.get_mut(file).unwrap() += &format!("use crate::{name};");
        let fault = format!("{file} uses crate::{name}, which is above it");
        assert!(faults(&sources, layers).contains(&fault));
    }
}

/// The faults of one file in a crate of three layers.
fn faults_of(file: &str, text: &str) -> Vec<String> {
    let root = "pub use high::{Top, inner::{Deep as Renamed}}; use crate::high::helper;
        pub use low::Bottom; pub use other::Foreign; fn at_root() {}";
    let sources = [("lib.rs", root), (file, text)].map(|(file, text)| (file.into(), text.into()));
    faults(&sources.into(), &["low", "middle", "high"])
}

#[test]
fn every_way_to_name_a_higher_layer_is_found() {
    for text in [
        "use crate::high;",
        "use crate::Top;",
        "use crate::Renamed;",
        "use crate::{Bottom, low::{a, b::{self, c}}, {high::d as e}};",
        "use {std::fmt, crate::Top};",
        "use super::super::high::Top;",
        "use self::super::{sibling, super::Top};",
        "mod inner { use super::super::super::Top; }",
        "fn f() -> Vec<crate::Top> { todo!() }",
        "fn f() { assert!(crate::helper::<u8>()); }",
        "macro_rules! m { () => { $crate::high::f() }; }",
        "fn f() { crate::at_root() }",
        "use crate::*;",
        "use crate as root;",
        "use crate::{self as root};",
    ] {
        assert_eq!(faults_of("middle/file.rs", text).len(), 1, "{text}");
    }
    assert_eq!(faults_of("middle/mod.rs", "use super::Top;").len(), 1);
}

#[test]
fn lower_layers_other_crates_and_comments_are_allowed() {
    let text = r#"use crate::{Bottom, Foreign, low::high, middle::*};
        use super::{Top, high};
        use other::high::Top;
        mod inner { use super::super::Top; }
        /// See [`crate::Top`].
        pub(crate) fn f(&self) -> &str { self.high; "crate::Top" } // crate::Top"#;
    assert_eq!(faults_of("middle/file.rs", text), [""; 0]);
}

#[test]
fn a_folder_or_module_that_is_not_listed_is_found() {
    for file in ["new/mod.rs", "loose.rs"] {
        assert_eq!(
            faults_of(file, ""),
            [format!("{file} is in no listed layer")]
        );
    }
}

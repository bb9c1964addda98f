//! The manifest. An input is the file.

#![no_main]

use std::path::{Component, Path};

use corpus_tests::manifest::{Manifest, Tier, sha256, text_sha256};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let parse = |bytes: &[u8]| Manifest::parse("data/corpora.json".as_ref(), bytes);
    let manifest = match parse(input) {
        Ok(manifest) => manifest,
        Err(diagnostic) => {
            assert!(diagnostic.file == "data/corpora.json" && !diagnostic.cause.is_empty());
            return;
        }
    };
    let json = manifest.to_json();
    assert_eq!(parse(json.as_bytes()).unwrap(), manifest);
    let windows = json.replace('\n', "\r\n");
    assert_eq!(
        parse(format!("\u{feff}{windows}").as_bytes()).unwrap(),
        manifest
    );
    assert_eq!(
        text_sha256(windows.as_bytes()).unwrap(),
        sha256(json.as_bytes()).unwrap()
    );

    // A download never leaves the folder of corpora, on any system.
    for (_, file) in manifest.files(&[Tier::External]) {
        let mut parts = Path::new(&file.path).components();
        assert!(parts.all(|part| matches!(part, Component::Normal(_))));
        assert!(!file.path.is_empty() && !file.path.contains(['\\', ':']));
    }
    let tiers = [Tier::Smoke, Tier::Gate, Tier::External];
    if manifest.check_names(&tiers).is_ok() {
        for (_, file) in manifest.files(&tiers) {
            let (family, &rows) = file.rows.first_key_value().unwrap();
            assert!(file.check_rows(family, rows).is_ok());
            assert!(file.check_rows(family, rows ^ 1).is_err());
        }
    }
});
